//! What travels to each worker, once.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use robosurf_lab::Error;
use serde::Serialize;
use tempfile::TempDir;

/// A folder to build on each worker, and the command that starts a player in it.
#[derive(Debug, Serialize)]
pub struct Parcel {
    /// Each file here, by its path there.
    files: BTreeMap<String, PathBuf>,
    /// Those that must be there even if empty.
    folders: Vec<String>,
    program: String,
    arguments: Vec<String>,
    environment: BTreeMap<String, String>,
    #[serde(skip)]
    scratch: TempDir,
}

impl Parcel {
    /// The running program, to be started with `arguments`.
    pub fn of_this_program(arguments: impl IntoIterator<Item = String>) -> Result<Self, Error> {
        let program = format!("robosurf{}", env::consts::EXE_SUFFIX);
        let source = env::current_exe()
            .map_err(|why| Error::System(format!("cannot find this program's own file: {why}")))?;
        let scratch = TempDir::with_prefix("robosurf-")
            .map_err(|why| Error::System(format!("cannot make a temporary folder: {why}")))?;
        Ok(Self {
            files: [(program.clone(), source)].into(),
            folders: Vec::new(),
            program,
            arguments: arguments.into_iter().collect(),
            environment: BTreeMap::new(),
            scratch,
        })
    }

    /// Adds to the program's arguments.
    pub fn add_arguments(&mut self, arguments: impl IntoIterator<Item = String>) {
        self.arguments.extend(arguments);
    }

    /// Gives the program the value that a variable of the environment has here, if it has one.
    pub fn add_variable(&mut self, name: &str) {
        if let Ok(value) = env::var(name) {
            self.environment.insert(name.into(), value);
        }
    }

    /// Adds an empty folder. Paths on the worker count from the program's folder, and are written with `/`.
    pub fn add_folder(&mut self, folder: String) {
        self.folders.push(folder);
    }

    /// Puts a copy of `file` into `folder`.
    pub fn add_file(&mut self, folder: &str, file: &Path) {
        let name = file.file_name().unwrap_or_default().display();
        self.files.insert(format!("{folder}/{name}"), file.into());
    }

    /// Adds a file that holds `bytes`, at `path`.
    pub fn add_bytes(&mut self, path: String, bytes: &[u8]) -> Result<(), Error> {
        let file = self.scratch().join(format!("file-{}", self.files.len()));
        fs::write(&file, bytes)
            .map_err(|why| Error::System(format!("cannot write {}: {why}", file.display())))?;
        self.files.insert(path, file);
        Ok(())
    }

    /// A folder on this machine that lasts as long as the parcel.
    pub(crate) fn scratch(&self) -> &Path {
        self.scratch.path()
    }
}
