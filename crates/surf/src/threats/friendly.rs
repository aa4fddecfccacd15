//! What a team adds to surfing: friendly bullets to dodge, and enemy bullets that teammates have seen.

use ordered_float::OrderedFloat;
use robosurf_physics::constants::{MAX_SPEED, TANK_RADIUS};
use robosurf_physics::{Point, bullet_speed};
use robosurf_stats::Profile;
use robosurf_track::{Launch, Record, SpentBullet};
use robosurf_waves::{Shot, Trajectory, Wave};

/// A friendly bullet's line is known exactly. It is blurred by this many guess factors, for a little room to spare.
const FRIENDLY_WIDTH: f32 = 0.01;
/// It is dodged only within this many ticks of arriving.
const FRIENDLY_HORIZON: f64 = 30.0;
/// A gun needs 11 ticks between shots, so a bullet within this many ticks' flight of a shot is from no other.
const MATCH_TICKS: f64 = 5.0;

/// The wave of a teammate's `bullet`, if a tank at `place` could get in its way.
pub(super) fn friendly_wave(bullet: &Trajectory, place: Point, tick: u32) -> Option<Wave> {
    let shot = bullet.bullet();
    let wave = Wave::new(
        shot.position(),
        bullet.fired(),
        shot.power(),
        shot.heading(),
        1.0,
    );
    let to_us = place - wave.origin();
    let ticks = wave.ticks_to(place, tick);
    let reach = 2.0 * TANK_RADIUS + MAX_SPEED * ticks.max(0.0);
    let is_near = to_us.dot(&wave.axis()) > 0.0 && to_us.perp(&wave.axis()).abs() < reach;
    let is_coming = ticks < FRIENDLY_HORIZON && !wave.has_passed(place, tick);
    (is_near && is_coming && !bullet.is_over(tick)).then_some(wave)
}

/// Where the bullet is on such a wave.
pub(super) fn friendly_profile() -> Profile {
    Profile::peak(0.0, FRIENDLY_WIDTH)
}

/// The opponents' shots that may still be in the air. A wave is dropped once it has passed us, but may yet hit a teammate.
#[derive(Debug, Default)]
pub(super) struct RecentShots(Vec<Shot>);

impl RecentShots {
    pub fn observe(&mut self, record: &Record) {
        let longest_flight = record.field().width() + record.field().height();
        let is_flying = |shot: &Shot| flown(shot, record.tick()) < longest_flight;
        self.0
            .retain(|shot| !record.is_new_round() && is_flying(shot));
        self.0.extend(record.shots());
    }

    /// The wave of a bullet that a teammate has seen, as one that was aimed at that teammate.
    pub fn launch_of(&self, record: &Record, spent: &SpentBullet) -> Option<Launch> {
        let lag = |shot: &Shot| {
            let range = (spent.bullet.position() - shot.origin).norm();
            (flown(shot, record.tick()) - range).abs() / bullet_speed(shot.power)
        };
        let shots = self.0.iter().filter(|shot| shot.shooter == spent.shooter);
        let shot = shots.min_by_key(|shot| OrderedFloat(lag(shot)))?;
        Launch::of_shot(record, shot, spent.target).filter(|_| lag(shot) < MATCH_TICKS)
    }
}

fn flown(shot: &Shot, tick: u32) -> f64 {
    bullet_speed(shot.power) * f64::from(tick.saturating_sub(shot.tick))
}
