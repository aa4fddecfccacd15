//! A challenger's report, as a table or JSON.

use std::collections::BTreeMap;
use std::fmt::Write;

use robosurf_lab::{
    Challenge, Culprits, Details, EngineName, EntryReport, Estimate, GroupReport, Report,
};
use robosurf_physics::Rules;
use serde_json::{Value, json};

use crate::output::{count, percent};
use crate::table::Table;

/// The full name of each robot that was named otherwise.
pub(crate) type Versions = BTreeMap<String, String>;

/// The order of a report's entries.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(crate) enum Sort {
    /// As in the challenge, in their groups
    File,
    /// By the points of the overall score that each loses, most first
    Lost,
}

/// A report, with what is needed to show it.
pub(crate) struct Scores<'a> {
    pub(crate) bot: &'a str,
    pub(crate) report: &'a Report,
    pub(crate) challenge: &'a Challenge,
    pub(crate) engine: &'a EngineName,
    pub(crate) versions: &'a Versions,
    pub(crate) sort: Sort,
}

impl Scores<'_> {
    pub(crate) fn as_json(&self) -> Value {
        let report = self.report;
        let entries = self.entries().into_iter().map(|(group, entry)| {
            let mut object = figures(entry.score, entry.details);
            object["opponents"] = json!(entry.opponents);
            object["group"] = json!(group.name);
            object["points_lost"] = json!(entry.points_lost);
            object["culprits"] = json!(entry.culprits);
            object
        });
        let groups = report.groups.iter().map(|group| {
            let mut object = figures(group.score, group.details);
            object["name"] = json!(group.name);
            object
        });
        let mut object = figures(report.score, report.details);
        object["entries"] = entries.collect();
        object["groups"] = groups.collect();
        object["bot"] = json!(self.bot);
        object["style"] = json!(self.challenge.style().to_string());
        object["seasons"] = json!(report.seasons());
        object["skipped_turns"] = json!(report.skipped_turns);
        add_what_played(&mut object, self.engine, self.versions);
        object
    }

    pub(crate) fn as_text(&self) -> String {
        let bot = full_names(self.versions, &[self.bot]);
        let mut text = format!("Challenger: {bot}\n\n{}", self.table());
        for note in self.fault_notes() {
            let _ = write!(text, "\n{note}");
        }
        text.trim_end().into()
    }

    pub(crate) fn table(&self) -> Table {
        let report = self.report;
        let mut header = vec![
            "Opponents",
            "Score",
            "95%",
            "Battles",
            "Survival",
            "Damage",
            "Hitting",
            "Hit by",
            "Lost",
        ];
        header.extend((report.details.faults() > 0).then_some("Faults"));
        let mut table = Table::new(1, &header);
        let lost = |group: &GroupReport| group.entries.iter().map(|it| it.points_lost).sum::<f64>();
        let entry_row = |indent: &str, entry: &EntryReport| {
            let name = format!("{indent}{}", full_names(self.versions, &entry.opponents));
            row(name, entry.score, entry.details, entry.points_lost)
        };
        let has_groups = report.groups.len() > 1 || !report.groups[0].name.is_empty();
        if has_groups && self.sort == Sort::File {
            for group in &report.groups {
                let name = Some(group.name.as_str()).filter(|name| !name.is_empty());
                let name = name.unwrap_or("(no name)").into();
                table.row(row(name, group.score, group.details, lost(group)));
                (group.entries.iter()).for_each(|entry| table.row(entry_row("  ", entry)));
            }
        } else {
            (self.entries().iter()).for_each(|(_, entry)| table.row(entry_row("", entry)));
        }
        let all_lost = report.groups.iter().map(lost).sum();
        table.row(row(
            "Overall".into(),
            report.score,
            report.details,
            all_lost,
        ));
        table
    }

    /// What each mark in the table stands for.
    pub(crate) fn fault_notes(&self) -> Vec<String> {
        let mut culprits = BTreeMap::new();
        for (_, entry) in self.entries() {
            culprits.extend(&entry.culprits);
        }
        notes_on(culprits, self.report.details.faults(), self.versions)
    }

    pub(crate) fn entries(&self) -> Vec<(&GroupReport, &EntryReport)> {
        let groups = self.report.groups.iter();
        let mut entries: Vec<_> = groups
            .flat_map(|group| group.entries.iter().map(move |entry| (group, entry)))
            .collect();
        if self.sort == Sort::Lost {
            entries.sort_by(|(_, a), (_, b)| b.points_lost.total_cmp(&a.points_lost));
        }
        entries
    }
}

/// The lines above a result.
pub(crate) fn heading(challenge: &Challenge, seasons: u32, engines: &[EngineName]) -> String {
    let (title, style, field) = (challenge.title(), challenge.style(), challenge.field());
    let (seasons, rounds) = (count(seasons, "season"), count(challenge.rounds(), "round"));
    let game = unusual_rules(challenge.rules());
    let (width, height) = (field.width(), field.height());
    let mut engines = Vec::from_iter(engines.iter().map(ToString::to_string));
    engines.dedup();
    let engines = engines.join(" and ");
    let heading =
        format!("{title}\n{style}, {seasons} of {rounds}, {width}x{height}{game}, {engines}");
    heading.trim_start().into()
}

/// What a heading adds for rules other than the classic ones.
pub(crate) fn unusual_rules(rules: Rules) -> &'static str {
    match rules {
        Rules::Royale => ", Tank Royale's rules",
        _ => "",
    }
}

/// Names the engine and the robots' versions in a result.
pub(crate) fn add_what_played(object: &mut Value, engine: &EngineName, versions: &Versions) {
    object["engine"] = json!(engine.name);
    object["engine_version"] = json!(engine.version);
    object["versions"] = json!(versions);
}

/// A list of names, each with the version that played.
pub(crate) fn full_names(versions: &Versions, names: &[impl AsRef<str>]) -> String {
    let names = names.iter().map(AsRef::as_ref);
    let full = names.map(|name| versions.get(name).map_or(name, String::as_str));
    full.collect::<Vec<_>>().join(", ")
}

/// A line for each name that was given without its version.
pub(crate) fn version_notes(versions: &Versions) -> String {
    let note = |(name, full)| format!("\n{name} played as {full}");
    versions.iter().map(note).collect()
}

/// A line for each opponent that had faults, and one that counts the battles.
pub(crate) fn opponents_faults(culprits: &Culprits, versions: &Versions) -> Vec<String> {
    notes_on(culprits.opponents(), culprits.battles(), versions)
}

fn notes_on(
    culprits: BTreeMap<&String, &String>,
    battles: u32,
    versions: &Versions,
) -> Vec<String> {
    let note = |(name, faults)| format!("! {}: {faults}", full_names(versions, &[name]));
    let total = (battles > 0).then(|| format!("{} had faults.", count(battles, "battle")));
    culprits.into_iter().map(note).chain(total).collect()
}

/// What follows the name of a row whose battles had faults.
pub(crate) fn mark(faults: u32) -> &'static str {
    if faults > 0 { " !" } else { "" }
}

pub(crate) fn interval(ci95: Option<f64>) -> String {
    ci95.map_or("-".into(), |half| format!("±{half:.2}"))
}

fn row(name: String, score: Estimate, details: Details, lost: f64) -> Vec<String> {
    let faults = Some(details.faults()).filter(|&battles| battles > 0);
    let mut cells = vec![
        name + mark(details.faults()),
        format!("{:.2}", score.value()),
        interval(score.ci95()),
        details.battles().to_string(),
        percent(Some(details.survival())),
        format!("{:.1}", details.bullet_damage()),
        percent(details.shooting().hit_rate()),
        percent(details.shooting().enemy_hit_rate()),
        format!("{lost:.2}"),
    ];
    cells.extend(faults.map(|battles| battles.to_string()));
    cells
}

fn figures(score: Estimate, details: Details) -> Value {
    json!({
        "score": score.value(),
        "ci95": score.ci95(),
        "battles": details.battles(),
        "faults": details.faults(),
        "survival": details.survival(),
        "bullet_damage": details.bullet_damage(),
        "hit_rate": details.shooting().hit_rate(),
        "enemy_hit_rate": details.shooting().enemy_hit_rate(),
    })
}
