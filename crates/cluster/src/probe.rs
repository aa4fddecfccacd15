//! The distances to a whole block of points or boxes at once.
//!
//! Each lane adds up its own distance, axis by axis in order. So every SIMD width gives the same bits, and because
//! rounding is monotonic, a box is never farther than a point inside it.

use fearless_simd::{f32x8, prelude::*};

use crate::metric::Metric;
use crate::rows::{Column, LANES, ROWS};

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
pub(crate) type Distances<S> = [f32x8<S>; ROWS];

/// One axis of a block: something that has a nearest coordinate in every lane.
pub(crate) trait Axis {
    fn nearest<S: Simd>(&self, simd: S, row: usize, to: f32x8<S>) -> f32x8<S>;
}

impl Axis for Column {
    #[inline(always)]
    fn nearest<S: Simd>(&self, simd: S, row: usize, _: f32x8<S>) -> f32x8<S> {
        f32x8::load_array(simd, self.0.as_chunks::<LANES>().0[row])
    }
}

/// The low and the high sides of boxes.
impl Axis for [Column; 2] {
    #[inline(always)]
    fn nearest<S: Simd>(&self, simd: S, row: usize, to: f32x8<S>) -> f32x8<S> {
        (to.max(self[0].nearest(simd, row, to))).min(self[1].nearest(simd, row, to))
    }
}

impl Probe<'_> {
    #[inline(always)]
    pub fn coordinates<const D: usize>(&self) -> &[f32; D] {
        self.point.first_chunk().expect("a coordinate an axis")
    }

    /// Whether distances are Manhattan, with no weights.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        self.metric == Metric::Manhattan && self.weights.is_none()
    }

    #[inline(always)]
    pub fn distances<S: Simd, A: Axis>(&self, simd: S, block: &[A]) -> Distances<S> {
        match (self.metric, self.weights) {
            (Metric::Manhattan, None) => self.sum::<S, A, false, false>(simd, block),
            (Metric::Manhattan, Some(_)) => self.sum::<S, A, false, true>(simd, block),
            (Metric::SquaredEuclidean, None) => self.sum::<S, A, true, false>(simd, block),
            (Metric::SquaredEuclidean, Some(_)) => self.sum::<S, A, true, true>(simd, block),
        }
    }

    #[inline(always)]
    fn sum<S: Simd, A: Axis, const SQUARED: bool, const WEIGHTED: bool>(
        &self,
        simd: S,
        block: &[A],
    ) -> Distances<S> {
        let mut sums = [f32x8::splat(simd, 0.0); ROWS];
        let weights = self.weights.unwrap_or(self.point);
        for ((axis, &coordinate), &weight) in block.iter().zip(self.point).zip(weights) {
            let coordinate = f32x8::splat(simd, coordinate);
            for (row, sum) in sums.iter_mut().enumerate() {
                let gap = coordinate - axis.nearest(simd, row, coordinate);
                let gap = if WEIGHTED { gap * weight } else { gap };
                *sum += if SQUARED { gap * gap } else { gap.abs() };
            }
        }
        sums
    }
}

/// Hints that a value will soon be read. A hint cannot fault, whatever the address.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub(crate) fn prefetch<A>(value: *const A) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        const CACHE_LINE: usize = 64;
        fearless_simd::kernel!(
            #[inline(always)]
            fn fetch(sse2: Sse2, line: *const i8) {
                std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(line);
            }
        );
        for offset in (0..size_of::<A>()).step_by(CACHE_LINE) {
            fetch(sse2, value.cast::<i8>().wrapping_add(offset));
        }
    }
}
