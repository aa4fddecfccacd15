//! Compass angles.

use std::f64::consts::{PI, TAU};
use std::ops::{Add, Sub};

use crate::{Point, Vector, arctangent};

/// A compass direction: radians clockwise from north, in `[0, 2π)`.
///
/// Turns and offsets are plain `f64` radians, clockwise. Adding one to a heading gives a heading, and the difference
/// of two headings is the shorter turn between them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Heading(f64);

impl Heading {
    /// Up the field.
    pub const NORTH: Self = Self(0.0);
    /// To the right.
    pub const EAST: Self = Self(PI / 2.0);
    /// Down the field.
    pub const SOUTH: Self = Self(PI);
    /// To the left.
    pub const WEST: Self = Self(3.0 * PI / 2.0);

    /// The heading that many radians clockwise from north.
    #[inline]
    pub fn from_radians(radians: f64) -> Self {
        let wrapped = match within_a_turn(radians) {
            negative if negative < 0.0 => negative + TAU,
            positive => positive,
        };
        // A tiny negative angle rounds up to a whole turn.
        Self(if wrapped == TAU { 0.0 } else { wrapped })
    }

    /// The heading that many degrees clockwise from north.
    pub fn from_degrees(degrees: f64) -> Self {
        Self::from_radians(degrees.to_radians())
    }

    /// The direction in which `vector` points; north for the zero vector.
    #[inline]
    pub fn of(vector: Vector) -> Self {
        let angle = arctangent::compass(vector.x, vector.y);
        Self(if angle == TAU { 0.0 } else { angle })
    }

    /// The absolute bearing of `to`, seen from `from`.
    #[inline]
    pub fn between(from: Point, to: Point) -> Self {
        Self::of(to - from)
    }

    /// Radians clockwise from north.
    #[inline]
    pub fn radians(self) -> f64 {
        self.0
    }

    /// Degrees clockwise from north.
    pub fn degrees(self) -> f64 {
        self.0.to_degrees()
    }

    /// The vector of length 1 that points this way.
    #[inline]
    pub fn unit(self) -> Vector {
        let (sin, cos) = libm::sincos(self.0);
        Vector::new(sin, cos)
    }

    /// The point `distance` from `origin` in this direction.
    #[inline]
    pub fn project(self, origin: Point, distance: f64) -> Point {
        origin + self.unit() * distance
    }

    /// The opposite direction.
    #[inline]
    pub fn opposite(self) -> Self {
        self + PI
    }
}

impl Add<f64> for Heading {
    type Output = Self;

    #[inline]
    fn add(self, turn: f64) -> Self {
        Self::from_radians(self.0 + turn)
    }
}

impl Sub<f64> for Heading {
    type Output = Self;

    #[inline]
    fn sub(self, turn: f64) -> Self {
        Self::from_radians(self.0 - turn)
    }
}

impl Sub for Heading {
    type Output = f64;

    /// The turn from `from` to `self`, in `[-π, π)`.
    #[inline]
    fn sub(self, from: Self) -> f64 {
        relative(self.0 - from.0)
    }
}

/// The shorter turn from the direction of `from` to that of `to`, in `[-π, π]`.
#[inline]
pub fn turn_between(from: Vector, to: Vector) -> f64 {
    let clockwise = to.perp(&from);
    arctangent::compass(clockwise.abs(), to.dot(&from)).copysign(clockwise)
}

/// The same angle as `radians`, in `[-π, π)`.
#[inline]
pub fn relative(radians: f64) -> f64 {
    match within_a_turn(radians) {
        angle if angle >= PI => angle - TAU,
        angle if angle < -PI => angle + TAU,
        angle => angle,
    }
}

/// `radians % TAU`, without the slow remainder in the usual cases.
#[inline]
fn within_a_turn(radians: f64) -> f64 {
    if radians.abs() < TAU {
        radians
    } else if radians > 0.0 && radians < 2.0 * TAU {
        // This subtraction is exact, as the remainder is.
        radians - TAU
    } else {
        radians % TAU
    }
}
