//! The opponents that run on the official Python API.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::json;

use crate::python::interpreter;
use crate::shell::{self, command, root};

/// The classes of `opponents.py`.
pub const KINDS: [&str; 3] = ["Linear", "Crasher", "Rammer"];

fn sources() -> PathBuf {
    root().join("xtask/opponents")
}

/// Writes the bot folder `name`, which is one of [`KINDS`] and perhaps a number.
pub fn install(bots: &Path, name: &str) -> Result<()> {
    let (folder, kind) = (bots.join(name), name.trim_end_matches(char::is_numeric));
    anyhow::ensure!(
        KINDS.contains(&kind),
        "there is no opponent `{name}`; there are {}",
        KINDS.join(", ")
    );
    fs::create_dir(&folder)?;
    let config = json!({"name": name, "version": "1", "authors": ["robosurf"]});
    fs::write(folder.join(format!("{name}.json")), config.to_string())?;
    fs::copy(sources().join("opponents.py"), folder.join("opponents.py"))?;
    let python = interpreter()?.display().to_string();
    if cfg!(windows) {
        let script = format!("@\"{}\" opponents.py {kind}\r\n", python.replace('%', "%%"));
        return Ok(fs::write(folder.join(format!("{name}.cmd")), script)?);
    }
    let python = python.replace('\'', r"'\''");
    let script = format!("#!/bin/sh\nexec '{python}' opponents.py {kind}\n");
    fs::write(folder.join(name), script)?;
    shell::output(command("chmod +x").arg(folder.join(name))).map(drop)
}
