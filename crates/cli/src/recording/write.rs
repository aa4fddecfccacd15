//! `battle --record`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use robosurf_api::{Battle, BulletFrame, BulletState, Frame, Observer, Status};
use robosurf_physics::{Rules, bullet_speed};
use serde::Serialize;

use super::{ALIVE, BULLET, CLASSIC, DEAD, HIT_TANK, ROYALE, SURVIVED, TANK, VERSION};
use crate::output_file::{Kind, OutputFile};

/// It has no mark, as one that exists may hold hours of battles.
const RECORDING: Kind = Kind {
    name: "recording",
    example: "FILE.csv",
    mark: None,
};

/// A CSV file whose draft grows with each tick.
pub(crate) struct RecordingFile {
    pub(crate) file: OutputFile,
    /// The first failure ends the writing, and is reported after the battle.
    written: io::Result<()>,
}

/// Each row repeats the battle's settings, so that any part of the table can be read alone.
#[derive(Clone, Copy, Default, Serialize)]
struct Row<'a> {
    version: u32,
    rules: &'a str,
    width: u32,
    height: u32,
    gun_cooling: f64,
    round: u32,
    tick: u32,
    kind: &'a str,
    bot: usize,
    name: &'a str,
    state: &'a str,
    x: f64,
    y: f64,
    heading: f64,
    velocity: f64,
    energy: Option<f64>,
    gun_heading: Option<f64>,
    radar_heading: Option<f64>,
    gun_heat: Option<f64>,
    bullet: Option<u64>,
    power: Option<f64>,
    victim: Option<usize>,
}

struct Scribe<'a, W: Write> {
    table: csv::Writer<W>,
    written: &'a mut io::Result<()>,
    settings: Row<'static>,
    names: Vec<String>,
    /// Who was alive in the tick before.
    alive: Vec<bool>,
    /// The latest tick, which waits until it is known whether the round goes on.
    latest: Option<Frame>,
}

impl RecordingFile {
    pub(crate) fn new(path: PathBuf) -> Result<Self> {
        Ok(Self {
            file: OutputFile::new(path, RECORDING)?,
            written: Ok(()),
        })
    }

    pub(crate) fn observer(
        &mut self,
        battle: &Battle,
        names: &[String],
    ) -> impl Observer + use<'_> {
        let settings = Row {
            version: VERSION,
            rules: if battle.rules == Rules::Classic {
                CLASSIC
            } else {
                ROYALE
            },
            width: battle.field.width() as u32,
            height: battle.field.height() as u32,
            gun_cooling: battle.gun_cooling,
            ..Row::default()
        };
        Scribe {
            table: csv::Writer::from_writer(self.file.draft()),
            written: &mut self.written,
            settings,
            names: names.iter().map(|name| as_text(name)).collect(),
            alive: vec![true; names.len()],
            latest: None,
        }
    }

    pub(crate) fn finish(self) -> Result<()> {
        self.file.publish(self.written)
    }
}

/// A stranger's robot can have a name that a spreadsheet would take for a formula.
fn as_text(name: &str) -> String {
    let guard = if name.starts_with(['=', '+', '-', '@']) {
        "'"
    } else {
        ""
    };
    format!("{guard}{name}")
}

impl<'a> Row<'a> {
    fn of_tank(self, status: &Status, state: &'a str) -> Self {
        Self {
            kind: TANK,
            state,
            x: status.tank.position.x,
            y: status.tank.position.y,
            heading: status.tank.heading.radians(),
            velocity: status.tank.velocity,
            energy: Some(status.energy),
            gun_heading: Some(status.turret.gun.radians()),
            radar_heading: Some(status.turret.radar.radians()),
            gun_heat: Some(status.gun_heat),
            ..self
        }
    }

    fn of_bullet(
        self,
        &BulletFrame {
            id, bullet, state, ..
        }: &BulletFrame,
    ) -> Self {
        let (state, victim) = match state {
            BulletState::HitTank(victim) => (HIT_TANK, Some(victim)),
            BulletState::HitBullet => ("hit_bullet", None),
            BulletState::HitWall => ("hit_wall", None),
            _ => ("flying", None),
        };
        Self {
            kind: BULLET,
            state,
            x: bullet.position.x,
            y: bullet.position.y,
            heading: bullet.heading.radians(),
            velocity: bullet_speed(bullet.power),
            bullet: Some(id),
            power: Some(bullet.power),
            victim,
            ..self
        }
    }
}

impl<W: Write> Scribe<'_, W> {
    /// Writes the latest tick, in which a tank that lives has that state.
    fn write_latest(&mut self, living: &str) -> io::Result<()> {
        let Some(frame) = self.latest.take() else {
            return Ok(());
        };
        let of = |bot: usize| Row {
            round: frame.round + 1,
            tick: frame.tick,
            bot,
            name: &self.names[bot],
            ..self.settings
        };
        for (bot, tank) in frame.tanks.iter().enumerate() {
            if std::mem::replace(&mut self.alive[bot], tank.alive) {
                let state = if tank.alive { living } else { DEAD };
                (self.table).serialize(of(bot).of_tank(&tank.status, state))?;
            }
        }
        for bullet in &frame.bullets {
            (self.table).serialize(of(bullet.bullet.owner).of_bullet(bullet))?;
        }
        Ok(())
    }
}

impl<W: Write> Observer for Scribe<'_, W> {
    fn wants_frames(&self) -> bool {
        true
    }

    fn frame(&mut self, frame: &Frame) {
        if self.written.is_ok() {
            *self.written = self.write_latest(ALIVE);
            self.latest = Some(frame.clone());
        }
    }

    fn round_ended(&mut self, _round: u32) {
        if self.written.is_ok() {
            *self.written = (self.write_latest(SURVIVED)).and_then(|()| self.table.flush());
        }
        self.alive.fill(true);
    }
}
