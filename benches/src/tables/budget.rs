//! How long Riptide thinks on a tick.

use std::sync::{Arc, Mutex};

use anyhow::Result;
use comfy_table::Table;
use robosurf::api::{Blueprint, Bot, Canvas, Command, Engine, Observation};
use robosurf_arena::Arena;

use crate::battles::{battle_against, bot};
use crate::report::{count, markdown_table, micros};
use crate::timing::{Sample, timed};

/// The opponent, how many of it, and the rounds.
const BATTLES: [(&str, usize, u32); 5] = [
    ("circular", 1, 35),
    ("butterfly", 1, 35),
    ("drifter", 1, 35),
    ("riptide", 1, 10),
    ("drifter", 9, 5),
];

struct Timed {
    bot: Box<dyn Bot>,
    times: Arc<Mutex<Sample>>,
}

impl Bot for Timed {
    fn tick(&mut self, seen: &Observation, canvas: &mut Canvas) -> Command {
        let (command, seconds) = timed(|| self.bot.tick(seen, canvas));
        self.times
            .lock()
            .expect("nothing panics with the lock")
            .push(seconds);
        command
    }
}

/// Plays each battle once, and times every tick by the wall clock.
pub fn measure() -> Result<Table> {
    let mut table = markdown_table(&[
        "Riptide against",
        "Ticks",
        "Mean tick, µs",
        "99th percentile, µs",
        "99.9th, µs",
        "Slowest, µs",
    ]);
    for (opponent, opponents, rounds) in BATTLES {
        let (riptide, times) = (bot("riptide")?, Arc::new(Mutex::new(Sample::default())));
        let shared = times.clone();
        let timed = Blueprint::new("timed", "", move |briefing| Timed {
            bot: riptide.build(briefing),
            times: shared.clone(),
        });
        let battle = battle_against(timed, opponent, opponents, rounds)?;
        Arena::new().play(&battle, &mut ())?;

        let times = times.lock().expect("nothing panics with the lock");
        let figures = [
            times.mean(),
            times.percentile(99.0),
            times.percentile(99.9),
            times.percentile(100.0),
        ]
        .map(micros);
        table.add_row(
            [format!("{opponents} `{opponent}`"), count(times.count())]
                .into_iter()
                .chain(figures),
        );
    }
    Ok(table)
}
