//! `robosurf compare`.

use std::path::PathBuf;

use anyhow::Result;
use robosurf_lab::{Comparison, Verdict};
use serde_json::{Value, json};

use crate::catalogue::Catalogue;
use crate::engines::{Engines, JavaArgs};
use crate::output::{self, count};
use crate::progress::Progress;
use crate::scores::{
    add_what_played, full_names, heading, interval, mark, opponents_faults, version_notes,
};
use crate::table::Table;
use crate::workbench::LabArgs;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The bot that the verdict is about
    #[arg(value_name = "BOT")]
    first: String,
    /// The bot to measure it against
    #[arg(value_name = "BOT")]
    second: String,
    /// A RoboRunner challenge
    #[arg(value_name = "FILE.rrc")]
    file: PathBuf,
    /// The budget: the most seasons that each bot plays
    #[arg(
        long,
        value_name = "N",
        default_value_t = 100,
        allow_negative_numbers = true
    )]
    seasons: u32,
    /// Play all the seasons, for the ordinary, narrower interval
    #[arg(long)]
    fixed: bool,
    #[command(flatten)]
    lab: LabArgs,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    java: JavaArgs,
}

pub(crate) fn run(args: Args, catalogue: &Catalogue) -> Result<()> {
    let mut engines = Engines::new(catalogue, args.java, None);
    let bots = [
        &engines.entrant(&args.first)?,
        &engines.entrant(&args.second)?,
    ];
    let (mut lab, challenge) = args.lab.open(&args.file, engines)?;
    let comparison = if args.fixed {
        lab.compare_fixed(
            bots,
            &challenge,
            args.seasons,
            &mut Progress::new(0, "battles"),
        )?
    } else {
        lab.compare(
            bots,
            &challenge,
            args.seasons,
            &mut Progress::new(0, "battles at most"),
        )?
    };
    let given = bots.map(ToString::to_string);
    let [first, second] = given
        .each_ref()
        .map(|bot| full_names(lab.versions(), &[bot]));
    if first == second && given[0] != given[1] {
        output::warn(&format!(
            "both bots are {first}; to tell two builds apart, give each its version or its folder, as in old/my.Bot*"
        ));
    }
    if args.json {
        let mut object = as_json(&comparison);
        add_what_played(&mut object, &lab.engine(), lab.versions());
        return output::print(&object.to_string());
    }
    let mut table = Table::new(1, &["Bot", "Score", "95%"]);
    table.row([first.clone(), format!("{:.2}", comparison.first)]);
    table.row([second, format!("{:.2}", comparison.second)]);
    table.row([
        format!("Difference{}", mark(comparison.culprits.battles())),
        format!("{:+.2}", comparison.difference),
        interval(Some(comparison.ci95)),
    ]);
    let mut notes = opponents_faults(&comparison.culprits, lab.versions());
    notes.push(conclusion(&first, &comparison));
    output::print(&format!(
        "{}{}\n\n{table}\n{}",
        heading(&challenge, comparison.seasons, &[lab.engine()]),
        version_notes(lab.versions()),
        notes.join("\n")
    ))
}

pub(crate) fn as_json(comparison: &Comparison) -> Value {
    json!({
        "difference": comparison.difference,
        "ci95": comparison.ci95,
        "verdict": comparison.verdict.to_string(),
        "scores": [comparison.first, comparison.second],
        "seasons": comparison.seasons,
        "faults": comparison.culprits.battles(),
        "culprits": comparison.culprits.opponents(),
    })
}

/// The verdict on `first`, as a sentence.
pub(crate) fn conclusion(first: &str, comparison: &Comparison) -> String {
    let seasons = count(comparison.seasons, "season");
    match comparison.verdict {
        Verdict::Undecided => format!("The verdict is undecided after {seasons}."),
        verdict => format!("{first} is {verdict}."),
    }
}
