//! What is kept of a finished battle.

use std::collections::BTreeMap;

use robosurf_api::{Battle, Outcome, Standing};
use serde::{Deserialize, Serialize};

use crate::{Account, Ledger};

/// The first rounds of a battle, whose shots are kept one by one.
pub(crate) const ROUNDS_KEPT: u32 = 100;

/// A finished battle. It serialises as its line in a log.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Record {
    /// Its place in the run's order of battles.
    pub(crate) battle: u64,
    pub(crate) seed: u64,
    pub(crate) roster: Vec<String>,
    /// The fingerprint of each Java robot that played.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) builds: BTreeMap<String, String>,
    pub(crate) results: Vec<Tally>,
    /// For each round: the challenger's shots and hits, then those of all its opponents.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) by_round: Vec<[u32; 4]>,
    /// Why it has no results, if the engine crashed on every try. Such a record is never logged.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) failure: Option<String>,
}

/// One entrant's result, with its points in the whole numbers that Robocode reports.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub(crate) score: u64,
    pub(crate) firsts: u64,
    pub(crate) survival: u64,
    pub(crate) bullet_damage: u64,
    pub(crate) skipped_turns: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) shots: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) hits: u64,
    /// In words, and empty if there were none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) faults: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) sentry: bool,
    /// The engine did not let it play: it never started, or was banned.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) absent: bool,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Record {
    pub(crate) fn new(number: u64, battle: &Battle, outcome: &Outcome, ledger: &Ledger) -> Self {
        let shooting = |accounts: &[Account]| {
            let accounts = ledger.by_entrant(accounts);
            let (ours, mut theirs) = (accounts[0], Account::default());
            accounts[1..].iter().for_each(|account| theirs += *account);
            [ours.shots, ours.hits, theirs.shots, theirs.hits].map(|count| count as u32)
        };
        let totals = ledger.by_entrant(ledger.totals());
        let results = outcome.standings.iter().zip(&totals);
        Self {
            results: results.map(Tally::new).collect(),
            by_round: ledger.rounds().map(shooting).collect(),
            ..Self::unplayed(number, battle, None)
        }
    }

    pub(crate) fn unplayed(number: u64, battle: &Battle, failure: Option<String>) -> Self {
        Self {
            battle: number,
            seed: battle.seed,
            roster: battle.roster.iter().map(ToString::to_string).collect(),
            builds: BTreeMap::new(),
            results: Vec::new(),
            by_round: Vec::new(),
            failure,
        }
    }

    /// The battle's number in its run.
    pub fn number(&self) -> u64 {
        self.battle
    }

    pub(crate) fn is_of(&self, battle: &Battle) -> bool {
        let roster = battle.roster.iter().map(ToString::to_string);
        self.seed == battle.seed
            && roster.eq(self.roster.iter().map(String::as_str))
            && self.results.len() == self.roster.len()
    }

    /// Whether both hold the same points, which is all that a log of version 1 has.
    pub(crate) fn ends_like(&self, other: &Self) -> bool {
        let points = |it: &Tally| [it.score, it.firsts, it.survival, it.bullet_damage];
        (self.results.iter().map(points)).eq(other.results.iter().map(points))
    }

    pub(crate) fn has_challengers_fault(&self) -> bool {
        !self.results[0].faults.is_empty()
    }

    pub(crate) fn has_faults(&self) -> bool {
        self.results.iter().any(|tally| !tally.faults.is_empty())
    }
}

impl Tally {
    fn new((standing, account): (&Standing, &Account)) -> Self {
        let score = standing.score;
        Self {
            score: score.total().round() as u64,
            firsts: score.firsts.into(),
            survival: score.survival.round() as u64,
            bullet_damage: score.bullet_damage.round() as u64,
            skipped_turns: standing.skipped_turns,
            shots: account.shots,
            hits: account.hits,
            faults: standing.faults.to_string(),
            sentry: standing.sentry,
            absent: standing.faults.never_started || standing.faults.banned,
        }
    }
}
