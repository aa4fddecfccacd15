//! Danger from an ensemble of guesses, each weighted by how well it has foretold the bullets.

use std::ops::Range;

use robosurf_aim::simple_guns::{SIMPLE_GUNS, simple_guns};
use robosurf_aim::{Aiming, Embedding, FeatureSet, Features, KnnModel};
use robosurf_stats::{Mixture, Profile};

use super::danger_model::DangerModel;
use crate::error::Error;

const BULLET_MODELS: usize = 4;
const FLATTENERS: usize = 3;
/// Where each kind stands among the guesses. The simple guns come first, and the last guess knows nothing.
/// Bots save [`Ensemble::belief`] in this order.
const BULLET_GUESSES: Range<usize> = SIMPLE_GUNS..SIMPLE_GUNS + BULLET_MODELS;
const FLATTENER_GUESSES: Range<usize> = BULLET_GUESSES.end..BULLET_GUESSES.end + FLATTENERS;
const GUESSES: usize = FLATTENER_GUESSES.end + 1;

/// The belief at first in head-on, linear, circular and lateral aim.
const SIMPLE_BELIEF: [f32; SIMPLE_GUNS] = [0.3, 0.06, 0.06, 0.04];
const BULLET_BELIEF: f32 = 0.08;
const OTHER_BELIEF: f32 = 0.03;

const BULLET_VOTERS: usize = 30;
const BULLET_MEMORY: usize = 3000;
const FLATTENER_VOTERS: usize = 40;
const FLATTENER_MEMORY: usize = 15_000;

/// The belief from an earlier battle counts as this many shots.
const RECALLED_SHOTS: f32 = 4.0;

/// How far, in guess factors, a simple gun's aim is blurred.
const SIMPLE_WIDTH: f32 = 0.015;
/// The same for the cautious part of the danger.
const CAUTIOUS_WIDTH: f32 = 0.15;

robosurf_api::parameters! {
    /// The numbers of an [`Ensemble`].
    pub struct EnsembleSettings {
        /// The enemy's shots over which the danger models are judged.
        danger_memory: f64 = 200.0, 10.0..=1000.0;
        /// How many shots' worth of belief each model starts with.
        danger_prior: f64 = 0.5, 0.1..=20.0;
        /// Scales the say of the flatteners.
        flattener: f64 = 1.5, 0.0..=10.0;
        /// The enemy's hit rate, as a multiple of luck, below which the flatteners have no say.
        flattener_gate: f64 = 0.15, 0.0..=2.0;
        /// The part of the danger that is blurred widely, so that further from a guess is always safer.
        caution: f64 = 0.1, 0.0..=1.0;
        /// Whether it dodges head-on, linear and circular aim before it has seen them.
        simple_guns: bool = true, false..=true;
    }
}

/// Twelve guesses at each bullet, mixed by how well each has done: four simple guns, four nearest-neighbour models of
/// the bullets seen, three flatteners, and one that knows nothing. The embeddings have `N` features.
#[derive(Clone, Debug)]
pub struct Ensemble<const N: usize = { FeatureSet::STANDARD }> {
    settings: EnsembleSettings,
    features: FeatureSet,
    bullets: [KnnModel<N>; BULLET_MODELS],
    flatteners: [KnnModel<N>; FLATTENERS],
    /// The flatteners' last guesses. A shot is guessed at twice as a gun-heat wave, and again when it is seen.
    flattened: Option<(Features, [Profile; FLATTENERS])>,
    mixture: Mixture<GUESSES>,
}

impl<const N: usize> Ensemble<N> {
    /// An ensemble that has learned nothing yet. `bullets` learn from the bullets that we see, and `flatteners` from
    /// where we have been, as the enemy's own gun does.
    pub fn new(
        settings: EnsembleSettings,
        features: &FeatureSet,
        bullets: &[Embedding<N>; 4],
        flatteners: &[Embedding<N>; 3],
    ) -> Result<Self, Error> {
        Ok(Self {
            settings,
            features: features.clone(),
            bullets: KnnModel::each(features, bullets, BULLET_VOTERS, BULLET_MEMORY)?,
            flatteners: KnnModel::each(features, flatteners, FLATTENER_VOTERS, FLATTENER_MEMORY)?,
            flattened: None,
            mixture: Mixture::new(prior(&settings), settings.danger_memory as f32),
        })
    }

    /// How far it believes in each of its guesses. The sum is 1.
    pub fn belief(&self) -> [f32; GUESSES] {
        *self.mixture.weights()
    }

    /// Starts from the `belief` that an earlier battle ended with. A few bullets overrule it.
    pub fn recall(&mut self, belief: [f32; GUESSES]) {
        let usual = prior(&self.settings);
        let counts = std::array::from_fn(|guess| usual[guess] + RECALLED_SHOTS * belief[guess]);
        self.mixture = Mixture::new(counts, self.settings.danger_memory as f32);
    }

    fn flatten(&mut self, features: &Features) -> [Profile; FLATTENERS] {
        if let Some((asked, guesses)) = &self.flattened
            && asked == features
        {
            return guesses.clone();
        }
        let guesses = self
            .flatteners
            .each_mut()
            .map(|model| model.guess(features));
        self.flattened = Some((*features, guesses.clone()));
        guesses
    }

    fn weights(&self, skill: f64) -> [f32; GUESSES] {
        let flattening = if skill > self.settings.flattener_gate {
            self.settings.flattener as f32
        } else {
            0.0
        };
        let mut weights = *self.mixture.weights();
        for weight in &mut weights[FLATTENER_GUESSES] {
            *weight *= flattening;
        }
        let sum: f32 = weights.iter().sum();
        weights.map(|weight| weight / sum)
    }
}

/// The shots' worth of belief that each guess starts with, against a stranger.
fn prior(settings: &EnsembleSettings) -> [f32; GUESSES] {
    let mut belief = [OTHER_BELIEF; GUESSES];
    belief[BULLET_GUESSES].fill(BULLET_BELIEF);
    if settings.simple_guns {
        belief[..SIMPLE_GUNS].copy_from_slice(&SIMPLE_BELIEF);
    } else {
        belief[..SIMPLE_GUNS].fill(0.0);
    }
    belief.map(|belief| belief * settings.danger_prior as f32)
}

impl<const N: usize> DangerModel for Ensemble<N> {
    /// One for each model.
    type Guess = Vec<Profile>;

    fn guess(&mut self, aiming: &Aiming) -> Self::Guess {
        let mut guesses = Vec::with_capacity(GUESSES);
        for factor in simple_guns(aiming.field, &aiming.situation, &aiming.wave) {
            guesses.push(Profile::peak(factor, SIMPLE_WIDTH));
        }
        for model in &mut self.bullets {
            guesses.push(model.guess(&aiming.features));
        }
        guesses.extend(self.flatten(&aiming.features));
        let mut anywhere = Profile::default();
        anywhere.add_uniform(1.0);
        guesses.push(anywhere);
        guesses
    }

    fn revise(&mut self, guesses: &mut Self::Guess, aiming: &Aiming) {
        for (guess, model) in guesses[BULLET_GUESSES].iter_mut().zip(&mut self.bullets) {
            *guess = model.guess(&aiming.features);
        }
    }

    fn profile(&self, guesses: &Self::Guess, skill: f64) -> Profile {
        let mut sharp = Profile::default();
        for (guess, weight) in guesses.iter().zip(self.weights(skill)) {
            sharp.mix(guess, weight);
        }
        let caution = self.settings.caution as f32;
        let mut merged = Profile::default();
        merged.mix(&sharp, caution);
        merged.blur(CAUTIOUS_WIDTH);
        merged.mix(&sharp, 1.0 - caution);
        merged
    }

    /// Each model is judged before it learns.
    fn saw_bullet(&mut self, guesses: &Self::Guess, aiming: &Aiming, factor: f64) {
        let factor = factor as f32;
        if aiming.dodging {
            self.mixture
                .learn(std::array::from_fn(|model| guesses[model].density(factor)));
        }
        for model in &mut self.bullets {
            model.learn(&aiming.features, factor);
        }
    }

    /// Without this, the models that we dodge best would never be seen to be right.
    fn missed(&mut self, guesses: &Self::Guess, unseen: &Profile) {
        self.mixture
            .learn(std::array::from_fn(|model| guesses[model].dot(unseen)));
    }

    fn visited(&mut self, aiming: &Aiming, factor: f64) {
        for model in &mut self.flatteners {
            model.learn(&aiming.features, factor as f32);
        }
    }

    fn wants_virtual_waves(&self) -> bool {
        true
    }

    fn features(&self) -> FeatureSet {
        self.features.clone()
    }
}
