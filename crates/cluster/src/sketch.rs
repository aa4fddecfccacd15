//! A strip of points with a byte for each coordinate, from which most of them are seen to be too far.
//!
//! A coordinate is rounded to a whole number of steps, and only the low byte of that is kept. Two bytes are compared the
//! short way round, like hours on a clock, which never makes them seem further apart than they are. So a sketch needs no
//! origin, and no point is out of its range.
//!
//! A point's gap is the sum of those differences, and its credit: what its rounding fell short of the worst case. The
//! gap is at most the Manhattan distance in steps, plus a slack that depends on the query alone.

use std::hint::black_box;

use bytemuck::{cast, cast_mut, cast_ref};
use fearless_simd::{i8x64, prelude::*, u8x64, u16x32};

use crate::metric::Metric;
use crate::one_lane::unrolled;
use crate::rows::QUAD;

/// The points that a sketch has room for. A `u64` has a bit for each.
pub(crate) const STRIP: usize = 64;

/// The bytes in a word, the words in a column, and the lowest and the highest bit of each byte.
const BYTES: usize = 8;
const WORDS: usize = STRIP / BYTES;
const ONES: u64 = u64::MAX / 0xff;
const TOPS: u64 = ONES << 7;
/// In words the top bit of each byte catches a borrow, so gaps stop here.
const MOST_IN_WORDS: u8 = 127;

/// The share that leaves a difference as it is.
pub(crate) const WHOLE: u16 = 256;
/// Weighed gaps are summed in parts, each a squared step or this fraction of a step.
pub(crate) const PARTS_IN_A_GAP: u16 = 32;

/// Adding this leaves the nearest whole number in the low bits of a float, for up to 2²² steps either way.
const ROUNDER: f32 = (3 << 22) as f32;

/// A byte for each point of a strip. It is held as words, since a JVM is slow to put bytes together.
type Column = [u64; WORDS];

#[derive(Clone, Debug)]
#[repr(align(32))]
pub(crate) struct Sketch<const D: usize> {
    columns: [Column; D],
    credits: Column,
}

/// The gap from a query to each point of a strip.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(crate) struct Gaps(Column);

/// One point as bytes.
#[derive(Clone, Copy)]
pub(crate) struct Rounded<const D: usize> {
    bytes: [u8; D],
    /// How far rounding has moved it, in steps.
    pub error: f32,
    /// The steps from 0 to it, on all axes together.
    pub size: f32,
}

impl<const D: usize> Rounded<D> {
    /// Half a step on each axis.
    pub const WORST_ERROR: f32 = D as f32 / 2.0;

    /// There are `scale` steps in a unit, and each coordinate is first moved up by `shift` steps.
    #[inline(always)]
    pub fn new(point: &[f32; D], scale: f32, shift: f32) -> Self {
        let (mut bytes, mut errors, mut size) = ([0; D], [0.0; QUAD], 0.0);
        unrolled!(for axis in 0..D {
            let steps = point[axis] * scale + shift;
            bytes[axis] = (steps + ROUNDER).to_bits() as u8;
            errors[axis % QUAD] += (steps + ROUNDER - ROUNDER - steps).abs();
            size += steps.abs();
        });
        let error = errors.iter().sum();
        Self { bytes, error, size }
    }

    /// Each byte in all the bytes of a word.
    pub fn words(&self) -> [u64; D] {
        (self.bytes).map(|byte| u64::from(byte & MOST_IN_WORDS) * ONES)
    }
}

impl<const D: usize> Sketch<D> {
    pub const BLANK: Self = Self {
        columns: [[0; WORDS]; D],
        credits: [0; WORDS],
    };

    #[inline(never)]
    pub fn draw(&mut self, lane: usize, point: &[f32; D], scale: f32) {
        let point = Rounded::new(point, scale, 0.0);
        unrolled!(for axis in 0..D {
            *byte(&mut self.columns[axis], lane) = point.bytes[axis];
        });
        let credit = (Rounded::<D>::WORST_ERROR - point.error) as i32;
        *byte(&mut self.credits, lane) = credit.clamp(0, MOST_IN_WORDS.into()) as u8;
    }

    #[inline(never)]
    pub fn copy(&mut self, lane: usize, other: &Self, from: usize) {
        let old = |column: &Column| cast_ref::<_, [u8; STRIP]>(column)[from % STRIP];
        unrolled!(for axis in 0..D {
            *byte(&mut self.columns[axis], lane) = old(&other.columns[axis]);
        });
        *byte(&mut self.credits, lane) = old(&other.credits);
    }

    /// The gap to each point, which stops at 255.
    #[inline(always)]
    pub fn gaps_in_simd<S: Simd>(&self, simd: S, query: &Rounded<D>) -> Gaps {
        let mut sums = load(simd, self.credits);
        for axis in 0..D {
            sums = sums.saturating_add(self.differences(simd, query, axis));
        }
        Gaps(cast(sums.to_array()))
    }

    /// The same with no credits, and with each difference cut to a share, and squared if the metric says so.
    #[inline(always)]
    pub fn weighed_gaps<S: Simd>(
        &self,
        simd: S,
        query: &Rounded<D>,
        shares: &[u16; D],
        metric: Metric,
    ) -> Gaps {
        // That takes 16 bits, so even and odd bytes are summed apart.
        let mut sums = [u16x32::splat(simd, 0); 2];
        for (axis, &share) in shares.iter().enumerate() {
            let pairs: u16x32<S> = self.differences(simd, query, axis).bitcast();
            let parts = [(pairs & 0xff) * share, (pairs >> 8) * share];
            for (sums, parts) in sums.iter_mut().zip(parts) {
                let steps = parts >> WHOLE.ilog2();
                *sums = sums.saturating_add(match metric {
                    Metric::Manhattan => parts >> (WHOLE / PARTS_IN_A_GAP).ilog2(),
                    Metric::SquaredEuclidean => steps * steps,
                });
            }
        }
        let shift = PARTS_IN_A_GAP.ilog2();
        let (even, odd) = (sums[0] >> shift, sums[1] >> shift);
        Gaps(cast((even.min(0xff) | odd.min(0xff) << 8).to_array()))
    }

    #[inline(always)]
    fn differences<S: Simd>(&self, simd: S, query: &Rounded<D>, axis: usize) -> u8x64<S> {
        let wrapped = u8x64::splat(simd, query.bytes[axis]) - load(simd, self.columns[axis]);
        wrapped.bitcast::<i8x64<S>>().abs().bitcast()
    }

    /// Writes the gap to each of the first `len` points, on a clock of seven bits. One beyond `limit` may be cut short.
    ///
    /// Flipping the bits of a negative difference leaves it one too small. The query is therefore shifted by half a step,
    /// which makes every difference half a step too small instead.
    #[inline(never)]
    pub fn gaps_by_words(&self, query: &[u64; D], len: usize, limit: u8, gaps: &mut Gaps) {
        const SIGNS: u64 = ONES << 6;
        let (query, limit) = (*query, raised(limit));
        for word in 0..len.div_ceil(BYTES).min(WORDS) {
            // Hiding where these start makes the compiler load at fixed offsets, which a JVM checks together.
            let words = &black_box(&self.columns.as_flattened()[word..])[..=(D - 1) * WORDS];
            let (mut sums, mut quad, mut overflows) = (self.credits[word], 0, 0);
            'axes: {
                unrolled!(for axis in 0..D {
                    let differences = (words[axis * WORDS] | TOPS) - query[axis];
                    let signs = differences & SIGNS;
                    quad += (differences ^ (signs - (signs >> 6))) & (SIGNS - ONES);
                    // Four differences of six bits fit in a byte.
                    if axis % QUAD == QUAD - 1 || axis == D - 1 {
                        sums += quad & !TOPS;
                        overflows |= quad | sums;
                        (sums, quad) = (sums & !TOPS, 0);
                        let within = (limit - sums) & !overflows & TOPS;
                        if within == 0 && (QUAD..D - 1).contains(&axis) {
                            break 'axes;
                        }
                    }
                });
            }
            overflows &= TOPS;
            gaps.0[word] = sums | (overflows - (overflows >> 7));
        }
    }
}

#[inline(always)]
fn byte(column: &mut Column, lane: usize) -> &mut u8 {
    &mut cast_mut::<_, [u8; STRIP]>(column)[lane % STRIP]
}

#[inline(always)]
fn load<S: Simd>(simd: S, column: Column) -> u8x64<S> {
    u8x64::load_array(simd, cast(column))
}

/// Subtracting gaps from this leaves the top bit set in those that are within `limit`.
#[inline(always)]
fn raised(limit: u8) -> u64 {
    (u64::from(limit.min(MOST_IN_WORDS)) * ONES) | TOPS
}

impl Gaps {
    /// A bit for each gap that is at most `limit`.
    #[inline(always)]
    pub fn within_in_simd<S: Simd>(&self, simd: S, limit: u8) -> u64 {
        load(simd, self.0).simd_le(limit).to_bitmask()
    }

    /// The same for gaps that were worked out by words.
    #[inline(never)]
    pub fn within_by_words(&self, limit: u8) -> u64 {
        /// Multiplying by this brings the top bits of all bytes together in the highest byte.
        const GATHER: u64 = 0x0002_0408_1020_4081;
        let raised = raised(limit);
        let within = |word: u64| (raised.wrapping_sub(word) & TOPS).wrapping_mul(GATHER) >> 56;
        (self.0.iter().rev()).fold(0, |mask, &word| mask << BYTES | within(word))
    }
}
