//! The start and the end of a wave.

use robosurf_physics::Heading;
use robosurf_waves::{Flight, Wave};

use crate::Situation;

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
