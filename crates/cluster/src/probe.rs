//! The distances to a whole block of points or boxes at once.
//!
//! Each lane adds up its own distance, axis by axis in order. So every SIMD width gives the same bits, and because
//! rounding is monotonic, a box is never farther than a point inside it.

use fearless_simd::{f32x8, prelude::*};

use crate::metric::Metric;
use crate::rows::{LANES, ROWS, Vector};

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

/// One axis of a row: something that has a nearest coordinate in every lane.
pub(crate) trait Axis {
    fn nearest<S: Simd>(&self, simd: S, to: f32x8<S>) -> f32x8<S>;
}

impl Axis for Vector {
    #[inline(always)]
    fn nearest<S: Simd>(&self, simd: S, _: f32x8<S>) -> f32x8<S> {
        f32x8::load_array(simd, self.0)
    }
}

/// The low and the high sides of boxes.
impl Axis for [Vector; 2] {
    #[inline(always)]
    fn nearest<S: Simd>(&self, simd: S, to: f32x8<S>) -> f32x8<S> {
        to.max(f32x8::load_array(simd, self[0].0))
            .min(f32x8::load_array(simd, self[1].0))
    }
}

/// Points that will be measured soon, and so are fetched into the cache, a share with each axis.
#[derive(Clone, Copy)]
pub(crate) struct Upcoming {
    start: *const u8,
    share: usize,
}

impl Upcoming {
    /// The rows of `block` that hold its first `len` lanes.
    #[inline(always)]
    pub fn new(block: &[Vector], len: usize) -> Self {
        Self {
            start: block.as_ptr().cast(),
            share: len.div_ceil(LANES) * size_of::<Vector>(),
        }
    }

    /// A share is at most two lines of the cache.
    #[inline(always)]
    fn fetch(self, axis: usize) {
        let start = self.start.wrapping_add(axis * self.share);
        prefetch(start);
        prefetch(start.wrapping_add(self.share / 2));
    }
}

impl Probe<'_> {
    /// Measures at least the first `len` lanes of `block`, and meanwhile fetches `next` into the cache.
    #[inline(always)]
    pub fn distances<S: Simd, A: Axis>(
        &self,
        simd: S,
        block: &[A],
        len: usize,
        next: Option<Upcoming>,
    ) -> Distances<S> {
        match len.div_ceil(LANES) {
            ..=2 => self.measure::<S, A, 2>(simd, block, next),
            3 => self.measure::<S, A, 3>(simd, block, next),
            _ => self.measure::<S, A, ROWS>(simd, block, next),
        }
    }

    /// Measures the first `USED` rows, and puts the rest at distance NaN.
    #[inline(always)]
    fn measure<S: Simd, A: Axis, const USED: usize>(
        &self,
        simd: S,
        block: &[A],
        next: Option<Upcoming>,
    ) -> Distances<S> {
        match (self.metric, self.weights) {
            (Metric::Manhattan, None) => {
                self.sum::<S, A, USED, false, false>(simd, block, next, self.point)
            }
            (Metric::Manhattan, Some(weights)) => {
                self.sum::<S, A, USED, false, true>(simd, block, next, weights)
            }
            (Metric::SquaredEuclidean, None) => {
                self.sum::<S, A, USED, true, false>(simd, block, next, self.point)
            }
            (Metric::SquaredEuclidean, Some(weights)) => {
                self.sum::<S, A, USED, true, true>(simd, block, next, weights)
            }
        }
    }

    #[inline(always)]
    fn sum<S: Simd, A: Axis, const USED: usize, const SQUARED: bool, const WEIGHTED: bool>(
        &self,
        simd: S,
        block: &[A],
        next: Option<Upcoming>,
        weights: &[f32],
    ) -> Distances<S> {
        let mut sums = [f32x8::splat(simd, 0.0); ROWS];
        sums[USED..].fill(f32x8::splat(simd, f32::NAN));
        let dimensions = self.point.len();
        let weights = &weights[..dimensions];
        let mut rows = [block; USED];
        for (index, row) in rows.iter_mut().enumerate() {
            *row = &block[index * dimensions..][..dimensions];
        }
        for axis in 0..dimensions {
            if let Some(next) = next {
                next.fetch(axis);
            }
            let coordinate = f32x8::splat(simd, self.point[axis]);
            let weight = weights[axis];
            for (sum, row) in sums.iter_mut().zip(rows) {
                let gap = coordinate - row[axis].nearest(simd, coordinate);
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
