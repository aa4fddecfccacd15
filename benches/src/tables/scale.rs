//! Time and memory at ten times the usual size.

use std::time::Instant;

use anyhow::Result;
use robosurf::api::Engine;
use robosurf::physics::Field;
use robosurf_arena::Arena;

use crate::battles::battle_of;
use crate::report::{Table, count, figure, micros};

const SURFERS: [&str; 2] = ["butterfly", "drifter"];
const GUNNERS: [&str; 2] = ["linear", "circular"];

/// The bots that alternate in the roster, how many there are, the rounds, and the field.
const BATTLES: [([&str; 2], usize, u32, [u32; 2]); 10] = [
    (GUNNERS, 2, 35, [800, 600]),
    (GUNNERS, 2, 350, [800, 600]),
    (GUNNERS, 2, 35, [5000, 5000]),
    (GUNNERS, 10, 35, [1000, 1000]),
    (GUNNERS, 100, 3, [5000, 5000]),
    (SURFERS, 2, 35, [800, 600]),
    (SURFERS, 2, 350, [800, 600]),
    (SURFERS, 2, 35, [5000, 5000]),
    (SURFERS, 10, 1, [1000, 1000]),
    (SURFERS, 100, 1, [5000, 5000]),
];

/// Plays each battle once.
pub fn measure() -> Result<Table> {
    let mut table = Table::new(&["Roster", "Bots", "Rounds", "Field", "Ticks", "A tick, µs", "Peak heap, MB"]);
    for (names, bots, rounds, [width, height]) in BATTLES {
        let mut battle = battle_of(&names.repeat(bots / 2))?;
        (battle.rounds, battle.field) = (rounds, Field::new(width, height)?);
        let (started, mut ticks) = (Instant::now(), Ok(0));
        let heap = allocation_counter::measure(|| ticks = Arena::new().play(&battle, &mut ()).map(|end| end.ticks));
        let (seconds, ticks) = (started.elapsed().as_secs_f64(), ticks?);
        table.row([
            format!("`{}`, `{}`", names[0], names[1]),
            bots.to_string(),
            rounds.to_string(),
            format!("{width}×{height}"),
            count(ticks as usize),
            micros(seconds / ticks as f64),
            figure(heap.bytes_max as f64 / 1e6),
        ]);
    }
    Ok(table)
}
