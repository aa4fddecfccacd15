//! The setup of a battle.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::slice;

use robosurf_physics::constants::{GUN_COOLING, INACTIVITY_TICKS, TANK_RADIUS};
use robosurf_physics::{Field, Heading, Rules};

use crate::{Blueprint, BotId, Briefing, Engine, EngineError, Team};

/// One side in a roster.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Entrant {
    /// A Rust bot.
    Native(Blueprint),
    /// A Java robot or team, as Robocode names it. Only real Robocode can run one.
    Java(String),
    /// Several bots on one side.
    Team(Team),
}

impl Entrant {
    /// A team's members, or else itself alone.
    pub fn bots(&self) -> &[Self] {
        match self {
            Self::Team(team) => team.members(),
            _ => slice::from_ref(self),
        }
    }

    /// The names by which an engine finds its Java robots and teams.
    pub fn java_names(&self) -> Vec<&str> {
        match self {
            Self::Native(_) => Vec::new(),
            Self::Java(name) => vec![name],
            Self::Team(team) => match team.java_name() {
                Some(name) => vec![name],
                None => team.members().iter().flat_map(Self::java_names).collect(),
            },
        }
    }

    /// Whether it is a Rust droid. Only real Robocode knows that of a Java robot.
    pub fn is_droid(&self) -> bool {
        matches!(self, Self::Native(bot) if bot.is_droid())
    }
}

impl From<Team> for Entrant {
    fn from(team: Team) -> Self {
        Self::Team(team)
    }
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
            Self::Team(team) => team.fmt(f),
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
    /// Who fights. A bot's place here, with each team's members counted one by one, is its [`BotId`].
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
    /// What Rust bots saved in earlier battles, by their [`BotId`]. A [`Standing`](crate::Standing) has the new save.
    pub saved: BTreeMap<BotId, Vec<u8>>,
}

/// A setup that cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BattleError(pub(crate) String);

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

    /// Every bot, with each team's members one by one, in the order of their [`BotId`]s.
    pub fn bots(&self) -> impl Iterator<Item = &Entrant> + Clone {
        self.roster.iter().flat_map(Entrant::bots)
    }

    /// The bots of each entrant, in roster order.
    pub fn sides(&self) -> impl Iterator<Item = Range<BotId>> + Clone {
        self.roster.iter().scan(0, |next, entrant| {
            let first = *next;
            *next += entrant.bots().len();
            Some(first..*next)
        })
    }

    /// For each bot, the place of its entrant in the roster.
    pub fn side_of_each(&self) -> Vec<usize> {
        let sides = self.sides().enumerate();
        sides
            .flat_map(|(side, bots)| bots.map(move |_| side))
            .collect()
    }

    /// Whether any entrant is an [`Entrant::Team`].
    pub fn has_teams(&self) -> bool {
        (self.roster.iter()).any(|entrant| matches!(entrant, Entrant::Team(_)))
    }

    /// Has `engine` list the members of each Java team. Until then such a team counts as one bot, so do this before
    /// making an observer of the battle.
    pub fn unpack_teams(&mut self, engine: &mut dyn Engine) -> Result<(), EngineError> {
        for entrant in &mut self.roster {
            if let Entrant::Java(name) = entrant
                && let Some(team) = engine.java_team(name)?
            {
                *entrant = team.into();
            }
        }
        Ok(())
    }

    /// What the bot `me` is told, with a seed of its own.
    pub fn briefing(&self, me: BotId) -> Briefing {
        // A large odd step keeps apart the bots of neighbouring seeds.
        let seed = self
            .seed
            .wrapping_add((me as u64 + 1).wrapping_mul(0xd1b5_4a32_d192_ed03));
        let mut briefing = Briefing::default();
        (briefing.rules, briefing.field, briefing.rounds) = (self.rules, self.field, self.rounds);
        (briefing.bots, briefing.me, briefing.seed) = (self.bots().count(), me, seed);
        briefing.gun_cooling = self.gun_cooling;
        briefing.inactivity_ticks = self.inactivity_ticks;
        briefing.is_droid = self.bots().nth(me).is_some_and(Entrant::is_droid);
        match self.sides().find(|side| side.contains(&me)) {
            Some(team) => briefing.in_team(team),
            None => briefing,
        }
    }

    /// Says what makes the setup unplayable, if anything does. Every engine calls this first.
    pub fn check(&self) -> Result<(), BattleError> {
        let (bots, width, height) = (self.bots().count(), self.field.width(), self.field.height());
        let room = (width * height / Self::AREA_PER_BOT) as usize;
        let fault = if !(2..=Self::MAX_BOTS).contains(&bots) {
            format!("a battle takes 2 to {} bots, not {bots}", Self::MAX_BOTS)
        } else if let [only] = &self.roster[..] {
            format!("the team `{only}` needs an opponent")
        } else if let Some(droid) = self.roster.iter().find(|it| it.is_droid()) {
            format!("`{droid}` is a droid, which sees nothing by itself: put it in a team")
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
