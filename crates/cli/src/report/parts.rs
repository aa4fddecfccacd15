//! What a report's text and its page both show.

use robosurf_lab::{Estimate, Review};

use crate::compare;
use crate::scores::{Scores, Sort, full_names, heading, interval, mark};
use crate::table::Table;

pub(super) fn scores(review: &Review, sort: Sort) -> impl Iterator<Item = Scores<'_>> {
    let bots = review.bots.iter().zip(&review.engines);
    bots.map(move |((bot, report), engine)| Scores {
        bot,
        engine,
        report,
        challenge: &review.challenge,
        versions: &review.versions,
        sort,
    })
}

pub(super) fn title(review: &Review) -> String {
    let seasons = review.bots.iter().map(|(_, report)| report.seasons());
    heading(
        &review.challenge,
        seasons.min().unwrap_or(0),
        &review.engines,
    )
}

/// The first bot's lead over the second by entry and overall, each under a name that is marked for faults.
pub(super) fn leads(review: &Review) -> Vec<(String, Estimate)> {
    let groups = review.bots.iter().flat_map(|(_, report)| &report.groups);
    let entries = groups.flat_map(|group| &group.entries);
    let faulty = Vec::from_iter(entries.filter(|entry| entry.details.faults() > 0));
    let by_entry = review.leads.iter().map(|(opponents, lead)| {
        let has_faults = faulty.iter().any(|entry| entry.opponents == *opponents);
        (
            full_names(&review.versions, opponents) + mark(has_faults.into()),
            *lead,
        )
    });
    let overall = format!("Overall{}", mark(faulty.len() as u32));
    by_entry
        .chain(review.overall_lead.map(|lead| (overall, lead)))
        .collect()
}

pub(super) fn differences(review: &Review) -> Table {
    let mut table = Table::new(1, &["Opponents", "Difference", "95%"]);
    for (name, lead) in leads(review) {
        table.row([name, format!("{:+.2}", lead.value()), interval(lead.ci95())]);
    }
    table
}

/// What to make of the difference between two bots.
pub(super) fn conclusion(review: &Review) -> String {
    let comparison = match (&review.comparison, &review.fault) {
        (Some(comparison), _) => comparison,
        (None, Some(fault)) => return format!("There is no verdict, since {fault}."),
        (None, None) => return "There are too few battles for a verdict.".into(),
    };
    let verdict = compare::conclusion(&review.bots[0].0, comparison);
    if review.overall_lead.and_then(|lead| lead.ci95()) == Some(comparison.ci95) {
        return verdict;
    }
    format!(
        "The run's own test, which scores each battle by itself and allows for any early stop, found {:+.2} {}. {verdict}",
        comparison.difference,
        interval(Some(comparison.ci95))
    )
}
