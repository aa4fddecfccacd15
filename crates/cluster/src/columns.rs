//! Columnar storage, and the distances to a whole block of points or boxes at once.
//!
//! Each lane adds up its own distance, axis by axis in order. So every SIMD width gives the same bits, and because
//! rounding is monotonic, a box is never farther than a point inside it.

use fearless_simd::{f32x8, prelude::*};

use crate::Metric;

/// Points in a leaf, and leaves in a group.
pub(crate) const WIDTH: usize = 32;
pub(crate) const LANES: usize = 8;
pub(crate) const VECTORS: usize = WIDTH / LANES;

/// One coordinate of a block of points.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct Column(pub [f32; WIDTH]);

impl Column {
    /// An unused lane is at distance NaN, which is within no bound.
    pub const VACANT: Self = Self([f32::NAN; WIDTH]);

    #[inline(always)]
    fn vector<S: Simd>(&self, simd: S, index: usize) -> f32x8<S> {
        f32x8::from_slice(simd, &self.0[index * LANES..][..LANES])
    }

    /// Folds the column in halves: an order that is fixed, and that compiles to SIMD.
    #[inline(always)]
    pub fn reduce(mut self, combine: impl Fn(f32, f32) -> f32) -> f32 {
        let mut half = WIDTH / 2;
        while half > 0 {
            for lane in 0..half {
                self.0[lane] = combine(self.0[lane], self.0[lane + half]);
            }
            half /= 2;
        }
        self.0[0]
    }

    /// The mean of a full column, and the sum of the squared deviations from it.
    #[inline(always)]
    pub fn mean_and_spread(self) -> (f32, f32) {
        let mean = self.reduce(|a, b| a + b) / WIDTH as f32;
        let mut squares = self;
        squares.0.iter_mut().for_each(|value| *value = (*value - mean) * (*value - mean));
        (mean, squares.reduce(|a, b| a + b))
    }
}

/// A checked query, with its number of dimensions no longer in its type.
pub(crate) struct Probe<'a> {
    pub point: &'a [f32],
    pub weights: Option<&'a [f32]>,
    pub metric: Metric,
    pub k: usize,
    /// The stamp of the point whose age is 0.
    pub newest: u32,
}

/// Distances to a block of points or boxes.
pub(crate) type Distances<S> = [f32x8<S>; VECTORS];

/// Something that has, along each axis, a nearest coordinate in every lane.
pub(crate) trait Block: Copy {
    fn nearest<S: Simd>(self, simd: S, axis: usize, vector: usize, to: f32x8<S>) -> f32x8<S>;
}

impl Block for &[Column] {
    #[inline(always)]
    fn nearest<S: Simd>(self, simd: S, axis: usize, vector: usize, _: f32x8<S>) -> f32x8<S> {
        self[axis].vector(simd, vector)
    }
}

/// Boxes, as their low and high sides.
impl Block for &[[Column; 2]] {
    #[inline(always)]
    fn nearest<S: Simd>(self, simd: S, axis: usize, vector: usize, to: f32x8<S>) -> f32x8<S> {
        let [low, high] = &self[axis];
        to.max(low.vector(simd, vector)).min(high.vector(simd, vector))
    }
}

impl Probe<'_> {
    #[inline(always)]
    pub fn distances<S: Simd>(&self, simd: S, block: impl Block) -> Distances<S> {
        match (self.metric, self.weights) {
            (Metric::Manhattan, None) => self.sum::<S, false, false>(simd, block, &[]),
            (Metric::Manhattan, Some(weights)) => self.sum::<S, false, true>(simd, block, weights),
            (Metric::SquaredEuclidean, None) => self.sum::<S, true, false>(simd, block, &[]),
            (Metric::SquaredEuclidean, Some(weights)) => self.sum::<S, true, true>(simd, block, weights),
        }
    }

    #[inline(always)]
    fn sum<S: Simd, const SQUARED: bool, const WEIGHTED: bool>(
        &self,
        simd: S,
        block: impl Block,
        weights: &[f32],
    ) -> Distances<S> {
        let mut sums = [f32x8::splat(simd, 0.0); VECTORS];
        for (axis, &coordinate) in self.point.iter().enumerate() {
            let coordinate = f32x8::splat(simd, coordinate);
            for (vector, sum) in sums.iter_mut().enumerate() {
                let gap = coordinate - block.nearest(simd, axis, vector, coordinate);
                let gap = if WEIGHTED { gap * weights[axis] } else { gap };
                *sum += if SQUARED { gap * gap } else { gap.abs() };
            }
        }
        sums
    }
}
