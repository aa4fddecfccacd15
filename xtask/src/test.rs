//! `cargo xtask test`.

use std::process::Command;

use anyhow::Result;

use crate::engine;
use crate::shell::{self, command, root};

#[derive(clap::Args)]
pub struct Options {
    /// Also play on the official Tank Royale server, and fail if there is none
    #[arg(long)]
    royale: bool,
}

pub fn run(options: &Options) -> Result<()> {
    engine::resolve()?;
    crate::lint::viewer_tools()?;
    // `--include-ignored` would also compile the doc examples that are marked `ignore`.
    shell::run(
        cargo_test("--tests --no-fail-fast -- --include-ignored")
            .env("ROBOSURF_PYTHON", crate::python::interpreter()?),
    )?;
    shell::run(&mut cargo_test("--doc"))?;
    shell::run(&mut command(
        "cargo test --package robosurf-cluster --lib --features test-without-simd",
    ))?;
    if options.royale {
        return crate::royale::test();
    }
    eprintln!(
        "\nTank Royale was tested against a scripted server and a recording. Add --royale for the live server."
    );
    Ok(())
}

pub fn cargo_test(flags: &str) -> Command {
    let mut cargo = command(&format!("cargo test --workspace {flags}"));
    // The tests build xtask again, and Windows lets no running program be replaced.
    if cfg!(windows) {
        cargo.env("CARGO_TARGET_DIR", root().join("target/tests"));
    }
    cargo
}
