//! `robosurf report`.

mod page;
mod parts;
mod plot;
mod rumble_page;

use std::fmt::Write as _;
use std::io::Write as _;
use std::path::PathBuf;

use anyhow::Result;
use robosurf_lab::{Review, RumbleReport};
use serde_json::{Value, json};

use crate::compare;
use crate::output;
use crate::output_file::OutputFile;
use crate::rumble;
use crate::scores::Sort;
use crate::table::Table;
use parts::{conclusion, differences, scores, title};

/// The most steps of a search that its table shows.
const STEPS_SHOWN: usize = 10;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Logs of one challenge or rumble. Those of one build merge, and those of two are compared
    #[arg(required = true, value_name = "FILE.log")]
    logs: Vec<PathBuf>,
    /// Also write a page with plots
    #[arg(long, value_name = "FILE.html")]
    html: Option<PathBuf>,
    /// Merge the logs of one name even if their builds differ or are unknown
    #[arg(long)]
    trust_log: bool,
    /// The order of the entries
    #[arg(long, value_name = "ORDER", default_value = "file")]
    sort: Sort,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let page = args.html.map(|path| OutputFile::new(path, page::KIND));
    let (file, mut warnings) = (page.transpose()?, Vec::new());
    let warn = &mut |warning: &str| {
        output::warn(warning);
        warnings.push(warning.to_owned());
    };
    if args.logs.iter().any(|log| RumbleReport::is_in(log)) {
        let read = if args.trust_log {
            RumbleReport::read_on_trust
        } else {
            RumbleReport::read
        };
        let report = read(&args.logs, warn)?;
        let written = publish(file, || rumble_page::html(&report, &warnings));
        return rumble::print(&report, args.sort, args.json).and(written);
    }
    let read = if args.trust_log {
        Review::read_on_trust
    } else {
        Review::read
    };
    let review = read(&args.logs, warn)?;
    let written = publish(file, || page::html(&review, args.sort, &warnings));
    let printed = if args.json {
        as_json(&review, args.sort).to_string()
    } else {
        as_text(&review, args.sort)
    };
    output::print(&printed).and(written)
}

fn publish(file: Option<OutputFile>, html: impl FnOnce() -> String) -> Result<()> {
    file.map_or(Ok(()), |mut file| {
        let written = file.draft().write_all(html().as_bytes());
        file.publish(written)
    })
}

fn as_json(review: &Review, sort: Sort) -> Value {
    let mut bots = scores(review, sort).map(|scores| scores.as_json());
    let mut object = bots.next().unwrap_or_default();
    if let Some(second) = bots.next() {
        let leads = review.leads.iter().map(|(opponents, lead)| {
            json!({ "opponents": opponents, "difference": lead.value(), "ci95": lead.ci95() })
        });
        object["second"] = second;
        object["differences"] = leads.collect();
        object["fault"] = json!(review.fault);
        object["comparison"] = json!(review.comparison.as_ref().map(compare::as_json));
    }
    if !review.search.is_empty() {
        object["search"] = json!(review.search);
    }
    object
}

fn as_text(review: &Review, sort: Sort) -> String {
    let mut text = title(review);
    for scores in scores(review, sort) {
        let _ = writeln!(text, "\n{}", scores.as_text());
    }
    if review.bots.len() == 2 {
        let _ = writeln!(text, "\n{}\n{}", differences(review), conclusion(review));
    }
    if !review.search.is_empty() {
        let mut table = Table::new(1, &["Steps of the search", "Score"]);
        let stride = review.search.len().div_ceil(STEPS_SHOWN);
        for (first, steps) in (1..).step_by(stride).zip(review.search.chunks(stride)) {
            let mean = steps.iter().sum::<f64>() / steps.len() as f64;
            let last = first + steps.len() - 1;
            table.row([format!("{first} to {last}"), format!("{mean:.2}")]);
        }
        let _ = write!(text, "\n{table}");
    }
    text
}
