//! The tree beside kiddo and the scan.

use anyhow::Result;
use comfy_table::Table;

use crate::headlines::Headlines;
use crate::knn::{Race, Workload};
use crate::points::Points;
use crate::report::{count, markdown_table, micros, spread};
use crate::timing::Sample;

const PERCENTILES: [f64; 4] = [50.0, 99.0, 99.9, 100.0];

/// Races on the first `dimensions` coordinates of `points`, and returns the table of the steps' percentiles.
pub fn measure(points: &Points, dimensions: usize, headlines: &mut Headlines) -> Result<Table> {
    let Race { tree, scan, kiddo } = Workload::GUN.race_manhattan(points, dimensions)?;
    let stream = format!(
        "{} points in {dimensions} dimensions",
        count(points.count())
    );
    let mut table = markdown_table(&[
        &stream,
        "Median step, µs",
        "99th percentile, µs",
        "99.9th, µs",
        "Slowest, µs",
    ]);
    let mut add_steps = |name: &str, steps: &Sample| {
        let figures = PERCENTILES.map(|percent| micros(steps.percentile(percent)));
        table.add_row([name.into()].into_iter().chain(figures));
    };
    add_steps("`KdTree`", &tree.steps);

    if let Err(why) = &kiddo {
        headlines.leave_out("kiddo", why);
    }
    let baselines = [
        ("knn_vs_scan", "`LinearScan`", scan),
        ("knn_vs_kiddo", "kiddo 6", kiddo.ok()),
    ];
    let mean_step = |runs: &Sample| spread(&runs.times(1e6), " µs");
    for (key, name, times) in baselines {
        let Some(times) = times else { continue };
        add_steps(name, &times.steps);
        let cells = [
            "Gun stream, a query and four inserts",
            &mean_step(&tree.runs),
            name,
            &mean_step(&times.runs),
        ];
        headlines.row(key, cells, &times.runs.over(&tree.runs));
    }
    Ok(table)
}
