//! One shot of the opponent's, with what each way of aiming would have made of it.
//!
//! A gun that has learned "straight at it" is often a little off: by half a bin of its statistics, say. So a *habit* is
//! one way of aiming plus an offset that the gun has shown before, measured in one of three units.

use robosurf_physics::{Heading, Point, bullet_speed, simple_escape_angle};
use robosurf_track::Record;
use robosurf_waves::Shot;

use crate::aims::{AIMS, aims};
use crate::forecast::EXACTLY;

/// Radians, guess factors and pixels.
pub(crate) const UNITS: usize = 3;
pub(crate) const HABITS: usize = AIMS * UNITS;

#[derive(Clone, Debug)]
pub(crate) struct Sighting {
    pub distance: f64,
    /// Each aim's offset from the bearing of the target.
    aims: [f64; AIMS],
    /// What each adds if it leads its target.
    leads: [f64; AIMS],
    /// The radians in each unit.
    units: [f64; UNITS],
}

impl Sighting {
    pub fn new(record: &Record, shot: &Shot, target: Point) -> Option<Self> {
        let aims = aims(shot, record.track(shot.shooter), record.my_track())?;
        let bearing = Heading::between(shot.origin, target);
        let distance = (target - shot.origin).norm().max(1.0);
        let escape_angle = simple_escape_angle(bullet_speed(shot.power));
        Some(Self {
            distance,
            aims: aims.map(|aim| aim.heading - bearing),
            leads: aims.map(|aim| aim.lead),
            units: [1.0, escape_angle, 1.0 / distance],
        })
    }

    /// The pixels at the target that make that angle.
    pub fn pixels(&self, radians: f64) -> f64 {
        radians * self.distance
    }

    /// Whether the gun saw us move, which makes its aim less sure.
    pub fn saw_us_move(&self) -> bool {
        let shows = |&lead: &f64| self.pixels(lead).abs() > EXACTLY;
        self.leads.iter().any(shows)
    }

    /// The offset that `habit` starts from.
    pub fn aim(&self, habit: usize, leads: bool) -> f64 {
        let aim = habit / UNITS;
        if leads {
            self.aims[aim] + self.leads[aim]
        } else {
            self.aims[aim]
        }
    }

    /// The radians in the unit of `habit`.
    pub fn unit(&self, habit: usize) -> f64 {
        self.units[habit % UNITS]
    }
}
