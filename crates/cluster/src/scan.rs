//! The search that measures every point.

use fearless_simd::{f32x8, prelude::*, u32x8};

use crate::blocks::Blocks;
use crate::candidates::Candidates;
use crate::probe::Probe;
use crate::rows::{LANES, ROWS, WIDTH};

/// Offers `candidates` the newest `len` points.
#[inline(always)]
pub(crate) fn scan<S: Simd, const D: usize>(
    simd: S,
    blocks: &Blocks<D>,
    len: u32,
    probe: &Probe,
    candidates: &mut Candidates,
) {
    let vacant = f32x8::splat(simd, f32::NAN);
    for (block, first_age) in blocks.newest(len as usize) {
        let distances = probe.distances(simd, block);
        let mut rows = [(vacant, u32x8::splat(simd, first_age)); ROWS];
        for (row, (measured, ages)) in rows.iter_mut().enumerate() {
            *ages -= u32x8::from_fn(simd, |lane| (row * LANES + lane) as u32);
            *measured = distances[row];
            if !(WIDTH as u32..len).contains(&first_age) {
                *measured = ages.simd_lt(len).select(*measured, vacant);
            }
        }
        candidates.offer_block(rows);
    }
}
