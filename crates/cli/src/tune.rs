//! `robosurf tune`.

use std::path::PathBuf;

use anyhow::Result;
use robosurf_lab::{Comparison, Lab, Rankings, Tuning, Verdict};

use crate::catalogue::Catalogue;
use crate::engines::{Engines, JavaArgs};
use crate::output::{self, count};
use crate::progress::Progress;
use crate::rumble::{self, Game};
use crate::scores::{opponents_faults, version_notes};
use crate::workbench::LabArgs;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A Rust bot or a team of its copies, with the parameters to start from
    bot: String,
    /// A RoboRunner challenge, or a rumble's table to draw the opponents from
    #[arg(value_name = "FILE.rrc|TABLE")]
    file: PathBuf,
    /// The rumble that the table is of [default: duel]
    #[arg(long)]
    game: Option<Game>,
    /// The battles to spend on the search
    #[arg(
        long,
        value_name = "N",
        default_value_t = 1000,
        allow_negative_numbers = true
    )]
    budget: u64,
    /// Move only these parameters
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    only: Vec<String>,
    #[command(flatten)]
    lab: LabArgs,
    #[command(flatten)]
    java: JavaArgs,
}

pub(crate) fn run(args: Args, catalogue: &Catalogue) -> Result<()> {
    let (bot, copies) = catalogue.copies(&args.bot)?;
    // Each setting has data of its own, so the start would know more than any candidate.
    let engines = Engines::new(catalogue, args.java, None).without_rust_data();
    let (mut lab, challenge) = if args.game.is_some() || Rankings::is_table(&args.file) {
        let (game, battles) = (
            args.game.unwrap_or(Game::Duel),
            Lab::draws_for_tuning(args.budget)?,
        );
        let start = catalogue.entrant(&args.bot)?;
        let (lab, draw) = rumble::open(args.lab, engines, &[&start], &[args.file], game, battles)?;
        for (name, cause) in draw.missing() {
            output::note(&rumble::text::missing(name, cause));
        }
        (lab, draw.challenge())
    } else {
        args.lab.open(&args.file, engines)?
    };
    let only: Vec<&str> = args.only.iter().map(|name| name.trim()).collect();
    let tuning = lab.tune_copies(
        &bot,
        copies,
        &only,
        &challenge,
        args.budget,
        &mut Progress::new(0, "battles at most"),
    )?;

    output::note(&format!(
        "Played in the {}.{}",
        lab.engine(),
        version_notes(lab.versions())
    ));
    for note in opponents_faults(&tuning.culprits, lab.versions()) {
        output::note(&note);
    }
    let faulty = tuning.culprits.challengers() as u64;
    if faulty > 0 {
        let (settings, name) = (count(faulty, "setting"), bot.name());
        output::warn(&format!(
            "{settings} of {name} had a fault, which is the worst score"
        ));
    }
    output::note(&conclusion(&tuning));
    // Alone on standard output, so that a script can pass it to the next command.
    match copies {
        1 => output::print(&tuning.best.to_string()),
        _ => output::print(&format!("{copies}x{}", tuning.best)),
    }
}

/// Why the search's result is printed, or its start.
fn conclusion(tuning: &Tuning) -> String {
    let Some(candidate) = &tuning.candidate else {
        return "The search ended at a setting that had a fault, so the start stands.".into();
    };
    let Some(Comparison {
        first,
        second,
        difference,
        ci95,
        verdict,
        seasons,
        ..
    }) = &tuning.confirmation
    else {
        return "The start had a fault, and the result had none.".into();
    };
    let mut text = format!(
        "On {seasons} seasons of fresh seeds the result scores {first:.2} and the start {second:.2}: \
         {difference:+.2} ±{ci95:.2}, {verdict}."
    );
    if *verdict != Verdict::Better {
        text += &format!(
            "\nNo gain is confirmed, so the start stands. The search ended at {candidate}"
        );
    }
    text
}
