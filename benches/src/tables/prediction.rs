//! The batch beside the exact predictor.

use std::hint::black_box;

use comfy_table::Table;
use robosurf::predict::{Batch, GoTo, Orbit};

use crate::headlines::Headlines;
use crate::paths::{PATHS, Scene, TICKS, Way, predictor};
use crate::report::{markdown_table, spread};
use crate::timing::{Sample, Turns, timed};

const SCENES: usize = 200;
const TURNS: Turns = Turns::new(5, 2);

/// Times both kinds of path, and returns the table of the batch's errors.
pub fn measure(headlines: &mut Headlines) -> Table {
    let mut table = markdown_table(&[
        "Paths of 100 ticks",
        "Median error, px",
        "99th percentile, px",
        "Within 0.01 px",
    ]);
    let go_to = race::<GoTo>("predict_go_to_vs_scalar", headlines, &mut table);
    let orbit = race::<Orbit>("predict_orbit_vs_scalar", headlines, &mut table);
    headlines.field("predict_batch_vs_scalar", go_to.min(orbit));
    table
}

fn race<W: Way>(key: &str, headlines: &mut Headlines, table: &mut Table) -> f64 {
    let scenes = Scene::<W>::many(SCENES);
    let (mut batch, mut paths, mut tanks) =
        (Batch::new(predictor()), Default::default(), Vec::new());
    let [mut batched, mut exact] = <[Sample; 2]>::default();
    for _ in TURNS.count() {
        batched.push(seconds(&scenes, |scene| {
            W::batched(scene, &mut batch, TICKS, black_box(&mut paths));
        }));
        exact.push(seconds(&scenes, |scene| {
            scene.exact(TICKS, black_box(&mut tanks))
        }));
    }
    let tick = |runs: &Sample| spread(&runs.times(1e9 / (SCENES * PATHS * TICKS) as f64), " ns");
    let work = format!("{PATHS} {} paths, a predicted tick", W::NAME);
    let speed_ups = exact.over(&batched);
    headlines.row(
        key,
        [&work, &tick(&batched), "`Predictor`", &tick(&exact)],
        &speed_ups,
    );

    let mut errors: Vec<_> = scenes.iter().flat_map(|scene| scene.errors(100)).collect();
    errors.sort_by(f64::total_cmp);
    let percentile = |percent: usize| format!("{:.5}", errors[errors.len() * percent / 100]);
    let within =
        100.0 * errors.partition_point(|&error| error <= 0.01) as f64 / errors.len() as f64;
    table.add_row([
        W::NAME.into(),
        percentile(50),
        percentile(99),
        format!("{within:.2}%"),
    ]);
    speed_ups.median()
}

fn seconds<W>(scenes: &[Scene<W>], predict: impl FnMut(&Scene<W>)) -> f64 {
    timed(|| scenes.iter().for_each(predict)).1
}
