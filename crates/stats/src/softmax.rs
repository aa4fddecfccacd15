//! Which of several options somebody picks.

/// The size of the first step of each weight. Later ones shrink, as in AdaGrad (Duchi, Hazan and Singer, 2011).
const FIRST_STEP: f32 = 0.7;
/// Keeps the first steps small while the evidence is slight.
const LEAST_EFFORT: f32 = 0.25;

/// Learns a chooser's taste: the chance of each option grows as the exponential of a weighted sum of its `N` traits.
///
/// It needs no certain answer. Evidence is how well each option would explain what then happened.
///
/// ```
/// // The options are tanks, and their traits are being near and being weak.
/// let (near, weak) = ([1.0, 0.0], [0.0, 1.0]);
/// let mut taste = robosurf_stats::Softmax::new([2.0, 0.0]);
/// (0..50).for_each(|_| drop(taste.learn(&[near, weak], &[0.1, 0.9])));
/// assert!(taste.chances(&[near, weak])[1] > 0.9);
/// ```
#[derive(Clone, Debug)]
pub struct Softmax<const N: usize> {
    weights: [f32; N],
    /// The sum of each weight's squared slopes so far.
    efforts: [f32; N],
}

impl<const N: usize> Softmax<N> {
    /// Starts from those `weights`.
    pub fn new(weights: [f32; N]) -> Self {
        Self {
            weights,
            efforts: [LEAST_EFFORT; N],
        }
    }

    /// The chance that each of `options` is picked.
    pub fn chances(&self, options: &[[f32; N]]) -> Vec<f32> {
        let appeal = |traits: &[f32; N]| -> f32 {
            traits.iter().zip(&self.weights).map(|(t, w)| t * w).sum()
        };
        let greatest = options.iter().map(appeal).fold(f32::MIN, f32::max);
        normalised(options.iter().map(|it| libm::expf(appeal(it) - greatest)))
    }

    /// Takes in one pick, with the `likelihoods` of what was seen had it been each of `options`. Returns the chance
    /// that it was each, or None, having learned nothing, if no option explains it or a number is not finite.
    pub fn learn(&mut self, options: &[[f32; N]], likelihoods: &[f32]) -> Option<Vec<f32>> {
        let before = self.chances(options);
        let after = normalised(before.iter().zip(likelihoods).map(|(c, l)| c * l.max(0.0)));
        if after.is_empty() || after.len() != before.len() || after.iter().any(|it| it.is_nan()) {
            return None;
        }
        for (axis, (weight, effort)) in self.weights.iter_mut().zip(&mut self.efforts).enumerate() {
            let pull = |option: usize| (after[option] - before[option]) * options[option][axis];
            let slope: f32 = (0..options.len()).map(pull).sum();
            *effort += slope * slope;
            *weight += FIRST_STEP * slope / effort.sqrt();
        }
        Some(after)
    }
}

fn normalised(odds: impl Iterator<Item = f32> + Clone) -> Vec<f32> {
    let total: f32 = odds.clone().sum();
    odds.map(|it| it / total).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const OPTIONS: [[f32; 1]; 2] = [[1.0], [0.0]];

    #[test]
    fn chances_settle_on_how_often_each_option_is_picked() {
        let mut taste = Softmax::new([-2.0]);
        for pick in 0..2000 {
            let seen = if pick % 4 == 0 {
                [0.0, 1.0]
            } else {
                [1.0, 0.0]
            };
            assert_eq!(taste.learn(&OPTIONS, &seen), Some(seen.to_vec()));
        }
        assert!((taste.chances(&OPTIONS)[0] - 0.75).abs() < 0.02);
    }

    #[test]
    fn evidence_that_says_nothing_changes_nothing() {
        let mut taste = Softmax::new([0.0]);
        assert_eq!(taste.learn(&OPTIONS, &[3.0, 3.0]), Some(vec![0.5, 0.5]));
        for useless in [&[0.0, 0.0][..], &[f32::INFINITY, 1.0], &[1.0]] {
            assert_eq!(taste.learn(&OPTIONS, useless), None);
        }
        assert_eq!(taste.chances(&OPTIONS), [0.5, 0.5]);
    }
}
