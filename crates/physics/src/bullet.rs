//! Bullets, and what their power costs and earns.

use crate::constants::{MAX_SPEED, MIN_POWER};
use crate::{Heading, Point, Segment, Vector};

/// Pixels a tick that a bullet of this power flies.
#[inline]
pub fn bullet_speed(power: f64) -> f64 {
    20.0 - 3.0 * power.max(MIN_POWER)
}

/// asin(8 / bullet speed): how far to either side of a head-on shot a target can get, with no inertia and no walls.
#[inline]
pub fn simple_escape_angle(bullet_speed: f64) -> f64 {
    libm::asin((MAX_SPEED / bullet_speed).min(1.0))
}

/// The energy that a hit takes from its victim.
#[inline]
pub fn bullet_damage(power: f64) -> f64 {
    4.0 * power + 2.0 * (power - 1.0).max(0.0)
}

/// The energy that a hit gives back to its shooter.
#[inline]
pub fn bullet_refund(power: f64) -> f64 {
    3.0 * power
}

/// How far a hit moves the energy lead: its damage and its refund together.
#[inline]
pub fn bullet_swing(power: f64) -> f64 {
    bullet_damage(power) + bullet_refund(power)
}

/// The heat that a shot adds to the gun.
#[inline]
pub fn gun_heat(power: f64) -> f64 {
    1.0 + power / 5.0
}

/// The power whose hit does `damage`: the inverse of [`bullet_damage`], not limited to what a gun can fire.
#[inline]
pub fn power_for_damage(damage: f64) -> f64 {
    if damage <= 4.0 {
        damage / 4.0
    } else {
        (damage + 2.0) / 6.0
    }
}

/// A bullet in flight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bullet {
    position: Point,
    motion: Vector,
    heading: Heading,
    power: f64,
}

impl Bullet {
    /// A bullet at `position`. A fresh one is at its shooter's centre.
    #[inline]
    pub fn new(position: Point, heading: Heading, power: f64) -> Self {
        Self {
            position,
            motion: heading.unit() * bullet_speed(power),
            heading,
            power,
        }
    }

    /// Where it is.
    #[inline]
    pub fn position(&self) -> Point {
        self.position
    }

    /// How far it moves in a tick.
    #[inline]
    pub fn motion(&self) -> Vector {
        self.motion
    }

    /// Where it is heading.
    #[inline]
    pub fn heading(&self) -> Heading {
        self.heading
    }

    /// The energy that it was fired with.
    #[inline]
    pub fn power(&self) -> f64 {
        self.power
    }

    /// The stretch that it flies next.
    #[inline]
    pub fn ahead(&self) -> Segment {
        Segment::new(self.position, self.position + self.motion)
    }

    /// Flies one tick, and returns the stretch flown.
    #[inline]
    pub fn advance(&mut self) -> Segment {
        let flown = self.ahead();
        self.position = flown.end;
        flown
    }
}
