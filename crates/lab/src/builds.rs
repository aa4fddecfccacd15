//! Fingerprints, which tell one build of a bot from another.
//!
//! A Java robot's comes from its engine. A Rust bot's is that of the whole running program, since any part of it can
//! change the bot. A trial of each Rust bot then shows, in most cases, which of them a rebuild has changed.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::sync::OnceLock;
use std::{env, io};

use robosurf_api::{Battle, Engine, EngineError, Entrant, Frame, Observer};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use crate::text::listed;
use crate::{Error, Record};

/// The most Rust bots of a run that get a trial.
const MAX_TRIALS: usize = 32;
/// The most copies of a bot in its trial. Three make a melee.
const MAX_COPIES: usize = 3;

/// The build of a run's Rust bots.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Program {
    /// A hash of the executable file.
    pub(crate) fingerprint: String,
    /// Each Rust bot, with a hash of how it played against itself, if it has had a trial that can be repeated.
    pub(crate) bots: BTreeMap<String, Option<String>>,
}

impl Program {
    /// The build of the Rust bots among `entrants`, if there are any. Their trials are like the `samples`.
    pub(crate) fn of(
        entrants: &[&Entrant],
        samples: &[Battle],
        mut arena: Option<&mut (dyn Engine + Send + 'static)>,
    ) -> Result<Option<Self>, Error> {
        let mut bots = BTreeMap::new();
        for bot in entrants
            .iter()
            .flat_map(|entrant| entrant.bots())
            .filter(|it| matches!(it, Entrant::Native(_)))
        {
            let arena = arena.as_deref_mut().filter(|_| bots.len() < MAX_TRIALS);
            bots.entry(bot.to_string()).or_insert_with(|| {
                let arena = arena?;
                let first = trial(arena, bot, samples)?;
                // A bot that reads a clock plays differently each time, and has not changed for that.
                (trial(arena, bot, samples)? == first).then_some(first)
            });
        }
        if bots.is_empty() {
            return Ok(None);
        }
        let fingerprint = of_this_program()?;
        Ok(Some(Self { fingerprint, bots }))
    }

    /// The bots whose trials went otherwise in `other`.
    pub(crate) fn changed_bots<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a String> {
        self.bots.iter().filter_map(|(name, trial)| {
            let (ours, theirs) = (trial.as_ref()?, other.bots.get(name)?.as_ref()?);
            (ours != theirs).then_some(name)
        })
    }

    /// What has changed, in words, if anything has.
    pub(crate) fn change_since(&self, old: &Self) -> Option<String> {
        have_changed(self.changed_bots(old)).or_else(|| {
            (self.fingerprint != old.fingerprint).then(|| {
                let bots = listed(self.bots.keys(), "or");
                format!("the program was rebuilt, so {bots} may have changed")
            })
        })
    }
}

/// The fingerprints of a roster's Java robots.
pub(crate) fn of_robots(
    engine: &mut dyn Engine,
    roster: &[Entrant],
) -> Result<BTreeMap<String, String>, EngineError> {
    let mut builds = BTreeMap::new();
    for name in roster.iter().flat_map(Entrant::java_names) {
        builds.extend(engine.fingerprint(name)?.map(|it| (name.into(), it)));
    }
    Ok(builds)
}

/// The fingerprints that each Java robot has in those battles.
pub(crate) fn in_records<'a>(
    records: impl IntoIterator<Item = &'a Record>,
) -> BTreeMap<&'a String, BTreeSet<&'a String>> {
    let mut builds = BTreeMap::<_, BTreeSet<_>>::new();
    for (name, fingerprint) in records.into_iter().flat_map(|record| &record.builds) {
        builds.entry(name).or_default().insert(fingerprint);
    }
    builds
}

/// Says which Java robots of those battles are other builds now, if any are.
pub(crate) fn changed_robots<'a>(
    engine: &mut dyn Engine,
    records: impl IntoIterator<Item = &'a Record>,
) -> Result<Option<String>, EngineError> {
    let mut changed = Vec::new();
    for (name, logged) in in_records(records) {
        match engine.fingerprint(name) {
            Ok(Some(now)) if logged.iter().any(|&it| *it != now) => changed.push(name),
            // A robot that is gone plays no more battles.
            Ok(_) | Err(EngineError::Setup(_)) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(have_changed(changed))
}

pub(crate) fn have_changed<'a>(names: impl IntoIterator<Item = &'a String>) -> Option<String> {
    let names = Vec::from_iter(names);
    let verb = if names.len() == 1 { "has" } else { "have" };
    (!names.is_empty()).then(|| format!("{} {verb} changed", listed(names, "and")))
}

fn of_this_program() -> Result<String, Error> {
    static FINGERPRINT: OnceLock<io::Result<String>> = OnceLock::new();
    let read = || {
        let mut file = File::open(if cfg!(target_os = "linux") {
            // This link leads to the running code even after a rebuild has replaced its file.
            "/proc/self/exe".into()
        } else {
            env::current_exe()?
        })?;
        let mut hash = Xxh3::new();
        io::copy(&mut file, &mut hash)?;
        Ok(in_digits(&hash))
    };
    let fingerprint = FINGERPRINT.get_or_init(read).as_ref();
    fingerprint.cloned().map_err(|error| {
        Error::System(format!(
            "cannot read this program's own file, to record its build in the log: {error}"
        ))
    })
}

/// Plays `bot` against copies of itself for a round of each kind, and hashes all that the tanks do.
fn trial(arena: &mut dyn Engine, bot: &Entrant, samples: &[Battle]) -> Option<String> {
    let copies = |sample: &Battle| sample.bots().count().min(MAX_COPIES);
    let mut moves = Moves(Xxh3::new());
    for (copies, sample) in BTreeMap::from_iter(samples.iter().map(|it| (copies(it), it))) {
        let mut battle = Battle::new(vec![bot.clone(); copies]);
        (battle.field, battle.rules, battle.rounds) = (sample.field, sample.rules, 1);
        arena.play(&battle, &mut moves).ok()?;
    }
    Some(in_digits(&moves.0))
}

struct Moves(Xxh3);

impl Observer for Moves {
    fn wants_frames(&self) -> bool {
        true
    }

    fn frame(&mut self, frame: &Frame) {
        for status in frame.tanks.iter().map(|tank| &tank.status) {
            let place = status.tank.position;
            for figure in [place.x, place.y, status.turret.gun.radians(), status.energy] {
                self.0.update(&figure.to_le_bytes());
            }
        }
    }
}

fn in_digits(hash: &Xxh3) -> String {
    format!("{:016x}", hash.digest())
}
