//! What a bot is, what it is told before a battle, and what it answers each tick.

use robosurf_physics::constants::{GUN_COOLING, INACTIVITY_TICKS};
use robosurf_physics::{Drive, Field, Rules};

use crate::{Canvas, Observation};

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
