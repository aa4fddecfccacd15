//! A run under way: its battles' seeds, and their results in order.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::ops::ControlFlow;

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;
use robosurf_api::{Battle, EngineError};

use crate::log::Log;
use crate::pool::Threads;
use crate::rumble::Lineup;
use crate::{Error, News, Pool, Record, Watcher, order};

/// Unrelated seeds, each named by a path of numbers.
#[derive(Clone, Copy)]
pub(crate) struct Seeds(pub(crate) u64);

impl Seeds {
    pub(crate) fn branch(self, number: u64) -> Self {
        let mix = |value| SplitMix64::seed_from_u64(value).next_u64();
        // 53 bits, which any reader of JSON keeps exactly.
        Self(mix(mix(self.0) ^ number) >> 11)
    }
}

/// A run under way. Its battles are numbered, and a number always stands for the same battle.
pub(crate) struct Run<'a> {
    pub(crate) threads: &'a mut Threads,
    /// Plays in place of the threads.
    pub(crate) pool: &'a mut Option<Box<dyn Pool>>,
    pub(crate) log: Option<Log>,
    /// Fingerprints do not show what a bot reads from outside, but playing a logged battle again natively does.
    pub(crate) must_verify: bool,
    /// Whether a battle that failed is handed over like any other. Otherwise it ends the run.
    pub(crate) outlives_failures: bool,
    pub(crate) seeds: Seeds,
    pub(crate) watcher: &'a mut dyn Watcher,
    pub(crate) done: u64,
    pub(crate) most: u64,
}

impl Run<'_> {
    /// Gives `take` the records of those battles in order, from the log or the pool, until it breaks.
    pub(crate) fn play(
        &mut self,
        numbers: impl Iterator<Item = u64> + Clone + Send,
        plan: impl Fn(u64) -> Battle + Sync,
        mut take: impl FnMut(&Record) -> ControlFlow<()> + Send,
    ) -> Result<(), Error> {
        self.vet_log(numbers.clone(), &plan)?;
        let Self {
            threads,
            pool,
            log,
            watcher,
            done,
            most,
            outlives_failures,
            ..
        } = self;
        let logged = |number| log.as_ref().and_then(|log| log.get(number));
        *done += numbers.clone().filter_map(logged).count() as u64;
        watcher.progress(*done, *most);

        let (mut early, mut due) = (BTreeMap::new(), VecDeque::from_iter(numbers.clone()));
        let mut hand_over = |early: &mut BTreeMap<u64, Record>| {
            while let Some(&next) = due.front() {
                let fresh = early.remove(&next);
                match fresh.as_ref().or(logged(next)).map(&mut take) {
                    Some(ControlFlow::Continue(())) => drop(due.pop_front()),
                    Some(ControlFlow::Break(())) => due.clear(),
                    None => return ControlFlow::Continue(()),
                }
            }
            ControlFlow::Break(())
        };
        if hand_over(&mut early).is_break() {
            return Ok(());
        }
        let mut missing = (numbers.clone())
            .filter(|&number| logged(number).is_none())
            .map(|number| (number, plan(number)));
        let pool: &mut dyn Pool = match pool {
            Some(pool) => pool.as_mut(),
            None => *threads,
        };
        let mut unheard: HashSet<_> = numbers.collect();
        pool.play(&mut missing, &mut |news| {
            match news {
                News::Warning(message) => watcher.warning(&message),
                News::Played(record) => {
                    if unheard.remove(&record.battle) {
                        match &record.failure {
                            None => log.iter().try_for_each(|log| log.append(&record))?,
                            Some(_) if *outlives_failures => {}
                            Some(why) => return Err(EngineError::Crashed(why.clone()).into()),
                        }
                        *done += 1;
                        watcher.progress(*done, *most);
                        early.insert(record.battle, record);
                    }
                }
            }
            Ok(hand_over(&mut early))
        })?;
        match due.front() {
            Some(number) => Err(Error::System(format!("battle {number} was never played"))),
            None => Ok(()),
        }
    }

    pub(crate) fn note_lineup(&mut self, lineup: &Lineup) -> Result<(), Error> {
        self.log
            .iter_mut()
            .try_for_each(|log| log.note_lineup(lineup))
    }

    pub(crate) fn vet_log(
        &mut self,
        numbers: impl Iterator<Item = u64>,
        plan: &impl Fn(u64) -> Battle,
    ) -> Result<(), Error> {
        let Some(log) = &mut self.log else {
            return Ok(());
        };
        let mut doubts = Vec::new();
        for (number, record) in numbers.filter_map(|number| Some((number, log.get(number)?))) {
            let battle = plan(number);
            if !record.is_of(&battle) {
                return Err(log.refusal(format!(
                    "its battle {number} is not this run's; name another file"
                )));
            }
            let engine = self.threads.0[0].as_mut();
            if std::mem::take(&mut self.must_verify)
                && !order::play(engine, number, &battle, &mut |_| {})?.ends_like(record)
            {
                doubts.push(format!(
                    "its battle {number}, of {}, ends otherwise when played again, so a bot has \
                     changed or takes randomness from outside its seed",
                    record.roster.join(", ")
                ));
            }
        }
        log.doubt(doubts, &mut |it| self.watcher.warning(it))?;
        log.note_trust()
    }
}
