//! How fine the steps of a tree's sketches are. That decides only how well they sift, and never the answer.

use crate::lanes::HAS_SIMD;

/// The steps along each side of a typical leaf. Finer steps round less, but gaps stop at 255, or 127 in words.
const STEPS_OF_A_SIDE: f32 = if HAS_SIMD { 36.0 } else { 19.0 };
/// A leaf counts as having two more sides than it has, up to this many. That keeps neighbours within those gaps.
const MOST_SIDES: usize = 18;
/// The typical leaf is a running mean over about this many.
const REMEMBERED: i32 = 32;
/// A float's bits are roughly its logarithm, and this many are a factor of about 1.3.
const TOLERANCE: u32 = 3 << 20;

#[derive(Clone, Debug, Default)]
pub(crate) struct Scale {
    pub steps_in_a_unit: f32,
    /// The mean bits of the scales that would have suited the latest leaves.
    wanted: i32,
    leaves: i32,
}

impl Scale {
    /// Learns from a leaf whose sides add up to `size`. Identical points, or none, teach nothing.
    pub fn note(&mut self, size: f32, dimensions: usize) {
        let suited = STEPS_OF_A_SIDE * (dimensions + 2).min(MOST_SIDES) as f32 / size;
        if suited.is_normal() {
            self.leaves = REMEMBERED.min(self.leaves + 1);
            self.wanted += (suited.to_bits().cast_signed() - self.wanted) / self.leaves;
        }
    }

    /// Changes if it is far from what is wanted, and says whether it did. Every sketch must then be drawn again.
    pub fn adapt(&mut self) -> bool {
        let wanted = self.wanted.cast_unsigned();
        let is_off = wanted.abs_diff(self.steps_in_a_unit.to_bits()) > TOLERANCE;
        if is_off {
            self.steps_in_a_unit = f32::from_bits(wanted);
        }
        is_off
    }
}
