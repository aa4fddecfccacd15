//! How the points of a block, or the boxes of a group, lie in memory: side by side, with a column for each axis.

/// Points in a block, and children in a group.
pub(crate) const WIDTH: usize = 32;
/// SIMD takes them in rows of this many.
pub(crate) const LANES: usize = 8;
pub(crate) const ROWS: usize = WIDTH / LANES;
/// The axes that inner loops take at once.
pub(crate) const QUAD: usize = 4;

/// One coordinate of all [`WIDTH`] lanes.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(crate) struct Column(pub [f32; WIDTH]);

/// One instruction, unlike `f32::min`.
#[inline(always)]
pub(crate) fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// One instruction, unlike `f32::max`.
#[inline(always)]
pub(crate) fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
