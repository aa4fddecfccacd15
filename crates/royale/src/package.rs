//! A folder that the official booter starts.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::{env, fs};

use robosurf_api::Blueprint;
use serde_json::{Value, json};

use crate::Error;
use crate::identity::{self, MAX_NAME, PLATFORM};

/// Writes the bot folder `root/name`, and returns its path.
///
/// The folder gets a copy of `program`, which it starts as `program join BOT`. A folder that this function wrote is
/// updated, even while its bot runs. Any other that holds files is refused.
pub fn package(
    blueprint: &Blueprint,
    name: &str,
    program: &Path,
    root: &Path,
) -> Result<PathBuf, Error> {
    // Both go into a script. These characters mean nothing to any shell.
    let is_plain = |text: &str, others: &str| {
        text.starts_with(|first: char| first.is_ascii_alphanumeric())
            && text
                .chars()
                .all(|letter| letter.is_ascii_alphanumeric() || others.contains(letter))
    };
    let bot = blueprint.to_string();
    if !is_plain(name, "-_") || name.len() > MAX_NAME {
        return Err(Error::Setup(format!(
            "`{name}` cannot name a bot folder: use up to {MAX_NAME} ASCII letters, digits, - and _, and start with a \
             letter or digit"
        )));
    } else if !is_plain(&bot, "-_.:=,+ ") {
        return Err(Error::Setup(format!(
            "`{bot}` cannot go into a launcher: name it with ASCII letters and digits"
        )));
    }
    let folder = root.join(name);
    let config = format!("{name}.json");
    let existing = fs::read(folder.join(&config))
        .ok()
        .and_then(|text| serde_json::from_slice::<Value>(&text).ok());
    let existing = existing.filter(|config| config["platform"] == PLATFORM);
    if existing.is_none() && fs::read_dir(&folder).is_ok_and(|mut entries| entries.next().is_some())
    {
        return Err(Error::Setup(format!(
            "{} holds files that robosurf did not package",
            folder.display()
        )));
    }

    let mut identity = identity::of(blueprint);
    identity.insert("name".into(), name.into());
    // The user may have put in their authors or version.
    let identity = existing.unwrap_or(json!(identity));
    let copy = format!("{name}-program{}", env::consts::EXE_SUFFIX);
    let (launcher, script) = if cfg!(windows) {
        (
            format!("{name}.cmd"),
            format!("@\"%~dp0{copy}\" join \"{bot}\"\r\n"),
        )
    } else {
        // The booter cannot start a `.sh` file whose path has a space.
        (
            name.into(),
            format!("#!/bin/sh\nexec \"$(dirname \"$0\")/{copy}\" join '{bot}'\n"),
        )
    };
    let program = fs::File::open(program)
        .map_err(|error| Error::Io(format!("cannot read {}: {error}", program.display())))?;
    fs::create_dir_all(&folder)
        .and_then(|()| {
            replace(
                &folder,
                &config,
                format!("{identity:#}\n").as_bytes(),
                0o666,
            )
        })
        .and_then(|()| replace(&folder, &copy, program, 0o777))
        .and_then(|()| replace(&folder, &launcher, script.as_bytes(), 0o777))
        .map_err(|error| Error::Io(format!("cannot write {}: {error}", folder.display())))?;
    Ok(folder)
}

/// Writes a file whole or not at all.
fn replace(folder: &Path, name: &str, mut content: impl Read, mode: u32) -> io::Result<()> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(mode));
    #[cfg(not(unix))]
    let _ = (mode, &mut builder);
    let mut file = builder.tempfile_in(folder)?;
    io::copy(&mut content, &mut file)?;
    Ok(file.into_temp_path().persist(folder.join(name))?)
}
