//! The JSON Lines file of finished battles, from which a run resumes.

mod contents;
mod file;
mod header;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::OnceLock;

use serde::Serialize;

use crate::rumble::Lineup;
use crate::{Error, Record};
pub(crate) use contents::Contents;
use contents::{LineupLine, Trust};
use file::LogFile;
pub(crate) use header::{ENGINE_VERSION, Header};

/// An open log, closed to other runs.
///
/// The file changes only when a line is added, so a run that is refused or cannot start leaves all as it was.
pub(crate) struct Log {
    file: LogFile,
    /// The battles that earlier runs finished.
    records: BTreeMap<u64, Record>,
    lineup: Option<Lineup>,
    /// The length to cut the file to before the first new line, and what to write there.
    whole_bytes: u64,
    preamble: Vec<u8>,
    prepared: OnceLock<Result<(), Error>>,
    /// Whether the run is to go on in spite of doubts.
    is_trusted: bool,
    /// This run's doubts, and those that the file records.
    doubts: Vec<String>,
    noted: Vec<String>,
}

/// The doubt that stays with a log once a trusting run has added a battle to it.
const MIXED: &str = "it was played on with --trust-log before, and may hold several builds";

impl Log {
    /// Opens or creates the log of the run that `header` describes, and gives the doubts that its header raises.
    pub(crate) fn open(
        path: &Path,
        header: &Header,
        is_trusted: bool,
        warn: &mut dyn FnMut(&str),
    ) -> Result<(Self, Vec<String>), Error> {
        let refuse = |fault: &dyn Display| Error::Input(format!("{}: {fault}", path.display()));
        if path.exists() && !path.is_file() {
            return Err(refuse(&"a log must be an ordinary file"));
        }
        let file = LogFile::open(path).map_err(|error| match error.kind() {
            ErrorKind::WouldBlock => refuse(&"another run is using it"),
            _ => refuse(&format!("cannot open it: {error}")),
        })?;

        let contents = Contents::read(&file.file).map_err(|fault| refuse(&fault))?;
        let mut preamble = Vec::from_iter(contents.lacks_line_end.then_some(b'\n'));
        let mut doubts = Vec::new();
        match &contents.header {
            Some(logged) => {
                logged.check(header).map_err(|fault| refuse(&fault))?;
                doubts = logged.doubts(header);
            }
            None => preamble.extend(line_of(header)),
        }
        doubts.extend(contents.is_mixed.then(|| MIXED.into()));
        for warning in contents.warnings() {
            warn(&format!("{}: {warning}", path.display()));
        }
        let log = Self {
            file,
            records: contents.records,
            lineup: contents.lineup,
            whole_bytes: contents.whole_bytes,
            preamble,
            prepared: OnceLock::new(),
            is_trusted,
            doubts: Vec::new(),
            noted: contents.trusted,
        };
        Ok((log, doubts))
    }

    pub(crate) fn get(&self, number: u64) -> Option<&Record> {
        self.records.get(&number)
    }

    pub(crate) fn records(&self) -> impl Iterator<Item = &Record> {
        self.records.values()
    }

    /// Takes reasons to think that this run would score the logged battles otherwise. Unless trusted, any refuses it.
    pub(crate) fn doubt(
        &mut self,
        doubts: Vec<String>,
        warn: &mut dyn FnMut(&str),
    ) -> Result<(), Error> {
        if doubts.is_empty() {
            return Ok(());
        }
        let (path, all) = (self.file.path.display(), doubts.join("; "));
        if !self.is_trusted {
            return Err(self.refusal(format!(
                "{all}\nname another log, or give --trust-log to count its battles all the same"
            )));
        }
        warn(&format!("{path}: its battles count on trust, though {all}"));
        self.doubts.extend(doubts);
        Ok(())
    }

    pub(crate) fn is_in_doubt(&self) -> bool {
        !self.doubts.is_empty()
    }

    /// Writes down the doubts that the file does not hold yet.
    pub(crate) fn note_trust(&mut self) -> Result<(), Error> {
        let is_new = |doubt: &&String| *doubt != MIXED && !self.noted.contains(doubt);
        let trusted = Vec::from_iter(self.doubts.iter().filter(is_new).cloned());
        if trusted.is_empty() {
            return Ok(());
        }
        self.noted.extend(trusted.clone());
        self.add_line(&Trust { trusted })
    }

    /// Writes down a rumble's lineup, unless it is the file's latest.
    pub(crate) fn note_lineup(&mut self, lineup: &Lineup) -> Result<(), Error> {
        if self.lineup.replace(lineup.clone()).as_ref() == Some(lineup) {
            return Ok(());
        }
        let lineup = lineup.clone();
        self.add_line(&LineupLine { lineup })
    }

    pub(crate) fn append(&self, record: &Record) -> Result<(), Error> {
        self.add_line(record)
    }

    pub(crate) fn refusal(&self, fault: impl Display) -> Error {
        Error::Input(format!("{}: {fault}", self.file.path.display()))
    }

    fn add_line(&self, value: &impl Serialize) -> Result<(), Error> {
        let failure = |error: io::Error| {
            let path = self.file.path.display();
            Error::System(format!("cannot use the log {path}: {error}"))
        };
        let prepare = || {
            (self.file.file.set_len(self.whole_bytes))
                .and_then(|()| self.file.append(&self.preamble))
                .map_err(failure)
        };
        self.prepared.get_or_init(prepare).clone()?;
        self.file.append(&line_of(value)).map_err(failure)
    }
}

fn line_of(value: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(value).expect("all keys are strings");
    line.push(b'\n');
    line
}
