//! Precise intersection for many paths at once, in single precision.

mod ring;
mod scalar;
#[cfg(test)]
mod tests;
mod wide;

use fearless_simd::{Level, dispatch};
use robosurf_physics::{Paths, Rules};

use crate::{Span, Wave};
use ring::{Findings, Places, Ring};

/// WebAssembly that is to run on a JVM has no SIMD, and emulated registers are far slower than plain code.
const SCALAR: bool = cfg!(target_arch = "wasm32");

/// How one wave crosses one path.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crossing {
    /// The offsets that hit.
    pub span: Span,
    /// The last tick of the path at which the tank can be hit.
    pub last_row: usize,
}

/// [`Wave::intersect`] for many paths side by side, in single precision. Offsets stop at a quarter turn.
///
/// ```
/// use robosurf_physics::{Drive, Field, Heading, Paths, Point, Rules, Tank};
/// use robosurf_waves::{Crossings, Wave};
///
/// // One path, of a tank that stands 200 pixels north of the shooter.
/// let tank = Tank::new(Point::new(400.0, 300.0), Heading::EAST, 0.0);
/// let mut paths = Paths::default();
/// paths.reset(&[tank], 1, 30);
/// for tick in 1..=30 {
///     paths.set(0, tick, Rules::Classic.step(Field::DUEL, tank, Drive::STOP));
/// }
///
/// let wave = Wave::new(Point::new(400.0, 100.0), 50, 2.0, Heading::NORTH, 1.0);
/// let mut crossings = Crossings::default();
/// crossings.find(&wave, Rules::Classic, &paths, |_| 50);
/// assert!(crossings.get(0).unwrap().span.contains(0.0));
/// ```
#[derive(Clone, Debug)]
pub struct Crossings {
    level: Level,
    found: Findings,
    paths: usize,
}

impl Default for Crossings {
    fn default() -> Self {
        Self {
            level: Level::new(),
            found: Findings::default(),
            paths: 0,
        }
    }
}

impl Crossings {
    /// Finds how `wave` crosses each of `paths`, from tick 1 on. No tank may exceed its top speed.
    ///
    /// `first_tick` gives the game's tick at a path's start.
    pub fn find(
        &mut self,
        wave: &Wave,
        rules: Rules,
        paths: &Paths,
        first_tick: impl Fn(usize) -> u32,
    ) {
        let places = Places {
            anchor: paths.anchor(),
            offsets: paths.offsets(),
            stride: paths.stride(),
            paths: paths.len(),
        };
        self.prepare(wave, places, first_tick);
        let ring = Ring::new(wave, rules, places.anchor);
        if SCALAR {
            scalar::cross_all(ring, places, &mut self.found);
        } else {
            dispatch!(self.level, simd => wide::cross_all(simd, ring, places, &mut self.found));
        }
    }

    /// How the wave crosses a path, if it does within the ticks that were predicted.
    #[inline]
    pub fn get(&self, path: usize) -> Option<Crossing> {
        if path >= self.paths {
            return None;
        }
        let low = f64::from(self.found.lows[path]);
        let high = f64::from(self.found.highs[path]);
        (low <= high).then(|| Crossing {
            span: Span { low, high },
            last_row: self.found.last_rows[path] as usize,
        })
    }

    fn prepare(&mut self, wave: &Wave, places: Places, first_tick: impl Fn(usize) -> u32) {
        let found = &mut self.found;
        found.radii.clear();
        let radii = (0..places.paths).map(|path| wave.radius(first_tick(path)) as f32);
        found.radii.extend(radii);
        // Spare lanes start as the last path does, so that they keep a register busy no longer.
        let last = found.radii.last().copied().unwrap_or_default();
        found.radii.resize(places.stride, last);
        for column in [&mut found.lows, &mut found.highs, &mut found.last_rows] {
            column.resize(places.stride, 0.0);
        }
        self.paths = places.paths;
    }
}
