//! What an observer sees of one tick: the whole truth.

use crate::{BotId, Canvas, Command, Message, Observation, Score, SeenBullet, Status};

/// The whole field at the end of one tick.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// The round, counted from 0.
    pub round: u32,
    /// The tick within the round. Tick 0 shows the tanks where they start.
    pub tick: u32,
    /// Every tank, by its [`BotId`].
    pub tanks: Vec<TankFrame>,
    /// The bullets in flight, and those that ended in this tick.
    pub bullets: Vec<BulletFrame>,
}

impl Frame {
    /// Whether at most one side is left. `sides` is from [`Battle::side_of_each`](crate::Battle::side_of_each).
    pub fn is_decided(&self, sides: &[usize]) -> bool {
        let tanks = self.tanks.iter().zip(sides);
        let mut living = tanks.filter(|(tank, _)| tank.alive).map(|(_, side)| side);
        let first = living.next();
        living.all(|side| Some(side) == first)
    }
}

/// One tank in a [`Frame`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TankFrame {
    /// Its state.
    pub status: Status,
    /// Whether it is still in the round.
    pub alive: bool,
    /// Its points so far in the battle.
    pub score: Score,
    /// Whether it drove into a wall in this tick.
    pub hit_wall: bool,
    /// Its collisions with other tanks in this tick, whoever caused them. Each costs it the ram damage.
    pub collisions: u32,
    /// Its bot's turn on this tick. Java robots, the dead, and bots that were not woken have none.
    pub turn: Option<Turn>,
}

/// One call of [`Bot::tick`](crate::Bot::tick).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Turn {
    /// What the bot saw.
    pub observation: Observation,
    /// What it ordered.
    pub command: Command,
    /// What it sent to its teammates.
    pub sent: Vec<Message>,
    /// What it drew, if the observer wanted drawings.
    pub canvas: Canvas,
}

/// One bullet in a [`Frame`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BulletFrame {
    /// A number that no other bullet of its owner has in this round.
    pub id: u64,
    /// The bullet.
    pub bullet: SeenBullet,
    /// What became of it in this tick.
    pub state: BulletState,
}

impl BulletFrame {
    /// A bullet made of those parts.
    pub fn new(id: u64, bullet: SeenBullet, state: BulletState) -> Self {
        Self { id, bullet, state }
    }
}

/// What became of a bullet in one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BulletState {
    /// It flies on.
    Flying,
    /// It hit that tank.
    HitTank(BotId),
    /// It hit another bullet.
    HitBullet,
    /// It left the field.
    HitWall,
}
