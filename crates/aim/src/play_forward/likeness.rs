//! What makes two moments of a tank alike, in a melee.

use ordered_float::OrderedFloat;
use robosurf_physics::constants::MAX_SPEED;
use robosurf_physics::{Field, Point, Vector};
use robosurf_track::{Moment, Track};

pub(crate) const DIMENSIONS: usize = 15;
/// The features' names, in the order of [`describe`].
pub(crate) const FEATURES: [&str; DIMENSIONS] = [
    "speed",
    "acceleration",
    "turn_rate",
    "last_20_ticks",
    "last_40_ticks",
    "wall_ahead",
    "wall_behind",
    "wall_aside",
    "corner",
    "inwards",
    "pushed_ahead",
    "approach",
    "distance",
    "emptiness",
    "lateness",
];

/// How much each feature counts towards two moments being unlike. `robosurf fit --only melee` fits them.
pub type MeleeWeights = [f32; DIMENSIONS];

/// Distances beyond these make no more difference: to a wall, to a corner and to the nearest tank.
const WALL_REACH: f64 = 200.0;
const CORNER_REACH: f64 = 400.0;
const TANK_REACH: f64 = 500.0;
/// The rush from the starting places is half over at this tick.
const OPENING_TICKS: f64 = 100.0;

/// Who else is around an opponent when it is scanned.
#[derive(Clone, Copy, Debug)]
pub struct Surroundings {
    nearest: Point,
    /// The anti-gravity force on it, if more than the nearest tank is known.
    push: Option<Vector>,
    enemies_left: usize,
}

impl Surroundings {
    /// The place of the tank `nearest` to the opponent, which may be ours, and how many opponents we have left.
    pub fn new(nearest: Point, enemies_left: usize) -> Self {
        Self {
            nearest,
            push: None,
            enemies_left,
        }
    }

    /// Those of an opponent at `place`, from the places of all other `tanks`, ours included. None without any.
    ///
    /// This foretells more than [`new`](Self::new), since most melee bots drive away from the whole crowd.
    pub fn among(
        place: Point,
        tanks: impl Iterator<Item = Point> + Clone,
        enemies_left: usize,
    ) -> Option<Self> {
        let range = |tank: &Point| OrderedFloat((tank - place).norm_squared());
        Some(Self {
            nearest: tanks.clone().min_by_key(range)?,
            push: Some(tanks.map(|tank| anti_gravity(tank, place)).sum()),
            enemies_left,
        })
    }
}

/// The force with which a tank at `source` pushes one at `place` away. It falls with the square of the distance.
fn anti_gravity(source: Point, place: Point) -> Vector {
    let away = place - source;
    let distance = away.norm().max(1.0);
    away / (distance * distance * distance)
}

/// A tank's own axes: along its course, and towards the side on which its nearest opponent is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pose {
    pub position: Point,
    pub ahead: Vector,
    pub aside: Vector,
}

/// The tank's axes, and its features.
pub(crate) fn describe(
    field: Field,
    track: &Track,
    moment: &Moment,
    surroundings: Surroundings,
) -> (Pose, [f32; DIMENSIONS]) {
    let position = moment.tank.position;
    let to_nearest = surroundings.nearest - position;
    let range = to_nearest.norm().max(1.0);
    let ahead = moment.course;
    let side = 1f64.copysign(to_nearest.perp(&ahead));
    let aside = Vector::new(ahead.y, -ahead.x) * side;

    let part_of_top_speed =
        |ticks: u32| track.displacement(moment.tick, ticks).norm() / (MAX_SPEED * f64::from(ticks));
    let speed = moment.tank.velocity.abs() / MAX_SPEED;
    let acceleration = moment.acceleration.clamp(-1.5, 1.0);
    let turn_rate = moment.turn_rate * side;
    let last_20_ticks = part_of_top_speed(20);
    let last_40_ticks = part_of_top_speed(40);

    let room = |way: Vector| (field.room_along(position, way) / WALL_REACH).min(1.0);
    let centre = field.centre();
    let to_corner = centre.coords - (position - centre).abs();
    let wall_ahead = room(ahead);
    let wall_behind = room(-ahead);
    let wall_aside = room(aside) - room(-aside);
    let corner = (to_corner.norm() / CORNER_REACH).min(1.0);
    let inwards = (centre - position).dot(&ahead) / centre.x.max(centre.y);

    let push = surroundings.push.unwrap_or(-to_nearest);
    let pushed_ahead = push.dot(&ahead) / push.norm().max(f64::MIN_POSITIVE);
    let approach = to_nearest.dot(&ahead) / range;
    let distance = (range / TANK_REACH).min(1.0);
    let emptiness = 1.0 / surroundings.enemies_left.max(1) as f64;
    let tick = f64::from(moment.tick);
    let lateness = tick / (tick + OPENING_TICKS);

    let features = [
        speed,
        acceleration,
        turn_rate,
        last_20_ticks,
        last_40_ticks,
        wall_ahead,
        wall_behind,
        wall_aside,
        corner,
        inwards,
        pushed_ahead,
        approach,
        distance,
        emptiness,
        lateness,
    ];
    let pose = Pose {
        position,
        ahead,
        aside,
    };
    (pose, features.map(|feature| feature as f32))
}
