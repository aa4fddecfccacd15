//! Fitting the weights by which [`PlayItForward`](crate::PlayItForward) finds moments alike.

use std::collections::VecDeque;
use std::fmt::Write;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;
use robosurf_physics::{Field, Vector};
use robosurf_track::RoundWatch;

use super::ascent::Adam;
use crate::play_forward::{
    DIMENSIONS, FEATURES, HEAD_ON_WEIGHT, Pose, SCANS_KEPT, VOTERS, describe,
};
use crate::{MeleeWeights, Surroundings, Track};

/// A moment is judged by where the tank is after this many ticks, which is a typical bullet's flight.
const FLIGHT_TICKS: u32 = 28;
/// A neighbour that ends this many pixels away counts for 60% of a hit.
const HIT_WIDTH: f64 = 25.0;
/// Keeps a move that nothing foretold from outweighing a batch.
const LEAST_CHANCE: f32 = 0.001;
/// Beside the vote for head-on aim, a smaller one is not worth counting.
const LEAST_VOTE: f32 = 1e-7;
/// The moments that one step tries, and that a fit is judged on.
const BATCH: usize = 32;
const JUDGED: usize = 4000;
/// The rate of learning starts at this, and falls to nothing.
const RATE: f32 = 0.05;
/// One opponent in this many is kept out of the fit, to judge it by.
const HELD_OUT: usize = 4;
/// A shorter record says too little.
const LEAST_MOMENTS: usize = 4 * VOTERS;

type Features = [f32; DIMENSIONS];

/// One opponent's moments in one battle, each with where it went next.
#[derive(Clone, Debug)]
pub struct Moves {
    field: Field,
    round: RoundWatch,
    waiting: VecDeque<(u32, Pose, Features)>,
    moments: Vec<Move>,
}

#[derive(Clone, Copy, Debug)]
struct Move {
    features: Features,
    /// How far it went along its course, and aside.
    went: Vector,
    /// How many moments had an end when this one began. A gun can ask only those.
    known: usize,
}

/// Fitted weights, and how well they did.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MeleeFit {
    /// For [`PlayItForward::with_weights`](crate::PlayItForward::with_weights).
    pub weights: MeleeWeights,
    /// How many opponents they were fitted to.
    pub fitted: usize,
    /// How many others they were scored on: every fourth. With none, they were scored on the same.
    pub held_out: usize,
    /// The mean logarithm of the chance that equal weights gave to where the tank went.
    pub before: f32,
    /// The same with the fitted weights.
    pub after: f32,
}

impl Moves {
    /// An empty record.
    pub fn new(field: Field) -> Self {
        Self {
            field,
            round: RoundWatch::default(),
            waiting: VecDeque::new(),
            moments: Vec::new(),
        }
    }

    /// Takes in a scan, as [`PlayItForward::record`](crate::PlayItForward::record) does.
    pub fn record(&mut self, round: u32, track: &Track, surroundings: Surroundings) {
        if self.round.enter(round) {
            self.waiting.clear();
        }
        while let Some(&(tick, pose, features)) = self.waiting.front()
            && let Some(end) = track.at(tick + FLIGHT_TICKS)
            && end.tick == tick + FLIGHT_TICKS
        {
            self.waiting.pop_front();
            let moved = end.tank.position - pose.position;
            self.moments.push(Move {
                features,
                went: Vector::new(moved.dot(&pose.ahead), moved.dot(&pose.aside)),
                known: self.moments.len().saturating_sub(self.waiting.len()),
            });
        }
        if let Some(latest) = track.latest() {
            let (pose, features) = describe(self.field, track, latest, surroundings);
            self.waiting.push_back((latest.tick, pose, features));
        }
    }

    /// The logarithm of the chance that the neighbours of a random moment give to its end, and the slope of that by
    /// the logarithm of each weight.
    fn try_one(&self, weights: &Features, rng: &mut Rng) -> (f32, Features) {
        let now = &self.moments[rng.random_range(2 * VOTERS..self.moments.len())];
        let gaps = |then: &Move| -> Features {
            std::array::from_fn(|it| weights[it] * (then.features[it] - now.features[it]).abs())
        };
        let earlier = &self.moments[now.known.saturating_sub(SCANS_KEPT.get())..now.known];

        // All earlier moments vote. Among the nearest alone, a fit could not see what a high weight shuts out.
        let voters = earlier.iter().map(|then| {
            let gaps = gaps(then);
            (libm::expf(-gaps.iter().sum::<f32>()), then.went, gaps)
        });
        let head_on = (HEAD_ON_WEIGHT as f32, Vector::zeros(), Features::default());
        let (mut all, mut right) = (Votes::default(), Votes::default());
        for (vote, went, gaps) in voters.chain([head_on]).filter(|voter| voter.0 > LEAST_VOTE) {
            let miss = ((went - now.went).norm() / HIT_WIDTH) as f32;
            all.add(vote, gaps);
            right.add(vote * libm::expf(-0.5 * miss * miss), gaps);
        }
        // A weight should rise if the neighbours that were right lie nearer in its feature than the others.
        let chance = right.total / all.total;
        let slope = |it: usize| (chance * all.gaps[it] - right.gaps[it]) / all.total;
        let floored = chance + LEAST_CHANCE;
        (
            libm::logf(floored),
            std::array::from_fn(|it| slope(it) / floored),
        )
    }
}

/// The sum of some neighbours' votes, and of their gaps in each feature, weighed by those.
#[derive(Default)]
struct Votes {
    total: f32,
    gaps: Features,
}

impl Votes {
    fn add(&mut self, vote: f32, gaps: Features) {
        self.total += vote;
        for (sum, gap) in self.gaps.iter_mut().zip(gaps) {
            *sum += vote * gap;
        }
    }
}

impl MeleeFit {
    /// Fits the weights by gradient ascent from equal ones. `None` if no opponent was recorded for long enough.
    pub fn new(opponents: &[Moves], steps: u32, seed: u64) -> Option<Self> {
        let (mut training, mut judging) = (Vec::new(), Vec::new());
        let long = opponents
            .iter()
            .filter(|it| it.moments.len() >= LEAST_MOMENTS);
        for (number, moves) in (1..).zip(long) {
            let group = if number % HELD_OUT == 0 {
                &mut judging
            } else {
                &mut training
            };
            group.push(moves);
        }
        if training.is_empty() {
            return None;
        }
        let weights = ascend(&training, steps, &mut Rng::seed_from_u64(seed));
        let judges = if judging.is_empty() {
            &training
        } else {
            &judging
        };
        let score = |weights| try_many(judges, weights, JUDGED, &mut Rng::seed_from_u64(seed)).0;
        Some(Self {
            weights,
            fitted: training.len(),
            held_out: judging.len(),
            before: score(&[1.0; DIMENSIONS]),
            after: score(&weights),
        })
    }

    /// The weights as a Rust constant, `MELEE_WEIGHTS`.
    pub fn source(&self) -> String {
        let mut source = format!(
            "\n/// How much each feature counts when the melee gun compares two moments.\n\
             pub const MELEE_WEIGHTS: [f32; {DIMENSIONS}] = [\n"
        );
        // The comments line up, as rustfmt wants them.
        let items = self.weights.map(|weight| format!("{weight:.2},"));
        let width = items.iter().map(String::len).max().unwrap_or(0);
        for (item, feature) in items.iter().zip(FEATURES) {
            let _ = writeln!(source, "    {item:width$} // {feature}");
        }
        source + "];\n"
    }
}

fn ascend(opponents: &[&Moves], steps: u32, rng: &mut Rng) -> Features {
    let mut logs = [0.0; DIMENSIONS];
    let mut optimisers = [Adam::default(); DIMENSIONS];
    for step in 0..steps {
        let (_, slopes) = try_many(opponents, &logs.map(libm::expf), BATCH, rng);
        let rate = RATE * (1.0 - step as f32 / steps as f32);
        for ((log, adam), slope) in logs.iter_mut().zip(&mut optimisers).zip(slopes) {
            *log += adam.step(slope, rate);
        }
    }
    logs.map(libm::expf)
}

/// The mean score and slopes of that many moments, with each opponent as likely as another.
fn try_many(
    opponents: &[&Moves],
    weights: &Features,
    count: usize,
    rng: &mut Rng,
) -> (f32, Features) {
    let (mut mean, mut slopes) = (0.0, [0.0; DIMENSIONS]);
    for _ in 0..count {
        let (score, own) = opponents[rng.random_range(0..opponents.len())].try_one(weights, rng);
        mean += score / count as f32;
        for (sum, slope) in slopes.iter_mut().zip(own) {
            *sum += slope / count as f32;
        }
    }
    (mean, slopes)
}

#[cfg(test)]
mod tests {
    use robosurf_physics::{Heading, Point, Tank};

    use super::*;

    #[test]
    fn a_moment_waits_for_a_whole_flight_and_knows_only_those_that_had_ended() {
        let (mut moves, mut track) = (Moves::new(Field::MELEE), Track::default());
        for tick in (0..=100).step_by(5) {
            let place = Point::new(500.0, 50.0 + 8.0 * f64::from(tick));
            track.record(tick, Tank::new(place, Heading::NORTH, 8.0), 100.0);
            moves.record(0, &track, Surroundings::new(Point::origin(), 2));
        }
        assert_eq!(moves.moments.len(), 15);
        assert!(
            moves
                .moments
                .iter()
                .all(|it| (it.went.x - 8.0 * 28.0).abs() < 1e-9)
        );
        // At tick 70, the moments up to tick 40 had an end.
        assert_eq!(moves.moments[14].known, 9);
    }
}
