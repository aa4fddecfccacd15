//! Whole battles, natively and in real Robocode.

use std::fs;

use anyhow::{Context, Result};
use robosurf::api::{Battle, Blueprint, Engine, Entrant};
use robosurf::bots;
use robosurf::physics::Field;
use robosurf_arena::Arena;
use robosurf_classic::Robocode;
use robosurf_lab::{Challenge, Lab};
use robosurf_relay::Jdk;
use tempfile::TempDir;

use crate::programs::{output_of, root};
use crate::timing::{Sample, Turns, timed};

/// The rounds of a battle in the rumble.
pub const ROUNDS: u32 = 35;

/// The robots of [`compile_gunners`], which play as `linear` and `circular` do.
pub const JAVA_GUNNERS: [&str; 2] = ["bench.Linear", "bench.Circular"];

/// Riptide is timed with this setting. A tick behind its shield costs so little that it would flatter every figure.
pub const SURFING: &str = "shield=false";

/// The built-in bot of that name.
pub fn bot(name: &str) -> Result<Blueprint> {
    let bot = bots::named(name).with_context(|| format!("there is no bot `{name}`"))?;
    if name == "riptide" {
        return Ok(bot.with_settings(SURFING)?);
    }
    Ok(bot)
}

/// A battle of [`ROUNDS`] rounds on the duel field.
pub fn battle(roster: impl IntoIterator<Item = impl Into<Entrant>>) -> Battle {
    let mut battle = Battle::new(roster);
    battle.rounds = ROUNDS;
    battle.seed = 1;
    battle
}

/// The same between built-in bots.
pub fn battle_of(names: &[&str]) -> Result<Battle> {
    let bots: Result<Vec<_>> = names.iter().map(|name| bot(name)).collect();
    Ok(battle(bots?))
}

/// A battle of `first` against copies of a built-in bot, on the melee field if there are several.
pub fn battle_against(
    first: Blueprint,
    opponent: &str,
    copies: usize,
    rounds: u32,
) -> Result<Battle> {
    let mut battle = battle([first].into_iter().chain(vec![bot(opponent)?; copies]));
    battle.rounds = rounds;
    if copies > 1 {
        battle.field = Field::MELEE;
    }
    Ok(battle)
}

/// Plays a whole battle with the seed of this `turn`, and returns its ticks a second.
pub fn rate(engine: &mut dyn Engine, battle: &Battle, turn: usize) -> Result<f64> {
    let mut battle = battle.clone();
    battle.seed += turn as u64;
    let (outcome, seconds) = timed(|| engine.play(&battle, &mut ()));
    Ok(outcome?.ticks as f64 / seconds)
}

/// A robots folder that holds the [`JAVA_GUNNERS`].
pub fn compile_gunners(robocode: &Robocode) -> Result<TempDir> {
    let classes = tempfile::tempdir()?;
    let mut javac = Jdk::find().command("javac");
    javac.args(["--release", "11", "-d"]).arg(classes.path());
    javac.arg("-cp").arg(&robocode.jars()[0]);
    for source in fs::read_dir(root().join("benches/java/bench"))? {
        javac.arg(source?.path());
    }
    output_of(&mut javac)?;
    Ok(classes)
}

/// The seconds that a native challenge takes with one job and with two.
pub fn challenge_times(turns: Turns) -> Result<[Sample; 2]> {
    const SEASONS: u32 = 10;
    const CHALLENGE: &str = "Sparring\nPERCENT_SCORE\n35 rounds\nlinear\ncircular\nrandom\n";
    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, CHALLENGE)?;
    let mut resolve = |name: &str| {
        bot(name)
            .map(Entrant::from)
            .map_err(|error| error.to_string())
    };
    let challenge = Challenge::read(file.path(), &mut resolve, &mut |_| {})?;
    let challenger = bot("butterfly")?.into();

    let mut times = <[Sample; 2]>::default();
    for _ in turns.count() {
        for (jobs, times) in (1..).zip(&mut times) {
            let (result, seconds) = timed(|| {
                let engines = (0..jobs).map(|_| Box::new(Arena::new()) as _);
                Lab::new(engines).challenge(&challenger, &challenge, SEASONS, &mut ())
            });
            result?;
            times.push(seconds);
        }
    }
    Ok(times)
}
