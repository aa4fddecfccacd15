//! Figures as Markdown tables.

use comfy_table::Table;
use comfy_table::presets::ASCII_MARKDOWN;

use crate::timing::Sample;

/// A Markdown table whose columns line up in a terminal too.
pub fn markdown_table(headings: &[&str]) -> Table {
    let mut table = Table::new();
    table.load_style(ASCII_MARKDOWN).set_header(headings);
    table
}

/// A positive number to three significant digits, with its thousands marked.
pub fn figure(value: f64) -> String {
    let magnitude = value.log10().floor().clamp(-3.0, 18.0) as i32;
    if magnitude < 2 {
        return format!("{value:.*}", (2 - magnitude) as usize);
    }
    let unit = 10f64.powi(magnitude - 2);
    count(((value / unit).round() * unit) as usize)
}

/// A whole number with its thousands marked.
pub fn count(number: usize) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", count(number / 1000), number % 1000)
    }
}

/// Seconds as microseconds.
pub fn micros(seconds: f64) -> String {
    figure(seconds * 1e6)
}

/// The median with its unit, and in brackets the quartiles.
pub fn spread(sample: &Sample, unit: &str) -> String {
    let [low, median, high] = [25.0, 50.0, 75.0].map(|percent| figure(sample.percentile(percent)));
    format!("{median}{unit} ({low}–{high})")
}
