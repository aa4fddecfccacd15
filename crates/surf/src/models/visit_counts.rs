//! Danger from visit-count buffers: where we were hit, where we have been, and where the simple guns would aim.

use robosurf_aim::segments::*;
use robosurf_aim::{Aiming, Features, SimpleGun};
use robosurf_stats::{Crowd, Histogram, Profile, Smoothing};

use super::danger_model::DangerModel;
use crate::error::Error;

const BINS: usize = 63;
const SMOOTHING: Smoothing = Smoothing::InverseSquare(0.07);
/// Blurs the bins into a curve, in guess factors.
const BLUR: f32 = 0.015;

/// The visits over which the flattener's buffers roll.
const FLATTENER_DEPTH: f64 = 6.0;
/// The flattener's part of the danger, while it is on.
const FLATTENER_SHARE: f32 = 0.4;

const SIMPLE_GUNS: [SimpleGun; 3] = [SimpleGun::HeadOn, SimpleGun::Linear, SimpleGun::Circular];
/// The weight of a simple gun that is fully trusted, against those of the buffers.
const SIMPLE_GUN_WEIGHT: f64 = 6.0;
/// The bullets over which trust in a simple gun rolls.
const TRUST_DEPTH: f64 = 3.0;
/// A simple gun that is this many guess factors off earns half the trust.
const TRUST_TOLERANCE: f64 = 0.05;

/// Slices and weight. The finer a buffer, the more it says when it has anything to say.
const HIT_BUFFERS: [(&[Slices], f64); 11] = [
    (&[], 0.3),
    (&[LATERAL], 1.0),
    (&[COARSE_LATERAL, FLIGHT], 2.0),
    (&[SPEED, ACCELERATION], 2.0),
    (&[LATERAL, APPROACH], 2.0),
    (&[COARSE_LATERAL, WALL_AHEAD], 2.0),
    (&[DRIFT, COARSE_FLIGHT, ACCELERATION], 3.0),
    (&[COARSE_LATERAL, SINCE_CHANGE, COARSE_FLIGHT], 3.0),
    (&[LATERAL, ACCELERATION, WALL_AHEAD], 4.0),
    (
        &[COARSE_LATERAL, SINCE_REVERSAL, WALL_AHEAD, WALL_BEHIND],
        4.0,
    ),
    (
        &[
            LATERAL,
            ACCELERATION,
            COARSE_FLIGHT,
            WALL_AHEAD,
            SINCE_CHANGE,
        ],
        6.0,
    ),
];
const FLATTENER_BUFFERS: [&[Slices]; 3] = [
    &[LATERAL, ACCELERATION, COARSE_FLIGHT],
    &[COARSE_LATERAL, WALL_AHEAD, SINCE_CHANGE],
    &[SPEED, SINCE_REVERSAL, WALL_AHEAD, COARSE_FLIGHT],
];

/// Rolling visit counts of where we were hit, made-up visits for the simple guns, and a flattener.
#[derive(Clone, Debug)]
pub struct VisitCounts {
    hits: Crowd<Features>,
    visits: Crowd<Features>,
    /// How well each simple gun has foretold the latest bullets, from 0 to 1.
    trust: [f64; 3],
    flattener_gate: f64,
    merged: Histogram,
}

impl VisitCounts {
    /// Hits roll over `depth`. The flattener joins in against a gun that hits `flattener_gate` times as often as luck.
    pub fn new(depth: f64, flattener_gate: f64) -> Result<Self, Error> {
        let mut hits = Crowd::new(BINS, SMOOTHING)?;
        for (slices, weight) in HIT_BUFFERS {
            hits.add_buffer(segmentation(slices), depth, weight)?;
        }
        let mut visits = Crowd::new(BINS, SMOOTHING)?;
        for slices in FLATTENER_BUFFERS {
            visits.add_buffer(segmentation(slices), FLATTENER_DEPTH, 1.0)?;
        }
        Ok(Self {
            hits,
            visits,
            trust: [1.0 / 3.0; 3],
            flattener_gate,
            merged: Histogram::new(BINS)?,
        })
    }

    /// The merged buffers as a profile. They are then cleared for the next.
    fn take_merged(&mut self) -> Profile {
        self.merged.normalize();
        let profile = Profile::from(&self.merged);
        self.merged.clear();
        profile
    }
}

// The buffers refuse only what is not a number, and a wave like that is rightly left out.
impl DangerModel for VisitCounts {
    /// By the hits, and by the flattener.
    type Guess = [Profile; 2];

    fn guess(&mut self, aiming: &Aiming) -> Self::Guess {
        let _ = self.hits.merge(&aiming.features, 1.0, &mut self.merged);
        for (factor, trust) in simple_guns(aiming).into_iter().zip(self.trust) {
            let _ = self
                .merged
                .visit(factor, SIMPLE_GUN_WEIGHT * trust, SMOOTHING);
        }
        let by_hits = self.take_merged();
        let _ = self.visits.merge(&aiming.features, 1.0, &mut self.merged);
        [by_hits, self.take_merged()]
    }

    fn profile(&self, [by_hits, by_visits]: &Self::Guess, skill: f64) -> Profile {
        let flattening = if skill > self.flattener_gate {
            FLATTENER_SHARE
        } else {
            0.0
        };
        let mut profile = Profile::default();
        profile.mix(by_hits, 1.0 - flattening);
        profile.mix(by_visits, flattening);
        profile.blur(BLUR);
        profile
    }

    fn saw_bullet(&mut self, _: &Self::Guess, aiming: &Aiming, factor: f64) {
        let _ = self.hits.learn(&aiming.features, factor, 1.0);
        for (trust, guess) in self.trust.iter_mut().zip(simple_guns(aiming)) {
            let miss = (guess - factor) / TRUST_TOLERANCE;
            if miss.is_finite() {
                let earned = 1.0 / (1.0 + miss * miss);
                *trust += (earned - *trust) / (TRUST_DEPTH + 1.0);
            }
        }
    }

    fn visited(&mut self, aiming: &Aiming, factor: f64) {
        let _ = self.visits.learn(&aiming.features, factor, 1.0);
    }
}

fn simple_guns(aiming: &Aiming) -> [f64; 3] {
    SIMPLE_GUNS.map(|gun| gun.guess_factor(aiming.field, &aiming.situation, &aiming.wave))
}
