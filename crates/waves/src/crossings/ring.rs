//! What both kernels work on: a wave and a table of places, in single precision.

use robosurf_physics::constants::TANK_RADIUS;
use robosurf_physics::{HitShape, Point, Rules};

use crate::Wave;

pub(super) const RADIUS: f32 = TANK_RADIUS as f32;
/// A point counts as at least this far along the wave's axis, which stops offsets at a quarter turn.
pub(super) const LEAST_DEPTH: f32 = 1e-3;

/// A wave, as seen from the anchor of the paths.
#[derive(Clone, Copy)]
pub(super) struct Ring {
    pub origin: [f32; 2],
    pub axis: [f32; 2],
    pub speed: f32,
    /// A ring that starts within this radius has no bullet that can hit.
    pub least: f32,
    /// Whether tanks are circles, and not squares.
    pub round: bool,
}

impl Ring {
    pub fn new(wave: &Wave, rules: Rules, anchor: Point) -> Self {
        let origin = wave.origin() - anchor;
        Self {
            origin: [origin.x as f32, origin.y as f32],
            axis: [wave.axis().x as f32, wave.axis().y as f32],
            speed: wave.speed() as f32,
            least: (wave.speed() * (f64::from(rules.hit_lead()) - 0.5)) as f32,
            round: matches!(rules.hit_shape(wave.origin()), HitShape::Circle { .. }),
        }
    }
}

/// Tanks' offsets from an anchor, with a row for each tick and a column for each path.
#[derive(Clone, Copy, Debug)]
pub(super) struct Places<'a> {
    pub anchor: Point,
    pub offsets: [&'a [f32]; 2],
    pub stride: usize,
    /// How many of the columns are paths.
    pub paths: usize,
}

/// A column for each thing that is known of the paths. One that is not crossed has its low end above its high end.
#[derive(Clone, Debug, Default)]
pub(super) struct Findings {
    /// The wave's radius at a path's first row, which the kernels read.
    pub radii: Vec<f32>,
    pub lows: Vec<f32>,
    pub highs: Vec<f32>,
    pub last_rows: Vec<f32>,
}
