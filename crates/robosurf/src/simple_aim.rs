//! Where the simple guns fire. A surfer needs this as much as a gunner does.

use robosurf_physics::constants::TANK_RADIUS;
use robosurf_physics::{Field, Heading, Point, Tank, Vector};
use robosurf_waves::Wave;

use crate::Situation;

/// How many guns [`simple_guns`] knows.
pub const SIMPLE_GUNS: usize = 4;

/// The heading that hits `target` if it keeps its speed and turns by `turn_rate` a tick, stopping at a wall.
///
/// With a turn rate of 0 this is linear targeting.
pub fn circular(field: Field, from: Point, bullet_speed: f64, target: Tank, turn_rate: f64) -> Heading {
    let (sin, cos) = libm::sincos(turn_rate);
    let (mut position, mut motion, mut flown) = (target.position, target.motion(), bullet_speed);
    while flown * flown < (position - from).norm_squared() && field.holds_tank(position) {
        motion = Vector::new(motion.x * cos + motion.y * sin, motion.y * cos - motion.x * sin);
        position += motion;
        flown += bullet_speed;
    }
    Heading::between(from, field.clamp(position, TANK_RADIUS))
}

/// The guess factors of head-on, linear and circular aim, and of the lead by lateral speed that the smallest bots use.
pub fn simple_guns(field: Field, situation: &Situation, wave: &Wave) -> [f32; SIMPLE_GUNS] {
    let target = &situation.target;
    let lead = |turn_rate| wave.factor_of(circular(field, situation.shooter, wave.speed(), target.tank, turn_rate));
    let lateral = wave.factor(situation.direction * libm::asin(situation.lateral_speed / wave.speed()));
    [0.0, lead(0.0), lead(target.turn_rate), lateral].map(|factor| factor as f32)
}
