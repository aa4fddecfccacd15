//! Which habits of aiming one gun has, learned from the bullets that were seen.

use std::collections::VecDeque;

use robosurf_stats::Mixture;

use crate::aims::COMMONNESS;
use crate::forecast::{Forecast, Guess, error_density};
use crate::sighting::{HABITS, Sighting, UNITS};

/// The bullets whose offsets are remembered, and the weight of each against the next newer one.
const REMEMBERED: usize = 24;
const FADE: f64 = 0.9;
/// The weight of "no offset at all", against 1 for the newest bullet.
const PLAIN_WEIGHT: f64 = 0.5;
/// The bullets over which habits are judged.
const JUDGED_OVER: f32 = 12.0;
/// A habit with less belief than this makes no guesses.
const LEAST_BELIEF: f32 = 0.004;
/// The chance that a gun leads its target: at first, and the part by which each shot that tells moves it.
const FIRST_LEADS: f64 = 0.45;
const LEADS_RATE: f64 = 0.3;

#[derive(Clone, Debug)]
pub(crate) struct Habits {
    /// The belief in each habit.
    belief: Mixture<HABITS>,
    /// The chance that the gun leads its target. Only the few shots that saw us move can tell.
    leads: f64,
    /// For each bullet seen, newest first, the offset that each habit would have needed.
    offsets: VecDeque<[f64; HABITS]>,
}

impl Default for Habits {
    fn default() -> Self {
        let prior = std::array::from_fn(|habit| COMMONNESS[habit / UNITS] / UNITS as f32);
        Self {
            belief: Mixture::new(prior, JUDGED_OVER),
            leads: FIRST_LEADS,
            offsets: VecDeque::new(),
        }
    }
}

impl Habits {
    /// The bullet of that wave had this `offset` from the wave's bearing.
    pub fn learn(&mut self, sighting: &Sighting, offset: f64) {
        let likelihoods = |leads: bool| -> [f32; HABITS] {
            std::array::from_fn(|habit| self.likelihood(habit, leads, sighting, offset))
        };
        let mut explanation = likelihoods(false);
        let mut leads = false;
        if sighting.saw_us_move() {
            let leading = likelihoods(true);
            let support = |likelihoods: &[f32; HABITS]| -> f32 {
                let weighted = likelihoods.iter().zip(self.belief.weights());
                weighted
                    .map(|(likelihood, belief)| likelihood * belief)
                    .sum()
            };
            let chance = f64::from(support(&leading) / (support(&leading) + support(&explanation)));
            self.leads += LEADS_RATE * (chance - self.leads);
            leads = chance > 0.5;
            if leads {
                explanation = leading;
            }
        }
        self.belief.learn(explanation);

        let needed = |habit: usize| (offset - sighting.aim(habit, leads)) / sighting.unit(habit);
        self.offsets.push_front(std::array::from_fn(needed));
        self.offsets.truncate(REMEMBERED);
    }

    pub fn forecast(&self, sighting: &Sighting) -> Forecast {
        let ways: &[(bool, f64)] = if sighting.saw_us_move() {
            &[(false, 1.0 - self.leads), (true, self.leads)]
        } else {
            &[(false, 1.0)]
        };
        let mut guesses = Vec::new();
        for (habit, &belief) in self.belief.weights().iter().enumerate() {
            if belief < LEAST_BELIEF {
                continue;
            }
            for &(leads, chance) in ways {
                guesses.extend(self.guesses(habit, leads, sighting).map(|guess| Guess {
                    chance: guess.chance * f64::from(belief) * chance,
                    ..guess
                }));
            }
        }
        Forecast::new(guesses, sighting.distance)
    }

    fn likelihood(&self, habit: usize, leads: bool, sighting: &Sighting, offset: f64) -> f32 {
        let of_guess =
            |guess: Guess| guess.chance * error_density(sighting.pixels(offset - guess.offset));
        self.guesses(habit, leads, sighting)
            .map(of_guess)
            .sum::<f64>() as f32
    }

    /// One habit's guesses, whose chances sum to 1: no offset, and each that was seen.
    fn guesses(
        &self,
        habit: usize,
        leads: bool,
        sighting: &Sighting,
    ) -> impl Iterator<Item = Guess> {
        let weights = || std::iter::successors(Some(1.0), |weight| Some(weight * FADE));
        let total = PLAIN_WEIGHT + weights().take(self.offsets.len()).sum::<f64>();
        let seen = self.offsets.iter().map(move |offsets| offsets[habit]);
        let (aim, unit) = (sighting.aim(habit, leads), sighting.unit(habit));
        std::iter::once((0.0, PLAIN_WEIGHT))
            .chain(seen.zip(weights()))
            .map(move |(offset, weight)| Guess {
                offset: aim + offset * unit,
                chance: weight / total,
            })
    }
}
