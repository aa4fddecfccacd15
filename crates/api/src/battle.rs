//! The setup of a battle.

use std::collections::BTreeMap;
use std::fmt;

use robosurf_physics::constants::{GUN_COOLING, INACTIVITY_TICKS, TANK_RADIUS};
use robosurf_physics::{Field, Heading, Rules};

use crate::{Blueprint, BotId, Briefing};

/// One place in a roster.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Entrant {
    /// A Rust bot.
    Native(Blueprint),
    /// A Java robot, as Robocode names it. Only real Robocode can run one.
    Java(String),
}

impl From<Blueprint> for Entrant {
    fn from(blueprint: Blueprint) -> Self {
        Self::Native(blueprint)
    }
}

impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Native(blueprint) => blueprint.fmt(f),
            Self::Java(name) => f.write_str(name),
        }
    }
}

/// Where a bot starts every round. What is left open is drawn once per battle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Start {
    /// Pixels from the west wall.
    pub x: Option<f64>,
    /// Pixels from the south wall.
    pub y: Option<f64>,
    /// Where the body, gun and radar point.
    pub heading: Option<Heading>,
}

/// Everything that decides a battle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Battle {
    /// Who fights. A bot's place here is its [`BotId`].
    pub roster: Vec<Entrant>,
    /// The game that is played.
    pub rules: Rules,
    /// Where it is played.
    pub field: Field,
    /// How many rounds are played.
    pub rounds: u32,
    /// The heat that a gun loses in a tick.
    pub gun_cooling: f64,
    /// The quiet ticks before the inactivity drain begins.
    pub inactivity_ticks: u32,
    /// Where the first bots of the roster start. The others are placed afresh each round.
    pub starts: Vec<Start>,
    /// The source of the engine's and the bots' randomness.
    pub seed: u64,
    /// Whether bots are kept from learning each other's names.
    pub hides_names: bool,
    /// What Rust bots saved in earlier battles, by their place. A [`Standing`](crate::Standing) has the new save.
    pub saved: BTreeMap<BotId, Vec<u8>>,
}

/// A setup that cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BattleError(String);

impl Battle {
    /// The most bots in a roster.
    pub const MAX_BOTS: usize = 256;
    /// The most rounds in a battle.
    pub const MAX_ROUNDS: u32 = 1_000_000;
    /// The longest wait for the inactivity drain, which is all that ends a round between passive bots.
    pub const MAX_INACTIVITY_TICKS: u32 = 1_000_000;
    /// The field's area that each bot needs, so that placing them at random always finds room.
    const AREA_PER_BOT: f64 = 4000.0;

    /// A battle of ten rounds on the duel field under classic rules, with seed 0.
    pub fn new(roster: impl IntoIterator<Item = impl Into<Entrant>>) -> Self {
        Self {
            roster: roster.into_iter().map(Into::into).collect(),
            rules: Rules::Classic,
            field: Field::DUEL,
            rounds: 10,
            gun_cooling: GUN_COOLING,
            inactivity_ticks: INACTIVITY_TICKS,
            starts: Vec::new(),
            seed: 0,
            hides_names: false,
            saved: BTreeMap::new(),
        }
    }

    /// What the bot at place `me` is told, with a seed of its own.
    pub fn briefing(&self, me: BotId) -> Briefing {
        // A large odd step keeps apart the bots of neighbouring seeds.
        let seed = self
            .seed
            .wrapping_add((me as u64 + 1).wrapping_mul(0xd1b5_4a32_d192_ed03));
        let Self {
            rules,
            field,
            rounds,
            gun_cooling,
            inactivity_ticks,
            ..
        } = *self;
        Briefing {
            rules,
            field,
            rounds,
            bots: self.roster.len(),
            me,
            gun_cooling,
            inactivity_ticks,
            seed,
            is_passenger: false,
        }
    }

    /// Says what makes the setup unplayable, if anything does. Every engine calls this first.
    pub fn check(&self) -> Result<(), BattleError> {
        let (bots, width, height) = (self.roster.len(), self.field.width(), self.field.height());
        let room = (width * height / Self::AREA_PER_BOT) as usize;
        let fault = if !(2..=Self::MAX_BOTS).contains(&bots) {
            format!("a battle takes 2 to {} bots, not {bots}", Self::MAX_BOTS)
        } else if bots > room {
            format!("a {width}x{height} field has room for {room} bots, not {bots}")
        } else if !(1..=Self::MAX_ROUNDS).contains(&self.rounds) {
            format!(
                "a battle takes 1 to {} rounds, not {}",
                Self::MAX_ROUNDS,
                self.rounds
            )
        } else if !(self.gun_cooling > 0.0 && self.gun_cooling.is_finite()) {
            format!(
                "the gun cooling rate must be a number above 0, not {}",
                self.gun_cooling
            )
        } else if self.inactivity_ticks > Self::MAX_INACTIVITY_TICKS {
            format!(
                "the inactivity time is at most {} ticks, not {}",
                Self::MAX_INACTIVITY_TICKS,
                self.inactivity_ticks
            )
        } else if self.starts.len() > bots {
            format!(
                "there are {} initial positions for {bots} bots",
                self.starts.len()
            )
        } else {
            return self.check_starts();
        };
        Err(BattleError(fault))
    }

    fn check_starts(&self) -> Result<(), BattleError> {
        for (place, start) in (1..).zip(&self.starts) {
            for (axis, at, side) in [
                ("x", start.x, self.field.width()),
                ("y", start.y, self.field.height()),
            ] {
                let far = side - TANK_RADIUS;
                if let Some(at) = at.filter(|at| !(TANK_RADIUS..=far).contains(at)) {
                    return Err(BattleError(format!(
                        "initial position {place} is off the field: {axis} must be {TANK_RADIUS} to {far}, not {at}"
                    )));
                }
            }
            if start
                .heading
                .is_some_and(|heading| heading.radians().is_nan())
            {
                return Err(BattleError(format!(
                    "the heading of initial position {place} is not a number"
                )));
            }
        }
        Ok(())
    }
}
