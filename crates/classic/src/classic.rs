//! The engine.

mod identity;
mod loading;
mod teams;

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use robosurf_api::{Battle, Engine, EngineError, Entrant, Observer, Outcome, Team};
use robosurf_physics::Rules;
use robosurf_relay::Jdk;

use crate::Robocode;
use crate::folders::cache;
use crate::host::Host;
use crate::jvm::Jvm;
use crate::robots::{Library, Robot};
use crate::running::RunningBattle;
use crate::timing::TurnTime;
use crate::wire::{self, Wants};
use loading::data_error;

const PATIENCE: Duration = Duration::from_secs(60);
/// Robocode leaks a little with each battle.
const BATTLES_PER_JVM: u32 = 100;

/// Real Robocode, with its sandbox on.
///
/// The JVM starts with the first battle, serves the next ones too, and ends when this is dropped. A clone has the
/// same settings and a JVM of its own. A name stands for the same build of a robot in all clones, throughout.
pub struct Classic {
    settings: Settings,
    shared: Arc<Shared>,
    // Dropped before the host, whose folder it runs in.
    jvm: Option<Jvm>,
    host: Option<Host>,
}

/// What clones have in common.
struct Shared {
    library: Mutex<Library>,
    /// Robocode's own time for a turn, once it is measured.
    cpu_constant: Mutex<Option<Duration>>,
}

#[derive(Clone, Debug)]
struct Settings {
    robocode: Robocode,
    robots: Vec<PathBuf>,
    /// The jars that names are tied to.
    robot_jars: HashMap<String, PathBuf>,
    jdk: Jdk,
    needs_sandbox: bool,
    turn_time: Option<TurnTime>,
    keeps_data: bool,
    /// Where it is kept, if not in the cache.
    data: Option<PathBuf>,
    patience: Duration,
}

impl Classic {
    /// An engine that runs that Robocode, and knows its robots.
    pub fn new(robocode: Robocode) -> Self {
        Self::idle(Settings {
            robocode,
            robots: Vec::new(),
            robot_jars: HashMap::new(),
            jdk: Jdk::find(),
            needs_sandbox: true,
            turn_time: None,
            keeps_data: false,
            data: None,
            patience: PATIENCE,
        })
    }

    /// Also looks for Java robots in `folder`, ahead of Robocode's own.
    #[must_use]
    pub fn with_robots(self, folder: impl Into<PathBuf>) -> Self {
        self.with(|settings| settings.robots.push(folder.into()))
    }

    /// Lets `name` stand for the robot in `jar`, which [`Classic::robot_jar`] gave for that name elsewhere.
    #[must_use]
    pub fn with_robot_jar(self, name: impl Into<String>, jar: impl Into<PathBuf>) -> Self {
        self.with(|settings| {
            settings.robot_jars.insert(name.into(), jar.into());
        })
    }

    /// Gives every robot this much wall-clock time for a turn, up to ten minutes, before it skips one.
    ///
    /// The default is `ROBOSURF_TURN_MS` milliseconds, or else 100. Time that a robot does not use costs nothing.
    #[must_use]
    pub fn with_turn_time(self, time: Duration) -> Self {
        self.with(|settings| settings.turn_time = Some(TurnTime::fixed(time)))
    }

    /// Keeps time as a rumble client does: a turn lasts the CPU constant that Robocode measures on this machine.
    ///
    /// Measuring takes five seconds, before the first battle. The JVM gets a client's heap and garbage collector.
    #[must_use]
    pub fn with_robocode_turn_time(self) -> Self {
        self.with(|settings| settings.turn_time = Some(TurnTime::Robocode))
    }

    /// Lets robots keep what they save from battle to battle, and from run to run, in the user's cache.
    ///
    /// Battles that share a robot then take turns. By default each battle starts without it.
    #[must_use]
    pub fn keeping_data(self) -> Self {
        self.with(|settings| settings.keeps_data = true)
    }

    /// As [`Classic::keeping_data`], in `folder`.
    #[must_use]
    pub fn keeping_data_in(self, folder: impl Into<PathBuf>) -> Self {
        self.keeping_data()
            .with(|settings| settings.data = Some(folder.into()))
    }

    /// The folder in the user's cache where [`Classic::keeping_data`] keeps it.
    pub fn data_folder() -> Result<PathBuf, EngineError> {
        let homeless = "there is no cache folder to keep robots' data in; set HOME";
        let cache = cache().ok_or_else(|| EngineError::Unavailable(homeless.into()))?;
        Ok(cache.join("data"))
    }

    /// Uses the JDK in `home`, and not the one in `JAVA_HOME` or on the `PATH`.
    #[must_use]
    pub fn with_java(self, home: impl Into<PathBuf>) -> Self {
        self.with(|settings| settings.jdk = Jdk::at(&home.into()))
    }

    /// Plays Java robots even where this Robocode has no sandbox on this Java. They can then do all that the user can.
    ///
    /// By default they are refused there. A sandbox that exists stays on.
    #[must_use]
    pub fn allowing_no_sandbox(self) -> Self {
        self.with(|settings| settings.needs_sandbox = false)
    }

    /// Gives up on a JVM that makes no progress for this long, on top of ten turns' time. The default is a minute.
    #[must_use]
    pub fn with_patience(self, patience: Duration) -> Self {
        self.with(|settings| settings.patience = patience)
    }

    /// The Robocode that it runs.
    pub fn robocode(&self) -> &Robocode {
        &self.settings.robocode
    }

    /// The time for a turn that Robocode has measured, if [`Classic::with_robocode_turn_time`] has led to that.
    pub fn cpu_constant(&self) -> Option<Duration> {
        *hold(&self.shared.cpu_constant)
    }

    /// Says whether there is a file for the Java robot or team of that name, without starting Java.
    pub fn check_robot(&self, name: &str) -> Result<(), EngineError> {
        hold(&self.shared.library).find(name).map(drop)
    }

    /// A jar that holds the Java robot or team of that name, to play it elsewhere. Loose classes are packed with their data.
    pub fn robot_jar(&self, name: &str) -> Result<Vec<u8>, EngineError> {
        let robot = hold(&self.shared.library).find(name)?;
        robot
            .export()
            .map_err(|error| EngineError::Setup(format!("`{name}` cannot be read: {error}")))
    }

    /// The names of the Java robots and teams in its folders and Robocode's own, in order, without starting Java.
    pub fn robots(&self) -> Result<Vec<String>, EngineError> {
        hold(&self.shared.library).names()
    }

    fn idle(settings: Settings) -> Self {
        let library = Library::new(
            settings.robots.clone(),
            settings.robocode.home().join("robots"),
            settings.robot_jars.clone(),
        );
        let shared = Shared {
            library: Mutex::new(library),
            cpu_constant: Mutex::default(),
        };
        Self {
            settings,
            shared: Arc::new(shared),
            jvm: None,
            host: None,
        }
    }

    fn with(mut self, change: impl FnOnce(&mut Settings)) -> Self {
        change(&mut self.settings);
        Self::idle(self.settings)
    }

    fn turn_time(&self) -> Result<TurnTime, EngineError> {
        self.settings
            .turn_time
            .map_or_else(TurnTime::from_environment, Ok)
    }
}

impl Engine for Classic {
    fn name(&self) -> &'static str {
        "classic"
    }

    fn version(&self) -> Option<&str> {
        Some(self.robocode().version())
    }

    fn conditions(&mut self) -> Result<BTreeMap<String, String>, EngineError> {
        identity::conditions(self)
    }

    fn fingerprint(&mut self, robot: &str) -> Result<Option<String>, EngineError> {
        identity::fingerprint(self, robot).map(Some)
    }

    fn resolve(&mut self, entrant: &Entrant) -> Result<String, EngineError> {
        if let Entrant::Native(bot) = entrant {
            return Ok(bot.to_string());
        }
        let robots = teams::robots_of(self, entrant)?;
        self.jvm = Some(self.load(&robots, 1)?.0);
        teams::full_name(self, entrant)
    }

    fn java_team(&mut self, name: &str) -> Result<Option<Team>, EngineError> {
        let robot = hold(&self.shared.library).find(name)?;
        let members = robot.members.iter().map(|member| member.name.clone());
        Ok(robot.is_team().then(|| Team::of_java(name, members)))
    }

    fn play(
        &mut self,
        battle: &Battle,
        observer: &mut dyn Observer,
    ) -> Result<Outcome, EngineError> {
        let (battle, expected_bots) = (&mut battle.clone(), battle.bots().count());
        battle.unpack_teams(self)?;
        if observer.wants_frames() && battle.bots().count() != expected_bots {
            let why = "this battle has a Java team: call `Battle::unpack_teams` before making its observer";
            return Err(EngineError::Setup(why.into()));
        }
        check(battle)?;
        if battle.has_teams() {
            teams::check_engine(self.version().unwrap_or_default())?;
        }
        let turn_time = self.turn_time()?;
        let robots = battle.roster.iter().map(|it| teams::robots_of(self, it));
        let robots = robots.collect::<Result<Vec<_>, _>>()?.concat();
        let saves = self.saves(&robots)?;
        // The JVM is put back only after a clean battle.
        let (mut jvm, folders) =
            self.load_with_data(&robots, battle.roster.len(), saves.as_ref())?;
        if jvm.battles == 0 && self.is_exposed(&jvm, &robots) {
            observer.warning(&self.no_sandbox()?);
        }

        let wants = Wants {
            frames: observer.wants_frames(),
            every_frame: observer.wants_frames() && observer.wants_every_frame(),
            console: observer.wants_console(),
        };
        #[cfg(target_os = "linux")]
        let _core = crate::one_core::OneCore::take(&jvm);
        jvm.send(&wire::play(battle, turn_time, wants))?;
        let mut running = RunningBattle::new(battle, &names(battle, &robots), observer, wants);
        let outcome = running.serve(&mut jvm)?;

        if let Some(saves) = &saves {
            for (robot, data) in self.savers(&robots, &folders) {
                saves.keep(robot, data).map_err(data_error)?;
            }
        }
        jvm.battles += 1;
        if !running.troubled && jvm.battles < BATTLES_PER_JVM {
            self.jvm = Some(jvm);
        }
        Ok(outcome)
    }
}

/// What a Rust bot knows each bot by. A Java robot has the name that a jar would hear.
fn names(battle: &Battle, robots: &[Arc<Robot>]) -> Vec<String> {
    let name = |(entrant, robot): (&Entrant, &Arc<Robot>)| match entrant {
        Entrant::Java(_) => robot.name_in_events.clone(),
        _ => entrant.to_string(),
    };
    battle.bots().zip(robots).map(name).collect()
}

/// What these locks guard stays whole through a panic.
fn hold<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Refuses what the native arena can play and Robocode cannot.
fn check(battle: &Battle) -> Result<(), EngineError> {
    battle.check()?;
    let fault = if battle.rules != Rules::Classic {
        "real Robocode plays by the classic rules only".into()
    } else if battle.gun_cooling < 0.1 {
        format!(
            "real Robocode needs a gun cooling rate of at least 0.1, not {}",
            battle.gun_cooling
        )
    } else if battle.inactivity_ticks == 0 {
        "real Robocode needs an inactivity time of at least 1 tick, not 0".into()
    } else {
        return Ok(());
    };
    Err(EngineError::Setup(fault))
}

impl Clone for Classic {
    fn clone(&self) -> Self {
        Self {
            settings: self.settings.clone(),
            shared: Arc::clone(&self.shared),
            jvm: None,
            host: None,
        }
    }
}

impl fmt::Debug for Classic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Classic")
            .field("settings", &self.settings)
            .finish_non_exhaustive()
    }
}
