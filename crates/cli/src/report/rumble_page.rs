//! A rumble's report as a page.

use robosurf_lab::{Pairing, Placing, RumbleReport};

use super::page::{element, notes, page, section, table};
use super::plot::{self, Bar};
use crate::rumble::text;
use crate::table::Table;

pub(super) fn html(report: &RumbleReport, warnings: &[String]) -> String {
    let mut body = element("h1", &text::heading(report)) + &notes(warnings);
    body += &table(&text::summary(report));
    body += &element("p", &text::conclusion(report));
    body.extend(report.bots.iter().map(placing));
    if !report.missing.is_empty() {
        let line = |(name, cause)| element("p", &format!("{name}: {cause}"));
        let lines = Vec::from_iter(report.missing.iter().map(line));
        body += &section("Missing robots", &lines);
    }
    page(&body)
}

fn placing(bot: &Placing) -> String {
    let mut parts = vec![notes(&Vec::from_iter(text::own_faults(bot)))];
    let mut add = |title, about, bars: Vec<Bar>, figures: Table| {
        let plot = if bars.is_empty() {
            String::new()
        } else {
            plot::bars(&bars)
        };
        parts.extend([
            element("h3", title),
            element("p", about),
            plot,
            table(&figures),
        ]);
    };
    let bar = |label, value| Bar {
        label,
        value,
        radius: None,
    };
    if let Some(projected) = &bot.projected {
        let bars = projected
            .bands
            .iter()
            .map(|it| bar(text::band_name(it), it.cost));
        add(
            "Where it loses its points",
            "The APS that each group of opponents costs, by their own APS. Robots that it has not met count with the expected score.",
            bars.collect(),
            text::bands(&projected.bands),
        );
    }
    let problems = Vec::from_iter(bot.problem_bots().into_iter().take(text::PROBLEM_BOTS));
    let shortfall = |it: &&Pairing| bar(it.name.clone(), it.surprise());
    add(
        "Problem bots",
        "Its score less the expected score, which is what it takes from other robots with such published figures.",
        problems.iter().map(shortfall).collect(),
        text::pairings(problems),
    );
    add(
        "Every opponent",
        "The strongest come first. Survival is the share of the rounds that it won.",
        Vec::new(),
        text::pairings(&bot.pairings),
    );
    parts.push(notes(&text::opponents_faults(bot)));
    section(&bot.bot, &parts)
}
