//! A challenger's table of scores, and what lies behind each.

use std::collections::{BTreeMap, BTreeSet};

use crate::record::Tally;
use crate::{Challenge, Estimate, Record, Style};

/// How a challenger did.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// The mean of the groups' scores, to two decimals.
    pub score: Estimate,
    /// The groups, in the file's order. A challenge without groups has one, with no name.
    pub groups: Vec<GroupReport>,
    /// The turns that the challenger skipped in all its battles.
    pub skipped_turns: u64,
    /// The figures of all its battles.
    pub details: Details,
    /// The shooting in the first round of all its battles, in the second, and so on up to the hundredth.
    pub by_round: Vec<Shooting>,
}

impl Report {
    /// The fewest battles that any entry has.
    pub fn seasons(&self) -> u32 {
        let entries = self.groups.iter().flat_map(|group| &group.entries);
        entries.map(|entry| entry.battles).min().unwrap_or(0)
    }
}

/// How a challenger did against one group.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GroupReport {
    /// The group's name, which can be empty.
    pub name: String,
    /// The mean of its entries' scores, to two decimals.
    pub score: Estimate,
    /// Its entries, in the file's order.
    pub entries: Vec<EntryReport>,
    /// The figures of all its battles.
    pub details: Details,
}

/// How a challenger did against one line of opponents.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct EntryReport {
    /// Their names.
    pub opponents: Vec<String>,
    /// The style's formula, applied to the battles' mean results.
    pub score: Estimate,
    /// The battles played.
    pub battles: u32,
    /// What the overall score would gain if this one were 100.
    pub points_lost: f64,
    /// The figures of its battles.
    pub details: Details,
    /// Each bot that had faults, the challenger too, with the first of them in words.
    pub culprits: BTreeMap<String, String>,
}

/// Both sides' shots and hits. In a melee, the opponents' hits on each other count too.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shooting([f64; 4]);

impl Shooting {
    /// The percentage of the challenger's shots that hit, if it is known to have fired.
    pub fn hit_rate(&self) -> Option<f64> {
        let [shots, hits, ..] = self.0;
        (shots > 0.0).then(|| 100.0 * hits / shots)
    }

    /// The same for its opponents.
    pub fn enemy_hit_rate(&self) -> Option<f64> {
        let [.., shots, hits] = self.0;
        (shots > 0.0).then(|| 100.0 * hits / shots)
    }

    fn add(&mut self, counts: [f64; 4]) {
        (self.0.iter_mut().zip(counts)).for_each(|(sum, count)| *sum += count);
    }
}

/// What explains a score, over some battles.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Details {
    battles: u32,
    faults: u32,
    survival: f64,
    bullet_damage: f64,
    shooting: Shooting,
}

impl Details {
    /// How many battles there were.
    pub fn battles(&self) -> u32 {
        self.battles
    }

    /// Those in which any bot had [faults](robosurf_api::Faults).
    pub fn faults(&self) -> u32 {
        self.faults
    }

    /// The challenger's mean percentage of the survival points that it and an opponent took.
    pub fn survival(&self) -> f64 {
        self.survival / f64::from(self.battles)
    }

    /// Its bullet damage per round.
    pub fn bullet_damage(&self) -> f64 {
        self.bullet_damage / f64::from(self.battles)
    }

    /// Both sides' hit rates.
    pub fn shooting(&self) -> Shooting {
        self.shooting
    }

    fn of(record: &Record, rounds: u32) -> Self {
        let (ours, theirs) = record.results.split_at(1);
        let sum = |side: &[Tally], count: fn(&Tally) -> u64| -> f64 {
            side.iter().map(|tally| count(tally) as f64).sum()
        };
        Self {
            battles: 1,
            faults: record.has_faults().into(),
            survival: Style::SurvivalScore.score_battle(&record.results, rounds),
            bullet_damage: Style::BulletDamage.score_battle(&record.results, rounds),
            shooting: Shooting([
                sum(ours, |tally| tally.shots),
                sum(ours, |tally| tally.hits),
                sum(theirs, |tally| tally.shots),
                sum(theirs, |tally| tally.hits),
            ]),
        }
    }

    fn plus(mut self, other: Self) -> Self {
        self.battles += other.battles;
        self.faults += other.faults;
        self.survival += other.survival;
        self.bullet_damage += other.bullet_damage;
        self.shooting.add(other.shooting.0);
        self
    }
}

/// Gathers one challenger's battles into a [`Report`].
pub(crate) struct Scoreboard<'a> {
    challenge: &'a Challenge,
    sheets: Vec<Sheet>,
    by_round: Vec<Shooting>,
    skipped_turns: u64,
}

/// The battles against one entry.
#[derive(Clone, Default)]
struct Sheet {
    seeds: Vec<u64>,
    figures: Vec<Vec<f64>>,
    sentries: BTreeSet<usize>,
    details: Details,
    culprits: BTreeMap<String, String>,
}

impl<'a> Scoreboard<'a> {
    pub(crate) fn new(challenge: &'a Challenge) -> Self {
        Self {
            challenge,
            sheets: vec![Sheet::default(); challenge.entries.len()],
            by_round: Vec::new(),
            skipped_turns: 0,
        }
    }

    pub(crate) fn add(&mut self, entry: usize, record: &Record) {
        let (sheet, results) = (&mut self.sheets[entry], &record.results);
        sheet.seeds.push(record.seed);
        let Challenge { style, rounds, .. } = *self.challenge;
        sheet.figures.push(style.figures(results, rounds));
        sheet.details = sheet.details.plus(Details::of(record, rounds));
        for (place, (name, tally)) in record.roster.iter().zip(results).enumerate() {
            sheet.sentries.extend(tally.sentry.then_some(place));
            if !tally.faults.is_empty() && !sheet.culprits.contains_key(name) {
                sheet.culprits.insert(name.clone(), tally.faults.clone());
            }
        }
        self.skipped_turns = self.skipped_turns.saturating_add(results[0].skipped_turns);
        if self.by_round.len() < record.by_round.len() {
            (self.by_round).resize(record.by_round.len(), Shooting::default());
        }
        for (sum, counts) in self.by_round.iter_mut().zip(&record.by_round) {
            sum.add(counts.map(f64::from));
        }
    }

    /// The entries that have no battle yet.
    pub(crate) fn unplayed(&self) -> usize {
        self.sheets.iter().filter(|it| it.seeds.is_empty()).count()
    }

    /// The report on the entries that have battles. There must be one.
    pub(crate) fn report(&self) -> Report {
        let played = (self.challenge).groups_where(|entry| !self.sheets[entry].seeds.is_empty());
        let group_report = |(name, members): &(&str, Vec<usize>)| {
            let weight = 1.0 / (members.len() * played.len()) as f64;
            let entries = members.iter().map(|&it| self.entry_report(it, weight));
            let entries: Vec<_> = entries.collect();
            let (score, details) = summed(entries.iter().map(|it| (it.score, it.details)));
            GroupReport {
                name: name.to_string(),
                score,
                entries,
                details,
            }
        };
        let groups: Vec<_> = played.iter().map(group_report).collect();
        let (score, details) = summed(groups.iter().map(|it| (it.score, it.details)));
        Report {
            score,
            groups,
            skipped_turns: self.skipped_turns,
            details,
            by_round: self.by_round.clone(),
        }
    }

    /// This challenger's score against an entry less `other`'s, if both have played it.
    pub(crate) fn lead(&self, other: &Self, entry: usize) -> Option<Estimate> {
        let (ours, theirs) = (&self.sheets[entry], &other.sheets[entry]);
        let width = ours.figures.first().and(theirs.figures.first())?.len();
        if ours.seeds != theirs.seeds {
            return Some(self.estimate(ours).less(self.estimate(theirs)));
        }
        // Battles of one seed share their luck, which a difference within each pair takes out.
        let pairs = ours.figures.iter().zip(&theirs.figures);
        let pairs: Vec<_> = pairs.map(|(a, b)| [&a[..], b].concat()).collect();
        Some(Estimate::of_means(&pairs, |means| {
            self.score(ours, &means[..width]) - self.score(theirs, &means[width..])
        }))
    }

    fn entry_report(&self, entry: usize, weight: f64) -> EntryReport {
        let sheet = &self.sheets[entry];
        let score = self.estimate(sheet);
        EntryReport {
            opponents: self.challenge.opponents(entry),
            score,
            battles: sheet.details.battles,
            points_lost: weight * (100.0 - score.value()).max(0.0),
            details: sheet.details,
            culprits: sheet.culprits.clone(),
        }
    }

    fn estimate(&self, sheet: &Sheet) -> Estimate {
        Estimate::of_means(&sheet.figures, |means| self.score(sheet, means))
    }

    fn score(&self, sheet: &Sheet, means: &[f64]) -> f64 {
        let Challenge { style, rounds, .. } = self.challenge;
        style.score(means, *rounds, |place| sheet.sentries.contains(&place))
    }
}

/// The rounded mean of some scores, and the sum of their details.
fn summed(parts: impl Iterator<Item = (Estimate, Details)>) -> (Estimate, Details) {
    let (scores, details): (Vec<_>, Vec<_>) = parts.unzip();
    let details = details.into_iter().fold(Details::default(), Details::plus);
    (Estimate::mean(&scores).rounded(), details)
}
