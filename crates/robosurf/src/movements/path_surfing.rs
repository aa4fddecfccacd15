//! Path surfing: a search over how to drive through each of the next waves.

use robosurf_aim::FeatureSet;
use robosurf_api::{Briefing, Canvas};
use robosurf_physics::{Drive, Point};
use robosurf_predict::Predictor;
use robosurf_surf::{
    Budget, DangerModel, Distancing, Ensemble, EnsembleSettings, PathSearch, PlaceCost, Threat,
    ThreatSettings,
};
use robosurf_waves::Trajectory;

use super::drawing::{draw_candidate, draw_chosen};
use super::surfer::{Dodger, Surfer};
use crate::{World, fitted};

robosurf_api::parameters! {
    /// How a [`PathDodger`] searches.
    pub struct PathSurfing {
        /// The ways through the first wave that it tries in the two ticks after a danger changes. Others get a quarter each.
        breadth: usize = 192, 32..=1024;
    }
}

/// An [`Ensemble`] of the [`fitted`] embeddings, which has learned nothing yet.
pub fn fitted_ensemble(settings: EnsembleSettings) -> Ensemble {
    let features = FeatureSet::standard();
    Ensemble::new(settings, &features, &fitted::BULLETS, &fitted::FLATTENERS)
        .expect("they were fitted to the standard features")
}

/// A [`Surfer`] with a [`PathDodger`] alone.
pub type PathSurfer<M = Ensemble> = Surfer<M, PathDodger>;

type Settings = (ThreatSettings, PathSurfing, Distancing);

impl PathSurfer {
    /// A surfer with the [`fitted_ensemble`].
    pub fn new(briefing: &Briefing, p: Settings, models: EnsembleSettings) -> Self {
        Self::with_model(briefing, p, fitted_ensemble(models))
    }
}

impl<M: DangerModel> PathSurfer<M> {
    /// A surfer with any danger model.
    pub fn with_model(briefing: &Briefing, (threats, p, distancing): Settings, model: M) -> Self {
        Self::with_dodger(
            briefing,
            threats,
            model,
            PathDodger::new(briefing, p, distancing),
        )
    }
}

/// Plans its speed and steering through up to three waves, away from the closest opponent, and drives the safest plan.
#[derive(Debug)]
pub struct PathDodger {
    p: PathSurfing,
    distancing: Distancing,
    search: PathSearch,
}

impl PathDodger {
    /// A dodger with no plan yet.
    pub fn new(briefing: &Briefing, p: PathSurfing, distancing: Distancing) -> Self {
        let predictor = Predictor::new(briefing.rules, briefing.field);
        Self {
            p,
            distancing,
            search: PathSearch::new(predictor, briefing.seed),
        }
    }

    /// None if there is neither an enemy nor a wave to keep away from.
    fn place_cost(&self, world: &World, threats: &[Threat]) -> Option<PlaceCost> {
        let around = |centre| PlaceCost::new(world.field(), self.distancing, centre);
        let Some(enemy) = world.closest() else {
            return Some(around(threats.first()?.wave().origin()));
        };
        Some(around(enemy.latest.tank.position).under_fire(world.last_power(enemy.id)))
    }

    fn draw(&self, canvas: &mut Canvas) {
        let mut courses = self.search.courses();
        let best = courses.next();
        for course in courses.rev() {
            draw_candidate(course, canvas);
        }
        draw_chosen(best.into_iter().flatten(), canvas);
    }
}

impl Dodger for PathDodger {
    fn observe(&mut self, world: &World) {
        if world.is_new_round() {
            self.search.clear();
        }
    }

    fn dodge(
        &mut self,
        world: &World,
        threats: &[Threat],
        calm: u32,
        canvas: &mut Canvas,
    ) -> Drive {
        let Some(places) = self.place_cost(world, threats) else {
            return Drive::STOP;
        };
        let budget = Budget::for_tick(self.p.breadth, calm).shrunk(world.effort());
        let me = world.me().tank;
        let orbit = self.search.run(me, world.tick(), threats, &places, budget);
        if canvas.is_on() {
            self.draw(canvas);
        }
        world.predictor().drive(me, &orbit)
    }

    fn cover(&self, threats: &[Threat], bullet: &Trajectory, place: Point) -> f64 {
        self.search.cover(threats, bullet, place)
    }

    fn course(&self) -> Vec<Point> {
        self.search.courses().take(1).flatten().collect()
    }
}
