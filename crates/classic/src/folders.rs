//! Folders and their files.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

/// The folder that holds what robosurf keeps between runs.
pub(crate) fn cache() -> Option<PathBuf> {
    Some(dirs::cache_dir()?.join("robosurf"))
}

/// What `folder` holds, in order; nothing if it cannot be read.
pub(crate) fn files(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<_> = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .collect();
    files.sort();
    files
}

pub(crate) fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// Waits until no other thread or process holds the lock `name` in `folder`, and holds it while the file is open.
pub(crate) fn lock(folder: &Path, name: &str) -> io::Result<File> {
    let file = lock_file(folder, name)?;
    file.lock()?;
    Ok(file)
}

/// Opens a file that is only there to be locked. Windows does not let a locked file be emptied.
pub(crate) fn lock_file(folder: &Path, name: &str) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let mut options = File::options();
    options
        .write(true)
        .create(true)
        .truncate(false)
        .open(folder.join(name))
}
