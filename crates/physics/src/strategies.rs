//! Strategies for [proptest](https://docs.rs/proptest), behind the feature `proptest`.
//!
//! They favour what breaks code: walls and corners, headings along an axis, top speed and standing still.

use proptest::prelude::*;
use proptest::sample::select;

use crate::constants::{MAX_BODY_TURN, MAX_POWER, MAX_SPEED, MIN_POWER, TANK_RADIUS};
use crate::{Bullet, Drive, Field, Heading, Point, Rules, Tank};

/// Either game.
pub fn rules() -> impl Strategy<Value = Rules> + Clone {
    select(&[Rules::Classic, Rules::Royale])
}

/// The rumbles' fields, or one of any size that Robocode allows.
pub fn field() -> impl Strategy<Value = Field> + Clone {
    let sides = (400..=5000_u32, 400..=5000_u32);
    let any =
        sides.prop_map(|(width, height)| Field::new(width, height).expect("both are in range"));
    prop_oneof![Just(Field::DUEL), Just(Field::MELEE), any]
}

/// Any heading.
pub fn heading() -> impl Strategy<Value = Heading> + Clone {
    let degrees = prop_oneof![3 => 0.0..360.0, 1 => select(&[0.0, 90.0, 180.0, 270.0])];
    degrees.prop_map(Heading::from_degrees)
}

/// Anywhere that a tank can be on `field`.
pub fn place(field: Field) -> impl Strategy<Value = Point> + Clone {
    let along = |side: f64| {
        let (near, far) = (TANK_RADIUS, side - TANK_RADIUS);
        prop_oneof![6 => near..=far, 1 => Just(near), 1 => Just(far)]
    };
    (along(field.width()), along(field.height())).prop_map(|(x, y)| Point::new(x, y))
}

/// Any velocity that a tank can have.
pub fn velocity() -> impl Strategy<Value = f64> + Clone {
    prop_oneof![3 => -MAX_SPEED..=MAX_SPEED, 1 => select(&[0.0, MAX_SPEED, -MAX_SPEED])]
}

/// Any tank on `field`.
pub fn tank(field: Field) -> impl Strategy<Value = Tank> + Clone {
    (place(field), heading(), velocity())
        .prop_map(|(position, heading, velocity)| Tank::new(position, heading, velocity))
}

/// Any orders for a body, also beyond what the rules allow, and now and then infinite or NaN.
pub fn drive() -> impl Strategy<Value = Drive> + Clone {
    let order = |most: f64| {
        let odd = select(&[0.0, f64::NAN, f64::INFINITY, f64::NEG_INFINITY]);
        prop_oneof![8 => -most..most, 1 => odd]
    };
    (order(2.5 * MAX_BODY_TURN), order(1.25 * MAX_SPEED))
        .prop_map(|(turn, speed)| Drive::new(turn, speed))
}

/// Any power that a bullet can have.
pub fn power() -> impl Strategy<Value = f64> + Clone {
    prop_oneof![6 => MIN_POWER..=MAX_POWER, 1 => Just(MIN_POWER), 1 => Just(MAX_POWER)]
}

/// Any bullet that a tank on `field` has just fired.
pub fn bullet(field: Field) -> impl Strategy<Value = Bullet> + Clone {
    (place(field), heading(), power())
        .prop_map(|(position, heading, power)| Bullet::new(position, heading, power))
}
