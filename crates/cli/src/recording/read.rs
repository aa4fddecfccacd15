//! Reading a recording, as robosurf wrote it or as another program saved it again.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use csv::StringRecord;
use robosurf_api::{Briefing, BulletFrame, Frame, Observer};

use super::row::{Entry, Header, Row, TankRow, Time, check_first_row, is_header};
use crate::failure::usage;
use crate::spreadsheet;

/// They are all kept in memory. A melee of 35 rounds has about half a million.
const MAX_ROWS_KEPT: usize = 10_000_000;
const TWO_BATTLES: &str = "it holds more than one battle; give each a file of its own";

/// One battle's tanks, and the bullets that hit them.
pub(crate) struct Recording {
    /// What its first bot was told, but for the seed.
    pub(crate) briefing: Briefing,
    /// Both in the order of time.
    tanks: Vec<TankRow>,
    hits: Vec<(Time, BulletFrame)>,
}

impl Recording {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let read = Self::read_rows(path).and_then(Self::put_in_order);
        read.map_err(|why| usage(format!("cannot read {}: {why:#}", path.display())))
    }

    /// Shows the battle again. Of the bullets, its frames hold only those that hit a tank.
    pub(crate) fn show(&self, observer: &mut dyn Observer) {
        let mut frame = Frame::default();
        frame
            .tanks
            .resize_with(self.briefing.bots, Default::default);
        for (round, rows) in (0..).zip(self.rounds()) {
            for rows in ticks(rows) {
                let time = rows[0].time;
                (frame.round, frame.tick) = (round, time.1);
                for row in rows {
                    let tank = &mut frame.tanks[row.bot];
                    (tank.status, tank.alive) = (row.status, row.is_alive);
                }
                let later = &self.hits[self.hits.partition_point(|hit| hit.0 < time)..];
                let hits = later.iter().take_while(|hit| hit.0 == time);
                frame.bullets = hits.map(|hit| hit.1).collect();
                observer.frame(&frame);
            }
            observer.round_ended(round);
        }
    }

    fn rounds(&self) -> impl Iterator<Item = &[TankRow]> {
        self.tanks.chunk_by(|a, b| a.time.0 == b.time.0)
    }

    fn read_rows(path: &Path) -> Result<Self> {
        let no_header =
            "it has no header with `tick`, `kind` and the other columns of `battle --record`";
        let mut table = spreadsheet::open(path, is_header, no_header)?;
        let mut cells = StringRecord::new();
        while !is_header(cells.as_slice()) {
            ensure!(
                table.read_record(&mut cells)?,
                "a quote is left open above its header"
            );
        }
        let names = cells.clone();
        let mut next_row = |cells: &mut StringRecord| -> Result<bool> {
            while table.read_record(cells)? {
                if !cells.as_slice().trim().is_empty() {
                    return Ok(true);
                }
            }
            Ok(false)
        };
        let mut has_row = next_row(&mut cells)?;
        check_first_row(&names, &cells)?;
        let (header, mut recording) = (Header::new(&names)?, None);
        while has_row {
            let line = || format!("line {}", cells.position().map_or(0, |it| it.line()));
            // A spreadsheet may leave out the empty cells at the end of a tank's row.
            ensure!(
                cells.len() <= names.len(),
                "{} has more cells than the header",
                line()
            );
            Self::add(&mut recording, &header.row(&cells)).with_context(line)?;
            has_row = next_row(&mut cells)?;
        }
        recording.context("it has no rows")
    }

    fn add(recording: &mut Option<Self>, row: &Row) -> Result<()> {
        ensure!(!row.is_header(), TWO_BATTLES);
        let recording = match recording {
            Some(recording) => recording,
            None => recording.insert(Self {
                briefing: row.settings()?,
                tanks: Vec::new(),
                hits: Vec::new(),
            }),
        };
        match row.entry(recording.briefing.field)? {
            Entry::Tank(tank) => {
                ensure!(
                    tank.time.1 > 0 || row.settings()? == recording.briefing,
                    TWO_BATTLES
                );
                recording.tanks.push(tank);
            }
            Entry::Hit(time, bullet) => recording.hits.push((time, bullet)),
            Entry::Nothing => {}
        }
        ensure!(
            recording.tanks.len() + recording.hits.len() <= MAX_ROWS_KEPT,
            "it has over {MAX_ROWS_KEPT} rows of tanks and hits; record fewer rounds"
        );
        Ok(())
    }

    /// The rows may have been sorted by any column.
    fn put_in_order(mut self) -> Result<Self> {
        self.tanks.sort_by_key(|row| (row.time, row.bot));
        self.hits
            .sort_by_key(|(time, hit)| (*time, hit.bullet.owner));
        let bots = self.tanks.iter().map(|row| row.bot + 1).max().unwrap_or(0);
        ensure!(bots >= 2, "it has the rows of fewer than two tanks");
        ensure!(
            self.hits.iter().all(|(_, hit)| hit.bullet.owner < bots),
            "it has a bullet of a bot that has no tank"
        );
        self.rounds()
            .try_for_each(|round| check_whole(round, bots))?;
        self.briefing.bots = bots;
        self.briefing.rounds = self.rounds().count() as u32;
        Ok(self)
    }
}

fn ticks(round: &[TankRow]) -> impl Iterator<Item = &[TankRow]> {
    round.chunk_by(|a, b| a.time == b.time)
}

/// Each tank must have one row for each tick, from 0 to its death or the round's end.
fn check_whole(round: &[TankRow], bots: usize) -> Result<()> {
    let number = round[0].time.0;
    let mut living = Vec::from_iter(0..bots);
    for (tick, rows) in (0..).zip(ticks(round)) {
        ensure!(
            rows[0].time.1 == tick,
            "round {number} has no tank on tick {tick}"
        );
        ensure!(
            rows.windows(2).all(|pair| pair[0].bot != pair[1].bot),
            TWO_BATTLES
        );
        if !rows.iter().map(|row| row.bot).eq(living.iter().copied()) {
            bail!(
                "tick {tick} of round {number} must have one row for each of the tanks {living:?}"
            );
        }
        living.clear();
        living.extend(rows.iter().filter(|row| !row.is_last).map(|row| row.bot));
    }
    ensure!(living.is_empty(), "round {number} is cut short");
    Ok(())
}
