//! `robosurf fit`.

mod melee;

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use robosurf::aim::FeatureSet;
use robosurf::aim::fit::{MIN_SHOTS, Role, Sample, Trainer};

use crate::dataset::{Duel, read_dataset};
use crate::failure::usage;
use crate::output;
use crate::output_file::{Kind, OutputFile};

const HEADING: &str = "//! Embeddings written by `robosurf fit`.";
const SOURCE: Kind = Kind {
    name: "file of embeddings",
    example: "FILE.rs",
    mark: Some(HEADING),
};
const MAX_STEPS: i64 = 1_000_000;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Duels from `battle BOT OPPONENT --dataset FILE.csv`, each with your bot first. For `melee`, battles
    /// from `--record`
    #[arg(required = true, value_name = "FILE.csv")]
    datasets: Vec<PathBuf>,
    /// The Rust module to write, such as src/fitted.rs
    #[arg(long, value_name = "FILE.rs")]
    out: PathBuf,
    /// Fit one kind of model [default: gun and danger]
    #[arg(long, value_enum)]
    only: Option<Only>,
    /// The steps of gradient ascent
    #[arg(long, value_name = "N", default_value_t = Trainer::STEPS, value_parser = clap::value_parser!(u32).range(0..=MAX_STEPS))]
    steps: u32,
    /// The source of the fit's randomness
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Only {
    /// GUNS, from the first bot's waves
    Gun,
    /// BULLETS and FLATTENERS, from its opponent's
    Danger,
    /// MELEE_WEIGHTS, from the movement of all tanks but the first
    Melee,
}

/// A fit to one side's waves.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Gun,
    Danger,
}

impl Part {
    fn name(self) -> &'static str {
        match self {
            Self::Gun => "gun",
            Self::Danger => "danger",
        }
    }

    fn shooter(self) -> usize {
        usize::from(self == Self::Danger)
    }

    fn roles(self) -> &'static [Role] {
        match self {
            Self::Gun => &[Role::Gun],
            Self::Danger => &[Role::Bullets, Role::Flattener],
        }
    }
}

pub(crate) fn run(args: Args, features: &FeatureSet) -> Result<()> {
    let mut file = OutputFile::new(args.out.clone(), SOURCE)?;
    let (source, report) = match args.only {
        None => fit_waves(&args, features, &[Part::Gun, Part::Danger]),
        Some(Only::Gun) => fit_waves(&args, features, &[Part::Gun]),
        Some(Only::Danger) => fit_waves(&args, features, &[Part::Danger]),
        Some(Only::Melee) => melee::fit(&args.datasets, args.steps, args.seed),
    }?;
    let written = write!(file.draft(), "{HEADING}\n{source}");
    file.publish(written)?;
    output::print(&report)
}

/// The embeddings as Rust source, and a report.
fn fit_waves(args: &Args, features: &FeatureSet, parts: &[Part]) -> Result<(String, String)> {
    let duels = read_all(&args.datasets, features)?;
    for &part in parts {
        check_shots(&duels, part)?;
    }

    let mut trainer = Trainer::new(&duels[0].columns, args.seed).with_steps(args.steps);
    let mut reports = Vec::new();
    let mut roles = Vec::new();
    for &part in parts {
        output::note(&format!("fitting the {} models", part.name()));
        let waves: Vec<&[Sample]> = duels
            .iter()
            .map(|it| &it.sides[part.shooter()][..])
            .collect();
        let report = match part {
            Part::Gun => trainer.fit_guns(&waves),
            Part::Danger => trainer.fit_dangers(&waves),
        };
        reports.push(format!("{}: {}", part.name(), report.map_err(usage)?));
        roles.extend(part.roles());
    }
    Ok((trainer.source(&roles), reports.join("\n")))
}

fn read_all(paths: &[PathBuf], features: &FeatureSet) -> Result<Vec<Duel>> {
    let mut duels = Vec::new();
    for path in paths {
        let read = read_dataset(path, features, &mut output::warn);
        duels.extend(read.map_err(|why| usage(format!("{why:#}")))?);
    }
    if let Some(other) = duels.iter().find(|it| it.columns != duels[0].columns) {
        return Err(usage(format!(
            "{} and {} have different features; record both with the same",
            duels[0].name, other.name
        )));
    }
    Ok(duels)
}

/// Says before any work which duels are too short to count.
fn check_shots(duels: &[Duel], part: Part) -> Result<()> {
    let (name, shooter) = (part.name(), part.shooter());
    let whose = ["the first bot", "the second bot"][shooter];
    let mut any_counts = false;
    for duel in duels {
        let shots = duel.sides[shooter]
            .iter()
            .filter(|it| it.bullet.is_some())
            .count();
        if shots >= MIN_SHOTS {
            any_counts = true;
        } else {
            let duel = &duel.name;
            output::warn(&format!(
                "{duel} is left out of the {name} fit: {whose} fired {shots} of the {MIN_SHOTS} shots needed"
            ));
        }
    }
    if any_counts {
        return Ok(());
    }
    Err(usage(format!(
        "no duel is long enough for the {name} fit; record more rounds, or choose a fit with --only"
    )))
}
