//! Tests of the classic engine. Those that need Java are run by `cargo xtask test`.

mod battles;
#[cfg(unix)]
mod faults;
mod finding;
mod fixtures;
