//! A rumble's report as tables and sentences, for the terminal and the page.

use std::fmt::Write;

use robosurf_lab::{Band, Game, Pairing, Placing, RumbleReport, Verdict};

use crate::output::{count, percent};
use crate::scores::{interval, unusual_rules};
use crate::table::Table;

/// The most problem bots in a table. JSON has every opponent.
pub(crate) const PROBLEM_BOTS: usize = 10;

/// The long list of missing robots comes first, so that the result stays on the screen.
pub(crate) fn of(report: &RumbleReport) -> String {
    let mut text = String::new();
    for (name, cause) in &report.missing {
        let _ = writeln!(text, "{}", missing(name, cause));
    }
    for bot in &report.bots {
        if let Some(projected) = &bot.projected {
            let _ = write!(
                text,
                "\nWhere {} loses its points\n{}",
                bot.bot,
                bands(&projected.bands)
            );
        }
        let problems = Vec::from_iter(bot.problem_bots().into_iter().take(PROBLEM_BOTS));
        if !problems.is_empty() {
            let _ = write!(
                text,
                "\nThe problem bots of {}\n{}",
                bot.bot,
                pairings(problems)
            );
        }
        text.extend(opponents_faults(bot).iter().map(|note| format!("{note}\n")));
    }
    let _ = write!(
        text,
        "\n{}\n\n{}\n{}",
        heading(report),
        summary(report),
        conclusion(report)
    );
    text.trim().into()
}

pub(crate) fn missing(name: &str, cause: &str) -> String {
    format!("Missing {name}: {}", cause.replace('\n', " "))
}

pub(crate) fn heading(report: &RumbleReport) -> String {
    let name = match report.game {
        Game::Melee => "MeleeRumble",
        Game::Team => "TeamRumble",
        _ => "RoboRumble",
    };
    format!(
        "{name}, {} of which {} missing{}, {}",
        count(report.opponents as u64, "opponent"),
        report.missing.len(),
        unusual_rules(report.rules),
        report.engine
    )
}

pub(crate) fn summary(report: &RumbleReport) -> Table {
    let header = [
        "Bot", "APS", "95%", "Rank", "Ranks", "PWIN", "Survival", "Battles",
    ];
    let mut table = Table::new(1, &header);
    for bot in &report.bots {
        let name = bot.bot.clone() + if bot.faults.is_empty() { "" } else { " !" };
        let figures = bot
            .projected
            .as_ref()
            .map_or(["-"; 6].map(String::from), |it| {
                let ranks = it
                    .ranks
                    .as_ref()
                    .map(|it| format!("{} to {}", it.start(), it.end()));
                [
                    format!("{:.2}", it.aps.value()),
                    interval(it.aps.ci95()),
                    it.rank.to_string(),
                    ranks.unwrap_or("-".into()),
                    percent(Some(it.pwin)),
                    percent(Some(it.survival)),
                ]
            });
        table.row(
            [name]
                .into_iter()
                .chain(figures)
                .chain([bot.battles.to_string()]),
        );
    }
    table
}

/// Why there is no rank, or how two bots differ.
pub(crate) fn conclusion(report: &RumbleReport) -> String {
    if let Some(why) = &report.shortage {
        return format!("There is no rank, because {why}.");
    }
    let Some(difference) = report.difference else {
        return String::new();
    };
    let verdict = match report.verdict() {
        None => "A bot had faults, so there is no verdict".into(),
        Some(Verdict::Undecided) => "The verdict is undecided".into(),
        Some(verdict) => format!("{} is {verdict}", report.bots[0].bot),
    };
    let (lead, ci95) = (difference.value(), interval(difference.ci95()));
    format!("The difference is {lead:+.2} {ci95}. {verdict}.")
}

pub(crate) fn bands(bands: &[Band]) -> Table {
    let mut table = Table::new(
        1,
        &["Opponents' APS", "Robots", "Played", "Score", "APS lost"],
    );
    for band in bands {
        table.row([
            band_name(band),
            band.robots.to_string(),
            band.played.to_string(),
            format!("{:.2}", band.score),
            format!("{:.2}", band.cost),
        ]);
    }
    table
}

pub(crate) fn band_name(band: &Band) -> String {
    format!("{} to {}", band.aps.start(), band.aps.end())
}

pub(crate) fn pairings<'a>(pairings: impl IntoIterator<Item = &'a Pairing>) -> Table {
    let header = [
        "Opponent",
        "Its APS",
        "Score",
        "Expected",
        "Difference",
        "Survival",
        "Battles",
    ];
    let mut table = Table::new(1, &header);
    for pairing in pairings {
        table.row([
            pairing.name.clone() + pairing.faults.as_ref().map_or("", |_| " !"),
            format!("{:.2}", pairing.aps),
            format!("{:.2}", pairing.score),
            format!("{:.2}", pairing.expected),
            format!("{:+.2}", pairing.surprise()),
            percent(Some(pairing.survival)),
            pairing.battles.to_string(),
        ]);
    }
    table
}

pub(crate) fn opponents_faults(bot: &Placing) -> Vec<String> {
    let note = |it: &Pairing| Some(format!("! {}: {}", it.name, it.faults.as_ref()?));
    bot.pairings.iter().filter_map(note).collect()
}

pub(crate) fn own_faults(bot: &Placing) -> Option<String> {
    let (first, battles) = (
        bot.faults.first()?,
        count(bot.faults.len() as u64, "battle"),
    );
    Some(format!(
        "{} had faults in {battles}, such as: {first}",
        bot.bot
    ))
}
