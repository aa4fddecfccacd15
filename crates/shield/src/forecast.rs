//! Where one gun's bullets will go, learned from those that were seen.
//!
//! A gun that has learned "straight at it" is often a little off: by half a bin of its statistics, say. So a *habit* is
//! one way of aiming plus an offset that the gun has shown before, measured in one of three units.

use std::collections::VecDeque;

use ordered_float::OrderedFloat;
use robosurf_physics::{Point, simple_escape_angle};
use robosurf_stats::Mixture;
use robosurf_waves::{Span, Wave};

use super::aims::{AIMS, Aim, COMMONNESS};

/// Radians, guess factors and pixels.
const UNITS: usize = 3;
const HABITS: usize = AIMS * UNITS;
/// The bullets whose offsets are remembered, and the weight of each against the next newer one.
const REMEMBERED: usize = 24;
const FADE: f64 = 0.9;
/// The weight of "no offset at all", against 1 for the newest bullet.
const PLAIN_WEIGHT: f64 = 0.5;
/// The bullets over which habits are judged.
const JUDGED_OVER: f32 = 12.0;
/// A habit with less belief than this makes no guesses.
const LEAST_BELIEF: f32 = 0.004;
/// What the belief from shots of the other [`Pace`] counts for, against each bullet seen of a shot's own.
const OTHER_PACE: f32 = 0.1;
/// The chance that a gun leads its target: at first, and the part by which each shot that tells moves it.
const FIRST_LEADS: f64 = 0.45;
const LEADS_RATE: f64 = 0.3;
const MOST_GUESSES: usize = 16;
/// A guess is right to within rounding, or nearly, or only roughly. In pixels at the target.
const ERRORS: [f64; 3] = [0.0005, 0.02, 0.7];
/// How often a right guess has each of those.
const ERROR_SHARES: [f64; 3] = [0.8, 0.1, 0.1];

/// Many guns aim in another way for a shot that comes late, because whatever held it up also left the gun unturned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pace {
    Prompt,
    Late,
}

/// A wave, with what each way of aiming would have made of it.
#[derive(Clone, Debug)]
pub(super) struct Sighting {
    /// Each aim's offset from the wave's bearing.
    aims: [f64; AIMS],
    /// What each adds if it leads its target.
    leads: [f64; AIMS],
    /// What each is out by if the opponent skips turns.
    lag: f64,
    /// The radians in each unit.
    units: [f64; UNITS],
    distance: f64,
    pace: Pace,
}

impl Sighting {
    pub fn new(wave: &Wave, aims: [Aim; AIMS], lag: f64, target: Point, pace: Pace) -> Self {
        let distance = (target - wave.origin()).norm().max(1.0);
        Self {
            aims: aims.map(|aim| aim.heading - wave.bearing()),
            leads: aims.map(|aim| aim.lead),
            lag,
            units: [1.0, simple_escape_angle(wave.speed()), 1.0 / distance],
            distance,
            pace,
        }
    }

    pub fn distance(&self) -> f64 {
        self.distance
    }

    /// The same shot, as an opponent that skips turns would have aimed it. None if that makes no difference.
    pub fn lagging(&self) -> Option<Self> {
        (self.pixels(self.lag).abs() > ERRORS[1]).then(|| Self {
            aims: self.aims.map(|aim| aim + self.lag),
            lag: 0.0,
            ..self.clone()
        })
    }

    /// The pixels at the target that make that angle.
    pub fn pixels(&self, radians: f64) -> f64 {
        radians * self.distance
    }

    /// Whether the gun saw us move, which makes its aim less sure.
    pub fn saw_us_move(&self) -> bool {
        let shows = |&lead: &f64| self.pixels(lead).abs() > ERRORS[0];
        self.leads.iter().any(shows)
    }

    /// Whether a bullet with that `offset` was fired straight at us, in one of the known ways.
    pub fn explains(&self, offset: f64) -> bool {
        let is_exact = |aim: &f64| self.pixels(offset - aim).abs() < ERRORS[1];
        self.aims.iter().any(is_exact)
    }

    fn aim(&self, habit: usize, leads: bool) -> f64 {
        let aim = habit / UNITS;
        if leads {
            self.aims[aim] + self.leads[aim]
        } else {
            self.aims[aim]
        }
    }

    fn unit(&self, habit: usize) -> f64 {
        self.units[habit % UNITS]
    }
}

/// An offset from a wave's bearing that its bullet may have.
#[derive(Clone, Copy, Debug)]
pub(super) struct Guess {
    pub offset: f64,
    pub chance: f64,
}

/// The likeliest offsets of one bullet, likeliest first.
#[derive(Clone, Debug)]
pub(super) struct Forecast {
    pub guesses: Vec<Guess>,
    distance: f64,
}

impl Forecast {
    /// Whether its likeliest guess is that `offset`.
    pub fn expects(&self, offset: f64) -> bool {
        let is_right = |guess: &Guess| ((offset - guess.offset) * self.distance).abs() < ERRORS[1];
        self.guesses.first().is_some_and(is_right)
    }

    /// The chance that the bullet is within `span`.
    pub fn chance_within(&self, span: Span) -> f64 {
        let of_guess = |guess: &Guess| {
            let below = |edge: f64| chance_below((edge - guess.offset) * self.distance);
            guess.chance * (below(span.high) - below(span.low))
        };
        self.guesses.iter().map(of_guess).sum()
    }
}

#[derive(Clone, Debug)]
pub(super) struct Habits {
    /// For each [`Pace`], the belief in each habit, and the bullets that it rests on.
    beliefs: [Mixture<HABITS>; 2],
    bullets: [f32; 2],
    /// The chance that the gun leads its target. Only the few shots that saw us move can tell.
    leads: f64,
    /// For each bullet seen, newest first, the offset that each habit would have needed.
    offsets: VecDeque<[f64; HABITS]>,
}

impl Default for Habits {
    fn default() -> Self {
        let prior = std::array::from_fn(|habit| COMMONNESS[habit / UNITS] / UNITS as f32);
        Self {
            beliefs: std::array::from_fn(|_| Mixture::new(prior, JUDGED_OVER)),
            bullets: [0.0; 2],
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
                let weighted = likelihoods.iter().zip(self.belief(sighting.pace));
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
        self.beliefs[sighting.pace as usize].learn(explanation);
        self.bullets[sighting.pace as usize] += 1.0;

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
        for (habit, belief) in self.belief(sighting.pace).into_iter().enumerate() {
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
        guesses.sort_by_key(|guess| OrderedFloat(guess.offset));
        guesses.dedup_by(|next, kept| {
            let is_same = sighting.pixels(next.offset - kept.offset) < ERRORS[0];
            if is_same {
                kept.chance += next.chance;
            }
            is_same
        });
        guesses.sort_by_key(|guess| OrderedFloat(-guess.chance));
        guesses.truncate(MOST_GUESSES);
        Forecast {
            guesses,
            distance: sighting.distance,
        }
    }

    fn belief(&self, pace: Pace) -> [f32; HABITS] {
        let own = pace as usize;
        let other = 1 - own;
        let borrowed = if self.bullets[other] > 0.0 {
            OTHER_PACE / (OTHER_PACE + self.bullets[own])
        } else {
            0.0
        };
        let [own, other] = [own, other].map(|pace| self.beliefs[pace].weights());
        std::array::from_fn(|habit| own[habit] + borrowed * (other[habit] - own[habit]))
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

/// The chance that a guess is out by less than that many pixels, which may be negative.
fn chance_below(pixels: f64) -> f64 {
    let at_scale = |scale: f64| 0.5 + 0.5 * pixels / (pixels.abs() + scale);
    over_errors(at_scale)
}

/// The slope of [`chance_below`].
fn error_density(pixels: f64) -> f64 {
    let at_scale = |scale: f64| 0.5 * scale / ((pixels.abs() + scale) * (pixels.abs() + scale));
    over_errors(at_scale)
}

fn over_errors(at_scale: impl Fn(f64) -> f64) -> f64 {
    let scales = ERRORS.into_iter().zip(ERROR_SHARES);
    scales.map(|(scale, share)| share * at_scale(scale)).sum()
}
