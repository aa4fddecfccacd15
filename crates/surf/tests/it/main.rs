//! The danger models, the threats and the searches, each on its own.

mod chase;
mod models;
mod searches;
mod shadows;
mod threats;

use robosurf_aim::{Situation, Track};
use robosurf_physics::{Field, Heading, Point, Rules, Tank};
use robosurf_track::{Record, Side};

const ENEMY: Point = Point::new(400.0, 100.0);
const ME: Point = Point::new(400.0, 450.0);

/// A duel in which we are bot 0, or a melee.
fn record(enemies: usize) -> Record {
    let sides = [Side::Us].into_iter().chain(vec![Side::Enemy; enemies]);
    Record::new(Rules::Classic, Field::DUEL, 0.1, sides)
}

/// Us, standing side-on to the enemy since tick 0.
fn standing() -> (Situation, Track) {
    let mut track = Track::default();
    track.record(0, Tank::new(ME, Heading::EAST, 0.0), 100.0);
    (
        Situation::new(Field::DUEL, ENEMY, track.latest().unwrap()),
        track,
    )
}
