//! The commands, and which module runs each.

use anyhow::Result;
use clap::Parser;

use crate::catalogue::Catalogue;
use crate::{
    aim, battle, bots, challenge, compare, dask, download, fit, get_engine, jar, output_file,
    progress, report, royale, rumble, tune,
};

/// Test, compare and tune Robocode bots, natively and in the real games.
#[derive(Parser)]
#[command(name = "robosurf", version, after_help = BOT_HELP)]
pub(crate) enum Command {
    /// List the bots, the parameters of one, or Java robots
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
    /// Estimate a bot's APS and rank in a rumble, from battles with a part of its field
    #[command(after_help = BOT_HELP)]
    Rumble(rumble::Args),
    /// Get the jars of a rumble's participants
    Download(download::Args),
    /// Print the scores in logs, without playing
    Report(report::Args),
    /// Play a Rust bot's gun against recorded movement, and print its hit rate
    Aim(aim::Args),
    /// Fit the weights of nearest-neighbour features to datasets or recordings, and write them as Rust
    Fit(fit::Args),
    /// Make a Rust bot an ordinary robot jar, for the RoboRumble
    Jar(jar::Args),
    /// Get the newest Robocode that Maven has, and name the one that plays
    Engine,
    /// Play on a Tank Royale server, game after game
    Join(royale::JoinArgs),
    /// Write a bot folder for the Tank Royale booter and GUI
    Package(royale::PackageArgs),
    /// Play the battles that a Dask worker is sent
    #[command(name = dask::COMMAND, hide = true)]
    Player(dask::Args),
}

const BOT_HELP: &str = "A BOT is a name from `bots`, with parameters if wanted (name:a=1,b=2), \
    or a Java robot as Robocode names it (sample.Walls, \"tcf.Drifter 29\").";

impl Command {
    pub(crate) fn run(self, catalogue: &Catalogue) -> Result<()> {
        output_file::outlive_size_limit();
        progress::show_each_panic_once();
        match self {
            Self::Bots(args) => bots::run(args, catalogue),
            Self::Battle(args) => battle::run(args, catalogue),
            Self::Challenge(args) => challenge::run(args, catalogue),
            Self::Compare(args) => compare::run(args, catalogue),
            Self::Tune(args) => tune::run(args, catalogue),
            Self::Rumble(args) => rumble::run(args, catalogue),
            Self::Download(args) => download::run(args),
            Self::Report(args) => report::run(args),
            Self::Aim(args) => aim::run(args, catalogue),
            Self::Fit(args) => fit::run(args, &catalogue.features),
            Self::Jar(args) => jar::run(args, catalogue),
            Self::Engine => get_engine::run(),
            Self::Join(args) => royale::join(args, catalogue),
            Self::Package(args) => royale::package(args, catalogue),
            Self::Player(args) => dask::play(args, catalogue),
        }
    }
}
