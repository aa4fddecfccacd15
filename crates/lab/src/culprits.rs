//! Who had faults in a run's battles.

use std::collections::BTreeMap;

use crate::Record;
use crate::text::quoted;

/// The bots that had [faults](robosurf_api::Faults) in some battles.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Culprits {
    battles: u32,
    first_faults: BTreeMap<String, Fault>,
}

#[derive(Clone, Debug, PartialEq)]
struct Fault {
    what: String,
    /// What is needed to play that battle again.
    battle: String,
    is_challengers: bool,
}

impl Culprits {
    /// The battles in which any bot had a fault.
    pub fn battles(&self) -> u32 {
        self.battles
    }

    /// Each opponent that had faults, with the first of them in words.
    pub fn opponents(&self) -> BTreeMap<&String, &String> {
        let faults = self.first_faults.iter();
        let theirs = faults.filter(|(_, fault)| !fault.is_challengers);
        theirs.map(|(name, fault)| (name, &fault.what)).collect()
    }

    /// How many challengers had faults. Each setting of a bot counts as one.
    pub fn challengers(&self) -> usize {
        self.first_faults.len() - self.opponents().len()
    }

    pub(crate) fn add(&mut self, record: &Record) {
        self.battles += u32::from(record.has_faults());
        for (place, (name, tally)) in record.roster.iter().zip(&record.results).enumerate() {
            if !tally.faults.is_empty() {
                let fault = || Fault {
                    what: tally.faults.clone(),
                    battle: format!("{} with seed {}", record.roster.join(", "), record.seed),
                    is_challengers: place == 0,
                };
                self.first_faults.entry(name.clone()).or_insert_with(fault);
            }
        }
    }

    /// The first fault of the bot of that name, if it had one, as a clause that calls the bot `label`.
    pub(crate) fn fault_of(&self, name: &str, label: &str) -> Option<String> {
        let Fault { what, battle, .. } = self.first_faults.get(name)?;
        let label = quoted(label);
        Some(format!(
            "{label} had a fault ({what}) in the battle of {battle}"
        ))
    }
}

/// The clauses of [`Culprits::fault_of`] as one, if there are any.
pub(crate) fn joined(faults: impl IntoIterator<Item = Option<String>>) -> Option<String> {
    let mut faults = Vec::from_iter(faults.into_iter().flatten());
    faults.dedup();
    (!faults.is_empty()).then(|| faults.join(", and "))
}
