//! The Python that the tasks use, and its lints.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::shell::{self, command, root};

/// The folders that hold Python source.
const SOURCES: [&str; 3] = [
    "xtask/opponents",
    "crates/dask/python",
    "crates/cli/tests/it/dask",
];
const IN_VENV: &str = if cfg!(windows) {
    "Scripts/python.exe"
} else {
    "bin/python"
};

/// A Python that has Tank Royale's API, Dask and the linters. It is made on first use.
pub fn interpreter() -> Result<PathBuf> {
    let home = root().join("target/python");
    let wanted = root().join("xtask/requirements.txt");
    let python = home.join(IN_VENV);
    let installed = home.join("requirements.txt");
    if !python.exists() || fs::read(&installed).ok() != Some(fs::read(&wanted)?) {
        shell::run(command("python3 -m venv --clear").arg(&home))?;
        shell::run(
            Command::new(&python)
                .args(["-m", "pip", "install", "--quiet", "--requirement"])
                .arg(&wanted),
        )?;
        fs::copy(wanted, installed)?;
    }
    Ok(python)
}

pub fn lint() -> Result<()> {
    let python = interpreter()?;
    for line in [
        "ruff format --check --no-cache --line-length 120",
        "ruff check --no-cache --line-length 120",
        // Dask leaves many of its own functions without annotations.
        "mypy --strict --untyped-calls-exclude distributed --cache-dir target/mypy",
    ] {
        shell::run(
            Command::new(&python)
                .current_dir(root())
                .arg("-m")
                .args(line.split(' '))
                .args(SOURCES),
        )?;
    }
    Ok(())
}
