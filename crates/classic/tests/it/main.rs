//! Tests of the classic engine. Those that need Java are run by `cargo xtask test`.

mod battles;
mod faults;
mod finding;
mod fixtures;
mod identity;
#[cfg(unix)]
mod jvms;
mod teams;
