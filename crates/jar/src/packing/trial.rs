//! Runs a jar's bot on a JVM of its own, without Robocode. `Feeder.java` is the other end.

use std::fs;
use std::time::Duration;

use robosurf_api::{Briefing, Observation};
use robosurf_relay::{Orders, write_observation};

use super::error::Error;
use super::jar::Jar;
use super::jdk::Project;

const FEEDER: &str = include_str!("../../java/Feeder.java");
/// A turn is three numbers and then the orders.
const NUMBERS_BYTES: usize = 3 * size_of::<u64>();

/// What a jar did with a list of observations.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trial {
    /// One for each observation.
    pub turns: Vec<Turn>,
    /// What it printed of its troubles, such as a panic's message. Its log is left out.
    pub console: String,
}

/// What a jar did with one observation.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Turn {
    /// Its answer.
    pub orders: Orders,
    /// How long that took.
    pub time: Duration,
    /// How long it took before that to start the round. Next to nothing but on a round's first turn.
    pub start_up: Duration,
    /// The size of the bot's memory afterwards, in bytes.
    pub memory: u64,
}

impl Jar {
    /// Feeds the observations to the jar, on a cold JVM with default flags, as bot 0 of that battle, with any team.
    ///
    /// A [`Tape`](crate::Tape) holds the observations of a whole battle, and the native orders to compare with.
    pub fn try_out(
        &self,
        briefing: &Briefing,
        observations: &[Observation],
    ) -> Result<Trial, Error> {
        let mut project = Project::new(&self.name.inner_package())?;
        project.add_library(self.bytes())?;
        project.add_source("Feeder", FEEDER)?;
        project.compile()?;
        fs::write(project.path("observations"), script(briefing, observations))?;
        let console = project.run("Feeder", &[])?;
        let turns = fs::read(project.path("turns"))?;
        let turns = turns.as_chunks().0.iter().map(turn).collect();
        Ok(Trial { turns, console })
    }
}

fn script(briefing: &Briefing, observations: &[Observation]) -> Vec<u8> {
    let field = briefing.field;
    let sizes = [
        field.width() as u32,
        field.height() as u32,
        briefing.rounds,
        briefing.bots as u32,
    ];
    let mut script = Vec::from_iter(sizes.into_iter().flat_map(u32::to_be_bytes));
    script.extend(briefing.gun_cooling.to_be_bytes());
    script.extend(briefing.seed.to_be_bytes());
    script.extend((briefing.team().len() as u32).to_be_bytes());
    script.extend(((briefing.me - briefing.team().start) as u32).to_be_bytes());
    script.extend((observations.len() as u32).to_be_bytes());
    for seen in observations {
        let bytes = write_observation(seen);
        script.extend((bytes.len() as u32).to_be_bytes());
        script.extend(bytes);
    }
    script
}

fn turn(bytes: &[u8; NUMBERS_BYTES + Orders::BYTES]) -> Turn {
    let number = |place: usize| u64::from_be_bytes(bytes.as_chunks().0[place]);
    Turn {
        orders: Orders::from_bytes(bytes.last_chunk().expect("a turn ends with its orders")),
        time: Duration::from_nanos(number(0)),
        start_up: Duration::from_nanos(number(1)),
        memory: number(2),
    }
}
