//! The start and the end of a wave.

use robosurf_physics::Heading;
use robosurf_waves::{Flight, Shot, Wave};

use crate::{Record, Situation};

/// A wave that has just been fired.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Launch {
    /// The opponent that fired it, or that it flies at.
    pub enemy: usize,
    /// What its shooter saw when aiming, a tick before it left.
    pub situation: Situation,
    /// The wave, with plain escape angles.
    pub wave: Wave,
    /// Whether it carries a bullet.
    pub real: bool,
}

impl Launch {
    /// The wave of an opponent's `shot`, if that was aimed at `target`. None if one of the two has not been seen.
    pub fn of_shot(record: &Record, shot: &Shot, target: usize) -> Option<Self> {
        let shooter = record.track(shot.shooter);
        // A shot between two scans is taken to lie halfway through the time that it can have.
        let fired = shot.earliest.midpoint(shot.tick);
        let origin = match shooter.at(fired) {
            Some(between) if fired < shot.tick => between.tank.position,
            _ => shot.origin,
        };
        // Most guns take the head-on bearing from where they are while aiming, not from where they fire.
        let aimed = fired.saturating_sub(1);
        let aimed_from = shooter.at(aimed)?.tank.position;
        let situation = Situation::new(record.field(), aimed_from, record.track(target).at(aimed)?);
        Some(Self {
            enemy: shot.shooter,
            situation,
            wave: situation.wave_at(origin, fired, shot.power),
            real: true,
        })
    }
}

/// What became of a wave.
#[derive(Debug)]
pub enum Lesson<'a, T> {
    /// Its bullet hit its target or another bullet, which shows where it was aimed.
    Bullet {
        /// The wave.
        flight: &'a Flight<T>,
        /// The bullet's heading.
        heading: Heading,
        /// Whether it hit its target.
        hit: bool,
    },
    /// It has passed its target, so [`Flight::visit`] is complete.
    Passed(&'a Flight<T>),
}
