//! Fitting embeddings to recorded waves.
//!
//! A model's guess at a wave is a smooth function of its [`Embedding`], so a [`Trainer`] climbs the gradient of the
//! likelihood of what then happened. It guesses at each shot only from the waves that had passed by then, as a bot must.
//!
//! ```
//! use robosurf_aim::fit::{Columns, Role, Sample, Trainer};
//! use robosurf_aim::{Embedding, Feature, FeatureSet};
//!
//! // A target that goes on forwards if it is fast, and otherwise backs up.
//! let duel: Vec<Sample> = (0..200)
//!     .map(|shot| {
//!         let mut sample = Sample::default();
//!         (sample.fired, sample.passed, sample.bullet) = (2 * shot, 2 * shot + 1, Some(0.0));
//!         sample.features.set(Feature::Speed, (shot % 2) as f64);
//!         sample.escape_visit = if shot % 2 == 1 { 0.8 } else { -0.5 };
//!         sample
//!     })
//!     .collect();
//!
//! let features = FeatureSet::standard();
//! let mut trainer = Trainer::new(&Columns::new(&features), 1).with_steps(60);
//! let report = trainer.fit_guns(&[&duel])?;
//! assert!(report.after > report.before);
//! let guns: Vec<Embedding<22>> = trainer.embeddings(Role::Gun, &features)?;
//! # Ok::<(), robosurf_aim::Error>(())
//! ```

mod ascent;
mod melee;
mod model;
mod sample;

use std::fmt::Write;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::{Embedding, Error, FeatureSet};
pub use ascent::Report;
pub use melee::{MeleeFit, Moves};
use model::{Model, Start};
pub use sample::{Columns, Sample};

/// A duel with fewer shots says too little, and is left out.
pub const MIN_SHOTS: usize = 150;

/// What a model learns from, and so what it is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// Where the target went, within the walls. There are two: a main gun and an anti-surfer gun.
    Gun,
    /// Where the bullets that hit something were. There are four.
    Bullets,
    /// Where the target went, which its enemy's gun also learns. There are three.
    Flattener,
}

/// Each model starts with another idea of how sharp to be, how fast to forget and how much real shots matter.
const GUN_STARTS: [Start; 2] = [
    Start {
        role: Role::Gun,
        scale: 0.5,
        age: 0.1,
        realness: 0.05,
    },
    Start {
        role: Role::Gun,
        scale: 0.3,
        age: 3.0,
        realness: 2.0,
    },
];
#[rustfmt::skip]
const DANGER_STARTS: [Start; 7] = [
    Start { role: Role::Bullets, scale: 0.1, age: 10.0, realness: 0.1 },
    Start { role: Role::Bullets, scale: 0.3, age: 3.0, realness: 0.1 },
    Start { role: Role::Bullets, scale: 0.6, age: 0.3, realness: 0.1 },
    Start { role: Role::Bullets, scale: 1.2, age: 0.1, realness: 0.1 },
    Start { role: Role::Flattener, scale: 0.7, age: 0.1, realness: 0.05 },
    Start { role: Role::Flattener, scale: 0.4, age: 3.0, realness: 2.0 },
    Start { role: Role::Flattener, scale: 0.2, age: 0.3, realness: 0.3 },
];

/// Fits the embeddings of a nearest-neighbour gun, and those of an ensemble of danger models.
#[derive(Clone, Debug)]
pub struct Trainer {
    features: Vec<String>,
    steps: u32,
    rng: Xoshiro256PlusPlus,
    guns: [Model; 2],
    dangers: [Model; 7],
}

impl Trainer {
    /// The steps of a fit, unless it is told otherwise.
    pub const STEPS: u32 = 2500;

    /// Unfitted models of every feature in `columns`. The seed fixes the result.
    pub fn new(columns: &Columns, seed: u64) -> Self {
        let features: Vec<String> = columns.features().map(String::from).collect();
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let guns = GUN_STARTS.map(|start| Model::new(start, features.len(), &mut rng));
        let dangers = DANGER_STARTS.map(|start| Model::new(start, features.len(), &mut rng));
        Self {
            features,
            steps: Self::STEPS,
            rng,
            guns,
            dangers,
        }
    }

    /// The same with another number of steps. Each tries 64 shots of one duel.
    #[must_use]
    pub fn with_steps(self, steps: u32) -> Self {
        Self { steps, ..self }
    }

    /// Fits the guns. Each of `duels` is our own waves in one battle.
    pub fn fit_guns(&mut self, duels: &[&[Sample]]) -> Result<Report, Error> {
        self.check(duels)?;
        ascent::fit(&mut self.guns, duels, self.steps, &mut self.rng)
    }

    /// Fits the bullet models and the flatteners. Each of `duels` is the opponent's waves in one battle.
    pub fn fit_dangers(&mut self, duels: &[&[Sample]]) -> Result<Report, Error> {
        self.check(duels)?;
        ascent::fit(&mut self.dangers, duels, self.steps, &mut self.rng)
    }

    /// The embeddings of one role as they stand. `N` is the number of features, which must all be in `set`.
    pub fn embeddings<const N: usize>(
        &self,
        role: Role,
        set: &FeatureSet,
    ) -> Result<Vec<Embedding<N>>, Error> {
        if N != self.features.len() {
            return Err(Error::FeatureCount(self.features.len(), N));
        }
        let mut names = [""; N];
        for (name, wanted) in names.iter_mut().zip(&self.features) {
            let found = set.names().find(|name| name == wanted);
            *name = found.ok_or_else(|| Error::UnknownFeature(wanted.clone()))?;
        }
        Ok(self
            .models(role)
            .map(|model| model.embedding(names))
            .collect())
    }

    /// The embeddings of `roles` as Rust source, to be compiled into a bot: the statics `GUNS`, `BULLETS` and
    /// `FLATTENERS`. It lacks only the module's first line of documentation.
    pub fn source(&self, roles: &[Role]) -> String {
        let mut source =
            String::from("\n#![allow(clippy::approx_constant)]\n\nuse robosurf::aim::Embedding;\n");
        for &role in roles {
            let (name, about) = match role {
                Role::Gun => ("GUNS", "A gun's main model, and its anti-surfer model."),
                Role::Bullets => ("BULLETS", "Danger models that learn from the bullets seen."),
                Role::Flattener => (
                    "FLATTENERS",
                    "Danger models that learn from where the target went.",
                ),
            };
            let kind = format!(
                "[Embedding<{}>; {}]",
                self.features.len(),
                self.models(role).count()
            );
            let entries: String = self
                .models(role)
                .map(|model| model.source(&self.features))
                .collect();
            let _ = write!(
                source,
                "\n/// {about}\n#[rustfmt::skip]\npub static {name}: {kind} = [\n{entries}];\n"
            );
        }
        source
    }

    fn models(&self, role: Role) -> impl Iterator<Item = &Model> {
        let all = self.guns.iter().chain(&self.dangers);
        all.filter(move |model| model.role == role)
    }

    fn check(&self, duels: &[&[Sample]]) -> Result<(), Error> {
        for sample in duels.iter().copied().flatten() {
            let count = sample.features.values().len();
            if count != self.features.len() {
                return Err(Error::FeatureCount(self.features.len(), count));
            }
            let visits = [sample.visit, sample.escape_visit];
            let mut factors = visits
                .iter()
                .chain(&sample.bullet)
                .chain(&sample.simple_guns);
            if !factors.all(|factor| factor.is_finite()) {
                let message = format!(
                    "the wave of tick {} has a guess factor that is no number",
                    sample.fired
                );
                return Err(Error::Dataset(message));
            }
        }
        Ok(())
    }
}
