//! One row of bins over the guess factors.

use crate::Smoothing;
use crate::error::{Error, require, require_finite, require_signed_weight};

/// Bins whose centres are evenly spaced from guess factor -1 to 1.
///
/// Guess factors beyond that range count as the nearer end. With an odd number of bins, one is exactly head-on.
/// It only counts. For a probability that can be blurred, mixed and shaded, make a [`Profile`](crate::Profile) of it,
/// which is a histogram with 200 bins of its own.
///
/// ```
/// use robosurf_stats::{Histogram, Smoothing};
///
/// let mut hits = Histogram::new(21)?;
/// hits.visit(0.5, 2.0, Smoothing::None)?;
/// hits.visit(-0.3, 1.0, Smoothing::None)?;
/// assert!((hits.peak() - 0.5).abs() < 1e-9);
/// # Ok::<(), robosurf_stats::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Histogram<Bins = Vec<f32>> {
    bins: Bins,
}

/// What a [`Profile`](crate::Profile) shares, whose bins are in an array.
impl<Bins: AsRef<[f32]> + AsMut<[f32]>> Histogram<Bins> {
    pub(crate) const fn of(bins: Bins) -> Self {
        Self { bins }
    }

    /// The bins, from guess factor -1 to 1.
    #[inline]
    pub fn bins(&self) -> &[f32] {
        self.bins.as_ref()
    }

    /// The bins, to change.
    #[inline]
    pub fn bins_mut(&mut self) -> &mut [f32] {
        self.bins.as_mut()
    }

    /// Empties every bin.
    #[inline]
    pub fn clear(&mut self) {
        self.bins_mut().fill(0.0);
    }

    #[inline]
    pub(crate) fn accumulate(&mut self, bins: &[f32], weight: f32) {
        for (sum, bin) in self.bins_mut().iter_mut().zip(bins) {
            *sum += bin * weight;
        }
    }

    /// Each bin between two places, which are in bins from the first one's lower edge, with the part of it that is.
    #[inline]
    pub(crate) fn bins_between(
        &self,
        low: f64,
        high: f64,
    ) -> impl Iterator<Item = (usize, f64)> + use<Bins> {
        let end = (high as u32 + 1).min(self.bins().len() as u32);
        (low as u32..end).map(move |bin| {
            let edge = f64::from(bin);
            (bin as usize, high.min(edge + 1.0) - low.max(edge))
        })
    }
}

impl Histogram {
    /// The most bins that a histogram may have.
    pub const MAX_BINS: usize = 1 << 16;

    /// An empty histogram of at least two bins.
    pub fn new(bins: usize) -> Result<Self, Error> {
        if (2..=Self::MAX_BINS).contains(&bins) {
            Ok(Self {
                bins: vec![0.0; bins],
            })
        } else {
            Err(Error::Bins(bins))
        }
    }

    /// The bin nearest to a guess factor.
    #[inline]
    pub fn bin(&self, guess_factor: f64) -> usize {
        (self.position(guess_factor) + 0.5) as usize
    }

    /// The guess factor at the centre of a bin.
    #[inline]
    pub fn guess_factor(&self, bin: usize) -> f64 {
        bin as f64 / self.middle() - 1.0
    }

    /// Adds a visit: a bump that is `weight` high at `guess_factor`. A negative weight takes away.
    pub fn visit(
        &mut self,
        guess_factor: f64,
        weight: f64,
        smoothing: Smoothing,
    ) -> Result<(), Error> {
        require(!guess_factor.is_nan(), "a guess factor", guess_factor)?;
        require_signed_weight(weight)?;
        smoothing.validate()?;
        let centre = self.position(guess_factor) as f32;
        smoothing.spread(&mut self.bins, centre, weight as f32);
        Ok(())
    }

    /// Adds `weight` times the bins of another histogram, or of a buffer's segment.
    #[inline]
    pub fn add(&mut self, bins: &[f32], weight: f64) -> Result<(), Error> {
        self.require_bins(bins.len())?;
        require_signed_weight(weight)?;
        require_finite(bins)?;
        self.accumulate(bins, weight as f32);
        Ok(())
    }

    /// Scales the bins to a sum of one, if their sum is positive.
    pub fn normalize(&mut self) {
        let total: f32 = self.bins.iter().sum();
        if total > 0.0 {
            self.bins.iter_mut().for_each(|bin| *bin /= total);
        }
    }

    /// The height at a guess factor, interpolated between the two bins around it.
    #[inline]
    pub fn at(&self, guess_factor: f64) -> f64 {
        let position = self.position(guess_factor);
        let below = (position as usize).min(self.bins.len() - 2);
        let share = position - below as f64;
        f64::from(self.bins[below]) * (1.0 - share) + f64::from(self.bins[below + 1]) * share
    }

    /// The sum of the bins between two guess factors, in either order. A bin that is partly covered counts in part.
    ///
    /// The two outer bins are as wide as the rest, so they reach half a bin beyond -1 and 1.
    pub fn mass(&self, from: f64, to: f64) -> f64 {
        if from.is_nan() || to.is_nan() {
            return f64::NAN;
        }
        let (low, high) = self.edges(from, to);
        let covered = self.bins_between(low, high);
        covered
            .map(|(bin, part)| part * f64::from(self.bins[bin]))
            .sum()
    }

    /// The guess factor of the highest bin. Of equal bins, the one nearest to head-on wins.
    pub fn peak(&self) -> f64 {
        let highest = self.bins.iter().copied().fold(f32::NEG_INFINITY, f32::max);
        let peaks = (0..self.bins.len()).filter(|&bin| self.bins[bin] == highest);
        peaks
            .min_by_key(|&bin| (2 * bin).abs_diff(self.bins.len() - 1))
            .map_or(0.0, |bin| self.guess_factor(bin))
    }

    #[inline]
    pub(crate) fn require_bins(&self, bins: usize) -> Result<(), Error> {
        if bins == self.bins.len() {
            Ok(())
        } else {
            Err(Error::BinMismatch(self.bins.len(), bins))
        }
    }

    /// Two guess factors as places in bins from the first bin's lower edge, the lesser first.
    fn edges(&self, from: f64, to: f64) -> (f64, f64) {
        let edge = |guess_factor: f64| {
            ((guess_factor + 1.0) * self.middle() + 0.5).clamp(0.0, self.bins.len() as f64)
        };
        if from <= to {
            (edge(from), edge(to))
        } else {
            (edge(to), edge(from))
        }
    }

    #[inline]
    fn middle(&self) -> f64 {
        (self.bins.len() - 1) as f64 / 2.0
    }

    /// A guess factor as a fractional bin.
    #[inline]
    fn position(&self, guess_factor: f64) -> f64 {
        (guess_factor.clamp(-1.0, 1.0) + 1.0) * self.middle()
    }
}
