//! Each jar's tick beside its native tick.

use std::path::Path;

use anyhow::{Result, ensure};
use comfy_table::Table;
use robosurf::api::Canvas;
use robosurf_arena::Arena;
use robosurf_classic::Robocode;
use robosurf_jar::{Jar, Tape, Turn, build_wasm};

use crate::battles::{ROUNDS, battle_against, bot};
use crate::headlines::Headlines;
use crate::programs::root;
use crate::report::{count, figure, markdown_table, micros};
use crate::timing::{Sample, timed};

/// The bot, its opponent, how many of that, and the rounds.
const BATTLES: [(&str, &str, usize, u32); 4] = [
    ("butterfly", "drifter", 1, ROUNDS),
    ("drifter", "butterfly", 1, ROUNDS),
    ("riptide", "butterfly", 1, ROUNDS),
    ("riptide", "drifter", 9, 10),
];

/// Records each battle, then feeds its observations to a fresh native bot and to its jar on a cold JVM.
pub fn measure(robocode: Option<&Path>, headlines: &mut Headlines) -> Result<Table> {
    let mut table = markdown_table(&[
        "Jar",
        "Against",
        "Ticks",
        "Mean tick, µs",
        "Over the native tick",
        "99th percentile, µs",
        "99.9th, µs",
        "Slowest start, ms",
        "Memory, MB",
    ]);
    let tools = || anyhow::Ok((Robocode::find(robocode)?, build_wasm(root(), "robosurf")?));
    let (robocode, wasm) = match tools() {
        Ok(tools) => tools,
        Err(why) => {
            headlines.leave_out("the jars", why);
            return Ok(table);
        }
    };
    for (name, opponent, opponents, rounds) in BATTLES {
        let battle = battle_against(bot(name)?, opponent, opponents, rounds)?;
        let tape = Tape::record(&mut Arena::new(), &battle)?;
        let native = native_ticks(name, &tape)?;
        let jar = Jar::new(
            &"bench.Bot 1".parse()?,
            &bot(name)?,
            &wasm,
            &robocode.jars()[0],
        )?;
        let turns = jar.try_out(&tape.briefing, &tape.observations)?.turns;
        let orders = turns.iter().map(|turn| turn.orders.to_bytes());
        ensure!(
            orders.eq(tape.orders.iter().map(|orders| orders.to_bytes())),
            "the jar of `{name}` plays otherwise than the native bot"
        );

        let sample = |of: fn(&Turn) -> f64| turns.iter().map(of).collect::<Sample>();
        let ticks = sample(|turn| turn.time.as_secs_f64());
        table.add_row([
            format!("`{name}`"),
            format!("{opponents} `{opponent}`"),
            count(ticks.count()),
            micros(ticks.mean()),
            format!("{}×", figure(ticks.mean() / native.mean())),
            micros(ticks.percentile(99.0)),
            micros(ticks.percentile(99.9)),
            figure(sample(|turn| turn.start_up.as_secs_f64()).percentile(100.0) * 1e3),
            figure(sample(|turn| turn.memory as f64).percentile(100.0) / 1e6),
        ]);
    }
    Ok(table)
}

fn native_ticks(name: &str, tape: &Tape) -> Result<Sample> {
    let mut bot = bot(name)?.build(&tape.briefing);
    let mut canvas = Canvas::default();
    let tick = |seen| timed(|| bot.tick(seen, &mut canvas)).1;
    Ok(tape.observations.iter().map(tick).collect())
}
