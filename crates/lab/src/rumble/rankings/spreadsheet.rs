//! A table as CSV or TSV.

use csv::{ReaderBuilder, StringRecord, StringRecordsIntoIter, Trim};

use super::{Figures, Page};
use crate::text::quoted;

const DELIMITERS: [u8; 3] = *b"\t;,";
/// A title or a note may stand above the header.
const ROWS_ABOVE_HEADER: usize = 20;

/// The rows below a header.
struct Sheet<'a> {
    header: StringRecord,
    rows: StringRecordsIntoIter<&'a [u8]>,
}

pub(super) fn has_header(text: &str) -> bool {
    Sheet::find(text).is_some()
}

pub(super) fn parse(text: &str) -> Result<Page, String> {
    let Sheet { header, rows } = Sheet::find(text).ok_or(
        "it is neither LiteRumble's JSON nor a table whose header has the columns `name` and `aps`",
    )?;
    let [name, aps, leader] = ["name", "aps", "leader"].map(|title| column(&header, title));
    let (name, aps, leader) = (name?, aps?, leader?);
    let (mut rankings, mut reference) = (Figures::new(), Figures::new());
    for row in rows {
        let row = row.map_err(|error| error.to_string())?;
        if row.iter().all(str::is_empty) || row == header {
            continue;
        }
        let line = row.position().map_or(0, csv::Position::line);
        if row.iter().skip(header.len()).any(|cell| !cell.is_empty()) {
            return Err(format!("line {line} has more cells than the header"));
        }
        let cell = |column: Option<usize>| column.and_then(|it| row.get(it)).unwrap_or("");
        let figure = |title: &str, cell: &str| {
            let why = || {
                format!(
                    "line {line}: `{title}` must be 0 to 100, not {}",
                    quoted(cell)
                )
            };
            percentage(cell).ok_or_else(why)
        };
        rankings.push((cell(name).into(), figure("aps", cell(aps))?));
        if !is_unknown(cell(leader)) {
            reference.push((cell(name).into(), figure("leader", cell(leader))?));
        }
    }
    Ok(Page {
        rankings: Some(rankings),
        reference: (!reference.is_empty()).then_some(reference),
    })
}

impl<'a> Sheet<'a> {
    /// Finds the delimiter under which an early row names both needed columns.
    fn find(text: &'a str) -> Option<Self> {
        DELIMITERS.into_iter().find_map(|delimiter| {
            let mut rows = ReaderBuilder::new()
                .delimiter(delimiter)
                .has_headers(false)
                .flexible(true)
                .trim(Trim::All)
                .from_reader(text.as_bytes())
                .into_records();
            let is_header = |row: &StringRecord| {
                let has = |title| column(row, title) != Ok(None);
                has("name") && has("aps")
            };
            let mut early = rows.by_ref().take(ROWS_ABOVE_HEADER + 1).flatten();
            let header = early.find(is_header)?;
            Some(Self { header, rows })
        })
    }
}

fn column(header: &StringRecord, title: &str) -> Result<Option<usize>, String> {
    let mut places = (0..header.len()).filter(|&it| header[it].eq_ignore_ascii_case(title));
    match (places.next(), places.next()) {
        (place, None) => Ok(place),
        _ => Err(format!("two columns are named `{title}`")),
    }
}

/// No percentage reaches a thousand, so a comma in one is a decimal comma.
fn percentage(cell: &str) -> Option<f64> {
    let number = cell.trim_end_matches(['%', ' ']).replace(',', ".");
    (number.parse().ok()).filter(|value| (0.0..=100.0).contains(value))
}

fn is_unknown(cell: &str) -> bool {
    let marks = ["", "-", "na", "n/a", "#n/a", "nan", "null"];
    marks.iter().any(|mark| cell.eq_ignore_ascii_case(mark))
}
