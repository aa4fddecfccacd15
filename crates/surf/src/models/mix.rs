//! Two danger models as one.

use robosurf_aim::{Aiming, FeatureSet};
use robosurf_stats::{Mixture, Profile};

use super::danger_model::DangerModel;
use crate::error::Error;

/// The shots over which the two are judged.
const MEMORY: f32 = 100.0;
/// They are judged as if the opponent hit as often as luck.
const LUCK: f64 = 1.0;

/// Two danger models, each believed as far as it has foretold the bullets. Nest it to mix more.
#[derive(Clone, Debug)]
pub struct Mix<A, B> {
    first: A,
    second: B,
    mixture: Mixture<2>,
}

impl<A: DangerModel, B: DangerModel> Mix<A, B> {
    /// Starts with equal belief in both. One may have more features than the other, but no different ones.
    pub fn new(first: A, second: B) -> Result<Self, Error> {
        let sets = [first.features(), second.features()];
        for (one, other) in sets[0].names().zip(sets[1].names()) {
            if one != other {
                return Err(Error::FeatureMismatch(one, other));
            }
        }
        Ok(Self {
            first,
            second,
            mixture: Mixture::new([1.0; 2], MEMORY),
        })
    }

    /// How far each is believed. The two sum to 1.
    pub fn weights(&self) -> [f32; 2] {
        *self.mixture.weights()
    }

    fn profiles(&self, (first, second): &(A::Guess, B::Guess), skill: f64) -> [Profile; 2] {
        [
            self.first.profile(first, skill),
            self.second.profile(second, skill),
        ]
    }
}

impl<A: DangerModel, B: DangerModel> DangerModel for Mix<A, B> {
    type Guess = (A::Guess, B::Guess);

    fn guess(&mut self, aiming: &Aiming) -> Self::Guess {
        (self.first.guess(aiming), self.second.guess(aiming))
    }

    fn profile(&self, guess: &Self::Guess, skill: f64) -> Profile {
        let mut mixed = Profile::default();
        for (profile, weight) in self.profiles(guess, skill).iter().zip(self.weights()) {
            mixed.mix(profile, weight);
        }
        mixed
    }

    fn saw_bullet(&mut self, guess: &Self::Guess, aiming: &Aiming, factor: f64) {
        if aiming.dodging {
            let profiles = self.profiles(guess, LUCK);
            self.mixture
                .learn(profiles.map(|profile| profile.density(factor as f32)));
        }
        self.first.saw_bullet(&guess.0, aiming, factor);
        self.second.saw_bullet(&guess.1, aiming, factor);
    }

    fn revise(&mut self, guess: &mut Self::Guess, aiming: &Aiming) {
        self.first.revise(&mut guess.0, aiming);
        self.second.revise(&mut guess.1, aiming);
    }

    fn missed(&mut self, guess: &Self::Guess, unseen: &Profile) {
        let profiles = self.profiles(guess, LUCK);
        self.mixture
            .learn(profiles.map(|profile| profile.dot(unseen)));
        self.first.missed(&guess.0, unseen);
        self.second.missed(&guess.1, unseen);
    }

    fn visited(&mut self, aiming: &Aiming, factor: f64) {
        if aiming.real || self.first.wants_virtual_waves() {
            self.first.visited(aiming, factor);
        }
        if aiming.real || self.second.wants_virtual_waves() {
            self.second.visited(aiming, factor);
        }
    }

    fn wants_virtual_waves(&self) -> bool {
        self.first.wants_virtual_waves() || self.second.wants_virtual_waves()
    }

    fn features(&self) -> FeatureSet {
        let (first, second) = (self.first.features(), self.second.features());
        std::cmp::max_by_key(first, second, |set| set.names().count())
    }
}
