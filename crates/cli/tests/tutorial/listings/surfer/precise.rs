use robosurf::api::{Briefing, Canvas, parameters};
use robosurf::movements::{Dodger, Surfer};
use robosurf::physics::{Drive, Point};
use robosurf::predict::{Batch, Orbit, Paths, Predictor};
use robosurf::surf::{PathScorer, Threat, ThreatSettings};
use robosurf::waves::Trajectory;
use robosurf::World;

use super::hits::Hits;

parameters! {
    pub struct Precision {
        /// The range that it tries to hold.
        distance: f64 = 450.0, 50.0..=800.0;
        /// Whether it knows that its own bullets shade parts of a wave.
        shadows: bool = true, false..=true;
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
    threats.shadows = settings.shadows;
    threats.discount = 0.06;
    let dodger = PreciseDodger {
        distance: settings.distance,
        batch: Batch::new(Predictor::new(briefing.rules, briefing.field)),
        paths: Paths::default(),
        scorer: PathScorer::new(briefing.rules),
        chosen: 0,
    };
    Surfer::with_dodger(briefing, threats, Hits::default(), dodger)
}

impl Dodger for PreciseDodger {
    fn dodge(&mut self, world: &World, threats: &[Threat], _calm: u32, _: &mut Canvas) -> Drive {
        let Some(enemy) = world.closest() else { return Drive::STOP };
        let (me, centre) = (world.me().tank, enemy.latest.tank.position);
        let outwards = (1.0 - (centre - me.position).norm() / self.distance).clamp(-0.7, 0.7);
        let orbits = [8.0, -8.0, 0.0].map(|speed| Orbit::new(centre, speed).tilted(outwards));

        // Predict until the first wave has passed. For later waves, each path stays at its end.
        let ticks = threats.first().map_or(1, |first| first.ticks_to_pass(me.position, world.tick(), 1.0));
        self.batch.orbits(&[me], &orbits, ticks.clamp(5, 60), &mut self.paths);
        let mut dangers = [0.0; 3];
        self.scorer.add_dangers(threats, &self.paths, world.tick(), 1.0, &mut dangers);

        self.chosen = (0..3).min_by(|&a, &b| dangers[a].total_cmp(&dangers[b])).unwrap();
        world.predictor().drive(me, &orbits[self.chosen])
    }

    fn cover(&self, threats: &[Threat], bullet: &Trajectory, place: Point) -> f64 {
        self.scorer.cover(threats, self.chosen, bullet, place)
    }
}
