//! Columns of text.

use std::fmt;

use comfy_table::CellAlignment;
use comfy_table::presets::NOTHING;

/// A longer name goes on in the lines below its row.
const WIDEST: usize = 44;
const GAP: u16 = 2;

/// A table under a header row.
pub(crate) struct Table {
    text_columns: usize,
    rows: Vec<Vec<String>>,
}

impl Table {
    /// The first `text_columns` columns are aligned left. The others hold numbers, aligned right.
    pub(crate) fn new(text_columns: usize, header: &[&str]) -> Self {
        Self {
            text_columns,
            rows: vec![header.iter().map(ToString::to_string).collect()],
        }
    }

    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.rows.push(cells.into_iter().collect());
    }

    /// The header, and then the rows.
    pub(crate) fn rows(&self) -> impl Iterator<Item = &[String]> {
        self.rows.iter().map(Vec::as_slice)
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The last column has nothing to push aside, and stays whole.
        let wrapping = self.text_columns.min(self.rows[0].len() - 1);
        let mut table = comfy_table::Table::new();
        table.load_style(NOTHING);
        for row in self.rows() {
            let (names, rest) = row.split_at(wrapping.min(row.len()));
            table.add_row(names.iter().map(|it| wrapped(it)).chain(rest.to_vec()));
        }
        for column in table.column_iter_mut() {
            column.set_padding((0, GAP));
            if column.index >= self.text_columns {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        writeln!(f, "{}", table.trim_fmt())
    }
}

/// Breaks a list after its commas, so that each name in it stays whole.
fn wrapped(cell: &str) -> String {
    let mut text = String::new();
    for piece in cell.split_inclusive(',') {
        match text.lines().last() {
            Some(line) if line.chars().count() + piece.chars().count() > WIDEST => {
                text += "\n    ";
                text += piece.trim_start();
            }
            _ => text += piece,
        }
    }
    text
}
