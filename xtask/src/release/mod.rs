//! `cargo xtask release`: whether a release could be made of the working tree. It publishes nothing.

pub mod listings;
mod package;
mod upgrades;

use anyhow::Result;

use crate::shell::root;

pub fn run() -> Result<()> {
    // The bots' build for wasm32, which a test of `jar` has already made if the tests have run.
    robosurf_jar::build_wasm(root(), "robosurf")?;
    package::check()?;
    listings::check()
}
