//! `report --html`: one page, with no script and nothing to fetch.

use std::fmt::Write;

use robosurf_lab::{Review, Shooting};

use super::parts::{conclusion, differences, leads, scores, title};
use super::plot::{self, Bar, Line, escaped};
use crate::output_file::Kind;
use crate::scores::{Scores, Sort, full_names, interval, mark};
use crate::table::Table;

pub(super) const KIND: Kind = Kind {
    name: "report",
    example: "FILE.html",
    mark: Some("<title>robosurf report"),
};

const TEMPLATE: &str = include_str!("page.html");
/// The most bars in a plot. The tables hold every entry.
const MAX_BARS: usize = 40;
const COLUMNS: &str = "95% is the score's interval. Survival is the challenger's share of the survival points, and \
    Damage its bullet damage per round. Hitting is the part of its shots that hit, and Hit by that of its opponents'. \
    Lost is what the overall score would gain if that one were 100. Faults, and a !, mark battles in which a bot \
    crashed or was stopped.";

pub(super) fn html(review: &Review, sort: Sort, warnings: &[String]) -> String {
    let title = title(review);
    let (name, settings) = title.rsplit_once('\n').unwrap_or(("Report", &title));
    let mut body = element("h1", name) + &element("p", settings) + &notes(warnings);
    if !review.search.is_empty() {
        body += &search(&review.search);
    }
    if let [(first, _), (second, _)] = &review.bots[..] {
        body += &comparison(review, first, second);
    }
    body.extend(scores(review, sort).map(challenger));
    page(&body)
}

pub(super) fn page(body: &str) -> String {
    TEMPLATE.replace("<main></main>", &format!("<main>\n{body}</main>"))
}

fn search(steps: &[f64]) -> String {
    let line = Line {
        name: "The probes' mean score",
        points: steps.iter().copied().map(Some).collect(),
    };
    let about =
        "Probes lie to either side of the search's best guess, so they tend to score below it.";
    section(
        "Tuning progress",
        &[element("p", about), plot::lines("Step", "", &[line])],
    )
}

fn comparison(review: &Review, first: &str, second: &str) -> String {
    let bars = leads(review).into_iter().map(|(label, lead)| Bar {
        label,
        value: lead.value(),
        radius: lead.ci95(),
    });
    let mut bars = Vec::from_iter(bars);
    let overall = bars.pop();
    let about = format!("The score of {first} less that of {second}.");
    let key = format!(
        "<p><b class=\"series0\">■</b> {} leads<br><b class=\"series1\">■</b> {} leads<br><b>―</b> 95% interval</p>",
        escaped(first),
        escaped(second)
    );
    let parts = [
        element("p", &format!("{about} {}", conclusion(review))),
        key,
        largest(bars, overall),
        table(&differences(review)),
    ];
    section("The difference between the two bots", &parts)
}

fn challenger(scores: Scores) -> String {
    let report = scores.report;
    let bars = scores.entries().into_iter().map(|(_, entry)| Bar {
        label: full_names(scores.versions, &entry.opponents) + mark(entry.details.faults()),
        value: entry.points_lost,
        radius: None,
    });
    let rate = |name, rate: fn(&Shooting) -> Option<f64>| Line {
        name,
        points: report.by_round.iter().map(rate).collect(),
    };
    let rates = [
        rate("Its shots that hit", Shooting::hit_rate),
        rate("Its opponents' shots that hit", Shooting::enemy_hit_rate),
    ];
    let parts = [
        notes(&scores.fault_notes()),
        element("h3", "Points lost by opponent"),
        element(
            "p",
            "What the overall score would gain if the entry's were 100.",
        ),
        largest(bars.collect(), None),
        hit_rates(&scores, "Hitting, by opponent", Shooting::hit_rate),
        hit_rates(&scores, "Being hit, by opponent", Shooting::enemy_hit_rate),
        element("h3", "Hit rates by round"),
        if rates
            .iter()
            .any(|line| line.points.iter().any(Option::is_some))
        {
            plot::lines("Round", "%", &rates)
        } else {
            element("p", "The logs record no shots.")
        },
        element("h3", "Scores"),
        table(&scores.table()),
        element("p", COLUMNS),
    ];
    let (score, ci95) = (report.score.value(), report.score.ci95());
    let ci95 = ci95.map_or(String::new(), |_| interval(ci95));
    section(&format!("{}: {score:.2} {ci95}", scores.bot), &parts)
}

/// One side's hit rate against each entry, if the logs record shots.
fn hit_rates(scores: &Scores, heading: &str, rate: fn(&Shooting) -> Option<f64>) -> String {
    let bars = scores.entries().into_iter().filter_map(|(_, entry)| {
        Some(Bar {
            label: full_names(scores.versions, &entry.opponents),
            value: rate(&entry.details.shooting())?,
            radius: None,
        })
    });
    let bars = Vec::from_iter(bars);
    if bars.is_empty() {
        return String::new();
    }
    element("h3", &format!("{heading}, in % of shots")) + &largest(bars, None)
}

/// Plots the bars that lie furthest from 0, from the highest down, and `last` below them.
fn largest(mut bars: Vec<Bar>, last: Option<Bar>) -> String {
    let all = bars.len();
    bars.sort_by(|a, b| b.value.abs().total_cmp(&a.value.abs()));
    bars.truncate(MAX_BARS);
    bars.sort_by(|a, b| b.value.total_cmp(&a.value));
    bars.extend(last);
    let mut html = plot::bars(&bars);
    if all > MAX_BARS {
        html += &element("p", &format!("These are the largest {MAX_BARS} of {all}."));
    }
    html
}

pub(super) fn table(table: &Table) -> String {
    let mut html = String::from("<div class=\"wide\"><table>\n");
    for (place, row) in table.rows().enumerate() {
        let tag = if place == 0 { "th" } else { "td" };
        let cells: String = row.iter().map(|cell| element(tag, cell)).collect();
        let _ = writeln!(html, "<tr>{cells}</tr>");
    }
    html + "</table></div>\n"
}

pub(super) fn notes(notes: &[String]) -> String {
    notes.iter().map(|note| element("aside", note)).collect()
}

pub(super) fn section(heading: &str, parts: &[String]) -> String {
    format!(
        "<section>{}\n{}</section>\n",
        element("h2", heading),
        parts.concat()
    )
}

pub(super) fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>", escaped(text))
}
