//! A point's stamp is its serial number, which wraps.

/// Stamps wrap early in every store's life, so that wrapping is no rare case.
pub(crate) const BEFORE_THE_FIRST: u32 = u32::MAX - 127;

#[inline]
pub(crate) fn newer(a: u32, b: u32) -> u32 {
    let is_newer = a.wrapping_sub(b).cast_signed() > 0;
    if is_newer { a } else { b }
}

pub(crate) fn newest(stamps: &[u32]) -> u32 {
    stamps
        .iter()
        .copied()
        .reduce(newer)
        .unwrap_or(BEFORE_THE_FIRST)
}
