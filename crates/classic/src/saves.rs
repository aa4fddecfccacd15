//! The files that robots save.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::folders::{files, lock};
use crate::robots::Robot;

/// Where saved files last from battle to battle: a folder for each robot's full name.
#[derive(Debug)]
pub(crate) struct Saves {
    folder: PathBuf,
    _locks: Vec<File>,
}

impl Saves {
    /// Waits until no other battle, in any process, has one of these robots' files, and has them until it is dropped.
    pub fn open<'a>(folder: PathBuf, robots: impl Iterator<Item = &'a Robot>) -> io::Result<Self> {
        // All take their locks in one order, so no two wait for each other. Some file systems ignore case.
        let names = BTreeSet::from_iter(robots.map(|robot| escaped(&robot.name).to_lowercase()));
        let locks = names
            .iter()
            .map(|name| lock(&folder.join("locks"), &format!("{name}.lock")));
        Ok(Self {
            _locks: locks.collect::<io::Result<_>>()?,
            folder,
        })
    }

    /// Keeps what `robot` has left in `data`, in place of what it left before.
    pub fn keep(&self, robot: &Robot, data: &Path) -> io::Result<()> {
        // A failed copy must leave the old files.
        let fresh = tempfile::tempdir_in(&self.folder)?;
        copy_files(data, fresh.path())?;
        let kept = self.folder_of(robot);
        remove(&kept)?;
        fs::rename(fresh.path(), kept)
    }

    fn folder_of(&self, robot: &Robot) -> PathBuf {
        self.folder.join(format!("{}.data", escaped(&robot.name)))
    }
}

/// `name`, with whatever might not stand in a file name written as `%` and its code.
fn escaped(name: &str) -> String {
    let escape = |byte: u8| match byte {
        b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'.' | b'_' | b'-' | b' ' => {
            char::from(byte).into()
        }
        _ => format!("%{byte:02X}"),
    };
    name.bytes().map(escape).collect()
}

/// Leaves in `data` only what `robot` is to find there: its kept files, or else those that it came with.
pub(crate) fn restore(robot: &Robot, data: &Path, saves: Option<&Saves>) -> io::Result<()> {
    let kept = saves
        .map(|saves| saves.folder_of(robot))
        .filter(|kept| kept.is_dir());
    remove(data)?;
    fs::create_dir_all(data)?;
    match kept.as_ref().or(robot.data.as_ref()) {
        Some(source) => copy_files(source, data),
        None => Ok(()),
    }
}

/// A robot cannot use folders within its data folder. Read-only files become writable.
fn copy_files(source: &Path, target: &Path) -> io::Result<()> {
    for file in files(source).iter().filter(|file| file.is_file()) {
        let copy = target.join(file.file_name().unwrap_or_default());
        io::copy(&mut File::open(file)?, &mut File::create(copy)?)?;
    }
    Ok(())
}

fn remove(folder: &Path) -> io::Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)
    } else {
        Ok(())
    }
}
