//! A table of ours, as a spreadsheet, pandas or R may have saved it again.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use csv::{Reader, ReaderBuilder};
use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The header must lie within so many bytes of the start.
const MAX_START_BYTES: u64 = 1 << 16;
pub(crate) const DELIMITERS: [u8; 4] = *b",;\t|";

/// Reads from the file's first line. The delimiter is the one that the header uses.
pub(crate) fn open(
    path: &Path,
    is_header: fn(&str) -> bool,
    no_header: &'static str,
) -> Result<Reader<impl Read>> {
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
    let mut lines = first_lines.split(['\r', '\n']);
    let header = lines.find(|line| is_header(line)).context(no_header)?;
    let uses = |delimiter: &u8| header.bytes().filter(|it| it == delimiter).count();
    let delimiter = DELIMITERS
        .into_iter()
        .max_by_key(uses)
        .filter(|it| uses(it) > 0);
    Ok(ReaderBuilder::new()
        .delimiter(delimiter.context("its columns must be parted by commas, semicolons or tabs")?)
        .has_headers(false)
        .flexible(true)
        .from_reader(Cursor::new(start).chain(text)))
}

/// Takes a decimal comma too, and the long minus sign of some languages.
pub(crate) fn decimal<T: FromStr>(text: &str) -> Option<T> {
    let respelled = || text.replace(',', ".").replace('−', "-").parse().ok();
    text.parse().ok().or_else(respelled)
}
