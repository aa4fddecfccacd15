//! A log's file, which one run at a time writes and anyone may read.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

pub(super) struct LogFile {
    pub(super) path: PathBuf,
    pub(super) file: File,
    is_new: bool,
}

impl LogFile {
    /// Opens or creates it. One that another run has open gives [`ErrorKind::WouldBlock`].
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        let is_new = path.symlink_metadata().is_err();
        // Not to append: Windows cannot shorten a file that is opened so.
        let mut options = File::options();
        options.read(true).write(true).create(true).truncate(false);
        Ok(Self {
            file: open_as_only_writer(&mut options, path)?,
            path: path.into(),
            is_new,
        })
    }

    /// Adds to the end in one unbuffered write, which outlives the process. If that fails, it is taken back.
    pub(super) fn append(&self, bytes: &[u8]) -> io::Result<()> {
        let mut file = &self.file;
        let length = file.seek(SeekFrom::End(0))?;
        file.write_all(bytes).inspect_err(|_| {
            // If this fails too, the next run drops the torn line.
            let _ = file.set_len(length);
        })
    }
}

impl Drop for LogFile {
    fn drop(&mut self) {
        if self.is_new && self.file.metadata().is_ok_and(|it| it.len() == 0) {
            // An empty file that stays does no harm: any run can take it.
            let _ = fs::remove_file(&self.path);
        }
    }
}

#[cfg(not(windows))]
fn open_as_only_writer(options: &mut OpenOptions, path: &Path) -> io::Result<File> {
    let file = options.open(path)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(fs::TryLockError::WouldBlock) => Err(ErrorKind::WouldBlock.into()),
        Err(fs::TryLockError::Error(error)) => Err(error),
    }
}

/// A lock on Windows would shut out readers too, so the file is shared with all but writers.
#[cfg(windows)]
fn open_as_only_writer(options: &mut OpenOptions, path: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    const FILE_SHARE_DELETE: u32 = 4;
    const ERROR_SHARING_VIOLATION: i32 = 32;

    let file = options
        .share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE)
        .open(path);
    file.map_err(|error| match error.raw_os_error() {
        Some(ERROR_SHARING_VIOLATION) => ErrorKind::WouldBlock.into(),
        _ => error,
    })
}
