//! `robosurf challenge`.

use std::path::PathBuf;

use anyhow::Result;

use crate::catalogue::Catalogue;
use crate::engines::{Engines, JavaArgs};
use crate::output::{self, count};
use crate::progress::Progress;
use crate::scores::{Scores, Sort, heading};
use crate::workbench::LabArgs;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The challenger
    bot: String,
    /// A RoboRunner challenge
    #[arg(value_name = "FILE.rrc")]
    file: PathBuf,
    /// The battles against each entry
    #[arg(
        long,
        value_name = "N",
        default_value_t = 10,
        allow_negative_numbers = true
    )]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    seasons: u32,
    #[command(flatten)]
    lab: LabArgs,
    /// The order of the entries
    #[arg(long, value_name = "ORDER", default_value = "file")]
    sort: Sort,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    java: JavaArgs,
}

pub(crate) fn run(args: Args, catalogue: &Catalogue) -> Result<()> {
    let mut engines = Engines::new(catalogue, args.java, None);
    let bot = engines.entrant(&args.bot)?;
    let (mut lab, challenge) = args.lab.open(&args.file, engines)?;
    let report = lab.challenge(
        &bot,
        &challenge,
        args.seasons,
        &mut Progress::new(0, "battles"),
    )?;
    if report.skipped_turns > 0 {
        output::warn(&format!(
            "{bot} skipped {}",
            count(report.skipped_turns, "turn")
        ));
    }
    let engine = lab.engine();
    let scores = Scores {
        bot: &bot.to_string(),
        report: &report,
        challenge: &challenge,
        engine: &engine,
        versions: lab.versions(),
        sort: args.sort,
    };
    output::print(&if args.json {
        scores.as_json().to_string()
    } else {
        format!(
            "{}\n{}",
            heading(&challenge, args.seasons, &[lab.engine()]),
            scores.as_text()
        )
    })
}
