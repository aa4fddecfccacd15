//! Bin smoothing: how far a visit reaches.

use crate::error::{Error, require};
use crate::kernel::Kernel;

/// How one visit is spread over the bins around it: a [`Kernel`] with its width. Widths are in guess factors.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Smoothing {
    /// The nearest bin takes it all.
    None,
    /// [`Kernel::Cauchy`], which suits surfers.
    InverseSquare(f64),
    /// [`Kernel::Epanechnikov`], which suits guns.
    Parabola(f64),
}

impl Smoothing {
    pub(crate) fn validate(self) -> Result<(), Error> {
        match self {
            Self::None => Ok(()),
            Self::InverseSquare(width) | Self::Parabola(width) => {
                require(width > 0.0, "a smoothing width", width)
            }
        }
    }

    /// Adds a bump, `height` high at the fractional bin `centre`.
    pub(crate) fn spread(self, bins: &mut [f32], centre: f32, height: f32) {
        match self {
            Self::None => bins[(centre + 0.5) as usize] += height,
            Self::InverseSquare(width) => add_bump(Kernel::Cauchy, width, bins, centre, height),
            Self::Parabola(width) => add_bump(Kernel::Epanechnikov, width, bins, centre, height),
        }
    }
}

/// Inlined, so that each kernel gets a loop of its own.
#[inline(always)]
fn add_bump(kernel: Kernel, width: f64, bins: &mut [f32], centre: f32, height: f32) {
    // No bump is so narrow that it falls between two bins.
    let steepness = (2.0 / (width * (bins.len() - 1) as f64)).min(1.5) as f32;
    for (index, bin) in bins.iter_mut().enumerate() {
        *bin += kernel.bump(height, (index as i32 as f32 - centre) * steepness);
    }
}
