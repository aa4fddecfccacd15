//! Simultaneous perturbation stochastic approximation over a bot's parameters.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use robosurf_api::{Blueprint, Parameter, ParameterKind};

/// How far a probe lies from the centre in the first and last step, as a part of each range. It starts wide enough
/// to see over the edge of a plateau.
const REACH: (f64, f64) = (0.25, 0.08);
/// How far the centre moves in the first and last step, if every pair of probes agrees.
const GAIN: (f64, f64) = (0.12, 0.03);
/// The last part of the steps, whose centres are averaged into the answer.
const AVERAGED: f64 = 0.3;

/// The search. Positions run from 0 to 1 along each parameter's range.
pub(crate) struct Spsa {
    bot: Blueprint,
    axes: Vec<Parameter>,
    steps: u64,
    /// The centre before each step so far, and after the last.
    centres: Vec<Vec<f64>>,
    /// The running mean square of the pairs' differences, which frees the gain from the score's scale.
    power: Option<f64>,
    random: Xoshiro256PlusPlus,
}

/// Two bots on opposite sides of the centre.
pub(crate) struct Probe {
    pub(crate) bots: [Blueprint; 2],
    /// Along each axis, the sign of the first bot's value less the second's.
    direction: Vec<f64>,
}

impl Spsa {
    pub(crate) fn new(bot: &Blueprint, axes: Vec<Parameter>, steps: u64, seed: u64) -> Self {
        let centres = vec![
            axes.iter()
                .map(|axis| (axis.value() - axis.range().start()) / span(axis))
                .collect(),
        ];
        Self {
            bot: bot.clone(),
            axes,
            steps,
            centres,
            power: None,
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
        }
    }

    pub(crate) fn draw_probe(&mut self) -> Probe {
        let reach = self.scheduled(REACH);
        let (mut values, mut direction) = ([Vec::new(), Vec::new()], Vec::new());
        for (axis, centre) in self.axes.iter().zip(&self.centres[self.centres.len() - 1]) {
            let shift = if self.random.random() { reach } else { -reach };
            // Rounding both at a random threshold lets a short reach still tell whole values and switches apart.
            let threshold = self.random.random();
            let [first, second] =
                [centre + shift, centre - shift].map(|position| value(axis, position, threshold));
            direction.push(if first == second { 0.0 } else { shift.signum() });
            values[0].push(first);
            values[1].push(second);
        }
        Probe {
            bots: values.map(|values| self.bot_with(values)),
            direction,
        }
    }

    /// Moves the centre, given by how much each probe's first bot outscored its second.
    pub(crate) fn step(&mut self, probes: &[Probe], differences: &[f64]) {
        let count = probes.len() as f64;
        let latest = differences
            .iter()
            .map(|difference| difference * difference)
            .sum::<f64>()
            / count;
        let power = *self.power.insert(
            self.power
                .map_or(latest, |power| 0.8 * power + 0.2 * latest),
        );
        let gain = if power > 0.0 {
            self.scheduled(GAIN) / power.sqrt() / count
        } else {
            0.0
        };
        let slope = |axis: usize| {
            probes
                .iter()
                .zip(differences)
                .map(|(probe, d)| probe.direction[axis] * d)
                .sum::<f64>()
        };
        let centre = self.centres[self.centres.len() - 1].iter().enumerate();
        self.centres.push(
            centre
                .map(|(axis, position)| (position + gain * slope(axis)).clamp(0.0, 1.0))
                .collect(),
        );
    }

    pub(crate) fn answer(&self) -> Blueprint {
        let late = &self.centres[(self.centres.len() as f64 * (1.0 - AVERAGED)) as usize..];
        let mean =
            |axis: usize| late.iter().map(|centre| centre[axis]).sum::<f64>() / late.len() as f64;
        self.bot_with(
            self.axes
                .iter()
                .enumerate()
                .map(|(index, axis)| value(axis, mean(index), 0.5)),
        )
    }

    /// Falls geometrically from the first step's value to the last's.
    fn scheduled(&self, (first, last): (f64, f64)) -> f64 {
        first
            * libm::pow(
                last / first,
                (self.centres.len() - 1) as f64 / self.steps as f64,
            )
    }

    fn bot_with(&self, values: impl IntoIterator<Item = f64>) -> Blueprint {
        self.axes
            .iter()
            .zip(values)
            .fold(self.bot.clone(), |bot, (axis, value)| {
                bot.with(axis.name(), value)
                    .expect("the value is of its parameter's range and kind")
            })
    }
}

pub(crate) fn span(parameter: &Parameter) -> f64 {
    parameter.range().end() - parameter.range().start()
}

/// The value at a position. A whole value is rounded up if its fraction reaches `1 - threshold`.
fn value(axis: &Parameter, position: f64, threshold: f64) -> f64 {
    let exact = axis.range().start() + position * span(axis);
    let rounded = if axis.kind() == ParameterKind::Real {
        // A thousandth of the range is finer than battles can tell, and keeps the BOT argument short.
        let decimals = (3.0 - libm::log10(span(axis))).ceil().max(0.0) as usize;
        format!("{exact:.decimals$}").parse().unwrap_or(exact)
    } else {
        (exact + threshold).floor()
    };
    // Adding 0 turns -0 into 0.
    rounded.clamp(*axis.range().start(), *axis.range().end()) + 0.0
}
