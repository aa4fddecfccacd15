//! Go-to surfing over a danger grid, after Tim Foden's Drifter.

use robosurf_api::{Briefing, Canvas};
use robosurf_grid::{Choice, Grid, Search, diamonds};
use robosurf_physics::{Drive, Point};
use robosurf_predict::{Paths, Predictor};
use robosurf_surf::{DangerModel, PathScorer, Threat, ThreatSettings, VisitCounts};
use robosurf_waves::Trajectory;

use super::drawing::{draw_grid, draw_paths, places};
use super::surfer::{Dodger, Surfer};
use crate::World;

const WAVES: usize = 6;
/// A path is followed for as long as the first two waves take to pass, within these ticks.
const MIN_TICKS: usize = 20;
const MAX_TICKS: usize = 45;
/// The opponent's hit rate, as a multiple of luck, above which the flattener is on.
const FLATTENER_GATE: f64 = 0.9;

robosurf_api::parameters! {
    /// The numbers of a [`GridSurfer`].
    pub struct GridSurfing {
        /// The pixels between the grid's points.
        cell: f64 = 25.0, 10.0..=100.0;
        /// How many cells away its furthest candidates are along each axis.
        reach: u32 = 8, 4..=16;
        /// The pixels around an opponent that are forbidden.
        clearance: f64 = 60.0, 0.0..=200.0;
        /// What a unit of expected energy lost to a wave costs, in cells of distance.
        wave_penalty: f64 = 150.0, 0.0..=1000.0;
        /// How fast a wave matters less for each tick that it is away.
        discount: f64 = 0.035, 0.0..=0.3;
        /// The hits over which a segment's danger rolls.
        depth: f64 = 1.5, 0.0..=50.0;
        /// The most ticks between two searches. A new danger always starts one.
        patience: u32 = 6, 1..=20;
    }
}

/// A [`Surfer`] with a [`GridDodger`].
pub type GridSurfer<M = VisitCounts> = Surfer<M, GridDodger>;

impl GridSurfer {
    /// A surfer with [`VisitCounts`] that have learned nothing yet.
    ///
    /// # Panics
    /// If the cell is outside [`Grid::CELLS`], or the depth is negative.
    pub fn new(briefing: &Briefing, p: GridSurfing) -> Self {
        let model = VisitCounts::new(p.depth, FLATTENER_GATE).expect("the depth is in range");
        Self::with_model(briefing, p, model)
    }
}

impl<M: DangerModel> GridSurfer<M> {
    /// A surfer with any danger model, which takes the place of `depth`.
    ///
    /// # Panics
    /// If the cell is outside [`Grid::CELLS`].
    pub fn with_model(briefing: &Briefing, p: GridSurfing, model: M) -> Self {
        let mut threats = ThreatSettings::default();
        (threats.waves, threats.waves_in_melee) = (WAVES, WAVES);
        (threats.heat_waves, threats.discount) = (false, p.discount);
        Self::with_dodger(briefing, threats, model, GridDodger::new(briefing, p))
    }
}

/// Drives to the point whose path keeps furthest from the opponents and meets their waves most safely.
#[derive(Debug)]
pub struct GridDodger {
    p: GridSurfing,
    grid: Grid,
    search: Search,
    scorer: PathScorer,
    opponents: Vec<Point>,
    choice: Option<Choice>,
    ticks_since_search: u32,
    last_tick: u32,
}

impl GridDodger {
    /// A dodger with no destination yet.
    ///
    /// # Panics
    /// If the cell is outside [`Grid::CELLS`].
    pub fn new(briefing: &Briefing, p: GridSurfing) -> Self {
        let predictor = Predictor::new(briefing.rules, briefing.field);
        Self {
            p,
            grid: Grid::new(briefing.field, p.cell).expect("the cell is in range"),
            search: Search::new(predictor, diamonds(p.reach as u8)),
            scorer: PathScorer::new(briefing.rules),
            opponents: Vec::new(),
            choice: None,
            ticks_since_search: 0,
            last_tick: 0,
        }
    }

    fn search(&mut self, world: &World, threats: &[Threat]) {
        self.opponents.clear();
        self.opponents
            .extend(world.enemies().map(|enemy| enemy.latest.tank.position));
        self.grid.fill(&self.opponents, self.p.clearance);

        let me = world.me().tank;
        let passing = |threat: &Threat| threat.ticks_to_pass(me.position, world.tick(), 0.0);
        let two_waves = threats.iter().take(2).map(passing).max();
        let ticks = two_waves.unwrap_or(0).clamp(MIN_TICKS, MAX_TICKS);
        // The grid's score is a sum over the ticks, so the penalties grow with them too.
        let penalty_per_energy = self.p.wave_penalty * ticks as f64;
        let penalise = |paths: &Paths, penalties: &mut [f64]| {
            self.scorer
                .add_dangers(threats, paths, world.tick(), penalty_per_energy, penalties);
            for (path, penalty) in penalties.iter_mut().enumerate() {
                if paths.wall_hit(path).is_some() {
                    *penalty += penalty_per_energy;
                }
            }
        };
        let way = self.choice.map(|choice| choice.way);
        self.choice = self.search.best(&self.grid, me, ticks, way, penalise);
        self.ticks_since_search = 0;
    }
}

impl Dodger for GridDodger {
    fn observe(&mut self, world: &World) {
        if world.is_new_round() {
            self.choice = None;
        }
        // By the engine's ticks, some of which may have been skipped.
        self.ticks_since_search += world.tick().saturating_sub(self.last_tick);
        self.last_tick = world.tick();
    }

    fn dodge(
        &mut self,
        world: &World,
        threats: &[Threat],
        calm: u32,
        canvas: &mut Canvas,
    ) -> Drive {
        if calm == 0 || self.choice.is_none() || self.ticks_since_search >= self.p.patience {
            self.search(world, threats);
        }
        draw_grid(&self.grid, canvas);
        draw_paths(
            self.search.paths(),
            self.choice.map(|choice| choice.path),
            canvas,
        );
        match self.choice {
            Some(choice) => world.predictor().drive(world.me().tank, &choice.way),
            None => Drive::STOP,
        }
    }

    fn cover(&self, threats: &[Threat], bullet: &Trajectory, place: Point) -> f64 {
        let cover = |choice: Choice| self.scorer.cover(threats, choice.path, bullet, place);
        self.choice.map_or(0.0, cover)
    }

    fn course(&self) -> Vec<Point> {
        let path = self
            .choice
            .iter()
            .flat_map(|choice| places(self.search.paths(), choice.path));
        path.skip(self.ticks_since_search as usize).collect()
    }
}
