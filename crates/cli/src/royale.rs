//! `robosurf join` and `robosurf package`.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use anyhow::{Context, Result};
use robosurf_api::Blueprint;
use robosurf_classic::Classic;
use robosurf_lab::SaveFolder;
use robosurf_royale::{Client, Error, Notice};

use crate::catalogue::Catalogue;
use crate::failure::usage;
use crate::output::{self, count};

#[derive(clap::Args)]
#[command(
    after_help = "SERVER_SECRET holds the server's secret for bots. BOT_NAME, BOT_VERSION, BOT_AUTHORS and \
    Tank Royale's other variables set what the bot says of itself."
)]
pub(crate) struct JoinArgs {
    /// A Rust bot, with parameters if wanted
    bot: String,
    /// The server [default: SERVER_URL, or else ws://localhost:7654]
    #[arg(long, value_name = "URL")]
    server: Option<String>,
    /// The bot's seed in the first game [default: random]
    #[arg(long)]
    seed: Option<u64>,
    /// Let the bot keep what it saves, from game to game and from run to run
    #[arg(long)]
    keep_data: bool,
}

#[derive(clap::Args)]
pub(crate) struct PackageArgs {
    /// A Rust bot or a team of them, with parameters if wanted
    bot: String,
    /// The bot root directory, in which the bot gets a folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The name of the folder, and of the bot in the game [default: the bot's, or NAME-team]
    #[arg(long)]
    name: Option<String>,
}

pub(crate) fn join(args: JoinArgs, catalogue: &Catalogue) -> Result<()> {
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    let bot = catalogue.blueprint(&args.bot)?;
    let client = Client::new(bot.clone())
        .with_seed(seed)
        .with_environment()
        .map_err(blame)?;
    let mut client = args.server.into_iter().fold(client, Client::with_server);
    if args.keep_data {
        let folder = data_folder(&bot)?;
        folder.warnings().for_each(|warning| output::warn(&warning));
        client = client.keeping_data(folder.saved().map(Vec::from));
    }
    let mut printed = Ok(());
    let played = client.play(|notice| match notice {
        Notice::Connected { version, .. } => output::note(&format!(
            "Connected to server {version}; waiting for a game"
        )),
        Notice::GameStarted { rounds, .. } => {
            output::note(&format!("Playing {}", count(rounds, "round")))
        }
        Notice::GameEnded {
            score,
            firsts,
            skipped_turns,
            ..
        } => {
            // The booter keeps only standard error.
            output::note(&format!(
                "Game over, with {}",
                count(skipped_turns, "skipped turn")
            ));
            if printed.is_ok() {
                printed = output::print(&format!(
                    "Scored {score}, with {}",
                    count(firsts, "first place")
                ));
            }
        }
        Notice::Saved(saved) => {
            if let Err(error) = data_folder(&bot).and_then(|folder| Ok(folder.keep(&saved)?)) {
                output::warn(&format!("the bot's old data stays: {error:#}"));
            }
        }
        Notice::Warning(warning) => output::warn(&warning),
        _ => {}
    });
    played.map_err(blame)?;
    output::note("The server has closed the connection");
    printed
}

/// It is held only for a moment, since a game may wait for another copy of the bot.
fn data_folder(bot: &Blueprint) -> Result<SaveFolder> {
    let root = Classic::data_folder()?;
    SaveFolder::open(&root, bot).with_context(|| format!("cannot open {}", root.display()))
}

pub(crate) fn package(args: PackageArgs, catalogue: &Catalogue) -> Result<()> {
    let entrant = catalogue.entrant(&args.bot)?;
    let bots = entrant
        .bots()
        .iter()
        .map(|it| catalogue.blueprint(&it.to_string()));
    let bots = bots.collect::<Result<Vec<_>>>()?;
    let program = std::env::current_exe().context("cannot find this program's own file")?;
    let folder = if let [bot] = &bots[..] {
        let name = args.name.as_deref().unwrap_or(bot.name());
        robosurf_royale::package(bot, name, &program, &args.out)
    } else {
        let name = (args.name).unwrap_or_else(|| format!("{}-team", bots[0].name()));
        robosurf_royale::package_team(&bots, &name, &program, &args.out)
    };
    output::print(&folder.map_err(blame)?.display().to_string())
}

fn blame(error: Error) -> anyhow::Error {
    if matches!(error, Error::Setup(_) | Error::Refused(_)) {
        usage(error)
    } else {
        error.into()
    }
}
