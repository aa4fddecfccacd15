//! Building and running the `robosurf` program, as it is now and as it was released.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use cargo_metadata::Message;
use serde_json::Value;

use crate::timing::timed;

/// The commit of the release that ticks are compared with.
pub const RELEASE: &str = "729d5b7";

/// The top of the repository.
pub fn root() -> &'static Path {
    let benches = Path::new(env!("CARGO_MANIFEST_DIR"));
    benches.parent().expect("it is a folder of the repository")
}

/// Runs a command to its end, and returns what it printed. Its errors go to ours.
pub fn output_of(command: &mut Command) -> Result<Vec<u8>> {
    let name = command.get_program().display().to_string();
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run `{name}`"))?;
    ensure!(
        output.status.success(),
        "`{name}` failed: {}",
        output.status
    );
    Ok(output.stdout)
}

/// A `robosurf` binary.
#[derive(Debug)]
pub struct Program(pub PathBuf);

impl Program {
    /// Builds the code that is checked out.
    pub fn current() -> Result<Self> {
        Self::build(root(), None)
    }

    /// Builds [`RELEASE`] from the repository's history, under `target/`, with the same compiler.
    pub fn released() -> Result<Self> {
        let source = root().join("target").join(RELEASE);
        fs::create_dir_all(&source)?;
        let archive = source.join("source.tar");
        let mut git = Command::new("git");
        git.current_dir(root())
            .args(["archive", RELEASE, "--output"]);
        output_of(git.arg(&archive)).with_context(|| {
            format!("the history lacks {RELEASE}: fetch it, or pass its binary as --baseline FILE")
        })?;
        output_of(
            Command::new("tar")
                .current_dir(&source)
                .arg("-xf")
                .arg(&archive),
        )?;
        Self::build(&source, Some(&source.join("target")))
    }

    fn build(source: &Path, target: Option<&Path>) -> Result<Self> {
        let mut cargo = Command::new("cargo");
        cargo.current_dir(source);
        cargo.args(["build", "--release", "--locked", "--bin", "robosurf"]);
        cargo.arg("--message-format=json-render-diagnostics");
        if let Some(target) = target {
            cargo.arg("--target-dir").arg(target);
        }
        let messages = output_of(&mut cargo)?;
        let mut paths = Message::parse_stream(&messages[..]).filter_map(|message| match message {
            Ok(Message::CompilerArtifact(built)) => built.executable.map(PathBuf::from),
            _ => None,
        });
        Ok(Self(paths.next().context("cargo built no program")?))
    }

    /// Plays a whole native duel, and returns the seconds for a tick.
    pub fn tick(&self, bots: [&str; 2], rounds: u32, seed: usize) -> Result<f64> {
        let mut command = Command::new(&self.0);
        command.arg("battle").args(bots).arg("--json");
        command.args(["--rounds", &rounds.to_string(), "--seed", &seed.to_string()]);
        let (output, seconds) = timed(|| output_of(&mut command));
        let results: Option<Value> = serde_json::from_slice(&output?).ok();
        let ticks = results.and_then(|results| results["ticks"].as_f64());
        let ticks = ticks.with_context(|| format!("{} printed no ticks", self.0.display()))?;
        Ok(seconds / ticks)
    }
}
