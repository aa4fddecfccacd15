//! The robots folder of one JVM's scratch home.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use crate::robots::Robot;

/// Holds the jars of one roster and no others, so that Robocode has little to search.
#[derive(Debug, Default)]
pub(crate) struct RobotsFolder {
    folder: PathBuf,
    jars: Vec<(Arc<Robot>, String)>,
    /// No file name is used twice, since Java and Robocode both remember jars by name.
    jars_written: u64,
}

impl RobotsFolder {
    pub fn new(home: &Path) -> Self {
        Self {
            folder: home.join("robots"),
            ..Self::default()
        }
    }

    /// Gives each robot's file name.
    pub fn fill(&mut self, roster: &[Arc<Robot>]) -> io::Result<Vec<String>> {
        self.jars.retain(|(robot, jar)| {
            let stays = roster.iter().any(|wanted| Arc::ptr_eq(wanted, robot));
            if !stays {
                // Windows keeps a jar that is still open, which does no harm.
                let _ = fs::remove_file(self.folder.join(jar));
            }
            stays
        });
        roster.iter().map(|robot| self.jar_of(robot)).collect()
    }

    fn jar_of(&mut self, robot: &Arc<Robot>) -> io::Result<String> {
        if let Some((_, jar)) = self.jars.iter().find(|(held, _)| Arc::ptr_eq(held, robot)) {
            return Ok(jar.clone());
        }
        self.jars_written += 1;
        let jar = format!("robot-{}.jar", self.jars_written);
        robot.write_jar(&self.folder.join(&jar))?;
        self.jars.push((Arc::clone(robot), jar.clone()));
        Ok(jar)
    }
}
