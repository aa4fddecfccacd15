//! A folder that the official booter starts.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::{env, fs};

use robosurf_api::Blueprint;
use serde_json::Value;

use crate::Error;
use crate::identity::{self, Identity, MAX_NAME, PLATFORM};

/// The field that makes a folder a team's.
const MEMBERS: &str = "teamMembers";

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
    let bot = blueprint.to_string();
    let mut identity = identity::of(blueprint);
    identity.insert("name".into(), name.into());
    let (folder, identity) = open_folder(root, name, identity)?;
    if !is_plain(&bot, "-_.:=,+ ") {
        return Err(Error::Setup(format!(
            "`{bot}` cannot go into a launcher: name it with ASCII letters and digits"
        )));
    }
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
    write_config(&folder, name, &identity)
        .and_then(|()| replace(&folder, &copy, program, 0o777))
        .and_then(|()| replace(&folder, &launcher, script.as_bytes(), 0o777))
        .map_err(|error| unwritable(&folder, &error))?;
    Ok(folder)
}

/// Writes the team folder `root/name`, and beside it a bot folder for each different member. Returns the team's path.
///
/// A member's folder is called `name-1`, `name-2` and so on, so that it takes the place of no bot that plays alone.
pub fn package_team(
    members: &[Blueprint],
    name: &str,
    program: &Path,
    root: &Path,
) -> Result<PathBuf, Error> {
    let Some(first) = members.first() else {
        return Err(Error::Setup("a team needs members".into()));
    };
    let mut identity = identity::of(first);
    identity.insert("name".into(), name.into());
    let (folder, mut identity) = open_folder(root, name, identity)?;
    let (mut packaged, mut folders) = (Vec::new(), Vec::new());
    for member in members {
        let known = packaged.iter().position(|it| *it == member.to_string());
        let folder = format!("{name}-{}", known.unwrap_or(packaged.len()) + 1);
        if known.is_none() {
            package(member, &folder, program, root)?;
            packaged.push(member.to_string());
        }
        folders.push(folder);
    }
    identity[MEMBERS] = folders.into();
    write_config(&folder, name, &identity).map_err(|error| unwritable(&folder, &error))?;
    Ok(folder)
}

/// Whether no character of `text` means anything to any shell.
fn is_plain(text: &str, others: &str) -> bool {
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || others.contains(letter);
    text.starts_with(|first: char| first.is_ascii_alphanumeric()) && text.chars().all(is_allowed)
}

/// The path of `root/name`, and what its JSON file is to say: `fresh`, unless the user may have edited an earlier one.
fn open_folder(root: &Path, name: &str, fresh: Identity) -> Result<(PathBuf, Value), Error> {
    if !is_plain(name, "-_") || name.len() > MAX_NAME {
        return Err(Error::Setup(format!(
            "`{name}` cannot name a bot folder: use up to {MAX_NAME} ASCII letters, digits, - and _, and start with a \
             letter or digit"
        )));
    }
    let folder = root.join(name);
    let existing = fs::read(folder.join(format!("{name}.json")))
        .ok()
        .and_then(|text| serde_json::from_slice::<Identity>(&text).ok());
    let existing =
        existing.filter(|config| config.get("platform").is_some_and(|it| it == PLATFORM));
    if existing.is_none() && fs::read_dir(&folder).is_ok_and(|mut entries| entries.next().is_some())
    {
        return Err(Error::Setup(format!(
            "{} holds files that robosurf did not package",
            folder.display()
        )));
    }
    let mut identity = existing.unwrap_or(fresh);
    // The folder may have been a team's.
    identity.remove(MEMBERS);
    Ok((folder, identity.into()))
}

fn write_config(folder: &Path, name: &str, identity: &Value) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let text = format!("{identity:#}\n");
    replace(folder, &format!("{name}.json"), text.as_bytes(), 0o666)
}

fn unwritable(folder: &Path, error: &io::Error) -> Error {
    Error::Io(format!("cannot write {}: {error}", folder.display()))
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
