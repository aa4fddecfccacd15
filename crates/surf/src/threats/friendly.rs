//! Teammates' bullets, as waves to dodge.

use robosurf_physics::Point;
use robosurf_physics::constants::{MAX_SPEED, TANK_RADIUS};
use robosurf_stats::Profile;
use robosurf_waves::{Trajectory, Wave};

/// A friendly bullet's line is known exactly. It is blurred by this many guess factors, for a little room to spare.
const FRIENDLY_WIDTH: f32 = 0.01;
/// It is dodged only within this many ticks of arriving.
const FRIENDLY_HORIZON: f64 = 30.0;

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
