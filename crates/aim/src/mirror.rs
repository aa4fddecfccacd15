//! Spotting an opponent that copies our movement. Aiming at the reflection of our own plan is DrussGT's idea.

use robosurf_physics::{Field, Point, Vector};
use robosurf_track::{Moment, Track};
use robosurf_waves::Wave;

/// Through the field's centre, and in its two middle lines.
const FLIPS: [Vector; 3] = [
    Vector::new(-1.0, -1.0),
    Vector::new(-1.0, 1.0),
    Vector::new(1.0, -1.0),
];
/// The ticks by which a mirror may trail us.
const LAGS: [u32; 6] = [1, 3, 5, 8, 11, 15];
/// A mirror keeps within this many pixels of our reflection, on the whole.
const TOLERANCE: f64 = 45.0;
/// The ticks over which that distance is averaged.
const MEMORY: f64 = 300.0;
/// Until this tick of a round, a mirror has yet to get to its place.
const SETTLING_TICKS: u32 = 80;

/// Detects mirror movement, by the running distance between an opponent and each of our reflections.
#[derive(Clone, Debug)]
pub struct Mirror {
    centre: Point,
    errors: [[f64; LAGS.len()]; FLIPS.len()],
}

/// How an opponent copies us.
#[derive(Clone, Copy, Debug)]
pub struct Reflection {
    centre: Point,
    flip: Vector,
    lag: u32,
}

impl Mirror {
    /// A detector that suspects nothing yet.
    pub fn new(field: Field) -> Self {
        Self {
            centre: field.centre(),
            errors: [[2.0 * TOLERANCE; LAGS.len()]; FLIPS.len()],
        }
    }

    /// Takes in one tick of `ours` and the `enemy`'s latest scan, and says how it copies us, if it does.
    pub fn watch(&mut self, ours: &Track, enemy: &Moment) -> Option<Reflection> {
        if ours.latest()?.tick <= SETTLING_TICKS {
            return None;
        }
        let mut best = None;
        let mut least_error = TOLERANCE;
        for (errors, flip) in self.errors.iter_mut().zip(FLIPS) {
            for (error, lag) in errors.iter_mut().zip(LAGS) {
                let reflection = Reflection {
                    centre: self.centre,
                    flip,
                    lag,
                };
                let copied = ours.at(enemy.tick.saturating_sub(lag))?.tank.position;
                let miss = (reflection.of(copied) - enemy.tank.position).norm();
                *error += (miss - *error) / MEMORY;
                if *error < least_error {
                    least_error = *error;
                    best = Some(reflection);
                }
            }
        }
        best
    }
}

impl Reflection {
    /// Where the mirror goes when we are at `place`.
    pub fn of(&self, place: Point) -> Point {
        self.centre + (place - self.centre).component_mul(&self.flip)
    }

    /// Where `wave` meets the mirror, if our places from `tick` on are `course`, and that is long enough.
    pub fn meets(
        &self,
        wave: &Wave,
        tick: u32,
        course: impl IntoIterator<Item = Point>,
    ) -> Option<Point> {
        let places = course.into_iter().map(|place| self.of(place));
        let mut path = places.zip(tick + self.lag..);
        let (place, _) = path.find(|&(place, tick)| wave.ticks_to(place, tick) < 1.0)?;
        Some(place)
    }
}
