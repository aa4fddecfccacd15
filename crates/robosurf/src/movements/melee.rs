//! Melee movement: the least risk of being someone's target, with every opponent's waves surfed on the way.

use robosurf_api::{Briefing, Canvas};
use robosurf_grid::{MinimumRisk, Risk};
use robosurf_physics::constants::TANK_RADIUS;
use robosurf_physics::{Drive, Field, Point, Tank};
use robosurf_predict::{Paths, Predictor};
use robosurf_surf::{PathScorer, Threat};
use robosurf_waves::Trajectory;

use super::drawing::{draw_paths, places};
use super::surfer::Dodger;
use crate::World;

/// The places that are judged lie in the future, so each opponent is taken to drive on for this many ticks.
const LOOKAHEAD: f64 = 10.0;
/// The destinations that it tries in a tick while it has teammates, whose jars all share one JVM's time.
const TEAM_BREADTH: usize = 24;

robosurf_api::parameters! {
    /// The numbers of a [`MeleeDodger`].
    pub struct Melee {
        /// What the waves in the air count for, against the risk of a place.
        melee_waves: f64 = 6.0, 0.0..=20.0;
        /// The part of an opponent's fire that is expected even when someone else is nearer to it.
        crossfire: f64 = 0.25, 0.0..=1.0;
        /// How much worse it is to make no way across an opponent's line of fire.
        exposure: f64 = 0.3, 0.0..=3.0;
        /// The range within which an opponent's risk grows faster than its chance to hit.
        personal_space: f64 = 200.0, 0.0..=1000.0;
        /// The distance at which a teammate is as bad to be near as a point of damage is to take.
        team_spread: f64 = 150.0, 0.0..=1000.0;
    }
}

/// Drives to the place of least risk, and dodges every opponent's waves on the way. It keeps away from teammates.
#[derive(Debug)]
pub struct MeleeDodger {
    wave_weight: f64,
    team_spread: f64,
    risk: Risk,
    search: MinimumRisk,
    scorer: PathScorer,
    chosen: usize,
}

impl MeleeDodger {
    /// A dodger with no destination yet.
    pub fn new(briefing: &Briefing, p: Melee) -> Self {
        Self {
            wave_weight: p.melee_waves,
            team_spread: p.team_spread,
            risk: Risk::new(p.crossfire, p.exposure, p.personal_space),
            search: MinimumRisk::new(
                Predictor::new(briefing.rules, briefing.field),
                briefing.seed,
            ),
            scorer: PathScorer::new(briefing.rules),
            chosen: 0,
        }
    }
}

impl Dodger for MeleeDodger {
    fn dodge(&mut self, world: &World, threats: &[Threat], _: u32, canvas: &mut Canvas) -> Drive {
        let scans = world.enemies().map(|enemy| enemy.latest);
        self.risk
            .survey(scans.map(|scan| (soon(world.field(), scan.tank), scan.energy)));
        if world.briefing().has_team() {
            let teammates = world
                .teammates()
                .map(|it| soon(world.field(), it.latest.tank));
            self.risk.join_team(teammates, self.team_spread);
        }
        let add_waves = |paths: &Paths, costs: &mut [f64]| {
            if self.wave_weight > 0.0 {
                self.scorer
                    .add_dangers(threats, paths, world.tick(), self.wave_weight, costs);
            }
        };
        let breadth = match world.teammates_left() {
            0 => MinimumRisk::MAX_BREADTH,
            _ => TEAM_BREADTH,
        };
        self.search
            .set_breadth((breadth as f64 * world.effort()) as usize);
        let me = world.me().tank;
        let choice = self
            .search
            .best(me, |place, motion| self.risk.at(place, motion), add_waves);
        self.chosen = choice.path;
        draw_paths(self.search.paths(), Some(choice.path), canvas);
        world.predictor().drive(me, &choice.way)
    }

    fn cover(&self, threats: &[Threat], bullet: &Trajectory, place: Point) -> f64 {
        self.scorer.cover(threats, self.chosen, bullet, place)
    }

    fn course(&self) -> Vec<Point> {
        places(self.search.paths(), self.chosen).collect()
    }
}

fn soon(field: Field, tank: Tank) -> Point {
    field.clamp(tank.position + tank.motion() * LOOKAHEAD, TANK_RADIUS)
}
