//! `robosurf aim`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use robosurf_api::{Battle, Blueprint};
use robosurf_arena::{Gunnery, Marksmanship};
use serde_json::{Value, json};

use crate::catalogue::Catalogue;
use crate::output::{self, figure, percent};
use crate::recording::Recording;
use crate::table::Table;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A Rust bot, with parameters if wanted. It rides in each battle's first tank
    bot: String,
    /// Battles from `battle BOT OPPONENT... --record FILE.csv`
    #[arg(required = true, value_name = "FILE.csv")]
    recordings: Vec<PathBuf>,
    /// The source of the bot's randomness
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args, catalogue: &Catalogue) -> Result<()> {
    let bot = catalogue.blueprint(&args.bot)?;
    let mut rows = Vec::new();
    let mut all = Marksmanship::default();
    for path in &args.recordings {
        let tally = practise(&bot, path, args.seed)?;
        all += tally;
        rows.push((path.display().to_string(), tally));
    }
    if args.json {
        let file = |(name, tally): &(String, Marksmanship)| {
            let mut file = as_json(tally);
            file["file"] = name.as_str().into();
            file
        };
        let mut printed = as_json(&all);
        printed["bot"] = bot.to_string().into();
        printed["files"] = rows.iter().map(file).collect();
        return output::print(&printed.to_string());
    }
    let mut table = Table::new(
        1,
        &["Recording", "Shots", "Hits", "Rate", "Power", "Damage"],
    );
    for (name, tally) in rows.into_iter().chain([("All".into(), all)]) {
        table.row([
            name,
            tally.shots.to_string(),
            tally.hits.to_string(),
            percent(tally.hit_rate()),
            figure(tally.mean_power(), 2),
            format!("{:.0}", tally.damage),
        ]);
    }
    output::print(&format!("The gun of {bot}\n\n{table}"))
}

/// A fresh bot plays each recording, as it would each battle.
fn practise(bot: &Blueprint, path: &Path, seed: u64) -> Result<Marksmanship> {
    let recording = Recording::read(path)?;
    let mut battle = Battle::new([bot.clone()]);
    battle.seed = seed;
    let mut briefing = recording.briefing;
    briefing.seed = battle.briefing(0).seed;

    let _diversion = output::Diversion::start();
    let mut gunnery = Gunnery::new(bot.clone(), briefing);
    recording.show(&mut gunnery);
    (gunnery.result()).with_context(|| format!("there is no hit rate for {}", path.display()))
}

fn as_json(tally: &Marksmanship) -> Value {
    json!({
        "shots": tally.shots,
        "hits": tally.hits,
        "hit_rate": tally.hit_rate(),
        "mean_power": tally.mean_power(),
        "damage": tally.damage,
    })
}
