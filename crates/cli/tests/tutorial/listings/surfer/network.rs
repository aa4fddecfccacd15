use std::array::from_fn;

use robosurf::aim::{Aiming, FeatureSet, TargetModel};
use robosurf::stats::Profile;
use robosurf::{Random, maths};

const INPUTS: usize = FeatureSet::STANDARD;
const NEURONS: usize = 48;
/// The guess factors from -1 to 1 that it chooses between.
const BINS: usize = 25;
const SPACING: f64 = 2.0 / (BINS - 1) as f64;
const LEARNING_RATE: f64 = 0.01;

/// A neural network. Its first layer is random and stays so, and its second learns.
#[derive(Clone, Debug)]
pub struct Network {
    first: [[f64; INPUTS]; NEURONS],
    second: [[f64; NEURONS]; BINS],
}

impl Network {
    pub fn new(mut random: Random) -> Self {
        Self { first: from_fn(|_| from_fn(|_| 0.7 * random.normal())), second: [[0.0; NEURONS]; BINS] }
    }

    fn neurons(&self, aiming: &Aiming) -> [f64; NEURONS] {
        let inputs: [f64; INPUTS] = from_fn(|input| f64::from(aiming.features.values()[input]) - 0.4);
        self.first.each_ref().map(|weights| maths::tanh(dot(weights, &inputs)))
    }

    fn chances(&self, neurons: &[f64]) -> [f64; BINS] {
        let odds = self.second.each_ref().map(|weights| maths::exp(dot(weights, neurons)));
        let total: f64 = odds.iter().sum();
        odds.map(|odds| odds / total)
    }
}

fn dot(weights: &[f64], values: &[f64]) -> f64 {
    weights.iter().zip(values).map(|(weight, value)| weight * value).sum()
}

impl TargetModel for Network {
    type Guess = [f64; BINS];

    fn guess(&mut self, aiming: &Aiming) -> Self::Guess {
        self.chances(&self.neurons(aiming))
    }

    fn profile(&self, chances: &Self::Guess) -> Profile {
        let mut profile = Profile::default();
        for (bin, &chance) in chances.iter().enumerate() {
            profile.add((bin as f64 * SPACING - 1.0) as f32, chance as f32);
        }
        profile.blur(0.04);
        profile
    }

    /// One step of gradient descent, towards the bin that the target visited.
    fn visited(&mut self, aiming: &Aiming, factor: f64, _was_seen: bool) {
        let visited = ((factor.clamp(-1.0, 1.0) + 1.0) / SPACING).round() as usize;
        let neurons = self.neurons(aiming);
        for (bin, chance) in self.chances(&neurons).into_iter().enumerate() {
            let error = f64::from(bin == visited) - chance;
            for (weight, neuron) in self.second[bin].iter_mut().zip(neurons) {
                *weight += LEARNING_RATE * error * neuron;
            }
        }
    }
}
