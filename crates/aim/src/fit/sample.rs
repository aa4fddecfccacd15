//! One wave as a row of a dataset.

use std::fmt;

use crate::features::{LABELS, check_new_name};
use crate::simple_guns::SIMPLE_GUNS;
use crate::{Error, FeatureSet, Features};

/// One virtual wave in this many is fitted to, and stands for them all. Neighbouring ticks say nearly the same.
pub(super) const THINNING: u64 = 8;
/// A fit heeds this many ticks of a duel, since its time grows with them.
const MAX_TICKS: u64 = 20_000;

/// One wave, from its shooter's side. Guess factors are of the simple escape angle, except `escape_visit`.
///
/// It displays as a line of CSV, under the header that [`Columns`] gives.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Sample {
    /// Who fired it: 0 or 1.
    pub shooter: usize,
    /// The tick, counted through the whole battle, at which it was fired.
    pub fired: u64,
    /// The tick at which it had passed, before which no bot could learn from it.
    pub passed: u64,
    /// The guess factor of its bullet; none for a virtual wave.
    pub bullet: Option<f32>,
    /// Whether the bullet hit the target or a bullet, so that the target saw it.
    pub seen: bool,
    /// The guess factor at which the target met it.
    pub visit: f32,
    /// The same, as a part of the escape angles that the walls leave.
    pub escape_visit: f32,
    /// The guess factors of head-on, linear, circular and lateral-speed aim.
    pub simple_guns: [f32; SIMPLE_GUNS],
    /// The situation that it was aimed in.
    pub features: Features,
}

impl Sample {
    /// The first line of a CSV file whose other lines are samples. Later versions only add columns at the end.
    pub fn csv_header() -> String {
        Columns::new(&FeatureSet::standard()).to_string()
    }

    /// Whether a fit heeds it: every real wave of a duel's first 20,000 ticks, and one virtual wave in eight.
    pub fn is_fitted_to(&self) -> bool {
        self.passed < MAX_TICKS && (self.bullet.is_some() || self.fired.is_multiple_of(THINNING))
    }
}

impl fmt::Display for Sample {
    /// Writes a line of CSV, without its end.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{},", self.shooter, self.fired, self.passed)?;
        if let Some(bullet) = self.bullet {
            write!(f, "{bullet:.4}")?;
        }
        write!(
            f,
            ",{},{:.4},{:.4}",
            u8::from(self.seen),
            self.visit,
            self.escape_visit
        )?;
        for number in self.simple_guns.iter().chain(self.features.values()) {
            write!(f, ",{number:.4}")?;
        }
        Ok(())
    }
}

/// The columns of a dataset. It displays as the dataset's first line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Columns {
    features: Vec<String>,
}

impl Columns {
    /// Those of a dataset that is recorded with `set`.
    pub fn new(set: &FeatureSet) -> Self {
        Self {
            features: set.names().map(String::from).collect(),
        }
    }

    /// Adds a column for one more feature.
    pub fn add_feature(&mut self, name: &str) -> Result<(), Error> {
        check_new_name(name, self.features())?;
        self.features.push(name.into());
        Ok(())
    }

    /// The features' names.
    pub fn features(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.features.iter().map(String::as_str)
    }

    /// The names of all columns, in the order of a [`Sample`]'s cells.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        LABELS.into_iter().chain(self.features())
    }
}

impl fmt::Display for Columns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.names().collect::<Vec<_>>().join(","))
    }
}
