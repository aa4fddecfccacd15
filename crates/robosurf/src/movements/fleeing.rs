//! The escape from a rammer.

use robosurf_api::{Briefing, Canvas};
use robosurf_physics::{Drive, Point};
use robosurf_predict::Predictor;
use robosurf_surf::{Chase, Distancing, PlaceCost, Threat};
use robosurf_waves::Trajectory;

use super::drawing::draw_chosen;
use super::surfer::Dodger;
use crate::World;

const CHASE_RANGE: f64 = 300.0;

robosurf_api::parameters! {
    /// When a [`RammerDodger`] is needed.
    pub struct Fleeing {
        /// Scales the range, 300 pixels, within which it plays a rammer's chase forward. With 0 it only ever surfs.
        pursuit: f64 = 1.0, 0.0..=1.5;
    }
}

/// Flees the last opponent by playing its [`Chase`] forward.
#[derive(Debug)]
pub struct RammerDodger {
    p: Fleeing,
    distancing: Distancing,
    chase: Chase,
}

impl RammerDodger {
    /// A dodger that knows nothing of the opponent yet.
    pub fn new(briefing: &Briefing, p: Fleeing, distancing: Distancing) -> Self {
        let predictor = Predictor::new(briefing.rules, briefing.field);
        Self {
            p,
            distancing,
            chase: Chase::new(predictor, briefing.seed),
        }
    }

    /// Whether an opponent that keeps closing in is near. It is the rule for a [`Switch`](crate::Switch).
    pub fn is_chased(&self, _: &World) -> bool {
        self.chase.is_pursued_within(self.p.pursuit * CHASE_RANGE)
    }
}

impl Dodger for RammerDodger {
    fn observe(&mut self, world: &World) {
        self.chase.observe(world);
    }

    fn dodge(&mut self, world: &World, threats: &[Threat], _: u32, canvas: &mut Canvas) -> Drive {
        let Some(enemy) = world.last_enemy() else {
            return Drive::STOP;
        };
        let places = PlaceCost::new(world.field(), self.distancing, enemy.latest.tank.position)
            .under_fire(world.last_power(enemy.id));
        let drive = self.chase.flee(world, threats, &places, world.effort());
        draw_chosen(self.chase.course(), canvas);
        drive.unwrap_or(Drive::STOP)
    }

    fn cover(&self, threats: &[Threat], bullet: &Trajectory, place: Point) -> f64 {
        self.chase.cover(threats, bullet, place)
    }

    fn course(&self) -> Vec<Point> {
        self.chase.course().collect()
    }
}
