//! A figure's mean over a whole field, from battles with a part of it.
//!
//! The mean is that of a [`Curve`] over every robot, played or not. Only the pairings' distances from the curve are then
//! left to chance, so the interval is far narrower than a plain mean's, and missing robots do not tilt the result.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::curve::Curve;
use super::rankings::Row;
use crate::Estimate;

/// One battle's result against each opponent in it: a row of the field, and a percentage.
pub(super) type Results = Vec<(usize, f64)>;

/// A mean over a field.
pub(super) struct Projection {
    /// The curve's value for each robot of the field.
    pub(super) expected: Vec<f64>,
    /// The mean result and the number of battles against each robot that was played.
    pub(super) pairings: BTreeMap<usize, (f64, usize)>,
    /// How far each source of chance seems to have moved the mean.
    errors: BTreeMap<Chance, f64>,
    battles: usize,
}

/// An independent source of chance. Two bots' sources match where they met the same opponents.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Chance {
    /// The first, second or later battle against those opponents.
    Battle(Vec<usize>, usize),
    /// That this opponent is one of those that stand in for the unplayed.
    StandIn(usize),
}

impl Projection {
    /// There must be at least one result.
    pub(super) fn new(field: &[Row], battles: &[Results]) -> Self {
        let pairings = pairings(battles);
        let means = Vec::from_iter(pairings.iter().map(|(&row, &(mean, _))| (row, mean)));
        let curve = Curve::fit(field, &means);
        let place_of: HashMap<_, _> = pairings.keys().copied().zip(0..).collect();
        // The curve follows each battle a little, which hides some of its luck.
        let surprise = |row: usize, result: f64| {
            let hidden = curve.leverages[place_of[&row]].max(1.0 / battles.len() as f64);
            (result - curve.expected[row]) / (1.0 - hidden).max(f64::EPSILON).sqrt()
        };
        let luck = |&(row, result): &(usize, f64)| {
            let weight = curve.weights[place_of[&row]];
            match pairings[&row] {
                (_, 1) => weight * surprise(row, result),
                (mean, count) => weight * (result - mean) / ((count * (count - 1)) as f64).sqrt(),
            }
        };

        let (mut errors, mut earlier) = (BTreeMap::new(), HashMap::new());
        for results in battles {
            let opponents = Vec::from_iter(results.iter().map(|(row, _)| *row));
            let repeat = earlier.entry(opponents.clone()).or_insert(0);
            *repeat += 1;
            let error = results.iter().map(luck).sum();
            errors.insert(Chance::Battle(opponents, *repeat), error);
        }
        // Repeats tell a pairing's luck from its true distance. That distance matters only as far as it stands for others.
        for (&row, &(mean, _)) in pairings.iter().filter(|(_, (_, count))| *count > 1) {
            let weight = curve.weights[place_of[&row]];
            let for_others = weight - 1.0 / field.len() as f64;
            let error = (weight * for_others).max(0.0).sqrt() * surprise(row, mean);
            errors.insert(Chance::StandIn(row), error);
        }
        Self {
            expected: curve.expected,
            pairings,
            errors,
            battles: battles.len(),
        }
    }

    pub(super) fn mean(&self) -> f64 {
        self.expected.iter().sum::<f64>() / self.expected.len() as f64
    }

    pub(super) fn estimate(&self) -> Estimate {
        let errors = Vec::from_iter(self.errors.values().copied());
        estimate(self.mean(), &errors, self.battles)
    }

    /// This mean less another bot's. What an opponent does to both alike cancels out.
    pub(super) fn less(&self, other: &Self) -> Estimate {
        let chances: BTreeSet<_> = self.errors.keys().chain(other.errors.keys()).collect();
        let error = |of: &Self, chance| of.errors.get(chance).copied().unwrap_or(0.0);
        let differences = chances.iter().map(|it| error(self, it) - error(other, it));
        let battles = self.battles.min(other.battles);
        estimate(
            self.mean() - other.mean(),
            &Vec::from_iter(differences),
            battles,
        )
    }
}

/// The mean result and the number of battles against each robot that was played.
pub(super) fn pairings(battles: &[Results]) -> BTreeMap<usize, (f64, usize)> {
    let mut pairings = BTreeMap::new();
    for &(row, result) in battles.iter().flatten() {
        let (mean, count) = pairings.entry(row).or_insert((0.0, 0));
        *count += 1;
        *mean += (result - *mean) / *count as f64;
    }
    pairings
}

fn estimate(value: f64, errors: &[f64], battles: usize) -> Estimate {
    let variance: f64 = errors.iter().map(|error| error * error).sum();
    // Where a few battles make most of the variance, it is itself in doubt. This is Satterthwaite's measure of that.
    let fourths: f64 = errors.iter().map(|error| error.powi(4)).sum();
    let unevenness = fourths / (variance * variance) - 1.0 / errors.len() as f64;
    let freedom = (2.0 / unevenness.max(0.0)).min(battles as f64 - 1.0);
    Estimate::new(value, (battles > 1).then_some((variance, freedom)))
}
