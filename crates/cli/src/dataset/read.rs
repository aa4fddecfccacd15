//! Reading a dataset, as robosurf wrote it or as another program saved it again.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use csv::{Reader, ReaderBuilder, StringRecord, Trim};
use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;
use robosurf::aim::FeatureSet;
use robosurf::aim::fit::{Columns, Sample};

use super::duels;
use super::header::{Header, Row, is_header};

/// The header must lie within so many bytes of the start.
const MAX_START_BYTES: u64 = 1 << 16;
const DELIMITERS: [u8; 4] = *b",;\t|";

/// One duel of a dataset.
#[derive(Debug)]
#[non_exhaustive]
pub struct Duel {
    /// Its file, and its number if that holds several.
    pub name: String,
    /// Its features.
    pub columns: Columns,
    /// The waves that a fit heeds, by shooter.
    pub sides: [Vec<Sample>; 2],
}

/// Reads the duels in a file from `battle --dataset`, finding each column by its name.
///
/// `features` are those that the program records. `warn` hears what became of any other column.
pub fn read_dataset(
    path: &Path,
    features: &FeatureSet,
    warn: &mut dyn FnMut(&str),
) -> Result<Vec<Duel>> {
    let file = path.display();
    let warn = &mut |warning: &str| warn(&format!("{file}: {warning}"));
    let sections = sections(path, features);
    let duels = sections.and_then(|sections| duels_in(sections, &file.to_string(), warn));
    duels.with_context(|| format!("cannot read {file}"))
}

/// A header, and those of the rows under it that a fit heeds. Files that were joined whole have several.
struct Section {
    header: Header,
    rows: Vec<Row>,
}

fn sections(path: &Path, features: &FeatureSet) -> Result<Vec<Section>> {
    let mut sections = Vec::new();
    for record in open(path)?.records() {
        let record = record?;
        let line = record.position().map_or(0, |it| it.line());
        add(&record, line, &mut sections, features).with_context(|| format!("line {line}"))?;
    }
    ensure!(
        !sections.is_empty(),
        "a quote is left open above its header"
    );
    Ok(sections)
}

fn add(
    record: &StringRecord,
    line: u64,
    sections: &mut Vec<Section>,
    features: &FeatureSet,
) -> Result<()> {
    ensure!(
        !record.iter().any(holds_rows),
        "a quote is left open, and takes in the rows below"
    );
    if record.iter().all(str::is_empty) {
        return Ok(());
    }
    if is_header(record.as_slice()) && !record.iter().any(is_header) {
        let header = Header::new(record, features)?;
        sections.push(Section {
            header,
            rows: Vec::new(),
        });
    } else if let Some(Section { header, rows }) = sections.last_mut() {
        let row = header.read(record, line)?;
        if row.sample.is_fitted_to() {
            rows.push(row);
        }
    }
    Ok(())
}

/// A note may run over several lines, but none of them has a cell for every feature.
fn holds_rows(cell: &str) -> bool {
    let delimiters = |line: &str| line.bytes().filter(|it| DELIMITERS.contains(it)).count();
    cell.split(['\r', '\n'])
        .skip(1)
        .any(|line| delimiters(line) > FeatureSet::STANDARD)
}

/// The delimiter is the one that the header uses.
fn open(path: &Path) -> Result<Reader<impl Read>> {
    let mut text = DecodeReaderBytesBuilder::new()
        .encoding(Some(UTF_8))
        .bom_override(true)
        .build(File::open(path)?);
    let mut start = Vec::new();
    text.by_ref()
        .take(MAX_START_BYTES)
        .read_to_end(&mut start)?;
    ensure!(!start.trim_ascii().is_empty(), "it is empty");

    let first_lines = String::from_utf8_lossy(&start);
    let header = (first_lines.split(['\r', '\n']).find(|line| is_header(line))).context(
        "it has no header with the column `shooter`, `visit` and the others of a dataset",
    )?;
    let uses = |delimiter: &u8| header.bytes().filter(|it| it == delimiter).count();
    let delimiter = DELIMITERS
        .into_iter()
        .max_by_key(uses)
        .filter(|it| uses(it) > 0);
    Ok(ReaderBuilder::new()
        .delimiter(delimiter.context("its columns must be parted by commas, semicolons or tabs")?)
        .has_headers(false)
        .flexible(true)
        .trim(Trim::All)
        .from_reader(Cursor::new(start).chain(text)))
}

fn duels_in(sections: Vec<Section>, file: &str, warn: &mut dyn FnMut(&str)) -> Result<Vec<Duel>> {
    let mut duels = Vec::new();
    for Section { header, mut rows } in sections {
        let columns = header.finish(&mut rows, warn)?;
        for rows in duels::split(&mut rows)? {
            let samples = || rows.iter().map(|row| row.sample);
            duels.push(Duel {
                name: file.into(),
                columns: columns.clone(),
                sides: [0, 1].map(|shooter| samples().filter(|it| it.shooter == shooter).collect()),
            });
        }
    }
    if duels.len() > 1 {
        for (duel, number) in duels.iter_mut().zip(1..) {
            duel.name = format!("duel {number} of {file}");
        }
    }
    Ok(duels)
}
