//! A rolling histogram for each segment.

use crate::error::{Error, require, require_finite, require_weight};
use crate::{Histogram, Segmentation};

const MAX_VALUES: usize = 1 << 26;

/// In place of the row of a segment that was never visited.
const NO_ROW: u32 = u32::MAX;

/// Bins that have faded below this are emptied, because subnormal numbers are slow.
const FADED: f32 = 1e-20;

/// A visit-count buffer: the rolling average of the visits to each segment.
///
/// A visit of weight `w` makes each bin `(old * d + new * w) / (d + w)`. Here `d` is the weight that the segment has
/// seen so far, or the buffer's depth if that is less, so the first visit is not diluted by an empty past.
///
/// A segment takes its memory when it is first visited.
#[derive(Clone, Debug)]
pub struct Buffer<S> {
    segmentation: Segmentation<S>,
    depth: f64,
    bins: usize,
    /// Each segment's row, once it has one. It is empty until the first visit.
    rows: Vec<u32>,
    /// The bins of each row, and the weight that it has learned.
    averages: Vec<f32>,
    visits: Vec<f64>,
}

impl<S> Buffer<S> {
    /// An empty buffer. Surfers use a `depth` near 1, guns hundreds; `f64::INFINITY` never forgets.
    pub fn new(bins: usize, segmentation: Segmentation<S>, depth: f64) -> Result<Self, Error> {
        Histogram::new(bins)?;
        segmentation.validate()?;
        require(depth >= 0.0, "a rolling depth", depth)?;
        let segments = segmentation.segments();
        if segments > MAX_VALUES / bins {
            return Err(Error::TooLarge);
        }
        Ok(Self {
            segmentation,
            depth,
            bins,
            rows: Vec::new(),
            averages: Vec::new(),
            visits: Vec::new(),
        })
    }

    /// Rolls a visit, already smoothed, into the segment of `situation`.
    pub fn learn(&mut self, situation: &S, visit: &Histogram, weight: f64) -> Result<(), Error> {
        visit.require_bins(self.bins)?;
        require_weight(weight)?;
        require_finite(visit.bins())?;
        self.roll(situation, visit, weight);
        Ok(())
    }

    /// [`learn`](Self::learn), for a visit and a weight that have been checked.
    #[inline]
    pub(crate) fn roll(&mut self, situation: &S, visit: &Histogram, weight: f64) {
        if weight == 0.0 {
            return;
        }
        let row = self.row_to_learn(situation);
        let share = (weight / (self.visits[row].min(self.depth) + weight)) as f32;
        self.visits[row] += weight;
        for (average, new) in self.averages[row * self.bins..][..self.bins]
            .iter_mut()
            .zip(visit.bins())
        {
            let rolled = *average + (new - *average) * share;
            *average = if rolled.abs() < FADED { 0.0 } else { rolled };
        }
    }

    /// The bins of the segment of `situation`, or `None` if it was never visited.
    #[inline]
    pub fn bins(&self, situation: &S) -> Option<&[f32]> {
        self.read(situation).map(|(bins, _)| bins)
    }

    #[inline]
    pub(crate) fn read(&self, situation: &S) -> Option<(&[f32], f64)> {
        let row = *self.rows.get(self.segmentation.segment(situation))? as usize;
        let visits = *self.visits.get(row)?;
        Some((&self.averages[row * self.bins..][..self.bins], visits))
    }

    fn row_to_learn(&mut self, situation: &S) -> usize {
        if self.rows.is_empty() {
            self.rows = vec![NO_ROW; self.segmentation.segments()];
        }
        let row = &mut self.rows[self.segmentation.segment(situation)];
        if *row == NO_ROW {
            *row = self.visits.len() as u32;
            self.visits.push(0.0);
            self.averages.resize(self.visits.len() * self.bins, 0.0);
        }
        *row as usize
    }
}
