//! `robosurf battle`.

mod results;

use std::path::{Path, PathBuf};

use anyhow::Result;
use robosurf_api::{Battle, Engine, EngineError, Entrant, Outcome};
use robosurf_lab::Ledger;
use robosurf_physics::Field;
use robosurf_replay::Recorder;

use crate::catalogue::Catalogue;
use crate::dataset::DatasetFile;
use crate::engines::{Engines, Game, JavaArgs, Kind};
use crate::failure::usage;
use crate::output;
use crate::output_file::{self, OutputFile};
use crate::progress::Progress;
use crate::recording::RecordingFile;
use results::Results;

const REPLAY: output_file::Kind = output_file::Kind {
    name: "replay",
    example: "FILE.html",
    mark: Some("<title>robosurf replay"),
};
/// The most rows that `--stats` keeps and prints, one for each bot and round.
const MAX_STATS_ROWS: u64 = 200_000;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Two or more bots or teams, or one FILE.battle
    #[arg(required = true, value_name = "BOT")]
    roster: Vec<String>,
    /// The number of rounds [default: the file's, or 10]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    rounds: Option<u32>,
    /// The source of all randomness
    #[arg(
        long,
        value_name = "S",
        default_value_t = 0,
        allow_negative_numbers = true
    )]
    seed: u64,
    /// The field's size [default: the file's, or 800x600]
    #[arg(long, value_name = "WxH", value_parser = field)]
    arena: Option<Field>,
    /// Where to play [default: classic if there is a Java robot, or else native]
    #[arg(long)]
    engine: Option<Kind>,
    /// The game to play
    #[arg(long, default_value = "classic")]
    rules: Game,
    /// Write a page that replays the battle
    #[arg(long, value_name = "FILE.html")]
    replay: Option<PathBuf>,
    /// Write both sides' waves of a duel to a new file, to train on
    #[arg(long, value_name = "FILE.csv")]
    dataset: Option<PathBuf>,
    /// Write every tank and bullet of every tick to a new file, for `aim`
    #[arg(long, value_name = "FILE.csv")]
    record: Option<PathBuf>,
    /// Add a row for each round, hit rate against luck, and where the energy went
    #[arg(long)]
    stats: bool,
    /// Show what Rust bots log, and what Java robots print, on standard error
    #[arg(long)]
    console: bool,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    java: JavaArgs,
}

pub(crate) fn run(args: Args, catalogue: &Catalogue) -> Result<()> {
    let mut engines = Engines::new(catalogue, args.java, args.engine);
    let mut battle = setup(&args.roster, &mut engines)?;
    battle.rounds = args.rounds.unwrap_or(battle.rounds);
    battle.field = args.arena.unwrap_or(battle.field);
    battle.seed = args.seed;
    battle.rules = args.rules.into();
    let mut engine = engines.engine(battle.rules)?;
    match battle.unpack_teams(engine.as_mut()) {
        // `full_names` lists all the names that are wrong at once.
        Err(EngineError::Setup(_)) => {}
        unpacked => unpacked?,
    }
    battle.check().map_err(usage)?;
    if battle.has_teams() && (args.dataset.is_some() || args.record.is_some()) {
        return Err(usage(
            "--dataset and --record take no teams, since their files do not say who is on whose side",
        ));
    }
    let ledger = ledger(&battle, args.stats)?;
    let replay = args.replay.map(|path| OutputFile::new(path, REPLAY));
    let dataset = args
        .dataset
        .map(|path| DatasetFile::new(path, &battle, &catalogue.features));
    let (replay, mut dataset) = (replay.transpose()?, dataset.transpose()?);
    let mut recording = args.record.map(RecordingFile::new).transpose()?;
    let tables = (dataset.iter().map(|it| &it.file)).chain(recording.iter().map(|it| &it.file));
    OutputFile::check_apart(&Vec::from_iter(replay.iter().chain(tables)))?;
    let full_names = full_names(engine.as_mut(), &battle.roster)?;

    let (outcome, (ledger, recorder)) = {
        let sampler = dataset.as_mut().map(|dataset| dataset.observer(&battle));
        let scribe = (recording.as_mut()).map(|it| it.observer(&battle, &full_names));
        let recorder = replay.as_ref().map(|_| Recorder::new(&battle));
        let mut progress = Progress::new(battle.rounds.into(), "rounds");
        if args.console {
            progress.show_console(&bots_names(&battle, &full_names));
        }
        let mut observers = ((ledger, recorder), (progress, (sampler, scribe)));
        (engine.play(&battle, &mut observers)?, observers.0)
    };

    // The scores are printed even if the disk is full, and the replay written even if they cannot be.
    let written = replay.zip(recorder).map_or(Ok(()), |(file, recorder)| {
        write_replay(file, &recorder, &outcome)
    });
    let written = written.and(dataset.map_or(Ok(()), DatasetFile::finish));
    let written = written.and(recording.map_or(Ok(()), RecordingFile::finish));
    let results = Results {
        engine: engine.name(),
        engine_version: engine.version(),
        battle: &battle,
        outcome: &outcome,
        ledger: &ledger,
        full_names: &full_names,
        with_stats: args.stats,
    };
    let printed = if args.json {
        results.as_json().to_string()
    } else {
        results.as_text()
    };
    output::print(&printed).and(written)
}

/// Loads every entrant, and names all that cannot be loaded at once.
fn full_names(engine: &mut dyn Engine, roster: &[Entrant]) -> Result<Vec<String>> {
    let (mut names, mut refusals, mut failure) = (Vec::new(), Vec::new(), None);
    for entrant in roster {
        match engine.resolve(entrant) {
            Ok(name) => names.push(name),
            Err(EngineError::Setup(why)) if refusals.contains(&why) => {}
            Err(EngineError::Setup(why)) => refusals.push(why),
            Err(error) => failure = Some(error),
        }
    }
    if !refusals.is_empty() {
        return Err(usage(refusals.join("\n")));
    }
    failure.map_or(Ok(names), |error| Err(error.into()))
}

/// A name for each bot: a single one's full name, and a member's own.
fn bots_names(battle: &Battle, full_names: &[String]) -> Vec<String> {
    let names = |(entrant, full_name): (&Entrant, &String)| match entrant {
        Entrant::Team(team) => team.members().iter().map(Entrant::to_string).collect(),
        _ => vec![full_name.clone()],
    };
    battle
        .roster
        .iter()
        .zip(full_names)
        .flat_map(names)
        .collect()
}

fn ledger(battle: &Battle, with_stats: bool) -> Result<Ledger> {
    let rows = u64::from(battle.rounds) * battle.bots().count() as u64;
    if !with_stats {
        Ok(Ledger::of_shots(battle))
    } else if rows <= MAX_STATS_ROWS {
        Ok(Ledger::new(battle).with_rounds(battle.rounds))
    } else {
        Err(usage(format!(
            "--stats gives a row for each bot and round, up to {MAX_STATS_ROWS} and not {rows}"
        )))
    }
}

fn write_replay(mut file: OutputFile, recorder: &Recorder, outcome: &Outcome) -> Result<()> {
    for warning in recorder.warnings() {
        output::warn(&warning);
    }
    let written = recorder.write_html(outcome, file.draft());
    file.publish(written)
}

fn setup(roster: &[String], engines: &mut Engines) -> Result<Battle> {
    let is_battle_file = |argument: &str| argument.to_lowercase().ends_with(".battle");
    match roster {
        [file] if is_battle_file(file) || Path::new(file).exists() => {
            let mut read = |name: &str| {
                engines
                    .unchecked_entrant(name)
                    .map_err(|error| error.to_string())
            };
            Ok(robosurf_lab::read_battle(
                Path::new(file),
                &mut read,
                &mut output::warn,
            )?)
        }
        _ => match roster
            .iter()
            .find(|argument| is_battle_file(argument) && Path::new(argument).exists())
        {
            Some(file) => Err(usage(format!(
                "{file} holds the whole roster, so no bots can be named beside it"
            ))),
            None => Ok(Battle::new(
                roster
                    .iter()
                    .map(|bot| engines.unchecked_entrant(bot))
                    .collect::<Result<Vec<_>>>()?,
            )),
        },
    }
}

fn field(text: &str) -> Result<Field, String> {
    let sides = text
        .split_once(['x', 'X'])
        .and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
    let (width, height) = sides.ok_or("give the width and height in pixels, as in 800x600")?;
    Field::new(width, height).map_err(|error| error.to_string())
}
