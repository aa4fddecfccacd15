//! Files that a command writes: whole or not at all, and never over a file of another kind.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::failure::usage;

/// How much of a file is searched for the mark of its kind.
const HEAD_BYTES: u64 = 4096;
/// As many links in a row as Linux follows.
const MAX_LINKS: usize = 40;
/// Files that robosurf reads, and so never writes under these names, even new.
const INPUTS: [&str; 2] = ["battle", "rrc"];

/// A kind of output.
#[derive(Clone, Copy)]
pub(crate) struct Kind {
    /// What messages call it.
    pub(crate) name: &'static str,
    /// The file name to suggest.
    pub(crate) example: &'static str,
    /// Text near the start of every such file. Without one, no file is ever replaced.
    pub(crate) mark: Option<&'static str>,
}

/// An output that is written to a nameless draft, and takes its place when published.
///
/// If it is dropped, or the process is killed, nothing is left of it.
pub(crate) struct OutputFile {
    kind: Kind,
    /// As the user gave it.
    path: PathBuf,
    /// The same with all links followed. A pipe or device has none, and is written directly.
    target: Option<PathBuf>,
    draft: BufWriter<File>,
}

impl OutputFile {
    /// Finds out before the work that the file can be written, and changes nothing.
    pub(crate) fn new(path: PathBuf, kind: Kind) -> Result<Self> {
        let open = || {
            if is_stream(&path) && kind.mark.is_some() {
                return Ok((None, File::options().write(true).open(&path)?));
            }
            kind.check_path(&path)?;
            let target = follow_links(&path)?;
            let draft = tempfile::tempfile_in(folder_of(&target))?;
            io::Result::Ok((Some(target), draft))
        };
        let (target, draft) =
            open().map_err(|why| usage(format!("{}: {why}", kind.failure(&path))))?;
        Ok(Self {
            kind,
            path,
            target,
            draft: BufWriter::new(draft),
        })
    }

    /// Refuses two outputs that would be one file.
    pub(crate) fn check_apart(files: &[&Self]) -> Result<()> {
        for (place, file) in files.iter().enumerate() {
            (files[place + 1..].iter()).try_for_each(|other| file.check_apart_from(other))?;
        }
        Ok(())
    }

    fn check_apart_from(&self, other: &Self) -> Result<()> {
        let is_one_file = |(ours, theirs): (&PathBuf, &PathBuf)| {
            let ignores_case = cfg!(any(windows, target_os = "macos"));
            ours == theirs || ignores_case && ours.as_os_str().eq_ignore_ascii_case(theirs)
        };
        if (self.target.as_ref().zip(other.target.as_ref())).is_some_and(is_one_file) {
            let (failure, other) = (self.failure(), other.kind.name);
            return Err(usage(format!("{failure}: the {other} goes there too")));
        }
        Ok(())
    }

    /// Where to write the contents.
    pub(crate) fn draft(&mut self) -> &mut impl Write {
        &mut self.draft
    }

    /// Puts the draft in the file's place, unless the writing of it has failed.
    pub(crate) fn publish(mut self, written: io::Result<()>) -> Result<()> {
        written
            .and_then(|()| self.draft.flush())
            .and_then(|()| self.replace())
            .with_context(|| self.failure())
    }

    fn replace(&mut self) -> io::Result<()> {
        let Some(target) = &self.target else {
            return Ok(());
        };
        // The work may have taken hours.
        self.kind.check_path(target)?;
        let create = |path: &Path| File::create_new(path);
        let mut copy = tempfile::Builder::new().make_in(folder_of(target), create)?;
        if let Ok(old) = fs::metadata(target) {
            copy.as_file().set_permissions(old.permissions())?;
        }
        self.draft.rewind()?;
        io::copy(self.draft.get_mut(), copy.as_file_mut())?;
        copy.as_file().sync_all()?;
        copy.persist(target)?;
        Ok(())
    }

    fn failure(&self) -> String {
        self.kind.failure(&self.path)
    }
}

impl Kind {
    fn failure(self, path: &Path) -> String {
        let (name, path) = (self.name, path.display());
        match self.mark {
            Some(_) => format!("cannot write the {name} {path}"),
            None => format!("cannot create {path}"),
        }
    }

    /// Says why this kind of output must not go to `path`.
    fn check_path(self, path: &Path) -> io::Result<()> {
        let refuse = |why: &str| {
            Err(io::Error::other(format!(
                "{why}; name another {}",
                self.example
            )))
        };
        let extension = path.extension().unwrap_or_default();
        if INPUTS.iter().any(|it| extension.eq_ignore_ascii_case(it)) {
            return refuse("that is the name of an input");
        }
        if path.to_string_lossy().ends_with(std::path::is_separator) || path.is_dir() {
            return refuse("that is a folder");
        }
        if !path.try_exists()? {
            return Ok(());
        }
        let Some(mark) = self.mark else {
            return refuse("it exists");
        };
        if takes_printed_output(path) {
            return refuse("what is printed goes there too");
        }
        let (file, mut head) = (
            File::options().read(true).write(true).open(path)?,
            Vec::new(),
        );
        // Windows has refused by now to open a log in use, and its locks would shut out readers.
        if cfg!(unix) && matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)) {
            return refuse("another run is using it");
        }
        file.take(HEAD_BYTES).read_to_end(&mut head)?;
        let head = String::from_utf8_lossy(&head);
        // A log or a note can quote the mark, but does not start as a page or a jar does.
        let starts_right = head.starts_with("<!") || head.starts_with("PK\x03\x04");
        if head.is_empty() || head.starts_with(mark) || starts_right && head.contains(mark) {
            Ok(())
        } else {
            refuse(&format!("it exists, and is not a {}", self.name))
        }
    }
}

/// Whether the shell has sent standard output or standard error to that ordinary file.
pub(crate) fn takes_printed_output(path: &Path) -> bool {
    use same_file::Handle;
    let is_it = |stream: Handle| Handle::from_path(path).is_ok_and(|file| file == stream);
    let mut streams = [Handle::stdout(), Handle::stderr()].into_iter().flatten();
    path.is_file() && streams.any(is_it)
}

/// Turns a write beyond `ulimit -f` into an error, where it would end the process without a word.
pub(crate) fn outlive_size_limit() {
    // Without the handler the old file is still safe.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
}

fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|it| !it.is_file() && !it.is_dir())
}

/// The one absolute name of a file that need not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        match fs::read_link(&path) {
            Ok(link) => path = folder_of(&path).join(link),
            Err(_) => break,
        }
    }
    let name = path.file_name().ok_or(io::ErrorKind::InvalidFilename)?;
    Ok(folder_of(&path).canonicalize()?.join(name))
}

fn folder_of(absolute: &Path) -> &Path {
    absolute.parent().unwrap_or(absolute)
}
