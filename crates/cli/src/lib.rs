#![doc = include_str!("../README.md")]

mod battle;
mod bots;
mod catalogue;
mod challenge;
mod compare;
mod dataset;
mod engines;
mod failure;
mod output;
mod progress;
mod replay;
mod royale;
mod table;
mod tune;
mod workbench;

use std::process::ExitCode;

use clap::Parser;
use robosurf_api::Blueprint;

use catalogue::Catalogue;

/// Test, compare and tune Robocode bots, natively and in the real games.
#[derive(Parser)]
#[command(name = "robosurf", version, after_help = BOT_HELP)]
enum Command {
    /// List the bots, or the parameters of one
    Bots(bots::Args),
    /// Play one battle and print the scores
    #[command(after_help = BOT_HELP)]
    Battle(battle::Args),
    /// Score a bot against a set of opponents
    #[command(after_help = BOT_HELP)]
    Challenge(challenge::Args),
    /// Play two bots on the same seeds until a difference shows
    #[command(after_help = BOT_HELP)]
    Compare(compare::Args),
    /// Search for a bot's best parameters, and print them as a BOT
    Tune(tune::Args),
    /// Play on a Tank Royale server, game after game
    Join(royale::JoinArgs),
    /// Write a bot folder for the Tank Royale booter and GUI
    Package(royale::PackageArgs),
}

const BOT_HELP: &str = "A BOT is a name from `bots`, with parameters if wanted (name:a=1,b=2), \
    or a Java robot as Robocode names it (sample.Walls, \"tcf.Drifter 29\").";

/// Runs the command that the process's arguments name, with `bots` beside the built-in ones.
///
/// A bot's name starts with a letter and holds only letters, digits, `-` and `_`. A bot that has the name of a
/// built-in one takes its place. The exit code is 0 on success, 2 for wrong usage or input, and 1 for other failures.
#[must_use = "return it from `main`"]
pub fn main(bots: impl IntoIterator<Item = Blueprint>) -> ExitCode {
    let command = Command::parse();
    failure::exit_code(Catalogue::new(bots).and_then(|catalogue| match command {
        Command::Bots(args) => bots::run(args, &catalogue),
        Command::Battle(args) => battle::run(args, &catalogue),
        Command::Challenge(args) => challenge::run(args, &catalogue),
        Command::Compare(args) => compare::run(args, &catalogue),
        Command::Tune(args) => tune::run(args, &catalogue),
        Command::Join(args) => royale::join(args, &catalogue),
        Command::Package(args) => royale::package(args, &catalogue),
    }))
}
