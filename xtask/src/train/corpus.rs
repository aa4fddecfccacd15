//! The waves that the models are fitted to: datasets of real duels, thinned and packed small enough to commit.
//!
//! The file is gzip over a line of column names and then each duel: a row count, and each column as four byte planes.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use robosurf::aim::fit::{Columns, Sample};
use robosurf::aim::{FeatureSet, Features};
use robosurf_cli::read_dataset;

use crate::shell;

/// In place of the bullet of a virtual wave.
const NO_BULLET: f32 = 9.0;
/// The bytes of a cell.
const PLANES: usize = 4;

/// Riptide's waves and its opponent's.
pub type Duel = [Vec<Sample>; 2];

/// The steps into which a column's unit is cut.
fn steps(column: &str) -> f32 {
    match column {
        "shooter" | "fired" | "passed" | "seen" => 1.0,
        "age" => 2000.0,
        "bullet" | "visit" | "escape_visit" | "linear" | "circular" | "lateral" => 100.0,
        _ => 64.0,
    }
}

pub fn import(folder: &Path, to: &Path) -> Result<()> {
    let header = Sample::csv_header();
    let mut packed = GzEncoder::new(Vec::new(), Compression::best());
    writeln!(packed, "{header}")?;
    for duel in read_datasets(folder)? {
        let rows: Vec<Vec<f32>> = duel.iter().flatten().map(to_row).collect();
        packed.write_all(&(rows.len() as u32).to_le_bytes())?;
        for (index, column) in header.split(',').enumerate() {
            for plane in 0..PLANES {
                let byte = |row: &Vec<f32>| {
                    ((row[index] * steps(column)).round() as i32).to_le_bytes()[plane]
                };
                packed.write_all(&rows.iter().map(byte).collect::<Vec<_>>())?;
            }
        }
    }
    Ok(fs::write(to, packed.finish()?)?)
}

pub fn read(path: &Path) -> Result<Vec<Duel>> {
    let mut input = BufReader::new(GzDecoder::new(File::open(path)?));
    let mut header = String::new();
    input.read_line(&mut header)?;
    ensure!(
        header.trim_end() == Sample::csv_header(),
        "the features have changed; record duels and --import them"
    );
    let columns: Vec<&str> = header.trim_end().split(',').collect();
    let mut duels = Vec::new();
    while !input.fill_buf()?.is_empty() {
        let mut count = [0; 4];
        input.read_exact(&mut count)?;
        let count = u32::from_le_bytes(count) as usize;
        let mut planes = vec![0; count * PLANES * columns.len()];
        input.read_exact(&mut planes)?;
        let mut duel = Duel::default();
        for row in 0..count {
            let cell = |index: usize| {
                let bytes =
                    std::array::from_fn(|plane| planes[(index * PLANES + plane) * count + row]);
                i32::from_le_bytes(bytes) as f32 / steps(columns[index])
            };
            let row: Vec<f32> = (0..columns.len()).map(cell).collect();
            let sample = from_row(&row).context("the corpus is damaged")?;
            duel[sample.shooter].push(sample);
        }
        duels.push(duel);
    }
    Ok(duels)
}

/// Every duel in the datasets of `folder`.
fn read_datasets(folder: &Path) -> Result<Vec<Duel>> {
    let standard = FeatureSet::standard();
    let mut duels = Vec::new();
    for path in shell::files(folder)? {
        for duel in read_dataset(&path, &standard, &mut |warning| {
            eprintln!("warning: {warning}")
        })? {
            ensure!(
                duel.columns == Columns::new(&standard),
                "{} has features beyond the standard ones",
                duel.name
            );
            duels.push(duel.sides);
        }
    }
    Ok(duels)
}

fn to_row(sample: &Sample) -> Vec<f32> {
    let labels = [
        sample.shooter as f32,
        sample.fired as f32,
        sample.passed as f32,
        sample.bullet.unwrap_or(NO_BULLET),
        sample.seen.into(),
        sample.visit,
        sample.escape_visit,
    ];
    [&labels[..], &sample.simple_guns, sample.features.values()].concat()
}

fn from_row(row: &[f32]) -> Option<Sample> {
    let (&[shooter, fired, passed, bullet, seen, visit, escape_visit], rest) =
        row.split_first_chunk()?;
    let (simple_guns, features) = rest.split_first_chunk()?;
    let mut sample = Sample::default();
    sample.shooter = usize::from(shooter > 0.0);
    sample.fired = fired as u64;
    sample.passed = passed as u64;
    sample.bullet = (bullet != NO_BULLET).then_some(bullet);
    sample.seen = seen > 0.0;
    sample.visit = visit;
    sample.escape_visit = escape_visit;
    sample.simple_guns = *simple_guns;
    sample.features = Features::from_values(features)?;
    Some(sample)
}
