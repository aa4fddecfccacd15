//! These live inside the crate so that they can choose the SIMD level and look at the tree's shape.

mod neighbours;
mod peaks;
mod shape;

use fearless_simd::Level;
use proptest::test_runner::{Config, RngSeed};

use crate::Scratch;
use crate::lanes::Lanes;

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

fn scratch_for(lanes: Lanes) -> Scratch {
    let mut scratch = Scratch::new();
    scratch.lanes = lanes;
    scratch
}

/// One lane, and every level of SIMD that this processor can run.
fn every_form() -> Vec<Lanes> {
    let best = Level::new();
    let levels = [
        #[cfg(feature = "test-without-simd")]
        Some(Level::fallback()),
        #[cfg(target_arch = "x86_64")]
        best.as_sse2().map(Level::Sse2),
        #[cfg(target_arch = "x86_64")]
        best.as_sse4_2().map(Level::Sse4_2),
        #[cfg(target_arch = "x86_64")]
        best.as_avx2().map(Level::Avx2),
        Some(best),
    ];
    let simd = levels.into_iter().flatten().map(Lanes::Simd);
    simd.chain([Lanes::One]).collect()
}
