//! Strategies for [proptest](https://docs.rs/proptest), behind the feature `proptest`: those of `physics`, and waves.

use proptest::prelude::*;
use proptest::sample::select;
use robosurf_physics::Field;
pub use robosurf_physics::strategies::*;

use crate::Wave;

/// Any wave that a tank on `field` fires in a round's first 2,000 ticks.
pub fn wave(field: Field) -> impl Strategy<Value = Wave> + Clone {
    let direction = select(&[1.0, -1.0]);
    (place(field), 0..2000_u32, power(), heading(), direction).prop_map(
        |(origin, tick, power, bearing, direction)| {
            Wave::new(origin, tick, power, bearing, direction)
        },
    )
}
