//! The choice between the SIMD kernels and their one-lane forms.

use fearless_simd::Level;

/// WebAssembly gets one lane, since it may run as JVM bytecode, which has no SIMD.
pub(crate) const HAS_SIMD: bool = !cfg!(target_arch = "wasm32");

/// How many values the kernels work on at once. Every choice gives the same bits.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Lanes {
    One,
    Simd(Level),
}

impl Default for Lanes {
    /// The fastest on this processor.
    fn default() -> Self {
        if HAS_SIMD {
            Self::Simd(Level::new())
        } else {
            Self::One
        }
    }
}

impl Lanes {
    /// Settled at compile time outside tests, so that a program holds only the form that it uses.
    #[inline(always)]
    pub fn simd(self) -> Option<Level> {
        match self {
            Self::Simd(level) if HAS_SIMD => Some(level),
            _ if HAS_SIMD && !cfg!(test) => unreachable!("only tests choose one lane over SIMD"),
            _ => None,
        }
    }
}

/// Runs plain loops where the compiler may turn them into the SIMD of some [`Lanes`].
macro_rules! vectorised {
    ($lanes:expr, $work:expr) => {
        match $lanes.simd() {
            Some(level) => fearless_simd::dispatch!(level, _simd => $work),
            None => $work,
        }
    };
}
pub(crate) use vectorised;
