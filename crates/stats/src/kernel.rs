//! The shapes in which a sample is spread out.

/// The shape of the bump that a sample adds. Each is 1 high at the sample; `x` is the offset in bandwidths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kernel {
    /// `1 - |x|`, and zero beyond one bandwidth.
    Triangular,
    /// `1 - x²`, and zero beyond one bandwidth.
    Epanechnikov,
    /// `(1 - x²)²`, and zero beyond one bandwidth. A bell much like the Gaussian, at a fraction of the cost.
    Biweight,
    /// `1 / (1 + x²)`. It never reaches zero, so a surfer is always safer farther from a hit.
    Cauchy,
}

impl Kernel {
    /// The height at `x` bandwidths from the sample.
    #[inline(always)]
    pub fn at(self, x: f32) -> f32 {
        self.bump(1.0, x)
    }

    /// The same for a bump that is `height` high.
    #[inline(always)]
    pub(crate) fn bump(self, height: f32, x: f32) -> f32 {
        let positive = |part: f32| if part > 0.0 { part } else { 0.0 };
        match self {
            Self::Triangular => height * positive(1.0 - x.abs()),
            Self::Epanechnikov => height * positive(1.0 - x * x),
            Self::Biweight => height * positive(1.0 - x * x) * positive(1.0 - x * x),
            Self::Cauchy => height / (1.0 + x * x),
        }
    }
}
