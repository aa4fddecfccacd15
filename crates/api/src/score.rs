//! The results of a battle.

use std::ops::AddAssign;

use crate::{Battle, Entrant, Faults};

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

impl AddAssign for Score {
    fn add_assign(&mut self, other: Self) {
        self.survival += other.survival;
        self.last_survivor_bonus += other.last_survivor_bonus;
        self.bullet_damage += other.bullet_damage;
        self.bullet_kill_bonus += other.bullet_kill_bonus;
        self.ram_damage += other.ram_damage;
        self.ram_kill_bonus += other.ram_kill_bonus;
        self.firsts += other.firsts;
        self.seconds += other.seconds;
        self.thirds += other.thirds;
    }
}

/// How one bot or team did in a battle.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// Its name, as the roster gives it.
    pub name: String,
    /// Its points.
    pub score: Score,
    /// The ticks that it began alive, in rounds that were still open.
    pub turns: u64,
    /// The turns for which its orders came too late.
    pub skipped_turns: u64,
    /// What kept it from playing as it was meant to.
    pub faults: Faults,
    /// Whether it is one of Robocode's border sentries, which fight but score nothing.
    pub sentry: bool,
    /// What a Rust bot wants to keep for its next battle.
    pub saved: Option<Vec<u8>>,
    /// A team's members, whose sum it is. A single bot has none.
    pub members: Vec<Standing>,
}

impl Standing {
    /// A standing made of those parts, whose turns are yet to be counted.
    pub fn new(name: String, score: Score, skipped_turns: u64) -> Self {
        Self {
            name,
            score,
            turns: 0,
            skipped_turns,
            faults: Faults::default(),
            sentry: false,
            saved: None,
            members: Vec::new(),
        }
    }

    fn of_team(name: String, members: Vec<Self>) -> Self {
        let mut team = Self::new(name, Score::default(), 0);
        for member in &members {
            team.score += member.score;
            team.turns += member.turns;
            team.skipped_turns += member.skipped_turns;
        }
        team.faults = Faults::of_team(members.iter().map(|member| member.faults));
        Self { members, ..team }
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
    /// Each entrant's result, in roster order.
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

    /// The outcome of `battle`, from the standing of each of its [bots](Battle::bots).
    pub fn of_bots(battle: &Battle, rounds: u32, ticks: u64, bots: Vec<Standing>) -> Self {
        let mut bots = bots.into_iter();
        let standing = |entrant: &Entrant| match entrant {
            Entrant::Team(team) => {
                let members = bots.by_ref().take(team.members().len());
                Some(Standing::of_team(team.to_string(), members.collect()))
            }
            _ => bots.next(),
        };
        Self::new(
            rounds,
            ticks,
            battle.roster.iter().filter_map(standing).collect(),
        )
    }

    /// Each bot's standing, by its [`BotId`](crate::BotId).
    pub fn bots(&self) -> impl Iterator<Item = &Standing> {
        self.standings
            .iter()
            .flat_map(|standing| match &standing.members[..] {
                [] => std::slice::from_ref(standing),
                members => members,
            })
    }

    /// Each entrant's percentage of all points, in roster order. If nobody scored, all but the sentries share equally.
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
