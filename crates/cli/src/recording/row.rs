//! One row of a recording, whose columns are found by name.

use anyhow::{Context, Result, anyhow, bail, ensure};
use csv::StringRecord;
use robosurf_api::{Battle, BotId, Briefing, BulletFrame, BulletState, SeenBullet, Status};
use robosurf_physics::constants::{MAX_POWER, MAX_SPEED};
use robosurf_physics::{Field, Heading, Point, Rules, Tank, Turret};

use super::{ALIVE, BULLET, CLASSIC, DEAD, HIT_TANK, ROYALE, SURVIVED, TANK, VERSION};
use crate::spreadsheet::decimal;

/// No tank's energy or gun heat comes near this.
const HUGE: f64 = 1e6;
/// A whole turn, and what rounding may add. Degrees would soon be more.
const MOST_RADIANS: f64 = 6.3;
/// A tank's velocity can pass the top speed by a rounding error.
const MOST_SPEED: f64 = MAX_SPEED + 0.01;

#[derive(Clone, Copy)]
enum Column {
    Version,
    Rules,
    Width,
    Height,
    GunCooling,
    Round,
    Tick,
    Kind,
    Bot,
    State,
    X,
    Y,
    Heading,
    Velocity,
    Energy,
    GunHeading,
    RadarHeading,
    GunHeat,
    Power,
    Victim,
}

/// In the order of [`Column`].
const NAMES: [&str; 20] = [
    "version",
    "rules",
    "width",
    "height",
    "gun_cooling",
    "round",
    "tick",
    "kind",
    "bot",
    "state",
    "x",
    "y",
    "heading",
    "velocity",
    "energy",
    "gun_heading",
    "radar_heading",
    "gun_heat",
    "power",
    "victim",
];

/// Where each column is.
pub(super) struct Header([usize; NAMES.len()]);

/// When a row is, as its round and tick.
pub(super) type Time = (u32, u32);

/// What a row says that a gun can use.
pub(super) enum Entry {
    Tank(TankRow),
    Hit(Time, BulletFrame),
    Nothing,
}

#[derive(Clone, Copy)]
pub(super) struct TankRow {
    pub(super) time: Time,
    pub(super) bot: BotId,
    pub(super) status: Status,
    pub(super) is_alive: bool,
    /// Whether the tank has no later row in this round.
    pub(super) is_last: bool,
}

pub(super) struct Row<'a> {
    header: &'a Header,
    cells: &'a StringRecord,
}

/// Whether that line names a recording's columns.
pub(super) fn is_header(line: &str) -> bool {
    let line = line.to_lowercase();
    ["tick", "kind", "heading"]
        .iter()
        .all(|name| line.contains(name))
}

/// Another version may have other columns, so this needs none but `version`.
pub(super) fn check_first_row(header: &StringRecord, cells: &StringRecord) -> Result<()> {
    let is_version = |name: &str| {
        name.trim()
            .eq_ignore_ascii_case(NAMES[Column::Version as usize])
    };
    let cell = header.iter().zip(cells).find(|(name, _)| is_version(name));
    let version = cell.and_then(|(_, text)| text.trim().parse().ok());
    version.map_or(Ok(()), check_version)
}

fn check_version(version: u32) -> Result<()> {
    ensure!(
        version == VERSION,
        "it is of version {version}, and this robosurf reads version {VERSION}"
    );
    Ok(())
}

impl Header {
    pub(super) fn new(cells: &StringRecord) -> Result<Self> {
        let mut places = [0; NAMES.len()];
        for (place, name) in places.iter_mut().zip(NAMES) {
            let mut found =
                (0..cells.len()).filter(|&it| cells[it].trim().eq_ignore_ascii_case(name));
            *place = found
                .next()
                .with_context(|| format!("it has no column `{name}`"))?;
            ensure!(found.next().is_none(), "it has two columns `{name}`");
        }
        Ok(Self(places))
    }

    pub(super) fn row<'a>(&'a self, cells: &'a StringRecord) -> Row<'a> {
        Row {
            header: self,
            cells,
        }
    }
}

impl Row<'_> {
    /// Whether it is the header again, as in files that were joined.
    pub(super) fn is_header(&self) -> bool {
        self.text(Column::Kind).eq_ignore_ascii_case("kind")
    }

    /// The battle's rules, field and gun cooling.
    pub(super) fn settings(&self) -> Result<Briefing> {
        check_version(self.whole(Column::Version, u32::MAX)?)?;
        let mut briefing = Briefing::default();
        briefing.rules = match self.text(Column::Rules) {
            CLASSIC => Rules::Classic,
            ROYALE => Rules::Royale,
            _ => return Err(self.refusal(Column::Rules, "`classic` or `royale`")),
        };
        let [width, height] = [Column::Width, Column::Height].map(|it| self.whole(it, u32::MAX));
        briefing.field = Field::new(width?, height?)?;
        briefing.gun_cooling = self.number(Column::GunCooling, 0.0, HUGE)?;
        ensure!(briefing.gun_cooling > 0.0, "`gun_cooling` must be above 0");
        Ok(briefing)
    }

    pub(super) fn entry(&self, field: Field) -> Result<Entry> {
        Ok(match (self.text(Column::Kind), self.text(Column::State)) {
            (TANK, state @ (ALIVE | DEAD | SURVIVED)) => Entry::Tank(TankRow {
                time: self.time()?,
                bot: self.bot(Column::Bot)?,
                status: self.status(field)?,
                is_alive: state != DEAD,
                is_last: state != ALIVE,
            }),
            (TANK, _) => return Err(self.refusal(Column::State, "`alive`, `dead` or `survived`")),
            (BULLET, HIT_TANK) => Entry::Hit(self.time()?, self.hit()?),
            (BULLET, _) => Entry::Nothing,
            _ => return Err(self.refusal(Column::Kind, "`tank` or `bullet`")),
        })
    }

    fn status(&self, field: Field) -> Result<Status> {
        let position = Point::new(
            self.number(Column::X, 0.0, field.width())?,
            self.number(Column::Y, 0.0, field.height())?,
        );
        let velocity = self.number(Column::Velocity, -MOST_SPEED, MOST_SPEED)?;
        Ok(Status::new(
            Tank::new(position, self.heading(Column::Heading)?, velocity),
            Turret::new(
                self.heading(Column::GunHeading)?,
                self.heading(Column::RadarHeading)?,
            ),
            self.number(Column::Energy, -HUGE, HUGE)?,
            self.number(Column::GunHeat, 0.0, HUGE)?,
        ))
    }

    fn hit(&self) -> Result<BulletFrame> {
        let [x, y] = [Column::X, Column::Y].map(|it| self.number(it, -HUGE, HUGE));
        let bullet = SeenBullet::new(
            self.bot(Column::Bot)?,
            Point::new(x?, y?),
            self.heading(Column::Heading)?,
            self.number(Column::Power, 0.0, MAX_POWER)?,
        );
        let state = BulletState::HitTank(self.bot(Column::Victim)?);
        Ok(BulletFrame::new(0, bullet, state))
    }

    fn time(&self) -> Result<Time> {
        Ok((
            self.whole(Column::Round, Battle::MAX_ROUNDS)?,
            self.whole(Column::Tick, i32::MAX as u32)?,
        ))
    }

    fn bot(&self, column: Column) -> Result<BotId> {
        Ok(self.whole(column, Battle::MAX_BOTS as u32 - 1)? as BotId)
    }

    fn heading(&self, column: Column) -> Result<Heading> {
        (self.number(column, -MOST_RADIANS, MOST_RADIANS)).map(Heading::from_radians)
    }

    /// pandas writes a column with gaps as `1.0`.
    fn whole(&self, column: Column, most: u32) -> Result<u32> {
        let number = self.number(column, 0.0, most.into())?;
        if number.fract() != 0.0 {
            bail!(self.refusal(column, "a whole number, with no mark for thousands"));
        }
        Ok(number as u32)
    }

    fn number(&self, column: Column, least: f64, most: f64) -> Result<f64> {
        let number = decimal(self.text(column)).filter(|it| (least..=most).contains(it));
        number.ok_or_else(|| self.refusal(column, &format!("a number from {least} to {most}")))
    }

    fn text(&self, column: Column) -> &str {
        let cell = self.cells.get(self.header.0[column as usize]);
        cell.unwrap_or_default().trim()
    }

    fn refusal(&self, column: Column, wanted: &str) -> anyhow::Error {
        let (name, text) = (NAMES[column as usize], self.text(column));
        anyhow!("`{name}` must be {wanted}, not `{text:.40}`")
    }
}
