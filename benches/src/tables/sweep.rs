//! The tree beside its baselines, over dimensions, sizes, metrics and eviction.

use std::num::NonZeroUsize;

use anyhow::Result;
use comfy_table::Table;
use robosurf::cluster::Metric;

use crate::headlines::Headlines;
use crate::knn::contestants::SquaredEuclidean;
use crate::knn::{Race, Times, Workload};
use crate::points::Points;
use crate::report::{count, markdown_table, micros, spread};
use crate::situations;
use crate::timing::Turns;

/// The points that are timed, after a store has been filled.
const TIMED: usize = 1_200;
const LARGEST: usize = 500_000;
const TURNS: Turns = Turns::new(7, 1);

#[derive(Clone, Copy)]
struct Case {
    uniform: bool,
    dimensions: usize,
    size: usize,
    k: usize,
    metric: Metric,
    evicting: bool,
}

const USUAL: Case = Case {
    uniform: false,
    dimensions: 12,
    size: 20_000,
    k: 100,
    metric: Metric::Manhattan,
    evicting: false,
};

/// Varies one thing at a time, then looks for losses.
fn cases() -> Vec<Case> {
    let mut cases = Vec::from([3, 6, 12, 20].map(|dimensions| Case {
        dimensions,
        ..USUAL
    }));
    cases.push(Case {
        dimensions: 22,
        k: 50,
        ..USUAL
    });
    cases.extend([1, 10, 200].map(|k| Case { k, ..USUAL }));
    cases.extend([200, 2_000, LARGEST].map(|size| Case { size, ..USUAL }));
    cases.extend([
        Case {
            metric: Metric::SquaredEuclidean,
            ..USUAL
        },
        Case {
            evicting: true,
            ..USUAL
        },
    ]);
    cases.extend([200, 20_000, LARGEST].map(|size| Case {
        dimensions: 3,
        k: 1,
        size,
        uniform: true,
        ..USUAL
    }));
    cases.extend([6, 12, 20].map(|dimensions| Case {
        dimensions,
        uniform: true,
        ..USUAL
    }));
    cases
}

impl Case {
    fn race(self, recorded: &Points) -> Result<Race> {
        // An evicting tree has replaced all its points once, and a small store is not outgrown while it is timed.
        let filled = if self.evicting {
            2 * self.size
        } else {
            self.size - TIMED.min(self.size / 2)
        };
        let len = if self.evicting {
            filled + TIMED
        } else {
            self.size
        };
        let points = if self.uniform {
            Points::uniform(self.dimensions, len)
        } else {
            recorded.first(len)
        };
        let workload = Workload {
            k: self.k.try_into()?,
            filled,
            cap: if self.evicting {
                self.size.try_into()?
            } else {
                NonZeroUsize::MAX
            },
            turns: TURNS,
        };
        match self.metric {
            Metric::Manhattan => workload.race_manhattan(&points, self.dimensions),
            _ => workload.race::<SquaredEuclidean, { USUAL.dimensions }>(&points.leading()),
        }
    }

    fn name(self) -> String {
        let squared = if self.metric == Metric::Manhattan {
            ""
        } else {
            ", squared Euclidean"
        };
        let evicting = if self.evicting { ", evicting" } else { "" };
        format!(
            "{}{squared}{evicting}",
            if self.uniform { "Uniform" } else { "Battle" }
        )
    }
}

/// Races every case. A loss is in bold, and the worst row has the JSON field `knn_worst_row`.
pub fn measure(headlines: &mut Headlines) -> Result<Table> {
    let recorded = situations::record(LARGEST)?;
    let mut table = markdown_table(&[
        "Stream",
        "Dimensions",
        "Points",
        "k",
        "Mean step, µs",
        "99th percentile, µs",
        "Over kiddo",
        "Over the scan",
    ]);
    let mut worst_row = f64::INFINITY;
    for case in cases() {
        let race = case.race(&recorded)?;
        if let Some(speed_ups) = race.over_the_better() {
            worst_row = worst_row.min(speed_ups.median());
        }
        let Race { tree, scan, kiddo } = race;
        let speed_up = |times: Times| {
            let speed_ups = times.runs.over(&tree.runs);
            let bold = if speed_ups.median() < 1.0 { "**" } else { "" };
            format!("{bold}{}{bold}", spread(&speed_ups, "×"))
        };
        table.add_row([
            case.name(),
            case.dimensions.to_string(),
            count(case.size),
            case.k.to_string(),
            micros(tree.runs.median()),
            micros(tree.steps.percentile(99.0)),
            kiddo
                .inspect_err(|why| eprintln!("kiddo failed: {why}"))
                .map_or("It fails".into(), speed_up),
            scan.map_or("Cannot evict".into(), speed_up),
        ]);
    }
    headlines.field("knn_worst_row", worst_row);
    Ok(table)
}
