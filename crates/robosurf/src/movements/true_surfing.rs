//! True surfing, after PEZ's Butterfly: on every tick, go forward, reverse or brake.

use robosurf_api::{Briefing, Canvas};
use robosurf_physics::{Drive, Point};
use robosurf_predict::Predictor;
use robosurf_surf::{DangerModel, OrbitSearch, OrbitSettings, Threat, ThreatSettings, VisitCounts};
use robosurf_waves::Trajectory;

use super::drawing::{draw_paths, places};
use super::surfer::{Dodger, Surfer};
use crate::World;

const WAVES: usize = 4;

robosurf_api::parameters! {
    /// How a [`TrueSurfer`] judges the waves.
    pub struct TrueSurfing {
        /// How fast a wave matters less for each tick that it is away.
        discount: f64 = 0.04, 0.0..=0.3;
        /// The hits over which a segment's danger rolls.
        depth: f64 = 1.5, 0.0..=50.0;
        /// The opponent's hit rate, as a multiple of luck, above which the flattener is on.
        flattener_gate: f64 = 0.9, 0.0..=5.0;
        /// Whether it knows that its own bullets shade parts of a wave.
        shadows: bool = true, false..=true;
    }
}

/// A [`Surfer`] with an [`OrbitDodger`].
pub type TrueSurfer<M = VisitCounts> = Surfer<M, OrbitDodger>;

impl TrueSurfer {
    /// A surfer with [`VisitCounts`] that have learned nothing yet.
    ///
    /// # Panics
    /// If the depth is negative.
    pub fn new(briefing: &Briefing, (orbits, p): (OrbitSettings, TrueSurfing)) -> Self {
        let model = VisitCounts::new(p.depth, p.flattener_gate).expect("the depth is in range");
        Self::with_model(briefing, (orbits, p), model)
    }
}

impl<M: DangerModel> TrueSurfer<M> {
    /// A surfer with any danger model, which takes the place of `depth` and `flattener_gate`.
    pub fn with_model(
        briefing: &Briefing,
        (orbits, p): (OrbitSettings, TrueSurfing),
        model: M,
    ) -> Self {
        let mut threats = ThreatSettings::default();
        (threats.waves, threats.waves_in_melee) = (WAVES, WAVES);
        (threats.shadows, threats.discount) = (p.shadows, p.discount);
        Self::with_dodger(briefing, threats, model, OrbitDodger::new(briefing, orbits))
    }
}

/// Orbits the closest wave's origin, and takes the option that meets the waves with least danger.
#[derive(Debug)]
pub struct OrbitDodger {
    search: OrbitSearch,
    enemies: Vec<Point>,
}

impl OrbitDodger {
    /// A dodger that starts out clockwise.
    pub fn new(briefing: &Briefing, orbits: OrbitSettings) -> Self {
        Self {
            search: OrbitSearch::new(Predictor::new(briefing.rules, briefing.field), orbits),
            enemies: Vec::new(),
        }
    }
}

impl Dodger for OrbitDodger {
    fn dodge(&mut self, world: &World, threats: &[Threat], _: u32, canvas: &mut Canvas) -> Drive {
        self.enemies.clear();
        self.enemies
            .extend(world.enemies().map(|enemy| enemy.latest.tank.position));
        let me = world.me().tank;
        let Some(orbit) = self.search.best(me, world.tick(), threats, &self.enemies) else {
            return Drive::STOP;
        };
        draw_paths(self.search.paths(), self.search.chosen(), canvas);
        world.predictor().drive(me, &orbit)
    }

    fn cover(&self, threats: &[Threat], bullet: &Trajectory, place: Point) -> f64 {
        self.search.cover(threats, bullet, place)
    }

    fn course(&self) -> Vec<Point> {
        let chosen = self.search.chosen().into_iter();
        chosen
            .flat_map(|path| places(self.search.paths(), path))
            .collect()
    }
}
