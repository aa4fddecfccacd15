//! What a record holds of our teammates, and what they have told us.

use robosurf_physics::constants::TANK_RADIUS;
use robosurf_physics::{Bullet, Tank};
use robosurf_waves::Trajectory;

use super::{Record, Side, SpentBullet};
use crate::Moment;

/// Two reports of one bullet differ in its heading by less than this.
const SAME_HEADING: f64 = 1e-9;
/// A teammate that has been neither seen nor heard for this many ticks could be anywhere.
const LOST_AFTER: u32 = 30;
/// A teammate that hears of a bullet this many ticks before it arrives can get out of its way.
const TICKS_TO_DODGE: f64 = 16.0;
/// A bullet that passes this far from a tank's centre misses its corner with a little room to spare.
const CLEARANCE: f64 = 2.0 * TANK_RADIUS;

/// A living teammate that has been seen or heard from lately.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Teammate<'a> {
    /// Who it is.
    pub id: usize,
    /// The latest that is known of it.
    pub latest: &'a Moment,
}

/// Writing what teammates tell.
impl Record {
    /// A teammate says that a tank, its own or one on its radar, was as given at an earlier `tick`.
    ///
    /// Pass on such news before our own scans, since a track takes nothing older than its end.
    pub fn heard_of_tank(&mut self, id: usize, tick: u32, tank: Tank, energy: f64) {
        let bot = &self.bots[id];
        let is_news = bot.track.latest().is_none_or(|latest| latest.tick < tick);
        if is_news && bot.is_alive && bot.side != Side::Us {
            self.add_to_track(id, tick, tank, energy);
        }
    }

    /// A teammate says that it has fired `bullet`.
    pub fn teammate_fired(&mut self, bullet: Trajectory) {
        self.teammates_bullets.push(bullet);
    }

    /// That many teammates are alive. Say it after the tick's news and deaths.
    pub fn set_teammates_left(&mut self, teammates_left: usize) {
        self.teammates_left = teammates_left;
        // A skipped turn loses its deaths.
        while self.teammates().count() > teammates_left {
            let longest_silent = self.teammates().min_by_key(|mate| mate.latest.tick);
            self.saw_death(longest_silent.expect("there are too many").id);
        }
    }

    /// We may hear twice of one bullet's end, or never have heard of the bullet.
    pub(super) fn stop_teammates(&mut self, ended: &Bullet) {
        for bullet in &mut self.teammates_bullets {
            if (bullet.bullet().heading() - ended.heading()).abs() < SAME_HEADING {
                bullet.stop(self.tick);
                // Of several along one line, the oldest is in front.
                return;
            }
        }
    }
}

/// The team.
impl Record {
    /// Whether we have teammates, dead or alive.
    pub fn has_team(&self) -> bool {
        self.bots.iter().any(|bot| bot.side == Side::Teammate)
    }

    /// Whether that bot is a teammate.
    #[inline]
    pub fn is_teammate(&self, id: usize) -> bool {
        (self.bots.get(id)).is_some_and(|bot| bot.side == Side::Teammate)
    }

    /// How many teammates are alive, seen or not.
    #[inline]
    pub fn teammates_left(&self) -> usize {
        self.teammates_left
    }

    /// The living teammates that have been seen or heard from lately, by number.
    pub fn teammates(&self) -> impl Iterator<Item = Teammate<'_>> + Clone {
        self.bots.iter().enumerate().filter_map(move |(id, bot)| {
            let is_with_us = bot.side == Side::Teammate && bot.is_alive;
            let latest = bot.track.latest().filter(|_| is_with_us)?;
            (self.tick < latest.tick + LOST_AFTER).then_some(Teammate { id, latest })
        })
    }

    /// Our teammates' bullets in flight, and those that have just ended.
    #[inline]
    pub fn teammates_bullets(&self) -> &[Trajectory] {
        &self.teammates_bullets
    }

    /// The teammates' bullets that we have just learned to have hit something.
    pub fn teammates_spent_bullets(&self) -> impl Iterator<Item = &SpentBullet> {
        self.spent.iter().filter(|it| self.is_teammate(it.shooter))
    }

    /// The opponents' bullets that we have just learned to have hit a teammate, or one of its bullets.
    pub fn enemy_bullets_at_teammates(&self) -> impl Iterator<Item = &SpentBullet> {
        (self.spent.iter()).filter(|it| self.is_enemy(it.shooter) && self.is_teammate(it.target))
    }

    /// Whether `bullet`, if it left now, could hit a teammate that has no time to dodge it.
    pub fn endangers_teammate(&self, bullet: &Bullet) -> bool {
        let (line, speed) = (bullet.heading().unit(), bullet.motion().norm());
        self.teammates().any(|Teammate { latest, .. }| {
            let to_mate = latest.tank.position - bullet.position();
            let flight = to_mate.dot(&line) / speed;
            let ticks = flight + f64::from(self.tick - latest.tick);
            // It may stop, or drive on, or anything between.
            let standing = to_mate.perp(&line);
            let driving = (to_mate + latest.tank.motion() * ticks).perp(&line);
            let is_in_line =
                standing.min(driving) < CLEARANCE && standing.max(driving) > -CLEARANCE;
            is_in_line && flight > 0.0 && flight < TICKS_TO_DODGE
        })
    }
}
