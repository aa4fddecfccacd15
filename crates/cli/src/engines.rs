//! Choosing the engine that a roster needs.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use robosurf_api::{Engine, EngineError, Entrant};
use robosurf_arena::Arena;
use robosurf_classic::{Classic, Robocode};
use robosurf_physics::Rules;

use crate::catalogue::Catalogue;
use crate::failure::usage;
use crate::house_rules::HouseRules;

/// Ten minutes, which is the most that the engine gives.
const MAX_TURN_MS: f64 = 600_000.0;

#[derive(clap::Args)]
#[command(next_help_heading = "Java robots")]
pub(crate) struct JavaArgs {
    /// A folder of robot jars or classes
    #[arg(long, value_name = "DIR")]
    robots: Vec<PathBuf>,
    /// A Robocode installation [default: ROBOCODE_HOME, or else the newest that is found]
    #[arg(long, value_name = "DIR")]
    robocode: Option<PathBuf>,
    /// The time for a turn, or `robocode` for the constant that the engine measures [default: 100]
    #[arg(long, value_name = "N|robocode", value_parser = turn_time, allow_negative_numbers = true)]
    turn_ms: Option<TurnTime>,
    /// Let bots keep what they save, from battle to battle and from run to run
    #[arg(long, help_heading = "Memory")]
    keep_data: bool,
    /// Keep bots from learning each other's names
    #[arg(long, help_heading = "Memory")]
    hide_names: bool,
    /// Play Java robots even if this Robocode has no sandbox on this Java
    #[arg(long)]
    no_sandbox: bool,
    /// On a cluster's worker, the jar that each name stands for.
    #[arg(skip)]
    pub(crate) robot_jars: Vec<(String, PathBuf)>,
}

#[derive(Clone, Copy)]
enum TurnTime {
    Fixed(Duration),
    Robocode,
}

fn turn_time(text: &str) -> Result<TurnTime, String> {
    match text.parse::<f64>() {
        Ok(millis) if millis > 0.0 && millis <= MAX_TURN_MS => {
            Ok(TurnTime::Fixed(Duration::from_secs_f64(millis / 1000.0)))
        }
        _ if text.eq_ignore_ascii_case("robocode") => Ok(TurnTime::Robocode),
        _ => Err(format!(
            "give milliseconds above 0 and up to {MAX_TURN_MS}, or `robocode`"
        )),
    }
}

impl JavaArgs {
    /// The flags that name no file, as they were given.
    fn portable_flags(&self) -> Vec<String> {
        let turn_ms = self.turn_ms.map(|turn| match turn {
            TurnTime::Fixed(time) => format!("--turn-ms={}", time.as_secs_f64() * 1000.0),
            TurnTime::Robocode => "--turn-ms=robocode".into(),
        });
        let no_sandbox = self.no_sandbox.then(|| "--no-sandbox".into());
        let hide_names = self.hide_names.then(|| "--hide-names".into());
        [turn_ms, no_sandbox, hide_names]
            .into_iter()
            .flatten()
            .collect()
    }

    fn classic(&self) -> Result<Classic, EngineError> {
        let mut classic = Classic::new(Robocode::find(self.robocode.as_deref())?);
        classic = self.robots.iter().fold(classic, Classic::with_robots);
        for (name, jar) in &self.robot_jars {
            classic = classic.with_robot_jar(name, jar);
        }
        if self.keep_data {
            classic = classic.keeping_data();
        }
        if self.no_sandbox {
            classic = classic.allowing_no_sandbox();
        }
        Ok(match self.turn_ms {
            Some(TurnTime::Fixed(time)) => classic.with_turn_time(time),
            Some(TurnTime::Robocode) => classic.with_robocode_turn_time(),
            None => classic,
        })
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Game {
    /// Classic Robocode
    Classic,
    /// Robocode Tank Royale, in the native arena
    Royale,
}

impl From<Game> for Rules {
    fn from(game: Game) -> Self {
        match game {
            Game::Classic => Self::Classic,
            Game::Royale => Self::Royale,
        }
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Kind {
    /// The arena in this program
    Native,
    /// Real Robocode
    Classic,
}

/// What another machine needs for a run with Java robots.
pub(crate) struct JavaNeeds {
    pub(crate) classic: Classic,
    /// The Java robots that play, as they were named.
    pub(crate) robots: Vec<String>,
}

/// Checks the names of a run's entrants, and then gives the engine that can play them all.
pub(crate) struct Engines<'a> {
    catalogue: &'a Catalogue,
    args: JavaArgs,
    keeps_rust_data: bool,
    wanted: Option<Kind>,
    /// Sought at the first Java robot, so that native runs need no Robocode.
    classic: Option<Result<Classic, EngineError>>,
    found: BTreeSet<String>,
}

impl<'a> Engines<'a> {
    pub(crate) fn new(catalogue: &'a Catalogue, args: JavaArgs, wanted: Option<Kind>) -> Self {
        Self {
            catalogue,
            keeps_rust_data: args.keep_data,
            args,
            wanted,
            classic: None,
            found: BTreeSet::new(),
        }
    }

    /// Reads a `BOT` argument, and makes sure that a Java robot exists.
    pub(crate) fn entrant(&mut self, argument: &str) -> Result<Entrant> {
        // A missing Robocode is not this name's fault; `engine` reports it.
        for name in self.catalogue.entrant(argument)?.java_names() {
            if !matches!(self.wanted, Some(Kind::Native))
                && let Ok(classic) = self.classic()
            {
                classic.check_robot(name)?;
            }
        }
        self.unchecked_entrant(argument)
    }

    /// Reads a `BOT` argument, and leaves it to the engine to find a Java robot.
    pub(crate) fn unchecked_entrant(&mut self, argument: &str) -> Result<Entrant> {
        let entrant = self.catalogue.entrant(argument)?;
        for name in entrant.java_names() {
            if let Some(Kind::Native) = self.wanted {
                return Err(usage(format!(
                    "`{name}` names a Java robot, which the native arena cannot run"
                )));
            }
            self.found.insert(name.into());
        }
        Ok(entrant)
    }

    /// [`Self::entrant`], for the readers of files.
    pub(crate) fn resolver(&mut self) -> impl FnMut(&str) -> Result<Entrant, String> {
        |name| self.entrant(name).map_err(|error| error.to_string())
    }

    /// An engine for the entrants so far. Each classic one has its own JVM.
    pub(crate) fn engine(&mut self, rules: Rules) -> Result<Box<dyn Engine + Send>> {
        Ok(Box::new(HouseRules {
            engine: self.bare_engine(rules)?,
            hides_names: self.args.hide_names,
            data: self
                .keeps_rust_data
                .then(Classic::data_folder)
                .transpose()?,
        }))
    }

    fn bare_engine(&mut self, rules: Rules) -> Result<Box<dyn Engine + Send>> {
        if self.found.is_empty() && !matches!(self.wanted, Some(Kind::Classic)) {
            return Ok(Box::new(Arena::default()));
        }
        if rules != Rules::Classic {
            return Err(usage(
                "real Robocode, which Java robots need, plays by the classic rules only",
            ));
        }
        Ok(Box::new(self.classic().clone()?))
    }

    /// The same, but Rust bots start each battle afresh, even under `--keep-data`.
    pub(crate) fn without_rust_data(self) -> Self {
        Self {
            keeps_rust_data: false,
            ..self
        }
    }

    /// Forgets the Java robots that were looked up and will not play.
    pub(crate) fn keep_only<'e>(&mut self, entrants: impl Iterator<Item = &'e Entrant>) {
        let names = BTreeSet::from_iter(entrants.flat_map(Entrant::java_names));
        self.found.retain(|name| names.contains(name.as_str()));
    }

    /// The flags with which another machine plays as [`Self::engine`] does.
    pub(crate) fn flags_for_workers(&self) -> Result<Vec<String>> {
        if self.args.keep_data {
            return Err(usage(
                "--keep-data cannot go with --cluster: each battle needs what the one before it saved on this machine",
            ));
        }
        Ok(self.args.portable_flags())
    }

    /// What else it needs, if that engine is real Robocode.
    pub(crate) fn java_needs(&self) -> Option<JavaNeeds> {
        Some(JavaNeeds {
            classic: self.classic.clone()?.ok()?,
            robots: self.found.iter().cloned().collect(),
        })
    }

    fn classic(&mut self) -> &Result<Classic, EngineError> {
        self.classic.get_or_insert_with(|| self.args.classic())
    }
}
