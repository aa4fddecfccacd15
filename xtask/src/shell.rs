//! Running other programs.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

/// The repository's top folder.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .expect("xtask lies in the repository")
}

/// A command that runs in the top folder. `line` is split at its spaces.
pub fn command(line: &str) -> Command {
    let mut words = line.split_whitespace();
    let mut command = match words.next().unwrap_or_default() {
        program @ ("java" | "javac") => robosurf_relay::Jdk::find().command(program),
        "cargo" => Command::new(env::var_os("CARGO").unwrap_or("cargo".into())),
        // On Windows these are scripts, which are found only by their whole name.
        script @ ("mvn" | "npm") if cfg!(windows) => Command::new(format!("{script}.cmd")),
        "python3" if cfg!(windows) => Command::new("python"),
        program => Command::new(program),
    };
    command.args(words).current_dir(root());
    command
}

/// Shows and runs `command`, and fails if it does.
pub fn run(command: &mut Command) -> Result<()> {
    let program = Path::new(command.get_program())
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    let arguments: Vec<_> = command
        .get_args()
        .map(|argument| argument.to_string_lossy())
        .collect();
    let line = format!("{program} {}", arguments.join(" "));
    eprintln!("$ {line}");
    let status = command
        .status()
        .with_context(|| format!("cannot run `{program}`; is it installed?"))?;
    ensure!(status.success(), "`{line}` failed ({status})");
    Ok(())
}

/// What `command` prints. Its errors go to ours.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(String::from_utf8(output.stdout)?)
}

/// What `folder` holds, in order.
pub fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries =
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut files = entries
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<Vec<_>>>()?;
    files.sort();
    Ok(files)
}
