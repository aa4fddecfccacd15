//! The reference bots and the dataset, in the native arena.

mod bots;
mod chase;
mod dataset;
mod field_gun;
mod gunnery;
mod handover;
mod learning;
mod memory;
mod mirror;
mod seams;
mod shield;
mod skipping;
mod teams;

use robosurf::api::{Battle, Blueprint};

/// A built-in bot, written as on the command line.
fn bot(written: &str) -> Blueprint {
    let (name, settings) = written.split_once(':').unwrap_or((written, ""));
    let bot = robosurf::bots::named(name).unwrap();
    bot.with_settings(settings).unwrap()
}

fn battle(roster: &[&str], rounds: u32) -> Battle {
    let mut battle = Battle::new(roster.iter().copied().map(bot));
    battle.rounds = rounds;
    battle
}
