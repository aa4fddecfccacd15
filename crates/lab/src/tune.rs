//! Searching for a bot's best parameters, and confirming what is found.

use std::ops::{ControlFlow, Range, RangeInclusive};

use robosurf_api::{Blueprint, Entrant, Parameter, Team};
use serde_json::json;

use crate::compare::{Judge, Length};
use crate::spsa::{Spsa, span};
use crate::{Challenge, Comparison, Culprits, Error, Lab, Verdict, Watcher, compare, culprits};

/// The budgets that a search can have, in battles.
const BUDGETS: RangeInclusive<u64> = 16..=500_000;
/// The steps to aim for. A larger budget makes each step surer, and keeps more cores busy.
const STEPS: u64 = 60;
/// What a probe that had a fault loses by: a whole scale of scores, whatever its twin scored.
const LOSS_BY_FAULT: f64 = 100.0;

/// What tuning found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tuning {
    /// Where the search ended, unless that setting had a fault.
    pub candidate: Option<Blueprint>,
    /// The candidate against the starting bot, on seeds that the search never saw. There is none if either had a fault.
    pub confirmation: Option<Comparison>,
    /// The candidate if it proved better or the starting bot had a fault, and otherwise the starting bot.
    pub best: Blueprint,
    /// The settings and opponents that had faults.
    pub culprits: Culprits,
}

/// How a search spends its budget.
#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    /// The pairs of probes in each step.
    pairs: u64,
    pub(crate) steps: u64,
}

impl Schedule {
    pub(crate) fn new(budget: u64) -> Result<Self, Error> {
        if !BUDGETS.contains(&budget) {
            let (least, most) = BUDGETS.into_inner();
            return Err(Error::Input(format!(
                "the budget must be {least} to {most} battles, not {budget}"
            )));
        }
        let pairs = (budget / (2 * STEPS)).clamp(4, 128);
        let steps = budget / (2 * pairs);
        Ok(Self { pairs, steps })
    }

    pub(crate) fn battles(self) -> u64 {
        2 * self.pairs * self.steps
    }

    pub(crate) fn battles_of(self, step: u64) -> Range<u64> {
        2 * self.pairs * step..2 * self.pairs * (step + 1)
    }
}

/// The most seasons in which a search's result is compared with its start.
fn confirming_seasons(budget: u64, season_length: usize) -> u32 {
    (budget / (4 * season_length as u64)).clamp(10, 1000) as u32
}

impl Lab {
    /// The battles to [draw](Self::draw) so that each pair of a tuning run meets opponents of its own.
    pub fn draws_for_tuning(budget: u64) -> Result<u32, Error> {
        let pairs = Schedule::new(budget)?.battles() / 2 + u64::from(confirming_seasons(budget, 1));
        Ok(pairs.min(Challenge::MAX_ENTRIES as u64) as u32)
    }

    /// Spends up to `budget` battles on an SPSA search from `bot`'s values, then compares the result with `bot`.
    ///
    /// It moves the parameters named in `only`, or all of them if that is empty. A fault is the worst score, and no
    /// setting that had one is given back. If the start and the result both had one, that is an [`Error::Fault`].
    pub fn tune(
        &mut self,
        bot: &Blueprint,
        only: &[&str],
        challenge: &Challenge,
        budget: u64,
        watcher: &mut dyn Watcher,
    ) -> Result<Tuning, Error> {
        self.tune_copies(bot, 1, only, challenge, budget, watcher)
    }

    /// [`Lab::tune`] for a team of that many `copies` of `bot`, which all get the same values. One copy plays alone.
    pub fn tune_copies(
        &mut self,
        bot: &Blueprint,
        copies: usize,
        only: &[&str],
        challenge: &Challenge,
        budget: u64,
        watcher: &mut dyn Watcher,
    ) -> Result<Tuning, Error> {
        let schedule = Schedule::new(budget)?;
        let (axes, weights, start) = (axes(bot, only)?, challenge.weights(), entrant(bot, copies)?);
        let enter = |bot: &Blueprint| entrant(bot, copies).expect("the start has made an entrant");
        let searched = schedule.battles();
        let seasons = confirming_seasons(budget, challenge.season_length());
        let ranges = axes
            .iter()
            .map(|axis| json!([axis.name(), axis.range().start(), axis.range().end()]));
        let groups = challenge.groups.iter().map(|(_, members)| members.len());
        let settings = [
            ("command", json!("tune")),
            ("budget", json!(budget)),
            ("parameters", ranges.collect()),
            ("group_sizes", groups.collect()),
        ];
        let mut run = self.start(
            challenge,
            &[&start],
            &settings,
            searched + compare::battles(challenge, seasons),
            watcher,
        )?;

        // The search is a function of its battles' results, so a log of those resumes it.
        let seeds = run.seeds;
        let mut search = Spsa::new(bot, axes, schedule.steps, seeds.branch(u64::MAX).0);
        let mut culprits = Culprits::default();
        for numbers in (0..schedule.steps).map(|step| schedule.battles_of(step)) {
            let probes: Vec<_> = (0..schedule.pairs).map(|_| search.draw_probe()).collect();
            let place = |number: u64| {
                let (side, entry) = compare::place(challenge, number);
                ((number - numbers.start) as usize / 2, side, entry)
            };
            let plan = |number| {
                let (pair, side, entry) = place(number);
                challenge.battle(
                    &enter(&probes[pair].bots[side]),
                    entry,
                    seeds.branch(number / 2).0,
                )
            };
            let mut scores = vec![[None; 2]; probes.len()];
            run.play(numbers.clone(), plan, |record| {
                let (pair, side, _) = place(record.battle);
                culprits.add(record);
                scores[pair][side] =
                    (!record.has_challengers_fault()).then(|| challenge.score(record));
                ControlFlow::Continue(())
            })?;
            let weighed = |(number, scores)| weights[place(number).2] * lead(scores);
            let differences = Vec::from_iter(numbers.clone().step_by(2).zip(scores).map(weighed));
            search.step(&probes, &differences);
        }

        let candidate = search.answer();
        let mut judge = Judge::new(challenge, Length::UntilDecided);
        // This goes on after a fault of one, since the other has yet to prove sound.
        let bots = [&enter(&candidate), &start];
        compare::play(&mut run, searched, bots, challenge, seasons, |record| {
            culprits.add(record);
            judge.hear(record)
        })?;
        Tuning::new(bot, candidate, bots, &judge, culprits)
    }
}

fn entrant(bot: &Blueprint, copies: usize) -> Result<Entrant, Error> {
    if copies == 1 {
        return Ok(bot.clone().into());
    }
    let team = Team::new(std::iter::repeat_n(bot.clone(), copies));
    Ok(team
        .map_err(|error| Error::Input(error.to_string()))?
        .into())
}

impl Tuning {
    /// `entrants` are the candidate and the start, as they played.
    fn new(
        start: &Blueprint,
        candidate: Blueprint,
        entrants: [&Entrant; 2],
        judge: &Judge,
        culprits: Culprits,
    ) -> Result<Self, Error> {
        let faults = entrants.map(|bot| {
            let name = bot.to_string();
            culprits.fault_of(&name, &name)
        });
        let confirmation = judge.comparison().ok().filter(|_| faults == [None, None]);
        let is_better = (confirmation.as_ref()).is_some_and(|it| it.verdict == Verdict::Better);
        let best = match &faults {
            [Some(_), Some(_)] => {
                let faults = culprits::joined(faults).unwrap_or_default();
                return Err(Error::Fault(format!(
                    "neither the search's result nor its start is sound: {faults}"
                )));
            }
            [None, Some(_)] => &candidate,
            _ if is_better => &candidate,
            _ => start,
        };
        Ok(Self {
            best: best.clone(),
            candidate: faults[0].is_none().then_some(candidate),
            confirmation,
            culprits,
        })
    }
}

/// By how much the first of two probes outscored the second. One that had a fault has no score.
fn lead(scores: [Option<f64>; 2]) -> f64 {
    match scores {
        [Some(first), Some(second)] => first - second,
        [Some(_), None] => LOSS_BY_FAULT,
        [None, Some(_)] => -LOSS_BY_FAULT,
        [None, None] => 0.0,
    }
}

/// The parameters to move.
fn axes(bot: &Blueprint, only: &[&str]) -> Result<Vec<Parameter>, Error> {
    let names: Vec<_> = bot.parameters().iter().map(Parameter::name).collect();
    let is_wanted = |parameter: &&Parameter| only.is_empty() || only.contains(&parameter.name());
    let axes: Vec<_> = bot
        .parameters()
        .iter()
        .filter(is_wanted)
        .filter(|axis| span(axis) > 0.0)
        .cloned()
        .collect();
    let fault = if let Some(unknown) = only
        .iter()
        .find(|name| !names.is_empty() && !names.contains(name))
    {
        format!(
            "{} has no parameter `{unknown}`; it has {}",
            bot.name(),
            names.join(", ")
        )
    } else if let Some(endless) = axes.iter().find(|axis| span(axis).is_infinite()) {
        format!(
            "`{}` cannot be tuned, as its range has no end",
            endless.name()
        )
    } else if axes.is_empty() {
        format!("{} has no parameters to tune", bot.name())
    } else {
        return Ok(axes);
    };
    Err(Error::Input(fault))
}
