//! The messages between this process and the Java host: a tag, then big-endian fields.
//!
//! Both ends are built from the same source, so the format has no version.

use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use robosurf_api::{
    Battle, BotId, BulletFrame, BulletState, Entrant, Faults, Frame, Observation, Score,
    SeenBullet, Status,
};
use robosurf_physics::{Heading, Point, Tank, Turret};
use robosurf_relay::{Orders, read_observation, write_messages};

use crate::robots::Robot;
use crate::timing::TurnTime;

const LOAD: u8 = 1;
const PLAY: u8 = 2;
const NO_TEAM: i32 = -1;
/// No text or observation is longer.
const MAX_BYTES: u32 = 1 << 24;

/// What the host says.
#[derive(Debug)]
pub(crate) enum Message {
    /// It has made this scratch folder.
    Hello(PathBuf),
    Ready {
        sandboxed: bool,
        cpu_constant: Duration,
    },
    Refused(String),
    Warning(String),
    /// That bot is to answer with a command.
    Observation(BotId, Observation),
    /// With whether each bot has new orders for the next tick.
    Frame(Frame, Vec<bool>),
    RoundEnded {
        round: u32,
        ticks: u32,
        /// Each bot's score so far, its turns in this round, and those that it skipped.
        results: Vec<(Score, u32, u32)>,
    },
    /// The next robot of the roster is loaded, and saves its files there.
    Loaded(PathBuf),
    Console {
        bot: BotId,
        round: u32,
        tick: u32,
        text: String,
    },
    /// Whether each robot is a sentry.
    Sentries(Vec<bool>),
    /// What the engine saw go wrong with each robot.
    Faults(Vec<Faults>),
    Done,
    Failed(String),
    /// A pulse: ticks have been played since the last one.
    Busy,
    /// A pulse: none have.
    Idle,
}

/// What the observer is to be shown.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wants {
    pub frames: bool,
    /// If not, only the frames in which a bullet is fired or ends, and without the bots' turns.
    pub every_frame: bool,
    pub console: bool,
}

/// Asks the host to make `robots` its roster, each from that jar of its robots folder.
pub(crate) fn load(robots: &[Arc<Robot>], jars: &[String]) -> Vec<u8> {
    let mut bytes = vec![LOAD];
    bytes.extend((robots.len() as u32).to_be_bytes());
    for (robot, jar) in robots.iter().zip(jars) {
        bytes.extend(text(jar));
        bytes.extend(text(&robot.class));
    }
    bytes
}

/// Asks the host to play `battle` with the roster that it has loaded.
pub(crate) fn play(battle: &Battle, turn_time: TurnTime, wants: Wants) -> Vec<u8> {
    let open_or = |number: Option<f64>| number.map_or("?".into(), |number| number.to_string());
    let starts = battle.starts.iter().map(|start| {
        format!(
            "({},{},{})",
            open_or(start.x),
            open_or(start.y),
            open_or(start.heading.map(Heading::degrees))
        )
    });
    let sizes = [
        battle.field.width() as u32,
        battle.field.height() as u32,
        battle.rounds,
        battle.inactivity_ticks,
    ];
    let mut bytes = vec![PLAY];
    bytes.extend(sizes.into_iter().flat_map(u32::to_be_bytes));
    bytes.extend(battle.gun_cooling.to_be_bytes());
    // Java's generator starts nearly alike from neighbouring seeds.
    bytes.extend(
        battle
            .seed
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            .rotate_left(32)
            .to_be_bytes(),
    );
    let turn_nanos = match turn_time {
        TurnTime::Fixed(time) => time.as_nanos() as u64,
        TurnTime::Robocode => 0,
    };
    bytes.extend(turn_nanos.to_be_bytes());
    bytes.push(battle.hides_names.into());
    bytes.extend([wants.frames, wants.every_frame, wants.console].map(u8::from));
    bytes.extend(text(&starts.collect::<Vec<_>>().join(",")));
    for (side, entrant) in (0..).zip(&battle.roster) {
        let is_team = matches!(entrant, Entrant::Team(_));
        for bot in entrant.bots() {
            bytes.push(matches!(bot, Entrant::Native(_)).into());
            bytes.extend(if is_team { side } else { NO_TEAM }.to_be_bytes());
        }
    }
    bytes
}

/// A Rust bot's answer to an observation, after its length.
pub(crate) fn answer(orders: Orders, messages: &[robosurf_api::Message]) -> Vec<u8> {
    let mut answer = orders.to_bytes().to_vec();
    write_messages(messages, &mut answer);
    block(&answer)
}

fn text(text: &str) -> Vec<u8> {
    block(text.as_bytes())
}

fn block(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u32).to_be_bytes(), bytes].concat()
}

/// Reads the messages of a battle of that many bots.
pub(crate) struct Reader<R> {
    pub input: R,
    pub bots: usize,
}

impl<R: Read> Reader<R> {
    pub fn message(&mut self) -> io::Result<Message> {
        Ok(match self.byte()? {
            1 => Message::Hello(self.text()?.into()),
            2 => Message::Ready {
                sandboxed: self.flag()?,
                cpu_constant: Duration::from_nanos(self.bytes().map(u64::from_be_bytes)?),
            },
            3 => Message::Refused(self.text()?),
            4 => Message::Warning(self.text()?),
            5 => Message::Observation(self.bot()?, self.observation()?),
            6 => self.frame()?,
            7 => Message::RoundEnded {
                round: self.whole()?,
                ticks: self.whole()?,
                results: self.for_each_bot(|reader| {
                    Ok((reader.score()?, reader.whole()?, reader.whole()?))
                })?,
            },
            8 => Message::Done,
            9 => Message::Failed(self.text()?),
            10 => Message::Busy,
            11 => Message::Idle,
            12 => Message::Loaded(self.text()?.into()),
            13 => Message::Console {
                bot: self.bot()?,
                round: self.whole()?,
                tick: self.whole()?,
                text: self.text()?,
            },
            14 => Message::Faults(self.for_each_bot(Self::faults)?),
            15 => Message::Sentries(self.for_each_bot(Self::flag)?),
            _ => return Err(garbled()),
        })
    }

    fn for_each_bot<T>(&mut self, read: impl Fn(&mut Self) -> io::Result<T>) -> io::Result<Vec<T>> {
        (0..self.bots).map(|_| read(self)).collect()
    }

    fn observation(&mut self) -> io::Result<Observation> {
        let mut seen = Observation::default();
        read_observation(&self.block()?, self.bots, &mut seen).map_err(|_| garbled())?;
        Ok(seen)
    }

    fn faults(&mut self) -> io::Result<Faults> {
        let mut faults = Faults::default();
        faults.never_started = self.flag()?;
        faults.banned = self.flag()?;
        faults.panics = self.whole()?;
        faults.stops = self.whole()?;
        faults.throwing = self.flag()?;
        faults.skipping = self.flag()?;
        Ok(faults)
    }

    fn frame(&mut self) -> io::Result<Message> {
        let (mut frame, mut ordered) = (Frame::default(), Vec::new());
        frame.round = self.whole()?;
        frame.tick = self.whole()?;
        frame.tanks.resize_with(self.bots, Default::default);
        for tank in &mut frame.tanks {
            tank.status = self.status()?;
            tank.alive = self.flag()?;
            tank.score = self.score()?;
            tank.hit_wall = self.flag()?;
            tank.collisions = self.whole()?;
            ordered.push(self.flag()?);
        }
        loop {
            let state = match self.byte()? {
                0 => return Ok(Message::Frame(frame, ordered)),
                1 => BulletState::Flying,
                2 => BulletState::HitTank(self.bot()?),
                3 => BulletState::HitBullet,
                4 => BulletState::HitWall,
                _ => return Err(garbled()),
            };
            frame.bullets.push(BulletFrame::new(
                self.whole()?.into(),
                self.bullet()?,
                state,
            ));
        }
    }

    fn status(&mut self) -> io::Result<Status> {
        let tank = Tank::new(self.point()?, self.heading()?, self.real()?);
        Ok(Status::new(
            tank,
            Turret::new(self.heading()?, self.heading()?),
            self.real()?,
            self.real()?,
        ))
    }

    fn bullet(&mut self) -> io::Result<SeenBullet> {
        Ok(SeenBullet::new(
            self.bot()?,
            self.point()?,
            self.heading()?,
            self.real()?,
        ))
    }

    fn score(&mut self) -> io::Result<Score> {
        let mut score = Score::default();
        score.survival = self.real()?;
        score.last_survivor_bonus = self.real()?;
        score.bullet_damage = self.real()?;
        score.bullet_kill_bonus = self.real()?;
        score.ram_damage = self.real()?;
        score.ram_kill_bonus = self.real()?;
        score.firsts = self.whole()?;
        score.seconds = self.whole()?;
        score.thirds = self.whole()?;
        Ok(score)
    }

    fn bot(&mut self) -> io::Result<BotId> {
        Some(self.whole()? as BotId)
            .filter(|bot| *bot < self.bots)
            .ok_or_else(garbled)
    }

    fn point(&mut self) -> io::Result<Point> {
        Ok(Point::new(self.real()?, self.real()?))
    }

    fn heading(&mut self) -> io::Result<Heading> {
        self.real().map(Heading::from_radians)
    }

    fn text(&mut self) -> io::Result<String> {
        String::from_utf8(self.block()?).map_err(|_| garbled())
    }

    /// A length, and that many bytes.
    fn block(&mut self) -> io::Result<Vec<u8>> {
        let length = Some(self.whole()?)
            .filter(|length| *length <= MAX_BYTES)
            .ok_or_else(garbled)?;
        let mut bytes = vec![0; length as usize];
        self.input.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    fn real(&mut self) -> io::Result<f64> {
        self.bytes().map(f64::from_be_bytes)
    }

    fn whole(&mut self) -> io::Result<u32> {
        self.bytes().map(u32::from_be_bytes)
    }

    fn flag(&mut self) -> io::Result<bool> {
        Ok(self.byte()? != 0)
    }

    fn byte(&mut self) -> io::Result<u8> {
        self.bytes().map(u8::from_be_bytes)
    }

    fn bytes<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        self.input.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

fn garbled() -> io::Error {
    io::ErrorKind::InvalidData.into()
}
