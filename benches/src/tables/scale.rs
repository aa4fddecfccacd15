//! Time and memory at ten times the usual size.

use std::collections::HashMap;

use anyhow::Result;
use comfy_table::Table;
use cpu_time::ThreadTime;
use robosurf::api::Engine;
use robosurf::physics::Field;
use robosurf_arena::Arena;

use crate::battles::battle_of;
use crate::report::{count, figure, markdown_table};

const SURFERS: [&str; 2] = ["butterfly", "drifter"];
const GUNNERS: [&str; 2] = ["linear", "circular"];

/// The surfers, the gunners, the rounds, and the field. A hundred surfers would take gigabytes.
///
/// The first battle without surfers, and the first with, are the usual duels that the others are compared with.
const BATTLES: [(usize, usize, u32, [u32; 2]); 11] = [
    (0, 2, 35, [800, 600]),
    (0, 2, 350, [800, 600]),
    (0, 2, 35, [5000, 5000]),
    (0, 10, 35, [1000, 1000]),
    (0, 100, 3, [5000, 5000]),
    (2, 0, 35, [800, 600]),
    (2, 0, 350, [800, 600]),
    (2, 0, 35, [5000, 5000]),
    (2, 8, 3, [1000, 1000]),
    (2, 98, 3, [5000, 5000]),
    (10, 0, 1, [1000, 1000]),
];

/// Plays each battle once, on the clock of this thread.
pub fn measure() -> Result<Table> {
    let mut table = markdown_table(&[
        "Surfers",
        "Gunners",
        "Rounds",
        "Field",
        "Ticks",
        "A tick, over the usual duel's",
        "Peak heap, MB",
    ]);
    let mut usual_ticks = HashMap::new();
    for (surfers, gunners, rounds, [width, height]) in BATTLES {
        let mut battle =
            battle_of(&[SURFERS.repeat(surfers / 2), GUNNERS.repeat(gunners / 2)].concat())?;
        (battle.rounds, battle.field) = (rounds, Field::new(width, height)?);
        let (started, mut ticks) = (ThreadTime::now(), Ok(0));
        let heap = allocation_counter::measure(|| {
            ticks = Arena::new().play(&battle, &mut ()).map(|end| end.ticks)
        });
        let (seconds, ticks) = (started.elapsed().as_secs_f64(), ticks?);
        let tick = seconds / ticks as f64;
        let usual_tick = *usual_ticks.entry(surfers > 0).or_insert(tick);
        table.add_row([
            surfers.to_string(),
            gunners.to_string(),
            rounds.to_string(),
            format!("{width}×{height}"),
            count(ticks as usize),
            format!("{}×", figure(tick / usual_tick)),
            figure(heap.bytes_max as f64 / 1e6),
        ]);
    }
    Ok(table)
}
