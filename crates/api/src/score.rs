//! The results of a battle.

use crate::Faults;

/// One bot's points and places, summed over rounds and not rounded.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Score {
    /// 50 for each opponent outlived.
    pub survival: f64,
    /// 10 per opponent for each round survived to the end.
    pub last_survivor_bonus: f64,
    /// The energy that its bullets took.
    pub bullet_damage: f64,
    /// 20% of the damage done to each opponent that it shot dead.
    pub bullet_kill_bonus: f64,
    /// Twice the energy that its rams took.
    pub ram_damage: f64,
    /// 30% of the damage done to each opponent that it rammed dead.
    pub ram_kill_bonus: f64,
    /// The rounds in which it came first.
    pub firsts: u32,
    /// The rounds in which it came second.
    pub seconds: u32,
    /// The rounds in which it came third.
    pub thirds: u32,
}

impl Score {
    /// All its points.
    pub fn total(&self) -> f64 {
        self.survival
            + self.last_survivor_bonus
            + self.bullet_damage
            + self.bullet_kill_bonus
            + self.ram_damage
            + self.ram_kill_bonus
    }
}

/// How one bot did in a battle.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// Its name, as the roster gives it.
    pub name: String,
    /// Its points.
    pub score: Score,
    /// The ticks for which its orders came too late.
    pub skipped_turns: u64,
    /// What kept it from playing as it was meant to.
    pub faults: Faults,
    /// Whether it is one of Robocode's border sentries, which fight but score nothing.
    pub sentry: bool,
    /// What a Rust bot wants to keep for its next battle.
    pub saved: Option<Vec<u8>>,
}

impl Standing {
    /// A standing made of those parts.
    pub fn new(name: String, score: Score, skipped_turns: u64) -> Self {
        Self {
            name,
            score,
            skipped_turns,
            faults: Faults::default(),
            sentry: false,
            saved: None,
        }
    }
}

/// How a battle ended.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// The rounds played.
    pub rounds: u32,
    /// The ticks played, counting each round up to the tick that decided it.
    pub ticks: u64,
    /// Each bot's result, in roster order.
    pub standings: Vec<Standing>,
}

impl Outcome {
    /// An outcome made of those parts.
    pub fn new(rounds: u32, ticks: u64, standings: Vec<Standing>) -> Self {
        Self {
            rounds,
            ticks,
            standings,
        }
    }

    /// Each bot's percentage of all points, in roster order. If nobody scored, all but the sentries share equally.
    pub fn shares(&self) -> Vec<f64> {
        let standings = || self.standings.iter();
        let all: f64 = standings().map(|standing| standing.score.total()).sum();
        let contestants = standings().filter(|standing| !standing.sentry).count();
        let share = |standing: &Standing| {
            if standing.sentry {
                0.0
            } else if all > 0.0 {
                100.0 * standing.score.total() / all
            } else {
                100.0 / contestants as f64
            }
        };
        standings().map(share).collect()
    }
}
