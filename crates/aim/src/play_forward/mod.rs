//! One opponent's movement through the battle, to be played forward from wherever it is now.

mod fitted;
mod likeness;

use std::collections::VecDeque;
use std::num::NonZeroUsize;

use arrayvec::ArrayVec;
use robosurf_cluster::{KdTree, Query, Scratch};
use robosurf_physics::constants::{MAX_SPEED, TANK_RADIUS};
use robosurf_physics::{Field, Point};
use robosurf_waves::Wave;

use crate::{RoundWatch, Track};
pub use fitted::MELEE_WEIGHTS;
pub(crate) use likeness::{DIMENSIONS, FEATURES, Pose, describe};
pub use likeness::{MeleeWeights, Surroundings};

pub(crate) const SCANS_KEPT: NonZeroUsize = NonZeroUsize::new(15_000).unwrap();
const TICKS_KEPT: usize = 100_000;
pub(crate) const VOTERS: usize = 48;
/// A scan is not asked about until this many ticks have followed it.
const SEQUEL_TICKS: usize = 30;
/// A replay may end this near to a wall, which is a little nearer than a tank can be.
const WALL_MARGIN: f64 = TANK_RADIUS - 5.0;
/// No neighbour counts as further than this.
const FURTHEST: f32 = 30.0;
/// The vote for head-on aim, which wins when nothing like the present is on record.
pub(crate) const HEAD_ON_WEIGHT: f64 = 1e-3;

/// Where a replay can start.
#[derive(Clone, Copy, Debug)]
struct Start {
    /// Its place among all the ticks ever recorded.
    index: usize,
    pose: Pose,
}

#[derive(Clone, Copy, Debug)]
struct Scan {
    tick: u32,
    start: Start,
    features: [f32; DIMENSIONS],
}

#[derive(Clone, Copy, Debug)]
struct Place {
    position: Point,
    round: u32,
}

/// Play it forward: finds the moments most like an opponent's present, and replays what it did next.
///
/// It needs no waves, so it suits melee, where scans are few and the opponent does not move relative to us.
#[derive(Clone, Debug)]
pub struct PlayItForward {
    field: Field,
    weights: MeleeWeights,
    /// One for each tick.
    places: VecDeque<Place>,
    forgotten: usize,
    round: RoundWatch,
    /// How many of this round's moments are among the places.
    recorded: usize,
    /// The scans that wait for their sequel, the latest last.
    recent: VecDeque<Scan>,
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
            places: VecDeque::new(),
            forgotten: 0,
            round: RoundWatch::default(),
            recorded: 0,
            recent: VecDeque::new(),
            tree: KdTree::capped(SCANS_KEPT),
            scratch: Scratch::new(),
        }
    }

    /// Takes in an opponent that has just been scanned, and so has a new end to its `track`.
    pub fn record(&mut self, round: u32, track: &Track, surroundings: Surroundings) {
        let Some(latest) = track.latest() else {
            return;
        };
        if self.round.enter(round) {
            self.recorded = 0;
            self.recent.clear();
        }
        for moment in track.moments().iter().skip(self.recorded) {
            self.places.push_back(Place {
                position: moment.tank.position,
                round,
            });
        }
        self.recorded = track.moments().len();
        let excess = self.places.len().saturating_sub(TICKS_KEPT);
        self.places.drain(..excess);
        self.forgotten += excess;

        let index = self.forgotten + self.places.len() - 1;
        let (pose, features) = describe(self.field, track, latest, surroundings);
        self.recent.push_back(Scan {
            tick: latest.tick,
            start: Start { index, pose },
            features: std::array::from_fn(|it| features[it] * self.weights[it]),
        });
        while let Some(scan) = self.recent.front()
            && scan.start.index + SEQUEL_TICKS <= index
        {
            // Only a scan that is not a number is refused, and rightly left out.
            let _ = self.tree.insert(scan.features, scan.start);
            self.recent.pop_front();
        }
    }

    /// Each place at which `wave` may meet the opponent, with its chance.
    pub fn predict(&mut self, wave: &Wave) -> impl Iterator<Item = (Point, f64)> + use<> {
        let mut ends = ArrayVec::<(Point, f64), { VOTERS + 1 }>::new();
        if let Some(&now) = self.recent.back() {
            for (start, distance) in self.nearest(&now) {
                if let Some(end) = self.replay(start, &now, wave)
                    && self.field.wall_distance(end) > WALL_MARGIN
                {
                    ends.push((end, libm::exp(-f64::from(distance.min(FURTHEST)))));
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

    /// Where `wave` meets the opponent if it goes on from `now` as it did from `start`, unless that round ended first.
    fn replay(&self, start: Start, now: &Scan, wave: &Wave) -> Option<Point> {
        let first = start.index.checked_sub(self.forgotten)?;
        let round = self.places.get(first)?.round;
        let then = start.pose;
        let pose = now.start.pose;
        let mut ticks = 0;
        loop {
            let recorded = self.places.get(first + ticks as usize)?;
            if recorded.round != round {
                return None;
            }
            let moved = recorded.position - then.position;
            let place = pose.position
                + pose.ahead * moved.dot(&then.ahead)
                + pose.aside * moved.dot(&then.aside);
            let ticks_left = wave.ticks_to(place, now.tick + ticks);
            if ticks_left < 1.0 {
                return Some(place);
            }
            // The two cannot meet sooner than this.
            let soonest = ticks_left * wave.speed() / (wave.speed() + MAX_SPEED);
            ticks += (soonest as u32).max(1);
        }
    }
}
