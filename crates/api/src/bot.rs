//! What a bot is, what it is told before a battle, and what it answers each tick.

use std::ops::Range;

use robosurf_physics::constants::{GUN_COOLING, INACTIVITY_TICKS};
use robosurf_physics::{Drive, Field, Rules};

use crate::{Canvas, Observation, Outbox};

/// A bot's place in the battle, from 0 to one less than [`Briefing::bots`]. [`Bot::meet`] tells its name.
pub type BotId = usize;

/// A tank's brain. One value lives for a whole battle, so it learns across rounds.
pub trait Bot {
    /// Answers one tick's observation with the orders for the next tick.
    ///
    /// The last call of a round shows [`Event::Died`](crate::Event::Died) or
    /// [`Event::RoundEnded`](crate::Event::RoundEnded), and its orders are ignored. An engine that keeps time can
    /// skip ticks, those two and the first included, so a new round is known by [`Observation::round`].
    fn tick(&mut self, seen: &Observation, canvas: &mut Canvas) -> Command;

    /// Sends what it wants its teammates to know. In a team it is called after each [`tick`](Self::tick).
    fn tell_team(&mut self, _outbox: &mut Outbox) {}

    /// Hears an opponent's name, just before the tick that first scans it. A battle that hides names never calls this.
    fn meet(&mut self, _opponent: BotId, _name: &str) {}

    /// Takes back what it saved in an earlier battle, before its first tick. It is not called if there is nothing.
    fn load(&mut self, _saved: &[u8]) {}

    /// What it wants to keep, up to [`SaveFiles::MAX_BYTES`](crate::SaveFiles::MAX_BYTES). It is asked once, after
    /// the battle. `None` leaves the last save as it is.
    fn save(&mut self) -> Option<Vec<u8>> {
        None
    }
}

/// What a bot knows before its battle starts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Briefing {
    /// The game that is played.
    pub rules: Rules,
    /// Where it is played.
    pub field: Field,
    /// How many rounds the battle has.
    pub rounds: u32,
    /// How many bots fight, this one included.
    pub bots: usize,
    /// Which of them this one is.
    pub me: BotId,
    /// The heat that a gun loses in a tick.
    pub gun_cooling: f64,
    /// The quiet ticks before the inactivity drain begins.
    pub inactivity_ticks: u32,
    /// The bot's only source of randomness.
    pub seed: u64,
    /// Whether its tank follows a recording, so that only its gun and radar obey it.
    pub is_passenger: bool,
    /// Whether it is a droid, which has more energy and no radar.
    pub is_droid: bool,
    /// How many of its team come before it, and how many after.
    teammates: [usize; 2],
}

impl Briefing {
    /// The same briefing for a member of `team`.
    ///
    /// # Panics
    /// If [`me`](Self::me) is not in `team`.
    #[must_use]
    pub fn in_team(self, team: Range<BotId>) -> Self {
        assert!(team.contains(&self.me), "a bot is in its own team");
        Self {
            teammates: [self.me - team.start, team.end - self.me - 1],
            ..self
        }
    }

    /// Its own side, itself included. All members of a team know each bot by the same [`BotId`].
    #[inline]
    pub fn team(&self) -> Range<BotId> {
        let [before, after] = self.teammates;
        self.me - before..self.me + after + 1
    }

    /// The other members of its team.
    pub fn teammates(&self) -> impl Iterator<Item = BotId> + Clone + use<> {
        let me = self.me;
        self.team().filter(move |&id| id != me)
    }

    /// Whether that bot is another member of its team.
    #[inline]
    pub fn is_teammate(&self, id: BotId) -> bool {
        id != self.me && self.team().contains(&id)
    }

    /// Whether it has any teammate.
    #[inline]
    pub fn has_team(&self) -> bool {
        self.team().len() > 1
    }

    /// Its team's leader, in a game that has leaders.
    pub fn leader(&self) -> Option<BotId> {
        (self.has_team() && self.rules.has_leaders()).then_some(self.team().start)
    }
}

impl Default for Briefing {
    /// The first bot of a rumble duel.
    fn default() -> Self {
        Self {
            rules: Rules::Classic,
            field: Field::DUEL,
            rounds: 35,
            bots: 2,
            me: 0,
            gun_cooling: GUN_COOLING,
            inactivity_ticks: INACTIVITY_TICKS,
            seed: 0,
            is_passenger: false,
            is_droid: false,
            teammates: [0; 2],
        }
    }
}

/// The orders for one tick. The default brakes and does nothing else.
///
/// Turns are radians clockwise. The engine cuts each order down to what the rules allow, and NaN orders nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Command {
    /// The body's turn and target speed.
    pub drive: Drive,
    /// The wanted change of the gun's compass heading, whatever the body does.
    pub gun_turn: f64,
    /// The wanted change of the radar's compass heading, whatever the body and gun do.
    pub radar_turn: f64,
    /// The power to fire with. The bullet leaves from where the tank is and the gun points now, before this
    /// command moves them.
    pub fire: Option<f64>,
}

impl Command {
    /// These orders, with the body's set.
    #[inline]
    #[must_use]
    pub fn driving(self, drive: Drive) -> Self {
        Self { drive, ..self }
    }

    /// These orders, with the gun's turn set.
    #[inline]
    #[must_use]
    pub fn turning_gun(self, gun_turn: f64) -> Self {
        Self { gun_turn, ..self }
    }

    /// These orders, with the radar's turn set.
    #[inline]
    #[must_use]
    pub fn turning_radar(self, radar_turn: f64) -> Self {
        Self { radar_turn, ..self }
    }

    /// These orders, with the power to fire set. It takes a number or an `Option`.
    #[inline]
    #[must_use]
    pub fn firing(self, power: impl Into<Option<f64>>) -> Self {
        Self {
            fire: power.into(),
            ..self
        }
    }
}
