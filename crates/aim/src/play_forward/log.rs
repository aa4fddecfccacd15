//! Where one opponent was on each tick of the battle.

use std::collections::VecDeque;

use robosurf_physics::Point;
use robosurf_physics::constants::MAX_SPEED;
use robosurf_track::RoundWatch;
use robosurf_waves::Wave;

use super::{DIMENSIONS, Pose};
use crate::Track;

const TICKS_KEPT: usize = 100_000;
/// A scan is not asked about until this many ticks have followed it.
const SEQUEL_TICKS: usize = 30;

/// Where a replay can start.
#[derive(Clone, Copy, Debug)]
pub(super) struct Start {
    /// Whose log it is in.
    pub opponent: usize,
    /// Its place among all the ticks ever recorded there.
    pub index: usize,
    pub pose: Pose,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Scan {
    pub tick: u32,
    pub start: Start,
    pub features: [f32; DIMENSIONS],
}

#[derive(Clone, Copy, Debug)]
struct Place {
    position: Point,
    round: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Log {
    /// One for each tick.
    places: VecDeque<Place>,
    forgotten: usize,
    round: RoundWatch,
    /// How many of this round's moments are among the places.
    recorded: usize,
    /// The scans that wait for their sequel, the latest last.
    recent: VecDeque<Scan>,
    /// The least index of the next scan that is worth keeping.
    next_kept: usize,
}

impl Log {
    /// Adds the new end of `track`, which must not be empty, and returns the index of its latest moment.
    pub fn extend(&mut self, round: u32, track: &Track) -> usize {
        if self.round.enter(round) {
            self.recorded = 0;
            self.recent.clear();
        }
        for moment in track.moments().iter().skip(self.recorded) {
            self.places.push_back(Place {
                position: moment.tank.position,
                round,
            });
        }
        self.recorded = track.moments().len();
        let excess = self.places.len().saturating_sub(TICKS_KEPT);
        self.places.drain(..excess);
        self.forgotten += excess;
        self.forgotten + self.places.len() - 1
    }

    /// Adds the `latest` scan. `keep` gets the scans whose sequel is now known, at least `spacing` ticks apart.
    pub fn add_scan(&mut self, latest: Scan, spacing: usize, mut keep: impl FnMut(&Scan)) {
        self.recent.push_back(latest);
        while let Some(scan) = self.recent.front()
            && scan.start.index + SEQUEL_TICKS <= latest.start.index
        {
            if scan.start.index >= self.next_kept {
                self.next_kept = scan.start.index + spacing;
                keep(scan);
            }
            self.recent.pop_front();
        }
    }

    pub fn latest(&self) -> Option<Scan> {
        self.recent.back().copied()
    }

    /// Where `wave` meets a tank that goes on from `now` as this one did from `start`, unless that round ended first.
    pub fn replay(&self, start: Start, now: &Scan, wave: &Wave) -> Option<Point> {
        let first = start.index.checked_sub(self.forgotten)?;
        let round = self.places.get(first)?.round;
        let then = start.pose;
        let pose = now.start.pose;
        let mut ticks = 0;
        loop {
            let recorded = self.places.get(first + ticks as usize)?;
            if recorded.round != round {
                return None;
            }
            let moved = recorded.position - then.position;
            let place = pose.position
                + pose.ahead * moved.dot(&then.ahead)
                + pose.aside * moved.dot(&then.aside);
            let ticks_left = wave.ticks_to(place, now.tick + ticks);
            if ticks_left < 1.0 {
                return Some(place);
            }
            // The two cannot meet sooner than this.
            let soonest = ticks_left * wave.speed() / (wave.speed() + MAX_SPEED);
            ticks += (soonest as u32).max(1);
        }
    }
}
