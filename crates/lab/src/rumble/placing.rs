//! One bot's figures in a rumble, by LiteRumble's formulas.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::projection::{Projection, Results, pairings};
use super::rankings::Row;
use super::report::Contender;
use crate::Estimate;
use crate::record::Tally;

/// The width of a [`Band`], in points of APS.
const BAND_WIDTH: u32 = 10;
const TOP_BAND: u32 = 100 - BAND_WIDTH;

/// Where one bot would stand.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Placing {
    /// Its name.
    pub bot: String,
    /// Its battles that count: those with an opponent that is in the table and could play.
    pub battles: usize,
    /// The turns that it skipped in them.
    pub skipped_turns: u64,
    /// What went wrong with the bot itself, for each battle in which anything did.
    pub faults: Vec<String>,
    /// Its figures over the whole field, unless too little of that is here.
    pub projected: Option<Projected>,
    /// The opponents that it met, strongest first.
    pub pairings: Vec<Pairing>,
}

/// What a bot would come to if it met every robot of the table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Projected {
    /// The mean of its pairings' scores.
    pub aps: Estimate,
    /// Its place in the table, from 1.
    pub rank: usize,
    /// The places that the interval of its APS spans.
    pub ranks: Option<RangeInclusive<usize>>,
    /// The percentage of its pairings that are above 50.
    pub pwin: f64,
    /// The percentage of rounds that it wins.
    pub survival: f64,
    /// The field by strength, strongest first.
    pub bands: Vec<Band>,
}

/// How a bot did against one opponent.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pairing {
    /// The opponent.
    pub name: String,
    /// The opponent's published APS.
    pub aps: f64,
    /// The bot's percentage of the points that the two took, as a mean over their battles.
    pub score: f64,
    /// What the bot scores against robots with such published figures.
    pub expected: f64,
    /// The percentage of rounds that the bot won.
    pub survival: f64,
    /// How often they met.
    pub battles: usize,
    /// What went wrong with the opponent, if anything did. The score counts all the same, as in the rumble.
    pub faults: Option<String>,
}

/// The robots whose published APS lies within some ten points.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Band {
    /// Those ten points.
    pub aps: RangeInclusive<u32>,
    /// How many robots of the table it holds.
    pub robots: usize,
    /// How many of them the bot met.
    pub played: usize,
    /// The bot's estimated score against them.
    pub score: f64,
    /// The APS that it would gain if that were 100.
    pub cost: f64,
}

/// How one battle went against one opponent.
pub(super) struct Meeting {
    row: usize,
    score: f64,
    survival: f64,
    faults: String,
}

impl Meeting {
    pub(super) fn new(row: usize, ours: &Tally, theirs: &Tally, rounds: u32) -> Self {
        let together = ours.score as f64 + theirs.score as f64;
        Self {
            row,
            score: match together > 0.0 {
                true => 100.0 * ours.score as f64 / together,
                false => 50.0,
            },
            survival: 100.0 * (ours.firsts as f64 / f64::from(rounds)).min(1.0),
            faults: theirs.faults.clone(),
        }
    }
}

impl Placing {
    /// Also gives the projection of its scores, if `can_project`.
    pub(super) fn new(
        contender: &Contender,
        field: &[Row],
        battles: &[Vec<Meeting>],
        can_project: bool,
    ) -> (Self, Option<Projection>) {
        let (scores, survivals) = (
            results(battles, |it| it.score),
            results(battles, |it| it.survival),
        );
        let projection = (!battles.is_empty()).then(|| Projection::new(field, &scores));
        let ours = || contender.records.iter().map(|record| &record.results[0]);
        let faults = ours().map(|tally| tally.faults.clone());
        let placing = Self {
            bot: contender.label.clone(),
            battles: battles.len(),
            skipped_turns: ours().fold(0, |sum, it| it.skipped_turns.saturating_add(sum)),
            faults: faults.filter(|words| !words.is_empty()).collect(),
            projected: (projection.as_ref().filter(|_| can_project))
                .map(|scores| Projected::new(field, scores, &survivals)),
            pairings: (projection.as_ref()).map_or(Vec::new(), |scores| {
                Pairing::all(field, scores, &survivals, battles)
            }),
        };
        (placing, projection.filter(|_| can_project))
    }

    /// The pairings below what is expected, the furthest first.
    pub fn problem_bots(&self) -> Vec<&Pairing> {
        let mut below = Vec::from_iter(self.pairings.iter().filter(|it| it.surprise() < 0.0));
        below.sort_by(|a, b| a.surprise().total_cmp(&b.surprise()));
        below
    }
}

impl Pairing {
    /// The score less what was expected.
    pub fn surprise(&self) -> f64 {
        self.score - self.expected
    }

    fn all(
        field: &[Row],
        scores: &Projection,
        survivals: &[Results],
        battles: &[Vec<Meeting>],
    ) -> Vec<Self> {
        let survivals = pairings(survivals);
        let faulty = battles.iter().flatten().filter(|it| !it.faults.is_empty());
        let faults = BTreeMap::from_iter(faulty.map(|it| (it.row, &it.faults)));
        let pairing = |(&row, &(score, battles)): (&usize, &(f64, usize))| Self {
            name: field[row].name.clone(),
            aps: field[row].aps,
            score,
            expected: scores.expected[row],
            survival: survivals[&row].0,
            battles,
            faults: faults.get(&row).map(ToString::to_string),
        };
        scores.pairings.iter().map(pairing).collect()
    }
}

impl Projected {
    fn new(field: &[Row], scores: &Projection, survivals: &[Results]) -> Self {
        let aps = scores.estimate();
        let rank = |aps: f64| 1 + field.partition_point(|row| row.aps > aps);
        let win = |(&row, &(score, _)): (&usize, &(f64, usize))| {
            vec![(row, if score > 50.0 { 100.0 } else { 0.0 })]
        };
        let wins = Vec::from_iter(scores.pairings.iter().map(win));
        Self {
            aps,
            rank: rank(aps.value()),
            ranks: (aps.ci95()).map(|half| rank(aps.value() + half)..=rank(aps.value() - half)),
            pwin: Projection::new(field, &wins).mean(),
            survival: Projection::new(field, survivals).mean(),
            bands: Band::all(field, scores),
        }
    }
}

impl Band {
    /// A robot that was met counts with its score, and any other with what is expected.
    fn all(field: &[Row], scores: &Projection) -> Vec<Self> {
        let floor = |&row: &usize| (field[row].aps as u32 / BAND_WIDTH * BAND_WIDTH).min(TOP_BAND);
        let met = |row: &usize| scores.pairings.get(row).map(|&(score, _)| score);
        let band = |rows: &[usize]| {
            let lost = |row: &usize| 100.0 - met(row).unwrap_or(scores.expected[*row]);
            let lost: f64 = rows.iter().map(lost).sum();
            Self {
                aps: floor(&rows[0])..=floor(&rows[0]) + BAND_WIDTH,
                robots: rows.len(),
                played: rows.iter().filter_map(met).count(),
                score: 100.0 - lost / rows.len() as f64,
                cost: lost / field.len() as f64,
            }
        };
        let rows = Vec::from_iter(0..field.len());
        rows.chunk_by(|a, b| floor(a) == floor(b))
            .map(band)
            .collect()
    }
}

fn results(battles: &[Vec<Meeting>], figure: fn(&Meeting) -> f64) -> Vec<Results> {
    let of_battle = |battle: &Vec<Meeting>| battle.iter().map(|it| (it.row, figure(it))).collect();
    battles.iter().map(of_battle).collect()
}
