//! Getting a JVM ready for a battle: starting one, and handing it the robots and their saved files.

use std::path::PathBuf;
use std::sync::Arc;
use std::{io, ptr};

use robosurf_api::EngineError;

use super::{Classic, Settings, hold};
use crate::host::{Host, Purpose};
use crate::java::{Java, LAST_WITH_SANDBOX};
use crate::jvm::Jvm;
use crate::robots::Robot;
use crate::saves::{self, Saves};
use crate::timing::TurnTime;

impl Classic {
    /// The kept files of the Java robots among `robots`, once no other battle has them.
    pub(super) fn saves(&self, robots: &[Arc<Robot>]) -> Result<Option<Saves>, EngineError> {
        let Settings {
            keeps_data, data, ..
        } = &self.settings;
        if !keeps_data {
            return Ok(None);
        }
        let folder = data.clone().map_or_else(Self::data_folder, Ok)?;
        let savers = robots
            .iter()
            .map(Arc::as_ref)
            .filter(|robot| !self.is_proxy(robot));
        Saves::open(folder, savers).map(Some).map_err(data_error)
    }

    /// A stranger's robot can have the proxy's name.
    fn is_proxy(&self, robot: &Robot) -> bool {
        let is_it = |host: &Host, is_droid| ptr::eq(robot, &**host.proxy(is_droid));
        (self.host.as_ref()).is_some_and(|host| is_it(host, false) || is_it(host, true))
    }

    pub(super) fn host(&mut self) -> Result<&Host, EngineError> {
        let Settings { robocode, jdk, .. } = &self.settings;
        Ok(match &mut self.host {
            Some(host) => host,
            empty => empty.insert(Host::prepare(Java::check(jdk.clone())?, robocode)?),
        })
    }

    /// Takes the JVM, or starts one, for a battle of that many sides.
    pub(super) fn take_jvm(&mut self, sides: usize) -> Result<Jvm, EngineError> {
        let turn_time = self.turn_time()?;
        let purpose = match turn_time {
            TurnTime::Fixed(_) => Purpose::Throughput,
            TurnTime::Robocode => Purpose::Rumble { melee: sides > 2 },
        };
        if let Some(jvm) = self
            .jvm
            .take()
            .filter(|jvm| jvm.purpose == purpose && jvm.is_running())
        {
            return Ok(jvm);
        }
        let patience = self
            .settings
            .patience
            .saturating_add(10 * turn_time.longest_wait());
        let (shared, version) = (
            Arc::clone(&self.shared),
            self.robocode().version().to_owned(),
        );
        let host = self.host()?;
        let started = if purpose == Purpose::Throughput {
            Jvm::start(host, purpose, None, patience)
        } else {
            // The clones wait while one measures, so that they neither disturb it nor get another figure.
            let mut constant = hold(&shared.cpu_constant);
            Jvm::start(host, purpose, *constant, patience)
                .inspect(|jvm| *constant = Some(jvm.cpu_constant))
        };
        let java = host.java().version;
        started.map_err(|error| match java {
            ..=LAST_WITH_SANDBOX => error,
            _ => EngineError::Unavailable(format!(
                "Robocode {version} does not start on Java {java}: {}",
                sandbox_advice()
            )),
        })
    }

    /// Whether strangers' code would run without a sandbox.
    pub(super) fn is_exposed(&self, jvm: &Jvm, robots: &[Arc<Robot>]) -> bool {
        !jvm.sandboxed && robots.iter().any(|robot| !self.is_proxy(robot))
    }

    pub(super) fn no_sandbox(&mut self) -> Result<String, EngineError> {
        let java = self.host()?.java().version;
        Ok(format!(
            "Robocode {} has no sandbox on Java {java}, so Java robots could use your files and network: {}",
            self.robocode().version(),
            sandbox_advice()
        ))
    }

    /// Each Java robot, with its folder among `folders`.
    pub(super) fn savers<'a>(
        &self,
        robots: &'a [Arc<Robot>],
        folders: &'a [PathBuf],
    ) -> impl Iterator<Item = (&'a Arc<Robot>, &'a PathBuf)> {
        robots
            .iter()
            .zip(folders)
            .filter(|(robot, _)| !self.is_proxy(robot))
    }

    /// As [`Self::load`], and gives each robot the files that it is to find.
    pub(super) fn load_with_data(
        &mut self,
        robots: &[Arc<Robot>],
        sides: usize,
        saves: Option<&Saves>,
    ) -> Result<(Jvm, Vec<PathBuf>), EngineError> {
        loop {
            let (jvm, folders) = self.load(robots, sides)?;
            let restored = self
                .savers(robots, &folders)
                .try_for_each(|(robot, data)| saves::restore(robot, data, saves));
            // On Windows, a file that a robot left open in an earlier battle stays until its JVM ends.
            if restored.is_ok() || jvm.battles == 0 {
                return restored.map(|()| (jvm, folders)).map_err(data_error);
            }
        }
    }

    /// Makes `robots` the JVM's roster, and gives the folder in which each saves its files.
    pub(super) fn load(
        &mut self,
        robots: &[Arc<Robot>],
        sides: usize,
    ) -> Result<(Jvm, Vec<PathBuf>), EngineError> {
        for robot in robots {
            let damaged = |error| unloadable(robot, &format!("its jar is damaged: {error}"));
            robot.check_jar().map_err(damaged)?;
        }
        let mut jvm = self.take_jvm(sides)?;
        if self.settings.needs_sandbox && self.is_exposed(&jvm, robots) {
            self.jvm = Some(jvm);
            return Err(EngineError::Unavailable(format!(
                "{}, or give --no-sandbox if you trust these robots",
                self.no_sandbox()?
            )));
        }
        match jvm.load(robots)? {
            Ok(folders) => Ok((jvm, folders)),
            Err((place, cause)) => {
                self.jvm = Some(jvm);
                Err(unloadable(
                    &robots[place],
                    &self.host()?.java().explain(&cause),
                ))
            }
        }
    }
}

fn unloadable(robot: &Robot, cause: &str) -> EngineError {
    EngineError::Setup(format!(
        "Robocode cannot load the robot `{}`: {cause}",
        robot.name
    ))
}

fn sandbox_advice() -> String {
    format!("set JAVA_HOME to Java {LAST_WITH_SANDBOX} or older, or use Robocode 1.11.2 or newer")
}

pub(super) fn data_error(error: io::Error) -> EngineError {
    EngineError::Unavailable(format!("cannot copy the robots' data files: {error}"))
}
