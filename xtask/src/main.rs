//! Developer tasks: `cargo xtask --help`.

mod bench;
mod engine;
mod figures;
mod lint;
mod python;
mod release;
mod royale;
mod shell;
mod test;
mod train;
mod verify;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

/// Developer tasks.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run the tests, those that need real Robocode, Dask or a browser included
    Test(test::Options),
    /// Check formatting, lints and documentation, in every language
    Lint,
    /// Check the wasm32 build, the packages and the listings
    Release,
    /// Compile the listings of the last release's docs against today's crates
    Listings {
        /// Take the listings from this commit, which is a new release
        #[arg(long, value_name = "COMMIT")]
        record: Option<String>,
    },
    /// Draw the figures of docs/concepts.md
    Figures,
    /// Measure the hot paths beside their baselines
    Bench(bench::Flags),
    /// Fit Riptide's nearest-neighbour models to the recorded waves
    Train(train::Options),
    /// Check the arena or the wave tracker against the real engine
    #[command(subcommand)]
    Verify(verify::Check),
}

fn main() -> ExitCode {
    let Err(error) = run(Task::parse()) else {
        return ExitCode::SUCCESS;
    };
    // The causes come last and alone. Returning the error would bury them above a backtrace.
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

fn run(task: Task) -> Result<()> {
    match task {
        Task::Test(options) => test::run(&options),
        Task::Lint => lint::run(),
        Task::Release => release::run(),
        Task::Listings {
            record: Some(commit),
        } => release::listings::record(&commit),
        Task::Listings { record: None } => release::listings::check(),
        Task::Figures => figures::run(),
        Task::Train(_) | Task::Verify(_) if cfg!(debug_assertions) => rerun_optimised(),
        Task::Bench(flags) => bench::run(flags),
        Task::Train(options) => train::run(&options),
        Task::Verify(check) => verify::run(&check),
    }
}

/// Most tasks only start other programs, so `cargo xtask` is a quick build. Those that compute need the optimised one.
fn rerun_optimised() -> Result<()> {
    let status = shell::command("cargo run --quiet --release --package xtask --manifest-path")
        .arg(shell::root().join("Cargo.toml"))
        .arg("--")
        .args(std::env::args_os().skip(1))
        .current_dir(std::env::current_dir()?)
        .status()?;
    std::process::exit(status.code().unwrap_or(1))
}
