use robosurf::api::{Briefing, Canvas, parameters};
use robosurf::movements::{Dodger, Surfer};
use robosurf::physics::{Drive, Point};
use robosurf::predict::{Batch, Orbit, Paths, Predictor};
use robosurf::surf::{PathScorer, Threat, ThreatSettings};
use robosurf::waves::Trajectory;
use robosurf::World;

use super::hits::Hits;

/// Clockwise, anticlockwise or stop.
const SPEEDS: [f64; 3] = [8.0, -8.0, 0.0];
/// The ticks after which a path can change to another speed.
const CHANGES: [u32; 5] = [3, 6, 10, 15, 21];

parameters! {
    pub struct Precision {
        /// The range that it tries to hold.
        distance: f64 = 450.0, 50.0..=800.0;
        /// How much it shuns the guess factors that it has visited.
        flattener: f64 = 0.3, 0.0..=2.0;
    }
}

pub struct PreciseDodger {
    distance: f64,
    batch: Batch,
    paths: Paths,
    scorer: PathScorer,
    chosen: usize,
}

pub fn surfer(briefing: &Briefing, settings: Precision) -> Surfer<Hits, PreciseDodger> {
    let mut threats = ThreatSettings::default();
    threats.discount = 0.06;
    let dodger = PreciseDodger {
        distance: settings.distance,
        batch: Batch::new(Predictor::new(briefing.rules, briefing.field)),
        paths: Paths::default(),
        scorer: PathScorer::new(briefing.rules),
        chosen: 0,
    };
    Surfer::with_dodger(briefing, threats, Hits::new(settings.flattener), dodger)
}

impl Dodger for PreciseDodger {
    fn dodge(&mut self, world: &World, threats: &[Threat], _calm: u32, _: &mut Canvas) -> Drive {
        let Some(enemy) = world.closest() else { return Drive::STOP };
        let (me, centre) = (world.me().tank, enemy.latest.tank.position);
        let outwards = (1.0 - (centre - me.position).norm() / self.distance).clamp(-0.7, 0.7);
        let orbit = Orbit::new(centre, 0.0).tilted(outwards);
        let mut orbits = Vec::new();
        for first in SPEEDS {
            for then in SPEEDS {
                orbits.extend(CHANGES.map(|tick| orbit.throttled([first, then, then], [tick, tick])));
            }
        }

        // Predict until the second wave has passed. For later waves, each path stays at its end.
        let last = threats.iter().take(2).next_back();
        let ticks = last.map_or(1, |threat| threat.ticks_to_pass(me.position, world.tick(), 1.0));
        self.batch.orbits(&[me], &orbits, ticks.clamp(5, 60), &mut self.paths);
        let mut dangers = vec![0.0; orbits.len()];
        self.scorer.add_dangers(threats, &self.paths, world.tick(), 1.0, &mut dangers);

        self.chosen = (0..orbits.len()).min_by(|&a, &b| dangers[a].total_cmp(&dangers[b])).unwrap();
        world.predictor().drive(me, &orbits[self.chosen])
    }

    fn cover(&self, threats: &[Threat], bullet: &Trajectory, place: Point) -> f64 {
        self.scorer.cover(threats, self.chosen, bullet, place)
    }
}
