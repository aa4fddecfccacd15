//! Reference numbers and invariants of both rule sets.

mod bullets;
mod movement;
mod shapes;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use robosurf_physics::strategies::{self, heading, rules};
use robosurf_physics::{Field, Point};

fn seeded() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        cases: 500,
        ..ProptestConfig::default()
    }
}

/// Anywhere that a tank can be on the duel field.
fn place() -> impl Strategy<Value = Point> {
    strategies::place(Field::DUEL)
}
