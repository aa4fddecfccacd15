//! Opponents' movement through the battle, to be played forward from wherever they are now.

mod fitted;
mod likeness;
mod log;

use std::num::NonZeroUsize;

use arrayvec::ArrayVec;
use robosurf_cluster::{KdTree, Query, Scratch};
use robosurf_physics::constants::TANK_RADIUS;
use robosurf_physics::{Field, Point};
use robosurf_waves::Wave;

use crate::{PerEnemy, Track};
pub use fitted::MELEE_WEIGHTS;
pub(crate) use likeness::{DIMENSIONS, FEATURES, Pose, describe};
pub use likeness::{MeleeWeights, Surroundings};
use log::{Log, Scan, Start};

pub(crate) const SCANS_KEPT: NonZeroUsize = NonZeroUsize::new(15_000).unwrap();
pub(crate) const VOTERS: usize = 48;
/// A replay may end this near to a wall, which is a little nearer than a tank can be.
const WALL_MARGIN: f64 = TANK_RADIUS - 5.0;
/// No neighbour counts as further than this.
const FURTHEST: f32 = 30.0;
/// Distances count for this part of what was fitted. The fit lets every earlier moment vote, and among so few the
/// nearest would outvote the rest.
const SHARPNESS: f64 = 0.5;
/// The vote for head-on aim, which wins when nothing like the present is on record.
pub(crate) const HEAD_ON_WEIGHT: f64 = 1e-3;

/// Play it forward: finds the moments most like an opponent's present, and replays what it did next.
///
/// It needs no waves, so it suits melee, where scans are few and the opponent does not move relative to us.
///
/// Opponents that move alike, as a team's members do, can share one through [`record_of`](Self::record_of) and
/// [`predict_of`](Self::predict_of). Each is then foretold by what all of them did.
#[derive(Clone, Debug)]
pub struct PlayItForward {
    field: Field,
    weights: MeleeWeights,
    spacing: usize,
    logs: PerEnemy<Log>,
    tree: KdTree<Start, DIMENSIONS>,
    scratch: Scratch,
}

impl PlayItForward {
    /// An empty log, with weights that were fitted to the MeleeRumble's robots.
    pub fn new(field: Field) -> Self {
        Self::with_weights(field, MELEE_WEIGHTS)
    }

    /// An empty log, with weights of your own.
    pub fn with_weights(field: Field, weights: MeleeWeights) -> Self {
        Self {
            field,
            weights,
            spacing: 1,
            logs: PerEnemy::new(Log::default()),
            tree: KdTree::capped(SCANS_KEPT),
            scratch: Scratch::new(),
        }
    }

    /// The same, keeping only scans that are that many `ticks` apart. With a scan on every tick, the nearest moments
    /// would otherwise be the same few manoeuvres over and over.
    #[must_use]
    pub fn spaced(self, ticks: usize) -> Self {
        Self {
            spacing: ticks,
            ..self
        }
    }

    /// Takes in an opponent that has just been scanned, and so has a new end to its `track`.
    pub fn record(&mut self, round: u32, track: &Track, surroundings: Surroundings) {
        self.record_of(0, round, track, surroundings);
    }

    /// The same for one of several opponents.
    pub fn record_of(
        &mut self,
        opponent: usize,
        round: u32,
        track: &Track,
        surroundings: Surroundings,
    ) {
        let Some(latest) = track.latest() else {
            return;
        };
        let log = self.logs.get_mut(opponent);
        let index = log.extend(round, track);
        let (pose, features) = describe(self.field, track, latest, surroundings);
        let scan = Scan {
            tick: latest.tick,
            start: Start {
                opponent,
                index,
                pose,
            },
            features: std::array::from_fn(|it| features[it] * self.weights[it]),
        };
        log.add_scan(scan, self.spacing, |scan| {
            // Only a scan that is not a number is refused, and rightly left out.
            let _ = self.tree.insert(scan.features, scan.start);
        });
    }

    /// Each place at which `wave` may meet the opponent, with its chance.
    pub fn predict(&mut self, wave: &Wave) -> impl Iterator<Item = (Point, f64)> + use<> {
        self.predict_of(0, wave)
    }

    /// The same for one of several opponents.
    pub fn predict_of(
        &mut self,
        opponent: usize,
        wave: &Wave,
    ) -> impl Iterator<Item = (Point, f64)> + use<> {
        let mut ends = ArrayVec::<(Point, f64), { VOTERS + 1 }>::new();
        if let Some(now) = self.logs.get(opponent).latest() {
            for (start, distance) in self.nearest(&now) {
                if let Some(end) = self.logs.get(start.opponent).replay(start, &now, wave)
                    && self.field.wall_distance(end) > WALL_MARGIN
                {
                    let distance = f64::from(distance.min(FURTHEST));
                    ends.push((end, libm::exp(-SHARPNESS * distance)));
                }
            }
            ends.push((now.start.pose.position, HEAD_ON_WEIGHT));
        }
        let total: f64 = ends.iter().map(|(_, weight)| weight).sum();
        ends.into_iter()
            .map(move |(end, weight)| (end, weight / total))
    }

    fn nearest(&mut self, now: &Scan) -> ArrayVec<(Start, f32), VOTERS> {
        let query = Query::new(now.features, VOTERS);
        match self.tree.nearest(&query, &mut self.scratch) {
            Ok(neighbours) => neighbours.map(|it| (*it.payload, it.distance)).collect(),
            Err(_) => ArrayVec::new(),
        }
    }
}
