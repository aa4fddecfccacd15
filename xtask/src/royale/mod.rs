//! The official Tank Royale server as an engine, and `cargo xtask verify royale`.

mod engine;
mod film;
mod jars;
mod player;
pub mod python;
pub mod scenes;
mod server;
mod teams;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use robosurf_api::{Battle, Blueprint, Engine, Entrant, Outcome};
use robosurf_physics::{Field, Rules};
use robosurf_royale::{Client, Error};

use crate::shell::{self, command};
use crate::verify::{physics, waves};
use engine::Royale;
use jars::Jars;
use server::Server;

const STANDARD_TIME: Duration = Duration::from_millis(30);
/// The percentage of the points that butterfly must take from a linear gun.
const LEAST_SHARE: f64 = 90.0;

#[derive(clap::Args)]
pub struct Options {
    /// The rounds of the duel. The melee and the teams take a fifth as many
    #[arg(long, default_value_t = 35, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// The Cargo profile that the bots are built in
    #[arg(long, default_value = "release")]
    profile: String,
}

/// The official server, or an error that says how to get one.
pub fn engine() -> Result<Royale> {
    Royale::new(Jars::resolve()?)
}

pub fn run(options: &Options) -> Result<()> {
    let jars = Jars::resolve()?;
    teams::check_messages(&jars)?;
    teams::check_packaged(&jars, &options.profile, options.rounds.div_ceil(5))?;
    let mut engine = Royale::new(jars)?;
    engine.turn_time = STANDARD_TIME;
    let (share, skipped) = play_packaged(&mut engine, &options.profile, options.rounds)?;
    ensure!(
        share >= LEAST_SHARE,
        "butterfly took less than {LEAST_SHARE}%"
    );
    ensure!(
        skipped == 0,
        "butterfly skipped {skipped} turns; is the machine busy?"
    );
    Ok(())
}

/// A short form of every check, with ample time for each turn.
pub fn test() -> Result<()> {
    let jars = Jars::resolve()?;
    wrong_secret(&jars)?;
    teams::check_messages(&jars)?;
    teams::check_packaged(&jars, "dev", 2)?;
    let mut engine = Royale::new(jars)?;
    physics::compare(&mut engine, Rules::Royale, 1, 0)?.conclude(false)?;
    let mut duel = Battle::new([butterfly()?.into(), Entrant::Java("Crasher".into())]);
    (duel.rules, duel.rounds) = (Rules::Royale, 3);
    let shots = waves::duels(&mut engine, &[("Crasher".into(), vec![duel])])?;
    ensure!(
        shots.all.shots > 0 && shots.meets_the_target(),
        "shots were missed or invented"
    );
    let (share, skipped) = play_packaged(&mut engine, "dev", 3)?;
    ensure!(
        share > 50.0 && skipped == 0,
        "butterfly took {share:.1}%, and skipped {skipped} turns"
    );
    Ok(())
}

/// Has the booter start drifter for a melee and butterfly for a duel. Returns butterfly's share and skipped turns.
fn play_packaged(engine: &mut Royale, profile: &str, rounds: u32) -> Result<(f64, u64)> {
    for bot in ["butterfly", "drifter"] {
        package(bot, profile, engine.bots())?;
    }
    let melee = [
        "drifter", "Linear1", "Linear2", "Linear3", "Crasher", "Rammer",
    ];
    let (melee, _) = play(engine, &melee, Field::MELEE, rounds.div_ceil(5))?;
    ensure!(
        melee.standings[0].score.bullet_damage > 0.0,
        "drifter hit nobody"
    );
    let (duel, skipped) = play(engine, &["butterfly", "Linear"], Field::DUEL, rounds)?;
    Ok((duel.shares()[0], skipped))
}

/// Has `robosurf package`, built in that Cargo profile, write a bot or a team into `out`.
fn package(bot: &str, profile: &str, out: &Path) -> Result<()> {
    let line = format!(
        "cargo run --quiet --profile {profile} --package robosurf-cli -- package {bot} --out"
    );
    shell::run(command(&line).arg(out))
}

fn butterfly() -> Result<Blueprint> {
    robosurf::bots::named("butterfly").context("there is no butterfly")
}

fn wrong_secret(jars: &Jars) -> Result<()> {
    let server = Server::start(jars)?;
    let client = server
        .invite(Client::new(butterfly()?))
        .with_secret("wrong");
    let (answer, answered) = std::sync::mpsc::channel();
    std::thread::spawn(move || answer.send(client.play(drop)));
    let result = answered.recv_timeout(server::PATIENCE);
    ensure!(
        matches!(result, Ok(Err(Error::Refused(_)))),
        "a wrong secret ended in {result:?}"
    );
    println!("A wrong secret is refused");
    Ok(())
}

/// Plays bot folders, of which the first is ours, and returns the turns that it skipped too.
fn play(engine: &mut Royale, names: &[&str], field: Field, rounds: u32) -> Result<(Outcome, u64)> {
    let mut battle = Battle::new(names.iter().map(|name| Entrant::Java(name.to_string())));
    (battle.rules, battle.field, battle.rounds) = (Rules::Royale, field, rounds);
    let outcome = engine.play(&battle, &mut ())?;
    let reports = engine
        .log
        .lines()
        .filter_map(|line| line.strip_prefix("Game over, with ")?.split(' ').next());
    let skipped = reports
        .map(str::parse)
        .next()
        .with_context(|| format!("{} did not finish:\n{}", names[0], engine.log))??;
    println!(
        "\n{rounds} rounds, {} ticks. {} skipped {skipped} turns",
        outcome.ticks, names[0]
    );
    engine
        .log
        .lines()
        .filter(|line| line.starts_with("Game over for"))
        .for_each(|line| println!("{line}"));
    for (standing, share) in outcome.standings.iter().zip(outcome.shares()) {
        println!(
            "{:12}{:8}{share:7.1}%{:4} firsts",
            standing.name,
            standing.score.total(),
            standing.score.firsts
        );
    }
    Ok((outcome, skipped))
}
