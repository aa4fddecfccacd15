//! Choosing the firing angle that is worth most.

use robosurf_physics::bullet_swing;
use robosurf_physics::constants::TANK_RADIUS;
use robosurf_stats::{Cumulative, Profile};
use robosurf_waves::Wave;

/// The steps between the angles that are compared, across the escape angles.
const STEPS: u32 = 40;
/// The same across the angles that cannot hit.
const WIDE_STEPS: u32 = 32;
/// The parts of a step by which the best angle is then refined.
const REFINEMENTS: [f64; 4] = [-0.5, -0.25, 0.25, 0.5];
/// A rough search tries one angle in this many.
const ROUGH_STRIDE: usize = 3;
/// A moving tank is a little wider than a standing one.
const MOVING_RADIUS: f64 = TANK_RADIUS + 3.0;

/// The angles at which a shot can be fired, as offsets on its wave, and what a hit is worth at each.
///
/// ```
/// use robosurf_aim::FiringAngles;
/// use robosurf_physics::{Heading, Point};
/// use robosurf_stats::Profile;
/// use robosurf_waves::Wave;
///
/// let wave = Wave::new(Point::new(400.0, 100.0), 0, 2.0, Heading::NORTH, 1.0);
/// let angles = FiringAngles::new(&wave, 400.0, &Profile::peak(0.6, 0.05));
/// let best = angles.best(|offset| angles.expected_energy(offset));
/// assert!((wave.factor(best) - 0.6).abs() < 0.02);
/// assert!(angles.chance(best) > 0.8 && angles.chance(0.0) < 0.01);
/// ```
#[derive(Clone, Debug)]
pub struct FiringAngles {
    wave: Wave,
    target: Cumulative,
    half_width: f64,
    widest: f64,
    stride: usize,
}

impl FiringAngles {
    /// For a target at that `distance`, whose centre will meet `wave` as `target` says.
    pub fn new(wave: &Wave, distance: f64, target: &Profile) -> Self {
        Self {
            wave: *wave,
            target: target.cumulative(),
            half_width: libm::atan2(MOVING_RADIUS, distance),
            widest: 0.0,
            stride: 1,
        }
    }

    /// Also tries angles that cannot hit, up to `widest` radians from head-on. Such a shot may still cast a shadow.
    #[must_use]
    pub fn widened(self, widest: f64) -> Self {
        Self { widest, ..self }
    }

    /// Tries fewer angles, which is enough while the gun only has to swing to about the right one.
    #[must_use]
    pub fn rough(self) -> Self {
        Self {
            stride: ROUGH_STRIDE,
            ..self
        }
    }

    /// The angle from the target's centre to its edge.
    pub fn half_width(&self) -> f64 {
        self.half_width
    }

    /// The chance of a hit at `offset`.
    #[inline]
    pub fn chance(&self, offset: f64) -> f64 {
        let one_edge = self.wave.factor(offset - self.half_width) as f32;
        let other_edge = self.wave.factor(offset + self.half_width) as f32;
        f64::from(self.target.between(one_edge, other_edge))
    }

    /// That chance, times the energy that a hit takes from the target and gives back to us.
    #[inline]
    pub fn expected_energy(&self, offset: f64) -> f64 {
        bullet_swing(self.wave.power()) * self.chance(offset)
    }

    /// Evenly spaced offsets, from guess factor -1 to 1.
    pub fn within_reach(&self) -> impl Iterator<Item = f64> {
        evenly(STEPS).map(|factor| self.wave.offset(factor))
    }

    /// The offset with the highest `worth`.
    pub fn best(&self, worth: impl Fn(f64) -> f64) -> f64 {
        let reach = self.wave.span(-1.0..=1.0);
        let wide = evenly(WIDE_STEPS).map(|part| self.widest * part);
        let beyond_reach = wide.filter(|&offset| !reach.contains(offset));

        let mut best = Best {
            offset: 0.0,
            worth: f64::MIN,
        };
        for offset in self.within_reach().chain(beyond_reach).step_by(self.stride) {
            best.consider(offset, worth(offset));
        }
        let rough = best.offset;
        for part in REFINEMENTS {
            let offset = rough + part * reach.width() / f64::from(STEPS);
            best.consider(offset, worth(offset));
        }
        best.offset
    }
}

/// The first of the best offsets so far.
struct Best {
    offset: f64,
    worth: f64,
}

impl Best {
    fn consider(&mut self, offset: f64, worth: f64) {
        if worth > self.worth {
            *self = Self { offset, worth };
        }
    }
}

/// From -1 to 1 in that many steps.
fn evenly(steps: u32) -> impl Iterator<Item = f64> {
    (0..=steps).map(move |step| f64::from(step) * 2.0 / f64::from(steps) - 1.0)
}
