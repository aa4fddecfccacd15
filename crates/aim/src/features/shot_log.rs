//! One shooter's recent shots, and the features that depend on them.

use robosurf_physics::{Field, gun_heat};
use robosurf_waves::Wave;

use super::standard::{self, centred};
use super::{Aiming, Feature, FeatureInput, FeatureSet, Features};
use crate::{Situation, Track};

/// The ticks of flight of the slowest bullet across a duel field, after which no shot is recent.
const RECENT: u32 = 90;
/// The ticks to the next impact at which that feature is 1.
const DISTANT_IMPACT: f64 = 24.0;
/// The ticks from a real shot at which virtuality is 1.
const MOST_VIRTUAL: f64 = 8.0;
/// The shots at which age is 1: about those of a long battle.
const OLD: f32 = 2000.0;

/// Works out the [`Features`] of one shooter's waves at one target, and keeps the recent real shots that they need.
#[derive(Clone, Debug)]
pub struct ShotLog {
    set: FeatureSet,
    field: Field,
    gun_cooling: f64,
    shots: u32,
    recent: Vec<Wave>,
}

impl ShotLog {
    /// No shots yet.
    pub fn new(set: FeatureSet, field: Field, gun_cooling: f64) -> Self {
        Self {
            set,
            field,
            gun_cooling,
            shots: 0,
            recent: Vec::new(),
        }
    }

    /// Forgets the shots of the round before.
    pub fn start_round(&mut self) {
        self.recent.clear();
    }

    /// Describes a wave that has been fired, and remembers it if it is `real`.
    pub fn launch(
        &mut self,
        situation: &Situation,
        track: &Track,
        wave: &Wave,
        real: bool,
    ) -> Aiming {
        let aiming = self.aiming(FeatureInput {
            field: self.field,
            situation,
            track,
            wave,
            real,
        });
        if real {
            self.recent
                .retain(|old| old.fired() + RECENT > wave.fired());
            self.recent.push(*wave);
            self.shots += 1;
        }
        aiming
    }

    /// Describes a real wave that may be fired, in `situation`, at the tank that drove `track`.
    pub fn describe(&self, situation: &Situation, track: &Track, wave: &Wave) -> Aiming {
        self.aiming(FeatureInput {
            field: self.field,
            situation,
            track,
            wave,
            real: true,
        })
    }

    fn aiming(&self, input: FeatureInput) -> Aiming {
        let mut features = Features::default();
        standard::describe(&input, &mut features);
        self.describe_next_wave(input.situation, &mut features);
        if !input.real {
            features.set(
                Feature::Virtuality,
                self.ticks_from_a_shot(input.wave) / MOST_VIRTUAL,
            );
        }
        features.values[Feature::Age as usize] = self.shots as f32 / OLD;
        for own in &self.set.own {
            features.push((own.read)(&input));
        }
        Aiming {
            field: self.field,
            situation: *input.situation,
            wave: *input.wave,
            real: input.real,
            dodging: true,
            features,
        }
    }

    /// The wave that the target is surfing, if it surfs.
    fn describe_next_wave(&self, situation: &Situation, features: &mut Features) {
        let position = situation.target.tank.position;
        let ticks_to = |wave: &Wave| wave.ticks_to(position, situation.target.tick);
        let Some(next) = self.recent.iter().find(|wave| ticks_to(wave) > -1.0) else {
            features.set(Feature::CurrentFactor, centred(0.0));
            features.set(Feature::NextImpact, 1.0);
            return;
        };
        let factor = next.factor_to(position) * next.direction() * situation.direction;
        features.set(Feature::CurrentFactor, centred(factor));
        features.set(Feature::NextImpact, ticks_to(next) / DISTANT_IMPACT);
    }

    /// The ticks from a virtual wave to the last real one or to the next, whichever is nearer.
    fn ticks_from_a_shot(&self, wave: &Wave) -> f64 {
        let Some(last) = self.recent.last() else {
            return 0.0;
        };
        let since = f64::from(wave.fired().saturating_sub(last.fired()));
        let until = gun_heat(last.power()) / self.gun_cooling - since;
        since.min(until.max(1.0))
    }
}
