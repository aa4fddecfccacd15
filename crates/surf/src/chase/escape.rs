//! A way to flee: a few orbits of the pursuer, one after another.

use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus as Rng;
use robosurf_physics::Point;
use robosurf_physics::constants::MAX_SPEED;
use robosurf_predict::Orbit;

/// How far ahead a chase is played.
pub(super) const TICKS: usize = 40;
const LEGS: usize = 4;
/// From nearly straight away from the pursuer to a little towards it, in radians.
const TILTS: std::ops::Range<f64> = -0.4..1.55;
/// The part of all legs that are driven flat out.
const FLAT_OUT: f64 = 0.8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Escape {
    legs: [Orbit; LEGS],
    /// The tick at which each leg takes over. The latest to have begun is driven.
    starts: [u32; LEGS],
}

impl Escape {
    pub fn random(tick: u32, rng: &mut Rng) -> Self {
        let mut escape = Self {
            legs: [random_leg(rng); LEGS],
            starts: [tick; LEGS],
        };
        for _ in 0..rng.random_range(0..LEGS as u32) {
            escape.add_leg(tick, rng);
        }
        escape
    }

    /// This way with one change: a new leg, or one that starts a little sooner or later.
    pub fn varied(mut self, tick: u32, rng: &mut Rng) -> Self {
        let leg = rng.random_range(0..LEGS as u32) as usize;
        match rng.random_range(0..4u32) {
            0 if self.starts[leg] > tick => {
                self.starts[leg] = self.starts[leg].saturating_add_signed(rng.random_range(-2..=2));
            }
            1 => self.legs[leg] = random_leg(rng),
            _ => self.add_leg(tick, rng),
        }
        self
    }

    /// What it drives at `tick`, when the pursuer is at `centre`.
    #[inline]
    pub fn orbit(&self, tick: u32, centre: Point) -> Orbit {
        self.legs[self.leg_at(tick)].around(centre)
    }

    #[inline]
    fn leg_at(&self, tick: u32) -> usize {
        let begun = (0..LEGS).filter(|&leg| self.starts[leg] <= tick);
        begun.max_by_key(|&leg| self.starts[leg]).unwrap_or(0)
    }

    /// The new leg takes the place of one that is over, or else of any that is not being driven.
    fn add_leg(&mut self, tick: u32, rng: &mut Rng) {
        let driven = self.leg_at(tick);
        let over = (0..LEGS).find(|&leg| leg != driven && self.starts[leg] <= tick);
        let leg =
            over.unwrap_or_else(|| (driven + rng.random_range(1..LEGS as u32) as usize) % LEGS);
        self.legs[leg] = random_leg(rng);
        self.starts[leg] = tick + rng.random_range(0..TICKS as u32 * 3 / 4);
    }
}

fn random_leg(rng: &mut Rng) -> Orbit {
    let speed = if rng.random_bool(FLAT_OUT) {
        MAX_SPEED
    } else {
        rng.random_range(0.0..MAX_SPEED)
    };
    let speed = if rng.random() { speed } else { -speed };
    Orbit::new(Point::origin(), speed).tilted(rng.random_range(TILTS))
}
