//! The engines, seed and log that every kind of run shares.

use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::path::PathBuf;

use robosurf_api::{Battle, Engine, EngineError, Entrant};
use serde_json::{Value, json};

use crate::builds::{self, Program};
use crate::log::{ENGINE_VERSION, Header, Log};
use crate::pool::Threads;
use crate::run::{Run, Seeds};
use crate::{Challenge, Error, Pool};

/// Runs challenges, comparisons and tuning, with one battle on each of its engines at a time.
///
/// Results depend on the seed and the engines' play, never on how many engines there are.
pub struct Lab {
    pub(crate) threads: Threads,
    pool: Option<Box<dyn Pool>>,
    versions: BTreeMap<String, String>,
    arena: Option<Box<dyn Engine + Send>>,
    pub(crate) seed: u64,
    log: Option<PathBuf>,
    trusts_log: bool,
}

/// Which engine played.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct EngineName {
    /// `native` or `classic`.
    pub name: String,
    /// Its version, if that is known.
    pub version: Option<String>,
}

impl fmt::Display for EngineName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} engine", self.name)?;
        self.version.iter().try_for_each(|it| write!(f, " {it}"))
    }
}

/// Watches a run. Every method does nothing unless overridden.
#[allow(unused_variables)]
pub trait Watcher: Send {
    /// Says how many battles are finished, and how many the run can come to.
    fn progress(&mut self, done: u64, most: u64) {}

    /// Reports trouble that does not end the run, such as a battle that is played again.
    fn warning(&mut self, message: &str) {}
}

impl Watcher for () {}

impl Lab {
    /// The most battles in a run, whose results are all kept in memory.
    pub const MAX_BATTLES: u64 = 1_000_000;

    /// A lab with those engines, all of one kind, seed 0 and no log.
    pub fn new(engines: impl IntoIterator<Item = Box<dyn Engine + Send>>) -> Self {
        Self {
            threads: Threads(engines.into_iter().collect()),
            pool: None,
            versions: BTreeMap::new(),
            arena: None,
            seed: 0,
            log: None,
            trusts_log: false,
        }
    }

    /// Derives every battle's seed from this one.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Appends each finished battle to that file, and plays none that it already holds.
    ///
    /// A log of other builds or settings is refused. A Rust bot's build is the running program.
    #[must_use]
    pub fn with_log(self, path: impl Into<PathBuf>) -> Self {
        Self {
            log: Some(path.into()),
            ..self
        }
    }

    /// Goes on from a log whose builds or engine's settings differ or are unknown. The log records that.
    #[must_use]
    pub fn trusting_log(self) -> Self {
        Self {
            trusts_log: true,
            ..self
        }
    }

    /// Gives each Rust bot of a logged run a short trial in that engine, whose battles a seed must fix.
    ///
    /// A refusal can then say which bot of a rebuilt program has changed.
    #[must_use]
    pub fn with_trials_in(self, arena: Box<dyn Engine + Send>) -> Self {
        Self {
            arena: Some(arena),
            ..self
        }
    }

    /// Plays the battles there. The lab's first engine still loads each robot beforehand, and checks a log.
    #[must_use]
    pub fn with_pool(self, pool: Box<dyn Pool>) -> Self {
        Self {
            pool: Some(pool),
            ..self
        }
    }

    /// The full name, with its version, of each robot that the latest run was given by another name.
    pub fn versions(&self) -> &BTreeMap<String, String> {
        &self.versions
    }

    /// The engines' name and version.
    pub fn engine(&self) -> EngineName {
        let named = self.threads.0.first().map(|engine| EngineName {
            name: engine.name().into(),
            version: engine.version().map(String::from),
        });
        named.unwrap_or_default()
    }

    /// Starts a run of up to `most` battles. `settings` are what decides them, apart from the lab and the challenge.
    pub(crate) fn start<'a>(
        &'a mut self,
        challenge: &Challenge,
        bots: &[&Entrant],
        settings: &[(&str, Value)],
        most: u64,
        watcher: &'a mut dyn Watcher,
    ) -> Result<Run<'a>, Error> {
        if !(1..=Self::MAX_BATTLES).contains(&most) {
            return Err(Error::Input(format!(
                "a run takes 1 to {} battles, not {most}",
                Self::MAX_BATTLES
            )));
        }
        self.versions = load_all(self.threads.first()?, bots, Some(challenge))?;
        let opponents = challenge.entries.iter().flatten();
        let entrants = Vec::from_iter(bots.iter().copied().chain(opponents));
        // One battle of each size.
        let entries = challenge.entries.iter().enumerate();
        let by_size = BTreeMap::from_iter(entries.map(|(entry, line)| (line.len(), entry)));
        let samples = by_size.values().map(|&it| challenge.battle(bots[0], it, 0));
        let header = header(bots[0], challenge, settings);
        self.open_run(header, &entrants, &Vec::from_iter(samples), most, watcher)
    }

    /// Proves that those bots can be loaded, and gives their full names.
    pub(crate) fn load_bots(&mut self, bots: &[&Entrant]) -> Result<Vec<String>, Error> {
        self.versions = load_all(self.threads.first()?, bots, None)?;
        let full_name = |name: String| self.versions.get(&name).cloned().unwrap_or(name);
        Ok(bots.iter().map(|bot| full_name(bot.to_string())).collect())
    }

    /// Starts a run of any kind, and refuses a log that is not its own.
    ///
    /// `entrants` must hold all its Rust bots, whose trials are like the `samples` of its battles. Java robots need not
    /// be known yet.
    pub(crate) fn open_run<'a>(
        &'a mut self,
        header: Header,
        entrants: &[&Entrant],
        samples: &[Battle],
        most: u64,
        watcher: &'a mut dyn Watcher,
    ) -> Result<Run<'a>, Error> {
        let log = match self.log.clone() {
            Some(path) => {
                let header = self.completed(header, entrants, samples)?;
                let warn = &mut |message: &str| watcher.warning(message);
                let (mut log, mut doubts) = Log::open(&path, &header, self.trusts_log, warn)?;
                let engine = self.threads.first()?;
                doubts.extend(builds::changed_robots(engine, log.records())?);
                log.doubt(doubts, warn)?;
                Some(log)
            }
            None => None,
        };
        let is_in_doubt = log.as_ref().is_some_and(Log::is_in_doubt);
        let engine = self.threads.first()?;
        // A bot that keeps its data does not play the same battle twice.
        let is_repeatable =
            engine.name() == "native" && !engine.conditions()?.contains_key("keep_data");
        Ok(Run {
            log,
            must_verify: is_repeatable && !is_in_doubt,
            outlives_failures: false,
            threads: &mut self.threads,
            pool: &mut self.pool,
            seeds: Seeds(self.seed),
            watcher,
            done: 0,
            most,
        })
    }

    /// Adds what the lab knows to a run's header.
    fn completed(
        &mut self,
        mut header: Header,
        entrants: &[&Entrant],
        samples: &[Battle],
    ) -> Result<Header, Error> {
        let engine = self.threads.first()?;
        header.settings.extend([
            ("engine".into(), json!(engine.name())),
            (ENGINE_VERSION.into(), json!(engine.version())),
            ("seed".into(), json!(self.seed)),
        ]);
        header.conditions = engine.conditions()?;
        header.program = Program::of(entrants, samples, self.arena.as_deref_mut())?;
        header.versions = self.versions.clone();
        Ok(header)
    }
}

fn header(bot: &Entrant, challenge: &Challenge, settings: &[(&str, Value)]) -> Header {
    let field = format!("{}x{}", challenge.field.width(), challenge.field.height());
    let entries = (0..challenge.entries.len()).map(|entry| challenge.opponents(entry));
    let shared = [
        ("bot", json!(bot.to_string())),
        ("style", json!(challenge.style.to_string())),
        ("rounds", json!(challenge.rounds)),
        ("rules", json!(challenge.rules.to_string())),
        ("field", json!(field)),
        ("entries", entries.collect()),
    ];
    let drawn = challenge.is_drawn.then_some(("drawn", json!(true)));
    let settings = shared.iter().chain(&drawn).chain(settings);
    let groups = challenge.groups.iter();
    Header::new(
        (settings.map(|(key, value)| (key.to_string(), value.clone()))).collect(),
        challenge.title.clone(),
        (groups.map(|(name, members)| (name.clone(), members.len()))).collect(),
    )
}

/// Proves that every entrant can be loaded, and gives the full names that differ from those given.
fn load_all(
    engine: &mut dyn Engine,
    bots: &[&Entrant],
    challenge: Option<&Challenge>,
) -> Result<BTreeMap<String, String>, Error> {
    let opponents = (challenge.iter().flat_map(|it| &it.entries))
        .enumerate()
        .flat_map(|(entry, line)| {
            let origin = challenge.and_then(|it| it.origins.get(entry));
            line.iter().map(move |opponent| (opponent, origin))
        });
    let (mut seen, mut versions, mut refusals) = (HashSet::new(), BTreeMap::new(), Vec::new());
    for (entrant, origin) in bots.iter().map(|&bot| (bot, None)).chain(opponents) {
        let name = entrant.to_string();
        if !seen.insert(name.clone()) {
            continue;
        }
        match (engine.resolve(entrant), origin) {
            (Ok(full), _) => versions.extend((full != name).then_some((name, full))),
            (Err(EngineError::Setup(why)), Some(line)) => refusals.push(format!("{line}: {why}")),
            (Err(EngineError::Setup(why)), None) => refusals.push(why),
            (Err(error), _) => return Err(error.into()),
        }
    }
    if refusals.is_empty() {
        Ok(versions)
    } else {
        Err(Error::Input(refusals.join("\n")))
    }
}
