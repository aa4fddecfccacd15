//! What a bot sees of one tick: all that the real game shows it, and no more.

use robosurf_physics::{Heading, Point, Tank, Turret};

use crate::{BotId, Message};

/// The end of one tick, as one bot sees it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Observation {
    /// The round, counted from 0.
    pub round: u32,
    /// The tick within the round, counted from 0.
    pub tick: u32,
    /// The bot's own state.
    pub me: Status,
    /// How many opponents are alive.
    pub enemies_left: usize,
    /// The opponents that the radar passed over, in no promised order.
    pub scans: Vec<Scan>,
    /// What else happened, in no promised order.
    pub events: Vec<Event>,
    /// How many teammates are alive.
    pub teammates_left: usize,
    /// The teammates that the radar passed over.
    pub teammate_scans: Vec<Scan>,
    /// What teammates sent with their last orders, in no promised order.
    pub messages: Vec<Message>,
}

impl Observation {
    /// Empties its scans, events and messages, and keeps their room.
    #[inline]
    pub fn clear_news(&mut self) {
        self.scans.clear();
        self.events.clear();
        self.teammate_scans.clear();
        self.messages.clear();
    }
}

/// A tank's whole state.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Status {
    /// Its body.
    pub tank: Tank,
    /// Its gun and radar.
    pub turret: Turret,
    /// Its energy. At 0 it can neither drive nor fire.
    pub energy: f64,
    /// Its gun's heat. It can fire at 0.
    pub gun_heat: f64,
}

impl Status {
    /// A state made of those parts.
    #[inline]
    pub fn new(tank: Tank, turret: Turret, energy: f64, gun_heat: f64) -> Self {
        Self {
            tank,
            turret,
            energy,
            gun_heat,
        }
    }
}

/// Another tank on the radar. A scan shows neither its gun nor its bullets.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scan {
    /// Who it is.
    pub id: BotId,
    /// Its body.
    pub tank: Tank,
    /// Its energy.
    pub energy: f64,
}

impl Scan {
    /// A scan made of those parts.
    #[inline]
    pub fn new(id: BotId, tank: Tank, energy: f64) -> Self {
        Self { id, tank, energy }
    }
}

/// A bullet as an event reports it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SeenBullet {
    /// Who fired it.
    pub owner: BotId,
    /// Where the engine reports it, which is within a tick's flight of what it hit.
    pub position: Point,
    /// Where it was heading.
    pub heading: Heading,
    /// The energy that it was fired with.
    pub power: f64,
}

impl SeenBullet {
    /// A bullet made of those parts.
    #[inline]
    pub fn new(owner: BotId, position: Point, heading: Heading, power: f64) -> Self {
        Self {
            owner,
            position,
            heading,
            power,
        }
    }
}

/// Something that happened to a bot or its bullets.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A bullet hit us. In a team it may be a teammate's.
    HitByBullet(SeenBullet),
    /// Our bullet hit an opponent or a teammate.
    BulletHit {
        /// Our bullet.
        bullet: SeenBullet,
        /// Whom it hit.
        victim: BotId,
        /// The victim's energy just after the hit.
        energy: f64,
    },
    /// Our bullet and another destroyed each other.
    BulletHitBullet {
        /// Our bullet.
        ours: SeenBullet,
        /// The other one.
        theirs: SeenBullet,
    },
    /// Our bullet left the field.
    BulletMissed(SeenBullet),
    /// We drove into a wall.
    HitWall,
    /// We collided with an opponent or a teammate. Each of these events costs both tanks the ram damage once.
    Collision {
        /// With whom.
        other: BotId,
        /// Its energy just after the collision.
        energy: f64,
        /// Whether we drove into it.
        our_fault: bool,
    },
    /// An opponent died.
    EnemyDied(BotId),
    /// A teammate died.
    TeammateDied(BotId),
    /// We died. This is our last observation of the round.
    Died,
    /// The round is decided, and we are alive.
    RoundEnded,
    /// Our orders came too late for a tick, and the engine went on with the ones before.
    SkippedTurn,
}
