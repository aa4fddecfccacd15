//! Developer tasks: `cargo xtask --help`.

mod engine;
mod lint;
mod shell;
mod test;

use anyhow::Result;
use clap::Parser;

/// Developer tasks.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run every test, those that need real Robocode or a browser included
    Test,
    /// Check formatting, lints and documentation, in every language
    Lint,
    /// Fetch real Robocode with Maven, into the user's cache
    Engine,
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Test => test::run(),
        Task::Lint => lint::run(),
        Task::Engine => engine::run(),
    }
}
