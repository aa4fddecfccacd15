//! Scores with 95% intervals.

use statrs::distribution::{ContinuousCDF, StudentsT};

/// A measured score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    value: f64,
    /// The variance of the value and its degrees of freedom, if there were two battles to tell them from.
    spread: Option<(f64, f64)>,
}

impl Estimate {
    pub(crate) fn new(value: f64, spread: Option<(f64, f64)>) -> Self {
        Self { value, spread }
    }

    /// The score.
    pub fn value(&self) -> f64 {
        self.value
    }

    /// Half the width of the score's 95% interval. One season gives none.
    pub fn ci95(&self) -> Option<f64> {
        let (variance, freedom) = self.spread?;
        student(variance, freedom)
    }

    /// `formula` applied to the means of the battles' figures. It is not linear, so the variance is the jackknife's.
    pub(crate) fn of_means(battles: &[Vec<f64>], formula: impl Fn(&[f64]) -> f64) -> Self {
        let count = battles.len() as f64;
        let sums: Vec<f64> = (0..battles[0].len())
            .map(|bot| battles.iter().map(|battle| battle[bot]).sum())
            .collect();
        let without = |battle: &Vec<f64>| {
            formula(
                &sums
                    .iter()
                    .zip(battle)
                    .map(|(sum, figure)| (sum - figure) / (count - 1.0))
                    .collect::<Vec<_>>(),
            )
        };
        let spread = (battles.len() > 1).then(|| {
            let (_, variance) = moments(&battles.iter().map(without).collect::<Vec<_>>());
            (variance * (count - 1.0), count - 1.0)
        });
        Self {
            value: formula(&sums.iter().map(|sum| sum / count).collect::<Vec<_>>()),
            spread,
        }
    }

    /// The mean of independent estimates, with Welch and Satterthwaite's degrees of freedom.
    pub(crate) fn mean(parts: &[Self]) -> Self {
        let count = parts.len() as f64;
        let spreads: Option<Vec<_>> = parts.iter().map(|part| part.spread).collect();
        let spread = spreads.map(|spreads| {
            let total: f64 = spreads.iter().map(|(variance, _)| variance).sum();
            let doubt: f64 = spreads
                .iter()
                .map(|(variance, freedom)| variance * variance / freedom)
                .sum();
            (
                total / (count * count),
                if doubt > 0.0 {
                    total * total / doubt
                } else {
                    1.0
                },
            )
        });
        Self {
            value: parts.iter().map(Self::value).sum::<f64>() / count,
            spread,
        }
    }

    /// This less an independent estimate.
    pub(crate) fn less(self, other: Self) -> Self {
        let doubled = |part: Self, sign: f64| Self {
            value: 2.0 * sign * part.value,
            spread: (part.spread).map(|(variance, freedom)| (4.0 * variance, freedom)),
        };
        Self::mean(&[doubled(self, 1.0), doubled(other, -1.0)])
    }

    /// To two decimals, as RoboRunner gives a group's score.
    pub(crate) fn rounded(self) -> Self {
        Self {
            value: (self.value * 100.0).round() / 100.0,
            ..self
        }
    }
}

/// Half the width of Student's 95% interval.
pub(crate) fn student(variance: f64, freedom: f64) -> Option<f64> {
    if variance == 0.0 {
        return Some(0.0);
    }
    Some(StudentsT::new(0.0, 1.0, freedom).ok()?.inverse_cdf(0.975) * variance.sqrt())
}

/// The mean, and the mean squared distance from it.
fn moments(values: &[f64]) -> (f64, f64) {
    let count = values.len() as f64;
    // Measured from the first, equal values have no variance at all.
    let offset = values.iter().map(|value| value - values[0]).sum::<f64>() / count;
    let variance = values
        .iter()
        .map(|value| value - values[0] - offset)
        .map(|gap| gap * gap)
        .sum::<f64>()
        / count;
    (values[0] + offset, variance)
}
