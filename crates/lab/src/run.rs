//! A run under way: its battles' seeds, and their results in order.

use std::collections::{BTreeMap, HashSet};
use std::ops::{ControlFlow, Range};

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;
use robosurf_api::Battle;

use crate::log::Log;
use crate::pool::Threads;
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
    pub(crate) seeds: Seeds,
    pub(crate) watcher: &'a mut dyn Watcher,
    pub(crate) done: u64,
    pub(crate) most: u64,
}

impl Run<'_> {
    /// Gives `take` the records of those battles in order, from the log or the pool, until it breaks.
    pub(crate) fn play(
        &mut self,
        numbers: Range<u64>,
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
            ..
        } = self;
        let logged = |number| log.as_ref().and_then(|log| log.get(number));
        *done += numbers.clone().filter_map(logged).count() as u64;
        watcher.progress(*done, *most);

        let (mut early, mut due) = (BTreeMap::new(), numbers.clone());
        let mut hand_over = |early: &mut BTreeMap<u64, Record>| {
            while !due.is_empty() {
                let fresh = early.remove(&due.start);
                match fresh.as_ref().or(logged(due.start)).map(&mut take) {
                    Some(ControlFlow::Continue(())) => due.start += 1,
                    Some(ControlFlow::Break(())) => due.start = due.end,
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
        let mut heard = HashSet::new();
        pool.play(&mut missing, &mut |news| {
            match news {
                News::Warning(message) => watcher.warning(&message),
                News::Played(record) => {
                    if numbers.contains(&record.battle) && heard.insert(record.battle) {
                        log.iter().try_for_each(|log| log.append(&record))?;
                        *done += 1;
                        watcher.progress(*done, *most);
                        early.insert(record.battle, record);
                    }
                }
            }
            Ok(hand_over(&mut early))
        })?;
        if !due.is_empty() {
            let fault = format!("battle {} was never played", due.start);
            return Err(Error::System(fault));
        }
        Ok(())
    }

    fn vet_log(&mut self, numbers: Range<u64>, plan: &impl Fn(u64) -> Battle) -> Result<(), Error> {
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
