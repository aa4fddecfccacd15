//! Reading a dataset, as robosurf wrote it or as another program saved it again.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use csv::StringRecord;
use robosurf::aim::FeatureSet;
use robosurf::aim::fit::{Columns, Sample};

use super::duels;
use super::header::{Header, Row, is_header};
use crate::spreadsheet::{self, DELIMITERS};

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
    let no_header =
        "it has no header with the column `shooter`, `visit` and the others of a dataset";
    for record in spreadsheet::open(path, is_header, no_header)?.records() {
        let mut record = record?;
        record.trim();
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
