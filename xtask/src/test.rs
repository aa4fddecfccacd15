//! `cargo xtask test`.

use anyhow::Result;

use crate::engine;
use crate::shell::{self, command};

pub fn run() -> Result<()> {
    engine::resolve()?;
    crate::lint::viewer_tools()?;
    // `--include-ignored` would also compile the doc examples that are marked `ignore`.
    shell::run(&mut command("cargo test --workspace --lib --bins --tests -- --include-ignored"))?;
    shell::run(&mut command("cargo test --workspace --doc"))?;
    crate::royale::test()
}
