//! A bot that roams between random points and fires one of the simple guns.

use std::f64::consts::{FRAC_PI_2, PI};

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use robosurf_aim::simple_guns::circular;
use robosurf_api::{Bot, Briefing, Canvas, Command, Observation};
use robosurf_physics::constants::{MAX_POWER, MAX_SPEED, MIN_POWER};
use robosurf_physics::{
    Drive, Field, Heading, Point, Tank, bullet_speed, relative, simple_escape_angle,
};

use super::lookout::{Lookout, Target};

const WALL_MARGIN: f64 = 70.0;
const ARRIVED: f64 = 50.0;
/// The gun starts leading its target this many ticks before it can fire.
const AIMING_TICKS: f64 = 3.0;

robosurf_api::parameters! {
    pub(super) struct Gunnery {
        /// The power of every shot.
        power: f64 = 2.0, MIN_POWER..=MAX_POWER;
        /// The radians by which every shot is off, clockwise, as with a gun that aims at the edge of a bin.
        skew: f64 = 0.0, -0.1..=0.1;
        /// The speed at which it roams.
        speed: f64 = MAX_SPEED, 0.0..=MAX_SPEED;
    }
}

#[derive(Clone, Copy)]
pub(super) enum Lead {
    HeadOn,
    Linear,
    Circular,
    Random,
}

pub(super) struct Gunner {
    aim: Lead,
    gunnery: Gunnery,
    field: Field,
    aiming_heat: f64,
    rng: Xoshiro256PlusPlus,
    lookout: Lookout,
    waypoint: Point,
}

impl Gunner {
    pub fn new(briefing: &Briefing, aim: Lead, gunnery: Gunnery) -> Self {
        Self {
            aim,
            gunnery,
            field: briefing.field,
            aiming_heat: AIMING_TICKS * briefing.gun_cooling,
            rng: Xoshiro256PlusPlus::seed_from_u64(briefing.seed),
            lookout: Lookout::default(),
            waypoint: briefing.field.centre(),
        }
    }

    fn roam(&mut self, tank: Tank) -> Drive {
        if (self.waypoint - tank.position).norm_squared() < ARRIVED * ARRIVED {
            let mut along = |side: f64| self.rng.random_range(WALL_MARGIN..side - WALL_MARGIN);
            self.waypoint = Point::new(along(self.field.width()), along(self.field.height()));
        }
        let turn = Heading::between(tank.position, self.waypoint) - tank.heading;
        if turn.abs() <= FRAC_PI_2 {
            Drive::new(turn, self.gunnery.speed)
        } else {
            Drive::new(relative(turn + PI), -self.gunnery.speed)
        }
    }

    fn lead(&mut self, from: Point, target: &Target) -> Heading {
        let speed = bullet_speed(self.gunnery.power);
        match self.aim {
            Lead::HeadOn => target.bearing,
            Lead::Linear => circular(self.field, from, speed, target.scan.tank, 0.0),
            Lead::Circular => circular(self.field, from, speed, target.scan.tank, target.turn_rate),
            Lead::Random => {
                target.bearing + self.rng.random_range(-1.0..1.0) * simple_escape_angle(speed)
            }
        }
    }
}

impl Bot for Gunner {
    fn tick(&mut self, seen: &Observation, _: &mut Canvas) -> Command {
        let command = Command::default().driving(self.roam(seen.me.tank));
        let Some(target) = self.lookout.find(seen) else {
            return command.turning_radar(f64::INFINITY);
        };
        let nearly_cool = seen.me.gun_heat < self.aiming_heat;
        let heading = if nearly_cool {
            self.lead(seen.me.tank.position, &target) + self.gunnery.skew
        } else {
            target.bearing
        };
        command
            .turning_gun(heading - seen.me.turret.gun)
            .turning_radar(target.radar_turn)
            .firing(self.gunnery.power)
    }
}
