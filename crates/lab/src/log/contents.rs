//! Reading a log, without changing it.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::header::{Header, header_start};
use crate::Record;
use crate::rumble::Lineup;

/// Well above the header of the largest challenge.
const MAX_LINE: u64 = 16 << 20;

/// The line that a run adds when it goes on from a log in spite of doubts.
#[derive(Serialize, Deserialize)]
pub(super) struct Trust {
    pub(super) trusted: Vec<String>,
}

/// The line that a rumble adds when its table or its missing robots are not those of the last such line.
#[derive(Serialize, Deserialize)]
pub(super) struct LineupLine {
    pub(super) lineup: Lineup,
}

/// What a log holds.
#[derive(Default)]
pub(crate) struct Contents {
    /// An empty file has none.
    pub(crate) header: Option<Header>,
    pub(crate) records: BTreeMap<u64, Record>,
    pub(crate) lineup: Option<Lineup>,
    /// The doubts in spite of which runs went on from it.
    pub(crate) trusted: Vec<String>,
    /// Whether such a run added a battle, so that no one build played them all.
    pub(crate) is_mixed: bool,
    /// The number of a last line that was cut short.
    pub(crate) torn_line: Option<u64>,
    /// The length of all that comes before a torn line.
    pub(super) whole_bytes: u64,
    pub(super) lacks_line_end: bool,
}

impl Contents {
    pub(crate) fn read(file: impl Read) -> Result<Self, String> {
        let unreadable = |error| format!("cannot read it: {error}");
        let (mut reader, mut line) = (BufReader::new(file), Vec::new());
        let mut contents = Self::default();
        for number in 1u64.. {
            line.clear();
            let length = (&mut reader).take(MAX_LINE).read_until(b'\n', &mut line);
            if length.map_err(unreadable)? == 0 {
                break;
            }
            // A run may be writing the rest of this line just now.
            let is_unended = !line.ends_with(b"\n") && (line.len() as u64) < MAX_LINE;
            let is_last = is_unended || reader.fill_buf().map_err(unreadable)?.is_empty();
            let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
            let text = text.trim_ascii();
            if let Err(fault) = contents.take_in(number, text) {
                if !(is_last && contents.is_torn(text)) {
                    return Err(fault);
                }
                contents.torn_line = Some(number);
                break;
            }
            contents.whole_bytes += line.len() as u64;
            contents.lacks_line_end = is_unended;
            if is_last {
                break;
            }
        }
        Ok(contents)
    }

    /// Reads a log to report on, which needs a finished battle. Its header comes apart from the rest.
    pub(crate) fn to_report_on(
        path: &Path,
        warn: &mut dyn FnMut(&str),
    ) -> Result<(Header, Self), String> {
        let file = File::open(path).map_err(|error| format!("cannot read it: {error}"))?;
        let mut contents = Self::read(file)?;
        let doubts = contents.trusted.join("; ");
        let trust = format!("it was played on with --trust-log, though {doubts}");
        for warning in (contents.warnings()).chain(contents.is_mixed.then_some(trust)) {
            warn(&format!("{}: {warning}", path.display()));
        }
        match contents.header.take() {
            Some(header) if !contents.records.is_empty() => Ok((header, contents)),
            _ => Err("it holds no finished battle".into()),
        }
    }

    /// What a reader of its scores should know.
    pub(crate) fn warnings(&self) -> impl Iterator<Item = String> {
        let torn = self
            .torn_line
            .map(|number| format!("line {number} was cut short, and is dropped"));
        let is_old = self.header.as_ref().is_some_and(Header::is_version_1);
        let old =
            "it began as a log of version 1, which records no faults, shots or robots' versions";
        torn.into_iter().chain(is_old.then(|| old.into()))
    }

    fn take_in(&mut self, number: u64, line: &[u8]) -> Result<(), String> {
        if line.is_empty() {
            return Ok(());
        }
        if self.header.is_none() {
            self.header = Some(Header::parse(line)?);
            return Ok(());
        }
        if let Ok(Trust { trusted }) = serde_json::from_slice(line) {
            self.trusted.extend(trusted);
            return Ok(());
        }
        if let Ok(LineupLine { lineup }) = serde_json::from_slice(line) {
            self.lineup = Some(lineup);
            return Ok(());
        }
        let record: Record = serde_json::from_slice(line).map_err(|_| {
            if String::from_utf8_lossy(line).contains(&header_start()) {
                format!(
                    "a second log starts at line {number}; keep each in a file of its own, \
                     and give them all to `report` to merge them"
                )
            } else {
                format!("line {number} is damaged; delete that line to go on")
            }
        })?;
        self.is_mixed |= !self.trusted.is_empty();
        self.records.entry(record.battle).or_insert(record);
        Ok(())
    }

    /// Whether the line is the start of one that a run would write next. Nothing else may be dropped.
    fn is_torn(&self, line: &[u8]) -> bool {
        // A crash of the machine can leave zeros in place of the last bytes.
        let line = &line[..line
            .iter()
            .rposition(|&byte| byte != 0)
            .map_or(0, |at| at + 1)];
        let starts_like = |start: &str| line.iter().zip(start.as_bytes()).all(|(a, b)| a == b);
        let starts_right = match self.header {
            Some(_) => (["battle", "trusted", "lineup"].iter())
                .any(|key| starts_like(&format!(r#"{{"{key}":"#))),
            None => !line.is_empty() && starts_like(&header_start()),
        };
        let is_unfinished =
            serde_json::from_slice::<serde_json::Value>(line).is_err_and(|error| error.is_eof());
        is_unfinished && starts_right
    }
}
