//! What neighbours are sorted by.

/// A distance and an age, ordered as neighbours are. The bits of floats that are not negative sort as the floats do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key(u64);

impl Key {
    /// Beyond every point.
    pub const FARTHEST: Self = Self::new(f32::INFINITY, u32::MAX);

    #[inline(always)]
    pub const fn new(distance: f32, age: u32) -> Self {
        Self((distance.to_bits() as u64) << 32 | age as u64)
    }

    #[inline(always)]
    pub fn distance(self) -> f32 {
        f32::from_bits((self.0 >> 32) as u32)
    }

    #[inline(always)]
    pub fn age(self) -> u32 {
        self.0 as u32
    }
}
