//! A battle as an engine played it, and the file that keeps some for tests without Java.

use std::fs::File;
use std::io::{BufReader, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use robosurf_api::{Battle, Blueprint, BotId, Command, Entrant, Frame, Message, Team, Turn};
use robosurf_physics::{Drive, Field, Heading, Point, Rules, Tank};
use serde::{Deserialize, Serialize};

use super::erratic::Erratic;
use super::facts::{self, Fact};

/// Version 1 is the same without teams and messages.
const VERSION: u32 = 2;

/// One battle: its settings, every order, and all that the engine showed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tape {
    pub name: String,
    field: [u32; 2],
    bots: usize,
    /// For each side, whether each of its bots is a droid. It is empty if there are no teams.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    sides: Vec<Vec<bool>>,
    gun_cooling: f64,
    inactivity_ticks: u32,
    pub rounds: Vec<Round>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Round {
    /// Each tank's x, y and heading.
    starts: Vec<[f64; 3]>,
    /// From tick 0 on.
    pub ticks: Vec<Tick>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tick {
    pub facts: Vec<Fact>,
    /// The orders that take effect in the next tick. A living bot without any skips it.
    pub answers: Vec<Answer>,
}

/// One turn of one bot.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Answer {
    pub bot: BotId,
    /// The tick that it saw, which is an earlier one if it is late.
    pub tick: u32,
    pub facts: Vec<Fact>,
    /// The bits of the turn, speed, gun turn and radar turn. JSON has no number for infinity or NaN.
    motions: [u64; 4],
    fire: Option<u64>,
    /// Each message's receiver, if it has one, and its bytes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    sent: Vec<(Option<BotId>, Vec<u8>)>,
}

impl Tape {
    /// Takes down the `frames` that an engine showed of `battle`.
    pub fn new(name: &str, battle: &Battle, frames: &[Frame]) -> Self {
        let droids = |side: &Entrant| side.bots().iter().map(Entrant::is_droid).collect();
        let sides = battle.roster.iter().filter(|_| battle.has_teams());
        Self {
            sides: sides.map(droids).collect(),
            name: name.into(),
            field: [battle.field.width() as u32, battle.field.height() as u32],
            bots: battle.bots().count(),
            gun_cooling: battle.gun_cooling,
            inactivity_ticks: battle.inactivity_ticks,
            rounds: frames
                .chunk_by(|a, b| a.round == b.round)
                .map(Round::new)
                .collect(),
        }
    }

    /// Its settings, with a roster of placeholders.
    pub fn battle(&self, rules: Rules) -> Result<Battle> {
        let nobody = Blueprint::new("", "", Erratic::new);
        let bot = |&is_droid: &bool| {
            if is_droid {
                nobody.clone().droid()
            } else {
                nobody.clone()
            }
        };
        let side = |droids: &Vec<bool>| match &droids[..] {
            [alone] => Ok(bot(alone).into()),
            team => Team::new(team.iter().map(bot)).map(Entrant::from),
        };
        let mut battle = Battle::new(vec![nobody.clone(); self.bots]);
        if !self.sides.is_empty() {
            battle.roster = self.sides.iter().map(side).collect::<Result<_, _>>()?;
        }
        (battle.rules, battle.field) = (rules, Field::new(self.field[0], self.field[1])?);
        (battle.gun_cooling, battle.inactivity_ticks) = (self.gun_cooling, self.inactivity_ticks);
        Ok(battle)
    }
}

impl Round {
    fn new(frames: &[Frame]) -> Self {
        let tanks = frames[0].tanks.iter().map(|tank| tank.status.tank);
        let tick = |frame: &Frame| {
            let turns = frame
                .tanks
                .iter()
                .enumerate()
                .filter_map(|(bot, tank)| Some((bot, tank.turn.as_ref()?)));
            Tick {
                facts: facts::of_frame(frame),
                answers: turns.map(|(bot, turn)| Answer::new(bot, turn)).collect(),
            }
        };
        Self {
            starts: tanks
                .map(|tank| [tank.position.x, tank.position.y, tank.heading.radians()])
                .collect(),
            ticks: frames.iter().map(tick).collect(),
        }
    }

    pub fn start(&self, bot: BotId) -> Tank {
        let [x, y, heading] = self.starts[bot];
        Tank::new(Point::new(x, y), Heading::from_radians(heading), 0.0)
    }
}

impl Answer {
    fn new(
        bot: BotId,
        Turn {
            observation,
            command,
            sent,
            ..
        }: &Turn,
    ) -> Self {
        Self {
            bot,
            tick: observation.tick,
            facts: facts::of_observation(bot, observation),
            motions: [
                command.drive.turn,
                command.drive.speed,
                command.gun_turn,
                command.radar_turn,
            ]
            .map(f64::to_bits),
            fire: command.fire.map(f64::to_bits),
            sent: sent.iter().map(|it| (it.to, it.bytes.clone())).collect(),
        }
    }

    pub fn messages(&self) -> Vec<Message> {
        let message = |(to, bytes): &(_, Vec<u8>)| Message::new(self.bot, *to, bytes.clone());
        self.sent.iter().map(message).collect()
    }

    pub fn command(&self) -> Command {
        let [turn, speed, gun, radar] = self.motions.map(f64::from_bits);
        let command = Command::default()
            .driving(Drive::new(turn, speed))
            .turning_gun(gun)
            .turning_radar(radar);
        command.firing(self.fire.map(f64::from_bits))
    }
}

/// Gzipped JSON.
#[derive(Serialize, Deserialize)]
struct Recording<T> {
    version: u32,
    tapes: T,
}

pub fn save(path: &Path, tapes: &[Tape]) -> Result<()> {
    let file = File::create(path).with_context(|| format!("cannot write {}", path.display()))?;
    let mut out = BufWriter::new(GzEncoder::new(file, Compression::best()));
    serde_json::to_writer(
        &mut out,
        &Recording {
            version: VERSION,
            tapes,
        },
    )?;
    out.flush()?;
    Ok(out.get_mut().try_finish()?)
}

pub fn load(path: &Path) -> Result<Vec<Tape>> {
    let read = || {
        let input = BufReader::new(GzDecoder::new(File::open(path)?));
        let Recording::<serde_json::Value> { version, tapes } = serde_json::from_reader(input)?;
        ensure!(
            (1..=VERSION).contains(&version),
            "it has version {version}, and only versions 1 to {VERSION} are known"
        );
        Ok(serde_json::from_value(tapes)?)
    };
    read().with_context(|| format!("cannot read the recording {}", path.display()))
}
