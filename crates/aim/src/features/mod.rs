//! A situation as numbers. Guns and surfers use the same ones, from the shooter's side.

mod shot_log;
mod standard;

use std::fmt;

use robosurf_physics::Field;
use robosurf_waves::Wave;

use crate::{Error, Situation, Track};
pub use shot_log::ShotLog;
pub use standard::Feature;

/// The columns that a dataset has before its features.
pub(crate) const LABELS: [&str; 11] = [
    "shooter",
    "fired",
    "passed",
    "bullet",
    "seen",
    "visit",
    "escape_visit",
    "head_on",
    "linear",
    "circular",
    "lateral",
];

/// One wave, and what its shooter saw when aiming it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Aiming {
    /// The field.
    pub field: Field,
    /// The target as the shooter saw it.
    pub situation: Situation,
    /// The wave.
    pub wave: Wave,
    /// Whether it carries a bullet.
    pub real: bool,
    /// Whether the target was dodging. Nearly every gun fires head-on at one that stands behind a bullet shield, so
    /// such a bullet cannot show which of several models is the better.
    pub dodging: bool,
    /// All that, as numbers.
    pub features: Features,
}

/// What a feature is worked out from.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FeatureInput<'a> {
    /// The field.
    pub field: Field,
    /// The target as the shooter saw it when aiming.
    pub situation: &'a Situation,
    /// The target's movement. It can go on past `situation.target.tick`, which the shooter could not see: a feature
    /// that looks there fits well and aims badly.
    pub track: &'a Track,
    /// The wave.
    pub wave: &'a Wave,
    /// Whether the wave carries a bullet.
    pub real: bool,
}

/// The standard [`Feature`]s, and any of your own after them.
///
/// ```
/// use robosurf_aim::FeatureSet;
///
/// let features = FeatureSet::standard().with("energy", |it| it.situation.target.energy / 100.0)?;
/// assert_eq!(features.column("energy"), Some(FeatureSet::STANDARD));
/// # Ok::<(), robosurf_aim::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct FeatureSet {
    own: Vec<OwnFeature>,
}

#[derive(Clone, Copy, Debug)]
struct OwnFeature {
    name: &'static str,
    read: fn(&FeatureInput) -> f64,
}

impl FeatureSet {
    /// How many standard features there are.
    pub const STANDARD: usize = standard::NAMES.len();
    /// The most features in a set.
    pub const MAX: usize = 48;

    /// The standard features alone.
    pub fn standard() -> Self {
        Self::default()
    }

    /// This set and one more feature. Scale it to lie from 0 to 1: it is cut off there, and NaN counts as 0.
    pub fn with(
        mut self,
        name: &'static str,
        read: fn(&FeatureInput) -> f64,
    ) -> Result<Self, Error> {
        check_new_name(name, self.names())?;
        self.own.push(OwnFeature { name, read });
        Ok(self)
    }

    /// The features' names, in the order of their values.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + Clone {
        let own = self.own.iter().map(|feature| feature.name);
        standard::NAMES.iter().copied().chain(own)
    }

    /// The place of a feature among [`Features::values`].
    pub fn column(&self, name: &str) -> Option<usize> {
        self.names().position(|known| known == name)
    }
}

/// Whether `name` can follow the features that are `known`.
pub(crate) fn check_new_name<'a>(
    name: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Result<(), Error> {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    if name.is_empty() || !name.chars().all(is_plain) {
        return Err(Error::FeatureName(name.into()));
    }
    if LABELS.contains(&name) || known.clone().any(|known| known == name) {
        return Err(Error::NameTaken(name.into()));
    }
    if known.count() >= FeatureSet::MAX {
        return Err(Error::TooManyFeatures);
    }
    Ok(())
}

/// One wave's value for each feature of a [`FeatureSet`]. A [`ShotLog`] works them out.
#[derive(Clone, Copy, PartialEq)]
pub struct Features {
    values: [f32; FeatureSet::MAX],
    len: usize,
}

impl Default for Features {
    /// Every standard feature at 0.
    fn default() -> Self {
        Self {
            values: [0.0; FeatureSet::MAX],
            len: FeatureSet::STANDARD,
        }
    }
}

impl Features {
    /// Features with those values, as a dataset holds them. None unless they are finite, not negative, and as many as
    /// a [`FeatureSet`] can have.
    pub fn from_values(values: &[f32]) -> Option<Self> {
        const HUGE: f32 = 1e6;
        let in_range = values.iter().all(|value| (0.0..HUGE).contains(value));
        if !in_range || !(FeatureSet::STANDARD..=FeatureSet::MAX).contains(&values.len()) {
            return None;
        }
        let mut features = Self {
            len: values.len(),
            ..Self::default()
        };
        features.values[..values.len()].copy_from_slice(values);
        Some(features)
    }

    /// The value of a standard feature.
    #[inline]
    pub fn get(&self, feature: Feature) -> f64 {
        self.values[feature as usize].into()
    }

    /// Changes a standard feature. The value is cut off at 0 and 1.
    #[inline]
    pub fn set(&mut self, feature: Feature, value: f64) {
        self.values[feature as usize] = bounded(value);
    }

    /// All the values, in the order of [`FeatureSet::names`].
    #[inline]
    pub fn values(&self) -> &[f32] {
        &self.values[..self.len]
    }

    fn push(&mut self, value: f64) {
        self.values[self.len] = bounded(value);
        self.len += 1;
    }
}

impl fmt::Debug for Features {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.values().fmt(f)
    }
}

/// Not `clamp`, which would let NaN through.
#[inline]
fn bounded(value: f64) -> f32 {
    if value > 0.0 {
        value.min(1.0) as f32
    } else {
        0.0
    }
}
