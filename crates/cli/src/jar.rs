//! `robosurf jar`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use robosurf_api::{Battle, Blueprint, Entrant, Team};
use robosurf_arena::Arena;
use robosurf_classic::{Classic, Robocode};
use robosurf_jar::{Error, Extras, Jar, Looks, RobotName, Tape, build_wasm_like};
use robosurf_lab::SaveFolder;
use robosurf_physics::Field;

use crate::catalogue::Catalogue;
use crate::failure::usage;
use crate::output;
use crate::output_file::{Kind, OutputFile};

const JAR: Kind = Kind {
    name: "jar made by robosurf",
    example: "folder or version",
    mark: Some(Jar::MARK),
};

/// The battles that a jar plays beside the native bot: a name, the field, the rounds and the built-in opponents.
const TRIALS: [(&str, Field, u32, &[&str]); 2] = [
    ("duel", Field::DUEL, 5, &["random"]),
    (
        "melee",
        Field::MELEE,
        2,
        &["circular", "head-on", "linear", "rammer", "random"],
    ),
];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A Rust bot, with the parameters to bake in
    bot: String,
    /// The robot's package, name and version, such as "rs.Riptide 1.0"
    #[arg(long = "as", value_name = "\"pkg.Name VERSION\"")]
    name: String,
    /// Make it a team of this many copies. The TeamRumble takes 5
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    team: Option<usize>,
    /// The folder to write pkg.Name_VERSION.jar into
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The bot's data folder, as --keep-data leaves it, to ship what it has learned
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Who wrote it
    #[arg(long, value_name = "TEXT")]
    author: Option<String>,
    /// Its page on the web
    #[arg(long, value_name = "URL")]
    webpage: Option<String>,
    /// The colours of its body, gun, radar, bullets and scan, or of the first few, such as 003366,ffffff,ff8800
    #[arg(long, value_name = "RRGGBB,...")]
    colours: Option<String>,
    /// The Robocode to compile against [default: the one that `battle` finds]
    #[arg(long, value_name = "DIR")]
    robocode: Option<PathBuf>,
}

pub(crate) fn run(args: Args, catalogue: &Catalogue) -> Result<()> {
    let bot = catalogue.blueprint(&args.bot)?;
    let name: RobotName = args.name.parse().map_err(blame)?;
    let looks = looks(&args).map_err(blame)?;
    let saved = args
        .data
        .as_ref()
        .map(|it| saved_in(it, &bot))
        .transpose()?;
    if let Some(members) = args.team {
        Jar::check_team(&name, members, &bot).map_err(blame)?;
    }
    Jar::check_tools()?;
    let robocode = Robocode::find(args.robocode.as_deref())?;
    let tapes = record_trials(&bot, args.team, saved.as_deref())?;

    // `cargo run --manifest-path` says where the crate is.
    let source = env::var_os("CARGO_MANIFEST_DIR").map_or(".".into(), PathBuf::from);
    let program = env::current_exe().context("cannot find this program's own file")?;
    let wasm = build_wasm_like(&source, &program).map_err(blame)?;
    let extras = Extras {
        looks,
        saved: saved.unwrap_or_default(),
        team: args.team,
    };
    let jar = Jar::with_extras(&name, &bot, &extras, &wasm, &robocode.jars()[0])?;
    play_trials(&jar, &tapes)?;

    fs::create_dir_all(&args.out).map_err(|error| {
        usage(format!(
            "cannot make the folder {}: {error}",
            args.out.display()
        ))
    })?;
    let path = args.out.join(name.file_name());
    let mut file = OutputFile::new(path.clone(), JAR)?;
    let written = file.draft().write_all(jar.bytes());
    file.publish(written)?;
    output::print(&path.display().to_string())
}

fn looks(args: &Args) -> Result<Looks, Error> {
    let mut looks = Looks::default();
    if let Some(author) = &args.author {
        looks = looks.by(author);
    }
    if let Some(address) = &args.webpage {
        looks = looks.with_webpage(address)?;
    }
    if let Some(list) = &args.colours {
        looks = looks.coloured(list)?;
    }
    Ok(looks)
}

/// The bot's last save in `folder`, which is its own data folder or the one that holds all.
fn saved_in(folder: &Path, bot: &Blueprint) -> Result<Vec<u8>> {
    let own = Some(folder.join(SaveFolder::name(bot))).filter(|own| own.is_dir());
    let folder = own.as_deref().unwrap_or(folder);
    let shown = folder.display();
    let files = SaveFolder::read(folder, bot)
        .map_err(|error| usage(format!("cannot read {shown}: {error}")))?;
    for (name, why) in files.refused() {
        output::warn(&format!("{name} in {shown} is not used: {why}"));
    }
    let Some(saved) = files.saved() else {
        let kept = Classic::data_folder()?.join(SaveFolder::name(bot));
        return Err(usage(format!(
            "{shown} holds no saved data of {bot}; battles with --keep-data leave it in {}",
            kept.display()
        )));
    };
    Ok(saved.into())
}

fn record_trials(bot: &Blueprint, team: Option<usize>, saved: Option<&[u8]>) -> Result<Vec<Tape>> {
    let entrant = match team {
        Some(members) => Team::new(vec![bot.clone(); members])?.into(),
        None => Entrant::from(bot.clone()),
    };
    let _diversion = output::Diversion::start();
    let record = |(kind, field, rounds, opponents): (&str, Field, u32, &[&str])| {
        let built_in =
            |name: &&str| robosurf::bots::named(name).expect("a trial's opponent is built in");
        let mut battle = Battle::new(
            [entrant.clone()]
                .into_iter()
                .chain(opponents.iter().map(built_in).map(Entrant::from)),
        );
        (battle.field, battle.rounds) = (field, rounds);
        battle.check().map_err(usage)?;
        battle.saved.extend(saved.map(|saved| (0, saved.into())));
        Tape::record(&mut Arena::default(), &battle)
            .with_context(|| format!("the trial {kind} fails"))
    };
    TRIALS.into_iter().map(record).collect()
}

/// Refuses a jar that panics, and warns of the first order that is not the native bot's.
fn play_trials(jar: &Jar, tapes: &[Tape]) -> Result<()> {
    let _diversion = output::Diversion::start();
    let mut warning = None;
    for ((kind, ..), tape) in TRIALS.iter().zip(tapes) {
        let difference = jar
            .first_difference(tape)
            .with_context(|| format!("the trial {kind} fails"))?;
        warning =
            warning.or(difference.map(|it| format!("the jar differs in the trial {kind}: {it}")));
    }
    if let Some(warning) = warning {
        output::warn(&warning);
    }
    Ok(())
}

fn blame(error: Error) -> anyhow::Error {
    match error {
        Error::Usage(_) => usage(error),
        _ => error.into(),
    }
}
