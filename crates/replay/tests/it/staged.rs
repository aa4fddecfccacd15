//! A made-up battle, for what a real one seldom shows. `browser/incidents.js` and `browser/logs.js` know its script.

use robosurf_api::{BotId, BulletFrame, BulletState, Canvas, Frame, Observer, SeenBullet, Symbol};
use robosurf_physics::{Heading, Point, bullet_speed};
use robosurf_replay::Recorder;

use crate::page::{Page, battle, frame, no_points};

const ROUNDS: u32 = 35;
const LAST_TICK: u32 = 200;
const PLACES: [Point; 2] = [Point::new(100.0, 100.0), Point::new(700.0, 500.0)];
const POWER: f64 = 2.0;

/// A bullet's owner, its first and last tick, its angle from the line to the other tank, and its end.
type Shot = (BotId, u32, u32, f64, BulletState);

const SHOTS: [Shot; 10] = [
    // It goes a hair to the wrong side of guess factor 0.
    (0, 10, 59, -0.001, BulletState::HitTank(1)),
    // These two meet while the first flies.
    (0, 20, 50, 0.3, BulletState::HitBullet),
    (1, 28, 50, -0.4, BulletState::HitBullet),
    // Two pairs meet in one tick: the first with the last, and the other two.
    (0, 80, 115, 0.0, BulletState::HitBullet),
    (1, 81, 115, 0.0, BulletState::HitBullet),
    (0, 100, 115, 0.0, BulletState::HitBullet),
    (1, 101, 115, 0.0, BulletState::HitBullet),
    (1, 120, 140, 1.0, BulletState::HitWall),
    // Each kills the other.
    (0, 151, LAST_TICK, 0.0, BulletState::HitTank(1)),
    (1, 151, LAST_TICK, 0.0, BulletState::HitTank(0)),
];

/// In round 1 the two shoot each other dead, and in round 2 both die with no shot fired. The rest are one tick long.
pub fn staged(hostile_text: &str) -> Page {
    let mut battle = battle(2);
    battle.rounds = ROUNDS;
    let mut recorder = Recorder::new(&battle);
    for round in 0..ROUNDS {
        let last = if round < 2 { LAST_TICK } else { 0 };
        for tick in 0..=last {
            log(&mut recorder, round, tick, hostile_text);
            recorder.frame(&scene(round, tick));
        }
        recorder.round_ended(round);
        if round == 0 {
            recorder.console(0, 0, LAST_TICK + 30, "after the end\n");
        }
    }
    Page::new(&recorder, &no_points(&battle))
}

fn log(recorder: &mut Recorder, round: u32, tick: u32, hostile_text: &str) {
    let mut say = |bot, text: &str| recorder.console(bot, round, tick, text);
    match (round, tick) {
        (0, 5) => {
            say(0, "first\n\tsecond\n");
            say(1, hostile_text);
            say(0, "third");
        }
        (0, 9) => say(0, "later"),
        (1, 7) => say(0, &"many lines\n".repeat(1000)),
        _ => {}
    }
}

fn scene(round: u32, tick: u32) -> Frame {
    let mut frame = frame(2, round, tick, |bot, canvas| {
        if bot == 0 {
            draw_arcs(canvas);
        }
    });
    for (tank, place) in frame.tanks.iter_mut().zip(PLACES) {
        tank.status.tank.position = place;
        tank.status.energy = 50.0;
        tank.alive = tick < LAST_TICK;
        tank.score.firsts = round.min(2) + u32::from(!tank.alive);
    }
    if round == 0 {
        let shots = (0..).zip(SHOTS);
        frame
            .bullets
            .extend(shots.filter_map(|(id, shot)| bullet(id, shot, tick)));
    }
    frame
}

fn bullet(id: u64, (owner, first, last, angle, end): Shot, tick: u32) -> Option<BulletFrame> {
    (first..=last).contains(&tick).then(|| {
        let heading = Heading::between(PLACES[owner], PLACES[1 - owner]) + angle;
        let flown = bullet_speed(POWER) * f64::from(tick + 1 - first);
        let seen = SeenBullet::new(owner, heading.project(PLACES[owner], flown), heading, POWER);
        BulletFrame::new(
            id,
            seen,
            if tick == last {
                end
            } else {
                BulletState::Flying
            },
        )
    })
}

/// The same arc as an incoming wave in the west, and as a gun's in the east.
fn draw_arcs(canvas: &mut Canvas) {
    for (layer, x) in [("waves", 150.0), ("gun", 450.0)] {
        canvas
            .layer(layer)
            .key(Symbol::HeatArc("unlikely", "likely"), layer)
            .heat_arc(
                Point::new(x, 350.0),
                200.0,
                Heading::NORTH,
                0.6,
                [0.0, 1.0, 1.0, 1.0, 0.0],
            );
    }
}
