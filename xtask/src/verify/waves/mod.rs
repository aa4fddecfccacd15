//! `cargo xtask verify waves`: the shots that the tracker finds, against the engine's true bullets.

pub mod audit;
pub mod tally;
mod truth;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use robosurf::bots;
use robosurf_api::{Battle, Engine, Entrant, Observer};
use robosurf_classic::Classic;
use robosurf_physics::Field;

use audit::{Audit, Standard};
use tally::{Coincidence, Tally};

/// The sample robots that fire. Walls spare the first six, which are basic robots.
const SAMPLES: [&str; 10] = [
    "sample.Corners",
    "sample.Fire",
    "sample.MyFirstRobot",
    "sample.RamFire",
    "sample.Tracker",
    "sample.Walls",
    "sample.Crazy",
    "sample.SpinBot",
    "sample.TrackFire",
    "sample.VelociRobot",
];
/// So short that the drain runs between most hits.
const BRAWL_INACTIVITY_TICKS: u32 = 10;
const MELEE_OPPONENTS: usize = 9;

#[derive(clap::Args)]
pub struct Options {
    /// Java robots or built-in bots [default: the sample robots]
    opponents: Vec<String>,
    /// A folder of robot jars
    #[arg(long, value_name = "DIR")]
    robots: Option<PathBuf>,
    /// The Robocode to run [default: Maven's]
    #[arg(long, value_name = "DIR")]
    robocode: Option<PathBuf>,
    /// The rounds of each duel. Each brawl and the melee take a fifth as many
    #[arg(long, default_value_t = 35)]
    rounds: u32,
    /// The seed of the engine and of our bots
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print the duels' totals as JSON on the last line
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let robocode = super::robocode(options.robocode.as_deref())?;
    let mut engine = options.robots.iter().fold(Classic::new(robocode), Classic::with_robots);
    let names =
        if options.opponents.is_empty() { SAMPLES.map(String::from).to_vec() } else { options.opponents.clone() };
    let mut opponents = Vec::new();
    for name in names {
        opponents.push(match bots::named(&name) {
            Some(bot) => bot.into(),
            None => engine.check_robot(&name).map(|()| Entrant::Java(name))?,
        });
    }
    let mut setup = Battle::new(opponents);
    (setup.rounds, setup.seed) = (options.rounds, options.seed);

    let duels = duels(&mut engine, &setup)?;
    if setup.roster.len() > 1 {
        println!("{:44}{}", "Melee, placed between scans", melee(&mut engine, &setup)?);
    }
    println!("\n{:44}   shots   missed", "In the duels, in the same tick as");
    for kind in Coincidence::ALL {
        println!("{kind:44}{:8} {:8}", duels.with(kind).shots, duels.with(kind).missed);
    }
    duels.errors.iter().for_each(|error| eprintln!("{error}"));
    if options.json {
        let (shots, missed, phantom) = (duels.all.shots, duels.all.missed, duels.phantom);
        println!("{}", serde_json::json!({ "shots": shots, "missed": missed, "phantom": phantom }));
    }
    ensure!(duels.meets_the_target(), "more than 1 shot in 1,000 was missed or invented");
    Ok(())
}

/// Audits two battles against each bot in the roster of `setup`, prints a table, and returns the total.
///
/// The first is butterfly's ordinary duel. The second is a brawl, in which a rammer and an early drain bring about the
/// coincidences that a duel seldom has.
pub fn duels(engine: &mut dyn Engine, setup: &Battle) -> Result<Tally> {
    let (mut total, mut skipping) = (Tally::default(), Tally::default());
    println!("{:44}{}", "", Tally::HEADER);
    for opponent in &setup.roster {
        let duel = watched_by("butterfly", setup, std::slice::from_ref(opponent))?;
        let mut brawl = watched_by("rammer", setup, std::slice::from_ref(opponent))?;
        (brawl.rounds, brawl.inactivity_ticks) = (setup.rounds.div_ceil(5), BRAWL_INACTIVITY_TICKS);
        let mut tally = Tally::default();
        for battle in [duel, brawl] {
            let audit = |standard| Audit::new(battle.briefing(0), standard);
            let mut audits = (audit(Standard::Exact), (audit(Standard::Skipping), Warnings));
            engine.play(&battle, &mut audits)?;
            tally.add(audits.0.finish());
            skipping.add(audits.1.0.finish());
        }
        println!("{:44}{tally}", opponent.to_string());
        tally.errors.iter_mut().for_each(|error| *error = format!("{opponent}, {error}"));
        total.add(tally);
    }
    println!("{:44}{total}", "All duels");
    println!("{:44}{skipping}", "The same, skipping a turn or two in 53");
    Ok(total)
}

/// Audits butterfly in one melee against the first bots in the roster of `setup`.
pub fn melee(engine: &mut dyn Engine, setup: &Battle) -> Result<Tally> {
    let mut battle = watched_by("butterfly", setup, &setup.roster[..setup.roster.len().min(MELEE_OPPONENTS)])?;
    (battle.rounds, battle.field) = (setup.rounds.div_ceil(5), Field::MELEE);
    let mut observers = (Audit::new(battle.briefing(0), Standard::AcrossGaps), Warnings);
    engine.play(&battle, &mut observers)?;
    Ok(observers.0.finish())
}

fn watched_by(watcher: &str, setup: &Battle, opponents: &[Entrant]) -> Result<Battle> {
    let watcher = bots::named(watcher).with_context(|| format!("there is no bot {watcher}"))?;
    let mut battle = setup.clone();
    battle.roster = [&[watcher.into()], opponents].concat();
    Ok(battle)
}

struct Warnings;

impl Observer for Warnings {
    fn warning(&mut self, message: &str) {
        eprintln!("warning: {message}");
    }
}
