//! `cargo xtask bench`: measures the hot paths beside their baselines, and prints the tables of the performance page.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::{Parser, ValueEnum};
use robosurf_benches::headlines::Headlines;
use robosurf_benches::points::Points;
use robosurf_benches::situations;
use robosurf_benches::tables::{
    budget, duels, gun_stream, jar_knn, jars, prediction, release, scale, sweep,
};

/// The length of the gun stream that is used without `--points`.
const SEEDED_POINTS: usize = 25_000;

/// Measures the hot paths beside their baselines, and prints Markdown tables.
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Flags {
    /// The gun stream: a point on each line, of up to 24 numbers [default: the scans of a seeded battle]
    #[arg(long, value_name = "FILE.csv")]
    points: Option<PathBuf>,
    /// What to measure
    #[arg(
        long,
        value_name = "PART,...",
        value_delimiter = ',',
        default_value = "knn,predict,duels,cores"
    )]
    only: Vec<Part>,
    /// Measure every part
    #[arg(long, conflicts_with = "only")]
    all: bool,
    /// A folder with the jars of pez.rumble.CassiusClay 2rho.02no, tcf.Drifter 29, jk.mega.DrussGT 3.1.7 and
    /// kc.mega.BeepBoop 2.0
    #[arg(long, value_name = "DIR")]
    robots: Option<PathBuf>,
    /// Where real Robocode is installed
    #[arg(long, value_name = "DIR")]
    robocode: Option<PathBuf>,
    /// The `robosurf` binary of the last release [default: it is built from the repository's history]
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// End with a line of JSON that holds the speed-ups
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// The kd-tree on the gun stream
    Knn,
    /// The kd-tree in a jar, beside those of Java robots
    JarKnn,
    /// Batched prediction
    Predict,
    /// The arena beside real Robocode
    Duels,
    /// A challenge on two cores
    Cores,
    /// The reference bots' ticks beside those of the last release
    Release,
    /// The kd-tree over dimensions, k, sizes, metrics and eviction
    Sweep,
    /// Time and memory at ten times the usual size
    Scale,
    /// Riptide's time for a tick
    Budget,
    /// Each jar's tick beside its native tick
    Jars,
}

fn main() -> ExitCode {
    let flags = Flags::parse();
    let fail = |error: anyhow::Error, code: u8| {
        eprintln!("error: {error:#}");
        ExitCode::from(code)
    };
    match inputs(&flags) {
        Ok(points) => {
            run(&flags, points.as_ref()).map_or_else(|error| fail(error, 1), |()| ExitCode::SUCCESS)
        }
        Err(error) => fail(error, 2),
    }
}

fn inputs(flags: &Flags) -> Result<Option<Points>> {
    for folder in flags.robots.iter().chain(&flags.robocode) {
        ensure!(folder.is_dir(), "there is no folder {}", folder.display());
    }
    if let Some(file) = &flags.baseline {
        ensure!(file.is_file(), "there is no file {}", file.display());
    }
    flags.points.as_deref().map(Points::read).transpose()
}

fn run(flags: &Flags, points: Option<&Points>) -> Result<()> {
    let (mut headlines, mut tables) = (Headlines::default(), Vec::new());
    for part in Part::value_variants()
        .iter()
        .filter(|part| flags.all || flags.only.contains(part))
    {
        part.to_possible_value()
            .inspect(|part| eprintln!("Measuring {}", part.get_name()));
        match part {
            Part::Knn => tables.push(match points {
                Some(points) => gun_stream::measure(points, points.dimensions(), &mut headlines)?,
                None => {
                    gun_stream::measure(&situations::record(SEEDED_POINTS)?, 12, &mut headlines)?
                }
            }),
            Part::JarKnn => {
                let points = points
                    .cloned()
                    .map_or_else(|| situations::record(SEEDED_POINTS), Ok)?;
                jar_knn::measure(&points, flags.robots.as_deref(), &mut headlines)?;
            }
            Part::Predict => tables.push(prediction::measure(&mut headlines)),
            Part::Duels => duels::measure(
                flags.robocode.as_deref(),
                flags.robots.as_deref(),
                &mut headlines,
            )?,
            Part::Cores => duels::measure_cores(&mut headlines)?,
            Part::Release => release::measure(flags.baseline.as_deref(), &mut headlines)?,
            Part::Sweep => tables.push(sweep::measure(&mut headlines)?),
            Part::Budget => tables.push(budget::measure()?),
            Part::Jars => tables.push(jars::measure(flags.robocode.as_deref(), &mut headlines)?),
            Part::Scale => tables.push(scale::measure()?),
        }
    }
    print!("{}", headlines.markdown());
    for table in tables.iter().filter(|table| !table.is_empty()) {
        println!("\n{table}");
    }
    if flags.json {
        println!("\n{}", headlines.json());
    }
    Ok(())
}
