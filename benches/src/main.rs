//! `cargo xtask bench`: measures the hot paths beside their baselines, and prints the tables of the performance page.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use robosurf_benches::knn::Workload;
use robosurf_benches::points::Points;
use robosurf_benches::report::{Table, count, micros, times};
use robosurf_benches::situations;
use serde_json::{Map, Value};

/// Measures the hot paths beside their baselines, and prints Markdown tables.
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Flags {
    /// The gun stream: a point on each line, of up to 24 numbers [default: the scans of a seeded battle]
    #[arg(long, value_name = "FILE.csv")]
    points: Option<PathBuf>,
    /// End with a line of JSON that holds the speed-ups
    #[arg(long)]
    json: bool,
}

fn main() -> ExitCode {
    let flags = Flags::parse();
    let fail = |error: anyhow::Error, code: u8| {
        eprintln!("error: {error:#}");
        ExitCode::from(code)
    };
    match flags.points.as_deref().map(Points::read).transpose() {
        Ok(points) => run(&flags, points).map_or_else(|error| fail(error, 1), |()| ExitCode::SUCCESS),
        Err(error) => fail(error, 2),
    }
}

fn run(flags: &Flags, points: Option<Points>) -> Result<()> {
    let (points, dimensions) = match points {
        Some(points) => (points.clone(), points.dimensions()),
        None => (situations::record(25_000)?, 12),
    };
    let race = Workload::GUN.race_manhattan(&points, dimensions)?;
    println!("{} points in {dimensions} dimensions\n", count(points.count()));
    let mut table = Table::new(&["Store", "Mean, µs", "Slowest, µs", "Speed-up"]);
    let mut json = Map::new();
    if let Err(error) = &race.kiddo {
        eprintln!("kiddo is left out: {error}");
    }
    for (name, laps) in [("tree", Some(&race.tree)), ("scan", race.scan.as_ref()), ("kiddo", race.kiddo.as_ref().ok())]
    {
        let Some(laps) = laps else { continue };
        let ratio = laps.mean() / race.tree.mean();
        table.row([name.into(), micros(laps.mean()), micros(laps.slowest()), times(ratio)]);
        if name != "tree" {
            json.insert(format!("knn_vs_{name}"), ratio.into());
        }
    }
    println!("{table}");
    if flags.json {
        println!("{}", Value::from(json));
    }
    Ok(())
}
