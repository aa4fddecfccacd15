//! What the battles of a rumble come to.

use std::collections::{BTreeMap, HashMap};

use robosurf_physics::Rules;

use super::lineup::shortage;
use super::placing::{Meeting, Placing};
use super::{Game, Lineup};
use crate::{EngineName, Estimate, Record, Verdict};

/// Where one bot or two would stand in a rumble.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RumbleReport {
    /// Which rumble.
    pub game: Game,
    /// The rules that its battles were played by.
    pub rules: Rules,
    /// What played the battles.
    pub engine: EngineName,
    /// The opponents in the table, the missing ones included.
    pub opponents: usize,
    /// Those that cannot play here, each with the cause.
    pub missing: BTreeMap<String, String>,
    /// Why nothing is estimated, if too little of the field is here.
    pub shortage: Option<String>,
    /// One bot, or two.
    pub bots: Vec<Placing>,
    /// The first bot's APS less the second's.
    pub difference: Option<Estimate>,
}

/// A bot and its battles.
pub(super) struct Contender<'a> {
    pub(super) label: String,
    pub(super) records: Vec<&'a Record>,
}

impl RumbleReport {
    /// `own_names` are the contenders' full names.
    pub(super) fn new(
        game: Game,
        rules: Rules,
        engine: EngineName,
        lineup: &Lineup,
        own_names: &[String],
        contenders: &[Contender],
    ) -> Self {
        let field = lineup.field_of(own_names);
        let mut rows: HashMap<_, _> = field.iter().map(|row| &row.name).zip(0..).collect();
        let mut missing = lineup.missing.clone();
        missing.extend(contenders.iter().flat_map(Contender::absentees));
        missing.retain(|name, _| rows.remove(name).is_some());

        let meetings = contenders.iter().map(|it| it.meetings(game, &rows));
        let meetings = Vec::from_iter(meetings);
        let unplayed = "no opponent has played a battle to its end";
        let shortage = shortage(&field, &missing)
            .or_else(|| (meetings.iter().any(Vec::is_empty)).then(|| unplayed.into()));
        let place = |(contender, battles): (&Contender, &Vec<_>)| {
            Placing::new(contender, &field, battles, shortage.is_none())
        };
        let (bots, projections): (_, Vec<_>) = contenders.iter().zip(&meetings).map(place).unzip();
        Self {
            game,
            rules,
            engine,
            opponents: field.len(),
            missing,
            shortage,
            bots,
            difference: match &projections[..] {
                [Some(first), Some(second)] => Some(first.less(second)),
                _ => None,
            },
        }
    }

    /// How the first of two bots stands to the second. There is none if either had a fault.
    pub fn verdict(&self) -> Option<Verdict> {
        let difference = self.difference?;
        let radius = difference.ci95().unwrap_or(f64::INFINITY);
        let is_clean = self.bots.iter().all(|bot| bot.faults.is_empty());
        is_clean.then(|| Verdict::of(difference.value(), radius))
    }
}

impl Contender<'_> {
    /// The opponents that this engine did not let play. In the real rumble they do, so their 0 points say nothing.
    fn absentees(&self) -> impl Iterator<Item = (String, String)> {
        let records = self.records.iter();
        let opponents = records.flat_map(|it| it.roster.iter().zip(&it.results).skip(1));
        let absent = opponents.filter(|(_, tally)| tally.absent);
        absent.map(|(name, tally)| (name.clone(), format!("in its battle: {}", tally.faults)))
    }

    /// For each battle, how it went against each opponent that has one of those rows.
    fn meetings(&self, game: Game, rows: &HashMap<&String, usize>) -> Vec<Vec<Meeting>> {
        let in_battle = |record: &&Record| {
            let opponents = record.roster.iter().zip(&record.results).skip(1);
            let meet = |(name, theirs)| {
                let (row, ours) = (*rows.get(name)?, &record.results[0]);
                Some(Meeting::new(row, ours, theirs, game.rounds()))
            };
            Vec::from_iter(opponents.filter_map(meet))
        };
        let battles = self.records.iter().map(in_battle);
        battles.filter(|meetings| !meetings.is_empty()).collect()
    }
}
