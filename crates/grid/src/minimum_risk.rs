//! Minimum risk movement: try points at random, and drive to the least risky.

use std::f64::consts::TAU;

use arrayvec::ArrayVec;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use robosurf_physics::{Heading, Paths, Point, Tank, Vector};
use robosurf_predict::{Batch, GoTo, Predictor, crash_cost};

use crate::Choice;

/// One candidate in this many refines the last destination.
const REFINING_EVERY: usize = 8;
/// Each refinement may stray this much further from it than the one before. The first is the destination itself.
const REFINEMENT_STEP: f64 = 6.0;
/// How far from the tank the other candidates may be.
const REACH: f64 = 260.0;
/// A candidate goes at least this part of the way that it may.
const LEAST_PART: f64 = 0.1;
/// Destinations keep this far from the walls, so that arriving is not a wall hit.
const WALL_MARGIN: f64 = 24.0;

/// One for each candidate.
type Each<T> = ArrayVec<T, { MinimumRisk::MAX_BREADTH }>;

/// Minimum risk movement over predicted paths: a destination is judged by where the tank really gets to.
///
/// ```
/// use robosurf_grid::{MinimumRisk, Risk};
/// use robosurf_physics::{Field, Heading, Point, Rules, Tank};
/// use robosurf_predict::Predictor;
///
/// let mut risk = Risk::default();
/// risk.survey([(Point::new(400.0, 450.0), 100.0), (Point::new(400.0, 550.0), 100.0)]);
///
/// let me = Tank::new(Point::new(500.0, 500.0), Heading::EAST, 0.0);
/// let mut search = MinimumRisk::new(Predictor::new(Rules::Classic, Field::MELEE), 1);
/// let choice = search.best(me, |place, motion| risk.at(place, motion), |_paths, _costs| {});
/// assert!(choice.way.destination().x > 600.0);
///
/// search.set_breadth(16); // when time is short
/// search.best(me, |place, motion| risk.at(place, motion), |_paths, _costs| {});
/// assert_eq!(search.paths().len(), 16);
/// ```
#[derive(Clone, Debug)]
pub struct MinimumRisk {
    predictor: Predictor,
    batch: Batch,
    paths: Paths,
    rng: Xoshiro256PlusPlus,
    destination: Point,
    breadth: usize,
}

impl MinimumRisk {
    /// How many ticks of each path are predicted.
    pub const TICKS: usize = 26;
    /// The most destinations that one search tries, which is also the default.
    pub const MAX_BREADTH: usize = 64;

    /// A search whose candidates come from `seed`.
    pub fn new(predictor: Predictor, seed: u64) -> Self {
        Self {
            predictor,
            batch: Batch::new(predictor),
            paths: Paths::default(),
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            destination: predictor.field().centre(),
            breadth: Self::MAX_BREADTH,
        }
    }

    /// Sets how many destinations each search tries, from 8 up. With fewer it takes more ticks to find a good one.
    pub fn set_breadth(&mut self, breadth: usize) {
        self.breadth = breadth.clamp(REFINING_EVERY, Self::MAX_BREADTH);
    }

    /// The cheapest way for `tank` to go. Call it every tick: the last choice is always tried again.
    ///
    /// `risk` gives the cost, in energy, of coming to a place with a mean motion, as [`Risk::at`](crate::Risk::at)
    /// does. `penalise` gets all the paths, and adds what waves or anything else cost each to its place in the slice.
    /// The choice's score is its cost, negated.
    pub fn best(
        &mut self,
        tank: Tank,
        risk: impl Fn(Point, Vector) -> f64,
        penalise: impl FnOnce(&Paths, &mut [f64]),
    ) -> Choice {
        let ways: Each<GoTo> = (0..self.breadth)
            .map(|index| self.candidate(index, tank))
            .collect();
        self.batch
            .go_tos(&[tank], &ways, Self::TICKS, &mut self.paths);

        let paths = &self.paths;
        let cost = |path| {
            let risk_at = |tick: usize| {
                let place = paths.position(path, tick);
                risk(place, (place - tank.position) / tick as f64)
            };
            let mean_risk = (risk_at(Self::TICKS / 2) + risk_at(Self::TICKS)) / 2.0;
            mean_risk + crash_cost(paths, path, Self::TICKS)
        };
        let mut costs: Each<f64> = (0..ways.len()).map(cost).collect();
        penalise(paths, &mut costs);

        let scores = costs.iter().map(|cost| -cost);
        let choice = Choice::best(&ways, scores).expect("there are candidates");
        self.destination = choice.way.destination();
        choice
    }

    /// The paths of the last search.
    pub fn paths(&self) -> &Paths {
        &self.paths
    }

    fn candidate(&mut self, index: usize, tank: Tank) -> GoTo {
        let (from, reach) = if index < self.breadth / REFINING_EVERY {
            (self.destination, REFINEMENT_STEP * index as f64)
        } else {
            (tank.position, REACH)
        };
        let heading = Heading::from_radians(self.rng.random_range(0.0..TAU));
        let distance = reach * self.rng.random_range(LEAST_PART..1.0);
        let point = heading.project(from, distance);
        GoTo::new(self.predictor.field().clamp(point, WALL_MARGIN))
    }
}
