//! A bot that gives every kind of order, sensible or not.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use robosurf_api::{Bot, BotId, Briefing, Canvas, Command, Observation, Outbox};
use robosurf_physics::constants::TANK_RADIUS;
use robosurf_physics::{Drive, Field, Heading, Point, Rules, Tank};

/// Keeps to one habit of driving, aiming, scanning and firing for a few ticks, and then draws others.
pub struct Erratic {
    rng: Xoshiro256PlusPlus,
    rules: Rules,
    field: Field,
    teammates: Vec<BotId>,
    /// Where it last saw somebody.
    quarry: Point,
    body: Swivel,
    gun: Swivel,
    radar: Swivel,
    speed: f64,
    power: Option<f64>,
}

#[derive(Clone, Copy)]
enum Swivel {
    By(f64),
    To(Heading),
    /// To this far beside the quarry.
    Quarry(f64),
}

impl Erratic {
    pub fn new(briefing: &Briefing) -> Self {
        let (rng, still) = (
            Xoshiro256PlusPlus::seed_from_u64(briefing.seed),
            Swivel::By(0.0),
        );
        Self {
            rng,
            rules: briefing.rules,
            field: briefing.field,
            teammates: briefing.teammates().collect(),
            quarry: briefing.field.centre(),
            body: still,
            gun: still,
            radar: still,
            speed: 0.0,
            power: None,
        }
    }

    fn pick<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> T {
        choices[self.rng.random_range(0..N as u32) as usize]
    }

    fn swivel(&mut self, reach: f64) -> Swivel {
        let some = self.rng.random_range(-reach..reach);
        let odd = self.pick([f64::INFINITY, f64::NEG_INFINITY, f64::NAN, 7.0]);
        // Tank Royale counts in degrees, so rounding decides whether a tank that slides exactly along a wall hits it.
        let askew = if self.rules == Rules::Royale {
            0.03
        } else {
            0.0
        };
        let cardinal =
            self.pick([Heading::NORTH, Heading::EAST, Heading::SOUTH, Heading::WEST]) + askew;
        let (by, quarry) = (Swivel::By, Swivel::Quarry);
        // Never dead on: whether two bullets on one line collide is decided by the last bit of a sine.
        let near = quarry(some / 100.0);
        self.pick([
            by(0.0),
            by(some),
            by(odd),
            Swivel::To(cardinal),
            near,
            near,
            quarry(some),
        ])
    }

    /// Whether the last bits of a Tank Royale heading would show in the next move: it ends exactly on a wall, or
    /// meets one at so slight an angle that they grow a thousandfold.
    fn would_graze(&self, tank: Tank) -> bool {
        let (velocity, unit) = (
            self.rules.next_velocity(tank.velocity, self.speed),
            tank.heading.unit(),
        );
        let room = self.field.wall_distance(tank.position + unit * velocity) - TANK_RADIUS;
        let is_slight = unit.x.abs().min(unit.y.abs()) < 0.005;
        self.rules == Rules::Royale && room < 1e-6 && (room > -1e-6 || is_slight) && velocity != 0.0
    }

    fn change_habits(&mut self) {
        if self.rng.random_bool(0.06) {
            self.body = self.swivel(0.2);
        }
        if self.rng.random_bool(0.08) {
            let (any, whole) = (
                self.rng.random_range(-9.0..9.0),
                f64::from(self.rng.random_range(-8..=8)),
            );
            let odd = self.pick([f64::INFINITY, f64::NEG_INFINITY, f64::NAN, -0.0]);
            self.speed = self.pick([8.0, 8.0, -8.0, 0.0, any, any, whole, odd]);
        }
        if self.rng.random_bool(0.04) {
            self.gun = self.swivel(0.4);
        }
        if self.rng.random_bool(0.1) {
            self.radar = self.swivel(1.4);
        }
        if self.rng.random_bool(0.02) {
            let (any, round) = (
                self.rng.random_range(0.0..3.2),
                self.pick([0.1, 0.5, 1.0, 1.5, 2.0, 3.0]),
            );
            let odd = self.pick([f64::INFINITY, f64::NAN, -1.0, 0.0]);
            self.power = self.pick([
                None,
                None,
                Some(any),
                Some(any),
                Some(round),
                Some(round),
                Some(odd),
            ]);
        }
    }
}

impl Bot for Erratic {
    fn tick(&mut self, seen: &Observation, _: &mut Canvas) -> Command {
        self.change_habits();
        let scans = seen.scans.iter().chain(&seen.teammate_scans);
        if let Some(scan) = scans.min_by_key(|scan| scan.id) {
            self.quarry = scan.tank.position;
        }
        let bearing = Heading::between(seen.me.tank.position, self.quarry);
        let turn = |swivel, now: Heading| match swivel {
            Swivel::By(turn) => turn,
            Swivel::To(heading) => heading - now,
            Swivel::Quarry(offset) => bearing + offset - now,
        };
        let speed = if self.would_graze(seen.me.tank) {
            0.0
        } else {
            self.speed
        };
        Command::default()
            .driving(Drive::new(turn(self.body, seen.me.tank.heading), speed))
            .turning_gun(turn(self.gun, seen.me.turret.gun))
            .turning_radar(turn(self.radar, seen.me.turret.radar))
            .firing(self.power)
    }

    fn tell_team(&mut self, outbox: &mut Outbox) {
        for _ in 0..self.pick([0, 0, 1, 2]) {
            let bytes = self.rng.random::<[u8; 4]>()[..self.pick([0, 1, 4])].to_vec();
            let receiver = self.rng.random_range(0..=self.teammates.len() as u32);
            let sent = match self.teammates.get(receiver as usize) {
                Some(&teammate) => outbox.send(teammate, bytes),
                None => outbox.broadcast(bytes),
            };
            sent.expect("so few are within every limit");
        }
    }
}
