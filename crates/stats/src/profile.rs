//! A probability distribution over guess factors.

use crate::Histogram;

const BINS: usize = 200;
/// The bins reach past ±1, because a tank is wider than its centre.
const EDGE: f32 = 1.25;
const BIN: f32 = 2.0 * EDGE / BINS as f32;

/// The chance of each guess factor: of an enemy's bullet when surfing, and of the target's centre when aiming.
///
/// It is a [`Histogram`] of fixed bins, which every danger model and nearest-neighbour gun answers with. Visit counts
/// become a profile with `from`. A change with a NaN in it, or with a chance or weight beyond 10¹², is left out.
///
/// ```
/// let mut bullet = robosurf_stats::Profile::peak(0.5, 0.05);
/// bullet.shade(0.5, 1.0, 1.0); // a bullet shadow
/// assert!((bullet.cumulative().between(-1.0, 1.0) - 0.5).abs() < 0.01);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Profile {
    mass: Histogram<[f32; BINS]>,
}

/// The running sum of a [`Profile`], which gives the chance of any interval in constant time.
#[derive(Clone, Debug, PartialEq)]
pub struct Cumulative {
    below: [f32; BINS + 1],
}

/// Whether a chance or weight leaves sums well inside the range of `f32`. NaN does not.
#[inline]
fn is_moderate(amount: f32) -> bool {
    amount.abs() <= 1e12
}

/// The place of a guess factor, in bins from the first bin's lower edge.
#[inline]
fn place(factor: f32) -> f32 {
    ((factor + EDGE) * (1.0 / BIN)).clamp(0.0, BINS as f32 - 1e-3)
}

/// The bin of a place, and how far into it the place lies. By way of a byte, each conversion is one instruction.
#[inline]
fn split(place: f32) -> (usize, f32) {
    (usize::from(place as u8), place - f32::from(place as u8))
}

impl Default for Profile {
    /// No chance anywhere yet.
    fn default() -> Self {
        Self {
            mass: Histogram::of([0.0; BINS]),
        }
    }
}

impl From<&Histogram> for Profile {
    /// Each bin's count as the chance at its centre. [`Histogram::normalize`] first for a sum of 1.
    fn from(histogram: &Histogram) -> Self {
        let spacing = 2.0 / (histogram.bins().len() - 1) as f32;
        let mut profile = Self::default();
        for (bin, &chance) in histogram.bins().iter().enumerate() {
            profile.add(bin as f32 * spacing - 1.0, chance);
        }
        profile
    }
}

impl Profile {
    /// The density of a guess that knows nothing, between -1 and 1.
    pub const UNIFORM: f32 = 0.5;

    /// All the chance around one guess factor, blurred by `width`.
    pub fn peak(factor: f32, width: f32) -> Self {
        let mut profile = Self::default();
        profile.add(factor, 1.0);
        profile.blur(width);
        profile
    }

    /// Adds `chance` at one guess factor, shared between the two nearest bins.
    #[inline]
    pub fn add(&mut self, factor: f32, chance: f32) {
        if factor.is_nan() || !is_moderate(chance) {
            return;
        }
        let place = (place(factor) - 0.5).clamp(0.0, BINS as f32 - 1.001);
        let (bin, part) = split(place);
        let mass = self.mass.bins_mut();
        mass[bin] += chance * (1.0 - part);
        mass[bin + 1] += chance * part;
    }

    /// Adds `chance`, spread evenly from -1 to 1.
    pub fn add_uniform(&mut self, chance: f32) {
        if !is_moderate(chance) {
            return;
        }
        let outside = ((EDGE - 1.0) / BIN + 0.5) as usize;
        self.mass.bins_mut()[outside..BINS - outside]
            .iter_mut()
            .for_each(|mass| *mass += chance * Self::UNIFORM * BIN);
    }

    /// Adds `weight` times another profile.
    pub fn mix(&mut self, other: &Self, weight: f32) {
        if !is_moderate(weight) {
            return;
        }
        self.mass.accumulate(other.mass.bins(), weight);
    }

    /// The same, with the other's guess factor `f` at `scale * f + shift` here. What that puts past the edges is lost.
    pub fn mix_moved(&mut self, other: &Self, scale: f32, shift: f32, weight: f32) {
        for (bin, chance) in other.mass.bins().iter().enumerate() {
            let factor = scale * ((bin as f32 + 0.5) * BIN - EDGE) + shift;
            if factor.abs() < EDGE {
                self.add(factor, weight * chance);
            }
        }
    }

    /// Spreads each bin with the kernel exp(-|distance| / `width`), whose long tails make farther always safer.
    /// A width that is not above 0 changes nothing.
    pub fn blur(&mut self, width: f32) {
        if width.is_nan() || width <= 0.0 {
            return;
        }
        // This kernel is a running average taken once each way, so its cost does not depend on the width.
        let keep = libm::expf(-BIN / width);
        // Two bins to a step halve the chain of sums that wait for each other.
        let smooth = |running: f32, [first, second]: [&mut f32; 2]| {
            // The floor keeps the tails out of the subnormal numbers, which are slow.
            let [one, other] = [*first, *second].map(|mass| mass * (1.0 - keep) + 1e-15);
            (*first, *second) = (
                running * keep + one,
                running * (keep * keep) + (one * keep + other),
            );
            *second
        };
        let (pairs, _) = self.mass.bins_mut().as_chunks_mut();
        pairs
            .iter_mut()
            .map(|[low, high]| [low, high])
            .fold(0.0, smooth);
        pairs
            .iter_mut()
            .rev()
            .map(|[low, high]| [high, low])
            .fold(0.0, smooth);
    }

    /// Takes `certainty`, from 0 to 1, of the chance away between two guess factors, given in either order.
    pub fn shade(&mut self, one: f32, other: f32, certainty: f32) {
        if one.is_nan() || other.is_nan() || certainty.is_nan() {
            return;
        }
        let certainty = certainty.clamp(0.0, 1.0);
        let low = place(one.min(other));
        let high = place(one.max(other));
        for (bin, part) in self.mass.bins_between(low.into(), high.into()) {
            self.mass.bins_mut()[bin] *= 1.0 - certainty * part as f32;
        }
    }

    /// The chance per unit of guess factor at `factor`.
    #[inline]
    pub fn density(&self, factor: f32) -> f32 {
        self.mass.bins()[place(factor) as usize] / BIN
    }

    /// The chance that both come true: the sum of the products of their bins.
    pub fn dot(&self, other: &Self) -> f32 {
        let pairs = self.mass.bins().iter().zip(other.mass.bins());
        pairs.map(|(a, b)| a * b).sum()
    }

    /// A profile that is 1 in every bin: a mask to [`shade`](Self::shade) and then [`dot`](Self::dot) with.
    pub fn mask() -> Self {
        Self {
            mass: Histogram::of([1.0; BINS]),
        }
    }

    /// Its running sum.
    pub fn cumulative(&self) -> Cumulative {
        let mut below = [0.0; BINS + 1];
        let mut total = 0.0;
        for (sums, [low, high]) in below[1..]
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(self.mass.bins().as_chunks().0)
        {
            *sums = [total + low, total + (low + high)];
            total = sums[1];
        }
        Cumulative { below }
    }
}

impl Cumulative {
    /// The chance between two guess factors, given in either order.
    #[inline]
    pub fn between(&self, one: f32, other: f32) -> f32 {
        let below = |factor: f32| {
            let (bin, part) = split(place(factor));
            self.below[bin] + (self.below[bin + 1] - self.below[bin]) * part
        };
        (below(one) - below(other)).abs()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_peak_is_a_laplace_distribution() {
        let peak = Profile::peak(0.3, 0.1).cumulative();
        assert!((peak.between(-2.0, 2.0) - 1.0).abs() < 1e-3);
        assert!((peak.between(0.2, 0.4) - (1.0 - (-1f32).exp())).abs() < 0.01);
    }

    #[test]
    fn blurring_and_summing_in_pairs_equal_the_plain_running_sums() {
        for case in 1..100_u16 {
            let width = 0.003 * f32::from(case);
            let mut plain = std::array::from_fn(|bin| (bin * bin * usize::from(case) % 101) as f32);
            let mut profile = Profile {
                mass: Histogram::of(plain),
            };
            let keep = (-BIN / width).exp();
            for _ in 0..2 {
                plain.iter_mut().fold(0.0, |running, mass| {
                    *mass = running * keep + *mass * (1.0 - keep);
                    *mass
                });
                plain.reverse();
            }
            profile.blur(width);
            let (below, mut total) = (profile.cumulative().below, 0.0);
            for (bin, mass) in plain.into_iter().enumerate() {
                total += mass;
                assert!(
                    (profile.mass.bins()[bin] - mass).abs() < 1e-3
                        && (below[bin + 1] - total).abs() < 1e-4 * total
                );
            }
        }
    }

    #[test]
    fn a_moved_profile_loses_what_falls_off_the_edge() {
        let (mut both, mut moved) = (Profile::peak(0.3, 0.01), Profile::default());
        both.add(-0.9, 1.0);
        moved.mix_moved(&both, -1.0, 0.5, 0.5);
        for (low, high) in [(0.1, 0.3), (-2.0, 2.0)] {
            assert!((moved.cumulative().between(low, high) - 0.5).abs() < 1e-3);
        }
    }

    #[test]
    fn a_shadow_takes_its_share_of_partly_covered_bins() {
        let mut profile = Profile::default();
        profile.add_uniform(1.0);
        profile.shade(0.507, 0.104, 0.5);
        assert!((profile.cumulative().between(-1.0, 1.0) - (1.0 - 0.403 * 0.25)).abs() < 1e-4);
    }
}
