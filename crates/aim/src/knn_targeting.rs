//! A gun's two nearest-neighbour models, mixed by how well each has foretold the target.

use robosurf_stats::{Mixture, Profile};

use crate::{Aiming, Embedding, Error, Feature, FeatureSet, KnnModel, TargetModel};

const VOTERS: usize = 80;
const MEMORY: usize = 50_000;

/// What a nearest-neighbour gun knows of one target: a main model, and an anti-surfer one.
#[derive(Clone, Debug)]
pub struct KnnTargeting<const N: usize> {
    features: FeatureSet,
    models: [KnnModel<N>; 2],
    mixture: Mixture<2>,
}

impl<const N: usize> KnnTargeting<N> {
    /// `mixture` says how much each of the two `embeddings` is believed at first, and how fast that changes.
    pub fn new(
        set: &FeatureSet,
        embeddings: &[Embedding<N>; 2],
        mixture: Mixture<2>,
    ) -> Result<Self, Error> {
        Ok(Self {
            features: set.clone(),
            models: KnnModel::each(set, embeddings, VOTERS, MEMORY)?,
            mixture,
        })
    }
}

impl<const N: usize> TargetModel for KnnTargeting<N> {
    /// One for each model.
    type Guess = [Profile; 2];

    fn guess(&mut self, aiming: &Aiming) -> Self::Guess {
        self.models
            .each_mut()
            .map(|model| model.guess(&aiming.features))
    }

    fn profile(&self, guesses: &Self::Guess) -> Profile {
        let mut merged = Profile::default();
        for (guess, &weight) in guesses.iter().zip(self.mixture.weights()) {
            merged.mix(guess, weight);
        }
        merged
    }

    fn visited(&mut self, aiming: &Aiming, factor: f64, was_seen: bool) {
        let mut features = aiming.features;
        features.set(Feature::WasSeen, was_seen.into());
        for model in &mut self.models {
            model.learn(&features, factor as f32);
        }
    }

    /// Shifts belief to the model whose guess was better.
    fn judge(&mut self, guesses: &Self::Guess, factor: f64) {
        self.mixture
            .learn(guesses.each_ref().map(|guess| guess.density(factor as f32)));
    }

    fn features(&self) -> FeatureSet {
        self.features.clone()
    }
}
