//! The shield's orders.

use robosurf_physics::{Drive, Heading};

/// What a [`Shield`](crate::Shield) wants of the tank on one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Guard {
    /// The body's orders.
    pub drive: Drive,
    /// Where the gun should point. None if it has the time for a shot at the opponent.
    pub gun: Option<Heading>,
    /// The power to fire with, before the gun turns.
    pub fire: Option<f64>,
}
