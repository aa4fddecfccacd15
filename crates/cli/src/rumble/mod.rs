//! `robosurf rumble`.

mod json;
pub(crate) mod text;

use std::path::PathBuf;

use anyhow::{Result, bail};
use robosurf_api::Entrant;
use robosurf_lab::{Draw, Lab, Rankings, Rumble, RumbleReport};
use robosurf_physics::Rules;

use crate::catalogue::Catalogue;
use crate::engines::{Engines, JavaArgs};
use crate::failure::usage;
use crate::output::{self, count};
use crate::progress::Progress;
use crate::scores::Sort;
use crate::workbench::LabArgs;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The bot to rank
    bot: String,
    /// The rankings, and any bots' details, as saved from LiteRumble; or a CSV or TSV file
    #[arg(required = true, value_name = "TABLE")]
    tables: Vec<PathBuf>,
    /// The rumble that the table is of
    #[arg(long, default_value = "duel")]
    game: Game,
    /// The battles that each bot plays
    #[arg(
        long,
        value_name = "N",
        default_value_t = 100,
        allow_negative_numbers = true
    )]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    battles: u32,
    /// Also play this bot, on the same opponents and seeds, and give the difference
    #[arg(long, value_name = "BOT")]
    against: Option<String>,
    #[command(flatten)]
    lab: LabArgs,
    /// The order of the entries in JSON
    #[arg(long, value_name = "ORDER", default_value = "file")]
    sort: Sort,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    java: JavaArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Game {
    /// The RoboRumble: 35 rounds on 800x600
    Duel,
    /// The MeleeRumble: ten robots, 35 rounds on 1000x1000
    Melee,
    /// The TeamRumble: two teams, 10 rounds on 1200x1200
    Team,
}

pub(crate) fn run(args: Args, catalogue: &Catalogue) -> Result<()> {
    let mut engines = Engines::new(catalogue, args.java, None);
    let bots = [&args.bot].into_iter().chain(&args.against);
    let bots = (bots.map(|bot| engines.entrant(bot))).collect::<Result<Vec<_>>>()?;
    let (bots, tables) = (Vec::from_iter(&bots), &args.tables);
    let (mut lab, draw) = open(args.lab, engines, &bots, tables, args.game, args.battles)?;
    let report = lab.rumble(&draw, &mut Progress::new(0, "battles"))?;
    print(&report, args.sort, args.json)
}

/// Reads the table, draws that many battles from it, and builds a lab that can play them.
pub(crate) fn open(
    args: LabArgs,
    mut engines: Engines,
    bots: &[&Entrant],
    tables: &[PathBuf],
    game: Game,
    battles: u32,
) -> Result<(Lab, Draw)> {
    for bot in bots {
        check_side(bot, game, &mut engines, args.rules())?;
    }
    let game = match game {
        Game::Duel => robosurf_lab::Game::Duel,
        Game::Melee => robosurf_lab::Game::Melee,
        Game::Team => robosurf_lab::Game::Team,
    };
    let rumble = Rumble::new(game, Rankings::read(tables)?, &mut engines.resolver());
    let rumble = rumble.with_rules(args.rules());
    let mut lab = args.lab(&mut engines)?;
    let mut progress = Progress::new(0, "battles drawn");
    let draw = lab.draw(bots, &rumble, battles, &mut progress)?;
    drop(progress);
    engines.keep_only(draw.entrants());
    Ok((args.on_cluster(lab, &engines)?, draw))
}

/// A rank means nothing unless the game would take that bot or team.
fn check_side(bot: &Entrant, game: Game, engines: &mut Engines, rules: Rules) -> Result<()> {
    const MOST_MEMBERS: usize = 5;
    let java_team = match bot {
        Entrant::Java(name) => match engines.engine(rules)?.java_team(name) {
            Ok(team) => team.map(Entrant::from),
            // The draw says what is wrong with the name.
            Err(_) => return Ok(()),
        },
        _ => None,
    };
    match (game, java_team.as_ref().unwrap_or(bot).bots().len()) {
        (Game::Team, 2..=MOST_MEMBERS) | (Game::Duel | Game::Melee, 1) => Ok(()),
        (Game::Team, _) => Err(usage(format!(
            "the TeamRumble takes a team of 2 to {MOST_MEMBERS}, such as `5xriptide`, and `{bot}` is none"
        ))),
        _ => Err(usage(format!("`{bot}` is a team: add --game team"))),
    }
}

/// Fails after printing if a fault of either bot leaves two bots without a verdict.
pub(crate) fn print(report: &RumbleReport, sort: Sort, as_json: bool) -> Result<()> {
    for bot in report.bots.iter().filter(|bot| bot.skipped_turns > 0) {
        let turns = count(bot.skipped_turns, "turn");
        output::warn(&format!("{} skipped {turns}", bot.bot));
    }
    if as_json {
        report.shortage.iter().for_each(|why| output::warn(why));
        output::print(&json::of(report, sort).to_string())?;
    } else {
        output::print(&text::of(report))?;
    }
    let faults = Vec::from_iter(report.bots.iter().filter_map(text::own_faults));
    if report.bots.len() > 1 && !faults.is_empty() {
        bail!("there is no verdict: {}", faults.join("; "));
    }
    faults.iter().for_each(|fault| output::warn(fault));
    Ok(())
}
