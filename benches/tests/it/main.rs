//! The hot paths allocate nothing, and the benchmark measures what it says.

mod allocations;
mod points;
mod races;
