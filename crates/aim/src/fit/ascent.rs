//! Gradient ascent on the likelihood of a mixture of models. Each duel has its own weights, so the models specialise.

use std::fmt;

use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus as Rng;
use robosurf_stats::Profile;

use super::model::{Bump, Model};
use super::{MIN_SHOTS, Role, Sample};
use crate::Error;

/// The shots that one step tries.
const BATCH: usize = 64;
/// The rate of learning rises to this over the first steps, and falls to nothing by the last.
const RATE: f32 = 0.06;
const WARM_UP_STEPS: u32 = 200;
/// The logarithm of each number stays between these.
const LEAST_LOG: f32 = -14.0;
const GREATEST_LOG: f32 = 4.0;

/// One duel in this many is kept out of the fit, to judge it by.
const HELD_OUT: usize = 7;
/// With fewer duels than this, none can be spared.
const ENOUGH_TO_HOLD_OUT: usize = 3;
/// A duel is judged on this many batches, after some that only settle its weights.
const JUDGED_BATCHES: usize = 30;
const SETTLING_BATCHES: usize = 10;

/// How far, in guess factors, a simple gun's aim is blurred.
const SIMPLE_WIDTH: f32 = 0.015;
/// Keeps one freak shot from outweighing a batch.
const LEAST_DENSITY: f32 = 1e-3;

/// How a fit went. A score is the mean logarithm of how much likelier than chance the models found what happened.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// How many duels the models were fitted to.
    pub fitted: usize,
    /// How many others they were scored on: every seventh, or the last of three to six. With none, they were scored on
    /// the same duels, which flatters them.
    pub held_out: usize,
    /// The score before the fit.
    pub before: f32,
    /// The score after it.
    pub after: f32,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = |count: usize| if count == 1 { "" } else { "s" };
        write!(f, "fitted to {} duel{}. ", self.fitted, plural(self.fitted))?;
        match self.held_out {
            0 => write!(f, "On the same, for lack of others")?,
            others => write!(f, "On {others} other{}", plural(others))?,
        }
        write!(
            f,
            ", {:.3} nats above chance before, {:.3} after",
            self.before, self.after
        )
    }
}

#[derive(Clone)]
struct Duel<'a> {
    /// In the order in which they passed.
    waves: Vec<&'a Sample>,
    shots: Vec<&'a Sample>,
    /// Of the models, and when dodging, of knowing nothing and of the simple guns.
    weights: Vec<f32>,
}

/// How the models did on some shots.
struct Batch {
    score: f32,
    /// Of the score, for each model.
    gradients: Vec<Vec<f32>>,
}

/// Adam: each number moves by its mean slope, divided by the size that its slopes usually have.
#[derive(Clone, Copy, Default)]
pub(super) struct Adam {
    mean: f32,
    mean_square: f32,
}

pub(super) fn fit(
    models: &mut [Model],
    duels: &[&[Sample]],
    steps: u32,
    rng: &mut Rng,
) -> Result<Report, Error> {
    let (mut training, mut judging) = split(duels)?;
    let held_out = judging.len();
    if held_out == 0 {
        judging = training.clone();
    }
    let before = judge(models, &mut judging, rng);

    let warm_up = WARM_UP_STEPS.min(steps / 4).max(1);
    let mut optimisers = vec![vec![Adam::default(); models[0].logs.len()]; models.len()];
    for step in 0..steps {
        let duel = pick(training.len(), rng);
        let batch = training[duel].batch(models, rng);
        let rate =
            RATE * (step as f32 / warm_up as f32).min(1.0) * (1.0 - step as f32 / steps as f32);
        for ((model, optimisers), gradient) in
            models.iter_mut().zip(&mut optimisers).zip(batch.gradients)
        {
            for ((log, adam), slope) in model.logs.iter_mut().zip(optimisers).zip(gradient) {
                *log = (*log + adam.step(slope, rate)).clamp(LEAST_LOG, GREATEST_LOG);
            }
        }
    }
    Ok(Report {
        fitted: training.len(),
        held_out,
        before,
        after: judge(models, &mut judging, rng),
    })
}

/// The duels to fit to, and those to judge by.
fn split<'a>(duels: &[&'a [Sample]]) -> Result<(Vec<Duel<'a>>, Vec<Duel<'a>>), Error> {
    let usable: Vec<Duel> = duels.iter().filter_map(|waves| Duel::new(waves)).collect();
    if usable.is_empty() {
        return Err(Error::TooFewShots);
    }
    let period = usable.len().clamp(ENOUGH_TO_HOLD_OUT, HELD_OUT);
    let mut training = Vec::new();
    let mut judging = Vec::new();
    for (number, duel) in (1..).zip(usable) {
        if number % period == 0 {
            judging.push(duel);
        } else {
            training.push(duel);
        }
    }
    Ok((training, judging))
}

fn judge(models: &[Model], duels: &mut [Duel], rng: &mut Rng) -> f32 {
    let mut total = 0.0;
    for duel in duels.iter_mut() {
        for _ in 0..SETTLING_BATCHES {
            duel.batch(models, rng);
        }
        let scores = (0..JUDGED_BATCHES).map(|_| duel.batch(models, rng).score);
        total += scores.sum::<f32>() / JUDGED_BATCHES as f32;
    }
    total / duels.len() as f32
}

/// An index below `len`, drawn alike on every target.
fn pick(len: usize, rng: &mut Rng) -> usize {
    rng.random_range(0..len as u32) as usize
}

impl Adam {
    pub(super) fn step(&mut self, slope: f32, rate: f32) -> f32 {
        self.mean = 0.9 * self.mean + 0.1 * slope;
        self.mean_square = 0.995 * self.mean_square + 0.005 * slope * slope;
        rate * self.mean / (self.mean_square.sqrt() + 1e-4)
    }
}

impl<'a> Duel<'a> {
    fn new(samples: &'a [Sample]) -> Option<Self> {
        let mut waves: Vec<&Sample> = samples.iter().filter(|it| it.is_fitted_to()).collect();
        waves.sort_by_key(|wave| wave.passed);
        let shots: Vec<&Sample> = waves
            .iter()
            .copied()
            .filter(|it| it.bullet.is_some())
            .collect();
        (shots.len() >= MIN_SHOTS).then_some(Self {
            waves,
            shots,
            weights: Vec::new(),
        })
    }

    /// Tries the models on some shots, and refits the duel's weights to those.
    fn batch(&mut self, models: &[Model], rng: &mut Rng) -> Batch {
        let is_gun = models[0].role == Role::Gun;
        let memories: Vec<_> = models
            .iter()
            .map(|model| model.remember(&self.waves))
            .collect();
        let mut batch = Batch {
            score: 0.0,
            gradients: vec![vec![0.0; models[0].logs.len()]; models.len()],
        };
        // How much of what happened each guess explains.
        let mut support = Vec::new();
        for _ in 0..BATCH {
            let shot = self.shots[pick(self.shots.len(), rng)];
            let truth = match shot.bullet {
                Some(bullet) if !is_gun => bullet,
                _ => shot.escape_visit,
            };
            let guesses: Vec<_> = memories
                .iter()
                .map(|memory| memory.guess(shot, truth))
                .collect();
            let mut densities: Vec<f32> = guesses.iter().map(|guess| guess.density).collect();
            if !is_gun {
                densities.push(Profile::UNIFORM);
                densities.extend(
                    shot.simple_guns
                        .map(|factor| Bump::new(factor - truth, SIMPLE_WIDTH).height),
                );
            }
            self.weights
                .resize(densities.len(), 1.0 / densities.len() as f32);
            support.resize(densities.len(), 0.0);

            let weighted = densities
                .iter()
                .zip(&self.weights)
                .map(|(density, weight)| density * weight);
            let together = LEAST_DENSITY + weighted.sum::<f32>();
            batch.score += libm::logf(together / Profile::UNIFORM) / BATCH as f32;
            let share = |guess: usize| self.weights[guess] / together / BATCH as f32;
            for (guess, density) in densities.iter().enumerate() {
                support[guess] += share(guess) * density;
            }
            for (model, guess) in guesses.iter().enumerate() {
                for (sum, slope) in batch.gradients[model].iter_mut().zip(&guess.gradient) {
                    *sum += share(model) * slope;
                }
            }
        }
        // Halfway to the support, with a floor so that no model is given up for good.
        let floor = 0.02 / support.len() as f32;
        for (weight, support) in self.weights.iter_mut().zip(support) {
            *weight = 0.49 * (*weight + support) + floor;
        }
        batch
    }
}
