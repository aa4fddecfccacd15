//! Where the simple guns fire. A surfer needs this as much as a gunner does.

use robosurf_physics::constants::TANK_RADIUS;
use robosurf_physics::{Field, Heading, Point, Tank, Vector};
use robosurf_waves::Wave;

use crate::Situation;

/// How many guns [`simple_guns`] knows.
pub const SIMPLE_GUNS: usize = 4;

/// A gun that does not learn.
///
/// ```
/// use robosurf_aim::{SimpleGun, Situation};
/// use robosurf_track::Moment;
/// use robosurf_physics::{Field, Heading, Point, Tank};
///
/// let shooter = Point::new(200.0, 100.0);
/// let target = Moment::new(30, Tank::new(Point::new(200.0, 500.0), Heading::EAST, 8.0), 100.0);
/// let situation = Situation::new(Field::DUEL, shooter, &target);
/// let wave = situation.wave(shooter, 2.0);
/// // At full speed across the line of fire, linear aim is at the edge of the escape angle.
/// assert!(SimpleGun::Linear.guess_factor(Field::DUEL, &situation, &wave) > 0.95);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SimpleGun {
    /// Fires at where the target is.
    HeadOn,
    /// Expects it to keep its speed and heading, as far as a wall.
    Linear,
    /// Expects it to keep its speed and turn rate, as far as a wall.
    Circular,
    /// Leads it by its lateral speed alone, as the smallest bots do.
    Lateral,
}

impl SimpleGun {
    /// The guess factor on `wave` at which this gun fires.
    pub fn guess_factor(self, field: Field, situation: &Situation, wave: &Wave) -> f64 {
        let target = &situation.target;
        let lead = |turn_rate| {
            let heading = circular(
                field,
                situation.shooter,
                wave.speed(),
                target.tank,
                turn_rate,
            );
            wave.factor_of(heading)
        };
        match self {
            Self::HeadOn => 0.0,
            Self::Linear => lead(0.0),
            Self::Circular => lead(target.turn_rate),
            Self::Lateral => {
                let angle = libm::asin(situation.lateral_speed / wave.speed());
                wave.factor(situation.direction * angle)
            }
        }
    }
}

/// The guess factors of head-on, linear, circular and lateral aim.
pub fn simple_guns(field: Field, situation: &Situation, wave: &Wave) -> [f32; SIMPLE_GUNS] {
    use SimpleGun::{Circular, HeadOn, Lateral, Linear};
    [HeadOn, Linear, Circular, Lateral].map(|gun| gun.guess_factor(field, situation, wave) as f32)
}

/// The heading that hits `target` if it keeps its speed and turns by `turn_rate` a tick, stopping at a wall.
///
/// With a turn rate of 0 this is linear targeting.
pub fn circular(
    field: Field,
    from: Point,
    bullet_speed: f64,
    target: Tank,
    turn_rate: f64,
) -> Heading {
    let met = if turn_rate == 0.0 && bullet_speed > target.velocity.abs() {
        meet_on_a_line(field, from, bullet_speed, target)
    } else {
        meet_on_a_curve(field, from, bullet_speed, target, turn_rate)
    };
    Heading::between(from, field.clamp(met, TANK_RADIUS))
}

/// Drives the target on, tick by tick, until the bullet has caught up.
fn meet_on_a_curve(
    field: Field,
    from: Point,
    bullet_speed: f64,
    target: Tank,
    turn_rate: f64,
) -> Point {
    let (sin, cos) = libm::sincos(turn_rate);
    let mut position = target.position;
    let mut motion = target.motion();
    let mut flown = bullet_speed;
    while flown * flown < (position - from).norm_squared() && field.holds_tank(position) {
        motion = Vector::new(
            motion.x * cos + motion.y * sin,
            motion.y * cos - motion.x * sin,
        );
        position += motion;
        flown += bullet_speed;
    }
    position
}

/// The same with no turn, in closed form.
fn meet_on_a_line(field: Field, from: Point, bullet_speed: f64, target: Tank) -> Point {
    let offset = target.position - from;
    let motion = target.motion();
    let speed_squared = bullet_speed * bullet_speed;
    // |offset + motion·t| = bullet_speed·(t + 1), as a·t² + 2b·t = c.
    let a = speed_squared - motion.norm_squared();
    let b = speed_squared - offset.dot(&motion);
    let c = offset.norm_squared() - speed_squared;
    if c <= 0.0 || !field.holds_tank(target.position) {
        return target.position;
    }
    let ticks_to_meet = ((b * b + a * c).sqrt() - b) / a;
    let ticks = ticks_to_meet.min(field.room_along(target.position, motion));
    target.position + motion * (f64::from(ticks as u32) + 1.0)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    #[test]
    fn the_closed_form_meets_the_target_where_stepping_does() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..20_000 {
            let mut place =
                || Point::new(rng.random_range(10.0..790.0), rng.random_range(10.0..590.0));
            let (from, at) = (place(), place());
            let velocity = [0.0, 8.0, rng.random_range(-8.0..8.0)][rng.random_range(0..3)];
            let target = Tank::new(
                at,
                Heading::from_radians(rng.random_range(0.0..7.0)),
                velocity,
            );
            let speed = rng.random_range(11.0..19.7);
            let stepped = meet_on_a_curve(Field::DUEL, from, speed, target, 0.0);
            assert!(
                (meet_on_a_line(Field::DUEL, from, speed, target) - stepped).norm() < 1e-9,
                "{from} {target:?}"
            );
        }
    }
}
