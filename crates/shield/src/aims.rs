//! The common ways of aiming at a still target.
//!
//! Head-on, linear and circular aim, and guess factor 0, all mean "straight at it". But a gun is turned on one tick and
//! fired on the next, and its own tank moves in between. What it does about that decides where the bullet goes.

use robosurf_physics::{Heading, Point, Tank, bullet_speed};
use robosurf_track::Track;
use robosurf_waves::Shot;

pub(crate) const AIMS: usize = 9;

/// How common each of [`aims`] is taken to be before any bullet has been seen.
pub(crate) const COMMONNESS: [f32; AIMS] = [0.54, 0.12, 0.08, 0.02, 0.02, 0.1, 0.08, 0.01, 0.03];

/// What one way of aiming makes of a shot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    pub heading: Heading,
    /// The radians that a gun adds if it leads its target. It is 0 unless the gun has caught us in a sidestep.
    pub lead: f64,
}

/// None if one of the tanks has not been seen.
pub(crate) fn aims(shot: &Shot, enemy: &Track, ours: &Track) -> Option<[Line; AIMS]> {
    let aimed = shot.tick.saturating_sub(1);
    let target = ours.retraced(aimed)?;
    let older_target = ours.retraced(aimed.saturating_sub(1))?;
    let from = |place: Point| Heading::between(place, target.position);

    let firing = enemy.retraced(shot.tick)?;
    let aiming = enemy.retraced(aimed)?;
    let before = enemy.retraced(aimed.saturating_sub(1))?;
    let (earlier_turn, last_turn) = (
        aiming.heading - before.heading,
        firing.heading - aiming.heading,
    );
    let Tank {
        position: here,
        heading,
        velocity,
    } = aiming;

    let where_it_is = from(here);
    let where_it_will_be = from(firing.position);
    let if_it_drives_straight = from(heading.project(here, velocity));
    let if_it_keeps_turning = from((heading + earlier_turn).project(here, velocity));
    let if_it_keeps_its_speed = from(firing.heading.project(here, velocity));
    let carried_by_the_body = where_it_is + last_turn;
    let a_tick_late = Heading::between(before.position, older_target.position);
    let late_and_carried = a_tick_late + earlier_turn + last_turn;
    let along_the_body = firing.heading;

    let at = |target: Tank, heading: Heading| Line {
        heading,
        // So slow a target makes an angle that is its own sine.
        lead: target.motion().perp(&heading.unit()) / bullet_speed(shot.power),
    };
    Some([
        at(target, where_it_is),
        at(target, where_it_will_be),
        at(target, if_it_drives_straight),
        at(target, if_it_keeps_turning),
        at(target, if_it_keeps_its_speed),
        at(target, carried_by_the_body),
        at(older_target, a_tick_late),
        at(older_target, late_and_carried),
        at(target, along_the_body),
    ])
}
