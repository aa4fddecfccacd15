//! Handing a run's battles to the driver, and its news to the run.

use std::collections::{HashSet, VecDeque};
use std::fs;
use std::path::PathBuf;

use robosurf_api::Battle;
use robosurf_lab::{Error, Hear, Lab, News, Order, Pool};
use serde_json::json;

use crate::Parcel;
use crate::driver::{Driver, Told};

/// The most battles that the driver is told are still to come. A cluster that scales itself grows with that number.
const MAX_BACKLOG: usize = 1000;

/// Makes `lab` play on the workers of the scheduler at `address`, with no more than `jobs` battles under way.
///
/// `log` is the one that the lab keeps, if any.
pub fn attach(
    lab: Lab,
    address: &str,
    parcel: Parcel,
    jobs: Option<u16>,
    log: Option<PathBuf>,
) -> Result<Lab, Error> {
    let driver = Driver::connect(address, parcel)?;
    let log_is_spare = log.is_none();
    let log = log.unwrap_or_else(|| driver.scratch().join("spare.log"));
    let workers = Workers {
        driver,
        room: 0,
        most_at_once: jobs.map_or(usize::MAX, usize::from),
        log: log.clone(),
        log_is_spare,
        has_played: false,
    };
    Ok(lab.with_log(log).with_pool(Box::new(workers)))
}

struct Workers {
    driver: Driver,
    /// How many battles under way keep the workers busy.
    room: usize,
    most_at_once: usize,
    log: PathBuf,
    /// A run that was given no log keeps one all the same, in case the cluster fails.
    log_is_spare: bool,
    has_played: bool,
}

impl Pool for Workers {
    fn play(
        &mut self,
        battles: &mut (dyn Iterator<Item = (u64, Battle)> + Send),
        hear: &mut Hear,
    ) -> Result<(), Error> {
        let mut orders = battles.map(|(number, battle)| (number, Order::new(number, &battle)));
        let mut waiting: VecDeque<_> = orders.by_ref().take(MAX_BACKLOG).collect();
        let mut under_way = HashSet::new();
        while !waiting.is_empty() || !under_way.is_empty() {
            while under_way.len() < self.room.min(self.most_at_once)
                && let Some((number, order)) = waiting.pop_front()
            {
                under_way.insert(number);
                self.driver.send(&order);
                waiting.extend(orders.next());
            }
            let backlog = waiting.len().min(self.most_at_once - under_way.len());
            self.driver.send(&json!({ "backlog": backlog }));
            let news = match self.driver.listen() {
                Ok(Told::Room(room)) => {
                    self.room = room;
                    continue;
                }
                Ok(Told::Warning(message)) => vec![News::Warning(message)],
                Ok(Told::Played(played)) if under_way.remove(&played.record.number()) => {
                    self.has_played = true;
                    let warnings = played.warnings.into_iter().map(News::Warning);
                    warnings.chain([News::Played(played.record)]).collect()
                }
                // Such as a battle that an earlier batch no longer wanted.
                Ok(_) => continue,
                Err(error) => return Err(self.with_way_to_resume(error)),
            };
            for news in news {
                if hear(news)?.is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}

impl Workers {
    fn with_way_to_resume(&self, error: Error) -> Error {
        let log = match (self.has_played, self.log_is_spare) {
            (false, _) => None,
            (true, false) => Some(self.log.clone()),
            (true, true) => self.keep_spare_log(),
        };
        let Some(log) = log else { return error };
        let message = format!(
            "{error}\nthe finished battles are kept: resume, with or without --cluster, with --log {}",
            log.display()
        );
        match error {
            Error::Input(_) => Error::Input(message),
            _ => Error::System(message),
        }
    }

    /// Takes it out of the scratch folder, which goes with the driver.
    fn keep_spare_log(&self) -> Option<PathBuf> {
        let mut name = tempfile::Builder::new();
        let file = name.prefix("robosurf-").suffix(".log").tempfile().ok()?;
        fs::copy(&self.log, &file).ok()?;
        file.into_temp_path().keep().ok()
    }
}
