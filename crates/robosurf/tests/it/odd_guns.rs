//! Guns with the flaws that real ones have, for the shield to find out.

use robosurf::api::{Blueprint, Bot, Canvas, Command, Observation};
use robosurf::physics::constants::MAX_SPEED;
use robosurf::physics::{Drive, Heading, Point};

pub const POWER: f64 = 2.0;
/// It circles tightly and slowly, so that it stays far off and its last two places differ.
const CIRCLING: (f64, f64) = (0.1, 3.0);
/// A charge brakes at this distance.
const CHARGE_RANGE: f64 = 170.0;
const RADAR_OVERSHOOT: f64 = 0.3;

#[derive(Clone, Copy)]
pub enum Flaw {
    /// Every third shot is held up for a tick, in which the gun does not turn.
    Dawdles,
    /// It leads by the angle that the target has moved in the last 20 ticks, rounded down to a bin.
    RoundsDown,
    /// From that tick on it drives straight at its target, so that its bullets arrive ever closer together.
    ChargesAt(u32),
}

pub fn blueprint(flaw: Flaw) -> Blueprint {
    Blueprint::new("odd", "A gun with a flaw", move |_| OddGun {
        flaw,
        places: Vec::new(),
        shots: 0,
        has_dawdled: false,
    })
}

struct OddGun {
    flaw: Flaw,
    /// Where the target has been, as a Java robot works it out from a bearing and a distance.
    places: Vec<Point>,
    shots: u32,
    has_dawdled: bool,
}

impl OddGun {
    fn lead(&self, here: Point) -> f64 {
        const TICKS: usize = 20;
        const BIN: f64 = 0.025;
        let Some(window) = self.places.last_chunk::<TICKS>() else {
            return 0.0;
        };
        let moved = Heading::between(here, window[TICKS - 1]) - Heading::between(here, window[0]);
        match self.flaw {
            Flaw::RoundsDown => (moved / BIN).floor() * BIN,
            Flaw::Dawdles | Flaw::ChargesAt(_) => 0.0,
        }
    }

    fn drive(&self, seen: &Observation, bearing: Heading, distance: f64) -> Drive {
        let Flaw::ChargesAt(tick) = self.flaw else {
            return Drive::new(CIRCLING.0, CIRCLING.1);
        };
        let charges = seen.tick >= tick && distance > CHARGE_RANGE;
        let speed = if charges { MAX_SPEED } else { 0.0 };
        Drive::new(bearing - seen.me.tank.heading, speed)
    }

    fn dawdles(&mut self) -> bool {
        let is_due = matches!(self.flaw, Flaw::Dawdles) && self.shots % 3 == 2;
        self.has_dawdled = is_due && !self.has_dawdled;
        self.has_dawdled
    }
}

impl Bot for OddGun {
    fn tick(&mut self, seen: &Observation, _: &mut Canvas) -> Command {
        let Some(scan) = seen.scans.first() else {
            return Command::default().turning_radar(f64::INFINITY);
        };
        let here = seen.me.tank.position;
        let bearing = Heading::between(here, scan.tank.position);
        let distance = (scan.tank.position - here).norm();
        self.places.push(bearing.project(here, distance));

        let to_target = bearing - seen.me.turret.radar;
        let command = Command::default()
            .driving(self.drive(seen, bearing, distance))
            .turning_radar(to_target + RADAR_OVERSHOOT.copysign(to_target));
        if seen.me.gun_heat == 0.0 {
            if self.dawdles() {
                return command;
            }
            self.shots += 1;
        }
        command
            .turning_gun((bearing + self.lead(here)) - seen.me.turret.gun)
            .firing(POWER)
    }
}
