//! The first table of the performance page, and the JSON.

use comfy_table::Table;
use serde_json::{Map, Value};

use crate::report::{markdown_table, spread};
use crate::timing::Sample;

/// The main table: each hot path beside its baseline.
#[derive(Debug)]
pub struct Headlines {
    table: Table,
    speed_ups: Map<String, Value>,
    left_out: Vec<String>,
}

impl Default for Headlines {
    fn default() -> Self {
        let table = markdown_table(&["Work", "Ours", "Baseline", "Its figure", "Speed-up"]);
        Self {
            table,
            speed_ups: Map::new(),
            left_out: Vec::new(),
        }
    }
}

impl Headlines {
    /// Adds a row, given the speed-up in each turn. Their median has the JSON field `key`.
    pub fn row(&mut self, key: &str, cells: [&str; 4], speed_ups: &Sample) {
        let speed_up = spread(speed_ups, "×");
        self.table.add_row(cells.into_iter().chain([&*speed_up]));
        self.field(key, speed_ups.median());
    }

    /// Adds a row whose baseline could not be measured.
    pub fn row_without_baseline(&mut self, work: &str, ours: &str) {
        self.table.add_row([work, ours, "Not measured", "", ""]);
    }

    /// Adds a speed-up to the JSON alone.
    pub fn field(&mut self, key: &str, speed_up: f64) {
        self.speed_ups.insert(key.into(), speed_up.into());
    }

    /// Says why a baseline was not measured.
    pub fn leave_out(&mut self, baseline: &str, why: impl std::fmt::Display) {
        self.left_out
            .push(format!("\nLeft out, {baseline}: {why:#}\n"));
    }

    /// The table and what it lacks, as Markdown.
    pub fn markdown(&self) -> String {
        format!("{}\n{}", self.table, self.left_out.concat())
    }

    /// The speed-ups, as an object.
    pub fn json(&self) -> Value {
        self.speed_ups.clone().into()
    }
}
