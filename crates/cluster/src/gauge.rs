//! A query in the terms of the sketches: which gaps a point within a distance can have.

use std::array::from_fn;

use crate::lanes::Lanes;
use crate::metric::Metric;
use crate::probe::Probe;
use crate::sketch::{PARTS_IN_A_GAP, Rounded, WHOLE};

/// The bytes of a point that is much further from 0 mean nothing. So for a query near such points, all points pass.
const MOST_STEPS: f32 = (1 << 21) as f32;
/// Covers the rounding of the sums in which errors are counted.
const SPARE_STEPS: f32 = 0.01;

pub(crate) struct Gauge<const D: usize> {
    pub query: Rounded<D>,
    /// Where gaps follow the query's own weights and metric, each weight as a share of the greatest, of [`WHOLE`].
    pub shares: Option<[u16; D]>,
    is_squared: bool,
    /// The steps for each unit of distance, or of its root if it is squared.
    stretch: f64,
    /// The steps that rounding can add.
    slack: f32,
}

impl<const D: usize> Gauge<D> {
    /// For sketches with `scale` steps in a unit.
    #[inline(never)]
    pub fn new(lanes: Lanes, probe: &Probe, scale: f32) -> Self {
        let shift = if lanes.simd().is_some() { 0.0 } else { 0.5 };
        let query = Rounded::new(probe.coordinates(), scale, shift);
        let is_squared = probe.metric == Metric::SquaredEuclidean;
        let weight = |axis: usize| probe.weights.map_or(1.0, |it| f64::from(it[axis].abs()));
        let length =
            |term: &dyn Fn(usize) -> f64| (0..D).map(|axis| term(axis).powi(2)).sum::<f64>().sqrt();

        let mut slack = query.error + Rounded::<D>::WORST_ERROR - D as f32 * shift;
        let (mut stretch, mut shares) = (1.0, None);
        if !probe.is_plain() && lanes.simd().is_some() {
            stretch = 1.0 / (0..D).map(weight).fold(0.0, f64::max);
            let share = |axis| weight(axis) * stretch;
            shares = Some(from_fn(|axis| (share(axis) * f64::from(WHOLE)) as u16));
            // Each difference is less than a step too large.
            slack = match is_squared {
                true => length(&share) as f32,
                false => (0..D).map(share).sum::<f64>() as f32,
            };
        } else if is_squared {
            // Plain gaps must do. This is the inequality of Cauchy and Schwarz.
            stretch = length(&|axis| 1.0 / weight(axis));
        } else if probe.weights.is_some() {
            stretch = 1.0 / (0..D).map(weight).fold(f64::INFINITY, f64::min);
        }
        // Turning coordinates into steps rounds too, and much alike for all points that are near the query.
        slack += 2.0 * f32::EPSILON * query.size + SPARE_STEPS;
        if query.size >= MOST_STEPS {
            slack = f32::INFINITY;
        }
        stretch *= f64::from(scale);
        Self {
            query,
            shares,
            is_squared,
            stretch,
            slack,
        }
    }

    /// By how much a limit usually exceeds the gaps of the points that are just within its distance.
    pub fn usual_slack(&self) -> u8 {
        (self.query.error + Rounded::<D>::WORST_ERROR / 2.0) as u8
    }

    /// The greatest gap that a point within `distance` can have.
    pub fn limit(&self, distance: f32) -> u8 {
        // A distance is rounded a few times for each axis, and its terms may underflow.
        let rounding = 1.0 + (4 * (D + 2)) as f64 * f64::from(f32::EPSILON);
        let reach = f64::from(distance) * rounding + D as f64 * f64::from(f32::MIN_POSITIVE);
        let reach = if self.is_squared { reach.sqrt() } else { reach };
        let mut gap = reach * self.stretch + f64::from(self.slack);
        if self.is_squared && self.shares.is_some() {
            gap *= gap / f64::from(PARTS_IN_A_GAP);
        }
        // Infinities can make it NaN, which lets all pass.
        if gap < 255.0 { gap as u8 } else { u8::MAX }
    }
}
