//! A target as a shooter sees it: the raw material of segments and features.

use robosurf_physics::{Field, Heading, Point, Rules};
use robosurf_predict::escape;
use robosurf_waves::Wave;

use crate::Moment;

/// The least escape angle. Even a target in a corner has its own width to be hit in.
const LEAST_ESCAPE: f64 = 0.1;

/// How a target moves relative to a shooter, at the tick on which a shot is aimed.
///
/// ```
/// use robosurf_track::{Moment, Situation};
/// use robosurf_physics::{Field, Heading, Point, Tank};
///
/// let target = Moment::new(30, Tank::new(Point::new(400.0, 500.0), Heading::EAST, 8.0), 100.0);
/// let situation = Situation::new(Field::DUEL, Point::new(400.0, 100.0), &target);
/// assert_eq!((situation.distance, situation.lateral_speed), (400.0, 8.0));
/// assert_eq!(situation.direction, 1.0); // clockwise
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Situation {
    /// Where the shooter is.
    pub shooter: Point,
    /// The target.
    pub target: Moment,
    /// The head-on aim.
    pub bearing: Heading,
    /// The distance between the two.
    pub distance: f64,
    /// 1 if the target circles the shooter clockwise, or last did; otherwise -1.
    pub direction: f64,
    /// The target's speed across the line of fire, from 0 to 8.
    pub lateral_speed: f64,
    /// Its speed towards the shooter; negative when it retreats.
    pub advancing_speed: f64,
    /// The lateral speed that its acceleration added in this tick.
    pub lateral_acceleration: f64,
    /// How far it can drive straight on before it meets a wall.
    pub room_ahead: f64,
    /// How far it can back up before it meets a wall.
    pub room_behind: f64,
}

impl Situation {
    /// `target` as seen from `shooter`.
    pub fn new(field: Field, shooter: Point, target: &Moment) -> Self {
        let line = target.tank.position - shooter;
        let distance = line.norm().max(f64::MIN_POSITIVE);
        let across = target.course.perp(&line) / distance;
        let speed = target.tank.velocity.abs();
        Self {
            shooter,
            target: *target,
            bearing: Heading::of(line),
            distance,
            direction: 1f64.copysign(across),
            lateral_speed: speed * across.abs(),
            advancing_speed: -speed * target.course.dot(&line) / distance,
            lateral_acceleration: target.acceleration * across.abs(),
            room_ahead: field.room_along(target.tank.position, target.course),
            room_behind: field.room_along(target.tank.position, -target.course),
        }
    }

    /// The wave of a shot that is aimed now, and so leaves a tick later, from `origin`.
    pub fn wave(&self, origin: Point, power: f64) -> Wave {
        self.wave_at(origin, self.target.tick + 1, power)
    }

    /// The wave of a shot with this aim that leaves `origin` at tick `fired`.
    pub fn wave_at(&self, origin: Point, fired: u32, power: f64) -> Wave {
        Wave::new(origin, fired, power, self.bearing, self.direction)
    }

    /// `wave`, with guess factors scaled to the escape angles that the walls leave this target.
    pub fn within_walls(&self, field: Field, wave: Wave) -> Wave {
        let target = self.target.tank.position;
        with_escape(
            wave,
            escape::within_walls(field, wave.origin(), wave.speed(), target),
        )
    }

    /// `wave`, with guess factors scaled to how far this target gets if it accelerates sideways from its present speed.
    pub fn by_lateral_acceleration(&self, rules: Rules, wave: Wave) -> Wave {
        let lateral = self.direction * self.lateral_speed;
        with_escape(
            wave,
            escape::lateral_acceleration(rules, wave.speed(), self.distance, lateral),
        )
    }
}

fn with_escape(wave: Wave, angles: escape::Angles) -> Wave {
    wave.with_escape(
        angles.clockwise.max(LEAST_ESCAPE),
        angles.anticlockwise.max(LEAST_ESCAPE),
    )
}
