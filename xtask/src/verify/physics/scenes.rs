//! The battles that are played: staged scenes that reach the rare rules on any seed, then random ones.

use std::thread;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use robosurf_api::{Battle, Blueprint, Bot, Canvas, Command, Observation, Outbox, Start};
use robosurf_physics::{Drive, Field, Heading, Point};

use super::erratic::Erratic;

/// The time for a turn that the engine must be set to, so that a nap skips turns.
pub const TURN_TIME: Duration = Duration::from_millis(200);

/// A battle, and the ticks at its start that are worth keeping in a recording.
pub struct Scene {
    pub name: String,
    pub battle: Battle,
    pub highlight: usize,
}

pub type Script = fn(&Observation) -> Command;

/// Follows its script for so many ticks, and then fights the round out.
struct Actor {
    script: Script,
    ticks: u32,
    afterwards: Erratic,
}

impl Bot for Actor {
    fn tick(&mut self, seen: &Observation, canvas: &mut Canvas) -> Command {
        if seen.tick < self.ticks {
            (self.script)(seen)
        } else {
            self.afterwards.tick(seen, canvas)
        }
    }

    fn tell_team(&mut self, outbox: &mut Outbox) {
        // With a message on every tick, any skipped turn has one to repeat.
        outbox.broadcast([1]).expect("it is the first");
        self.afterwards.tell_team(outbox);
    }
}

/// One round of actors, each with its x, y, heading in degrees, and script.
pub fn scene(name: &str, ticks: u32, cast: &[(f64, f64, f64, Script)]) -> Scene {
    let mut battle = Battle::new(cast.iter().map(|&(.., script)| {
        Blueprint::new("actor", "", move |briefing| Actor {
            script,
            ticks,
            afterwards: Erratic::new(briefing),
        })
    }));
    let start = |&(x, y, degrees, _)| Start {
        x: Some(x),
        y: Some(y),
        heading: Some(Heading::from_degrees(degrees)),
    };
    (battle.starts, battle.rounds) = (cast.iter().map(start).collect(), 1);
    Scene {
        name: name.into(),
        battle,
        highlight: ticks as usize,
    }
}

pub fn drive(turn: f64, speed: f64) -> Command {
    Command::default().driving(Drive::new(turn, speed))
}

pub fn fire(power: f64) -> Command {
    Command::default().firing(power)
}

pub fn aim(seen: &Observation, x: f64, y: f64) -> Command {
    Command::default()
        .turning_gun(Heading::between(seen.me.tank.position, Point::new(x, y)) - seen.me.turret.gun)
}

/// The staged scenes.
pub fn staged() -> Vec<Scene> {
    // This shot clips the corner of a tank at the west wall in the tick in which it reaches the wall's margin.
    let grazing = 180.0 + libm::asin(3.0 / 19.7).to_degrees();
    let mut far_apart = scene(
        "radar range",
        60,
        &[
            (50.0, 50.0, 0.0, spin),
            (900.0, 800.0, 45.0, |_| drive(0.0, 8.0)),
        ],
    );
    far_apart.battle.field = Field::new(1300, 1300).expect("it is a legal size");
    vec![
        scene(
            "reversing",
            200,
            &[
                (200.0, 300.0, 10.0, shuttle),
                (600.0, 400.0, 0.0, back_away),
            ],
        ),
        scene(
            "walls",
            45,
            &[
                (30.0, 100.0, 357.0, |_| drive(0.0, 8.0)),
                (700.0, 300.0, 80.0, |seen| {
                    drive(Heading::EAST + 5e-6 - seen.me.tank.heading, 8.0)
                }),
                (700.0, 500.0, 45.0, |_| drive(0.0, 8.0)),
                // Each crosses two walls in one tick: the south one first, and the west one first.
                (101.4, 93.0, 47.0, |_| drive(0.0, -8.0)),
                (93.0, 498.6, 317.0, |_| drive(0.0, 8.0)),
            ],
        ),
        scene(
            "head on",
            130,
            &[(300.0, 300.0, 90.0, charge), (500.0, 310.0, 270.0, charge)],
        ),
        scene(
            "from behind",
            250,
            &[
                (100.0, 100.0, 90.0, |_| drive(0.0, 8.0)),
                (200.0, 105.0, 90.0, |seen| {
                    drive(0.0, if seen.tick < 30 { 1.0 } else { 0.0 }).firing(3.0)
                }),
            ],
        ),
        scene(
            "bullets",
            75,
            &[
                (200.0, 300.0, 45.0, |_| fire(1.0)),
                (500.0, 300.0, 315.0, |_| fire(1.0)),
                (18.0, 300.0, 135.0, |_| fire(0.5)),
                (35.0, 519.7, grazing, |_| fire(0.1)),
                (600.0, 200.0, 180.0, |_| fire(1.5)),
                (700.0, 50.0, 90.0, cross_own_bullet),
            ],
        ),
        scene(
            "last energy",
            620,
            &[
                (100.0, 300.0, 270.0, squander),
                (300.0, 300.0, 0.0, |_| drive(0.0, 0.0)),
            ],
        ),
        scene(
            "mutual kill",
            200,
            &[
                (300.0, 300.0, 90.0, |_| fire(3.0)),
                (450.0, 310.0, 270.0, |_| fire(3.0)),
            ],
        ),
        scene(
            "drain",
            1500,
            &[
                (100.0, 300.0, 90.0, |seen| {
                    drive(0.0, if seen.tick < 10 { 4.0 } else { 0.0 })
                }),
                (700.0, 305.0, 270.0, |_| drive(0.0, 0.0)),
            ],
        ),
        far_apart,
        scene(
            "naps",
            100,
            &[
                (300.0, 300.0, 90.0, nap),
                (500.0, 310.0, 270.0, |seen| spin(seen).firing(0.1)),
            ],
        ),
    ]
}

/// Goes to and fro, one pixel a tick faster each time.
fn shuttle(seen: &Observation) -> Command {
    let speed = f64::from(seen.tick / 24 + 1);
    drive(0.0, if seen.tick % 24 < 12 { speed } else { -speed })
}

fn back_away(seen: &Observation) -> Command {
    drive(
        0.15,
        [-8.0, -2.5, -6.3, 0.7, -0.3][seen.tick as usize / 10 % 5],
    )
}

pub fn spin(_: &Observation) -> Command {
    Command::default().turning_radar(1.0)
}

/// Goes on steering, which a tank cannot do in the tick after a ram.
fn charge(_: &Observation) -> Command {
    drive(0.002, 8.0).firing(0.1)
}

/// Fires a slow bullet north, steps aside, and catches up with it with a fast one.
fn cross_own_bullet(seen: &Observation) -> Command {
    let command = aim(seen, 700.0, 450.0);
    match seen.tick {
        30 => command.firing(3.0),
        31..36 => command.driving(Drive::new(0.0, 8.0)),
        46 => command.firing(0.1),
        _ => command,
    }
}

/// Wastes its energy on the wall, but for the last, with which it hits.
fn squander(seen: &Observation) -> Command {
    let x = if seen.me.energy <= 3.0 { 300.0 } else { 0.0 };
    aim(seen, x, 300.0)
        .driving(Drive::new(
            0.0,
            if seen.me.energy == 0.0 { 8.0 } else { 0.0 },
        ))
        .firing(3.0)
}

/// Oversleeps now and then, in the middle of long turns and with its gun hot or cool.
pub fn nap(seen: &Observation) -> Command {
    if let Some(index) = [8, 29, 44, 60].iter().position(|tick| *tick == seen.tick) {
        thread::sleep(TURN_TIME.mul_f64([2.5, 4.5][index % 2]));
    }
    let way = if seen.tick % 16 < 8 { 1.0 } else { -1.0 };
    drive(0.25 * way, 6.0 * way)
        .turning_gun(-0.5 * way)
        .turning_radar(2.0)
        .firing(1.0)
}

/// Random battles without end: ten-bot melees, rumble duels, and battles with odd settings.
pub fn random(seed: u64) -> impl Iterator<Item = Scene> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    (0..).map(move |number| {
        let (name, bots, rounds) =
            [("melee", 10, 2), ("duel", 2, 4), ("odd settings", 3, 2)][number % 3];
        let mut battle = Battle::new(vec![Blueprint::new("erratic", "", Erratic::new); bots]);
        (battle.rounds, battle.seed) = (rounds, rng.random());
        match bots {
            10 => battle.field = Field::MELEE,
            2 => {}
            _ => {
                let sides = [(); 2].map(|()| rng.random_range(400..1500));
                battle.field = Field::new(sides[0], sides[1]).expect("it is a legal size");
                (battle.gun_cooling, battle.inactivity_ticks) =
                    (rng.random_range(0.1..0.2), rng.random_range(5..200));
            }
        }
        Scene {
            name: format!("{name} {}", number / 3 + 1),
            battle,
            highlight: if number == 0 { 70 } else { 0 },
        }
    })
}
