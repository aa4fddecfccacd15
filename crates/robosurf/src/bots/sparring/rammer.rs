//! A bot that drives into its target.

use robosurf_aim::simple_guns::circular;
use robosurf_api::{Bot, Briefing, Canvas, Command, Observation};
use robosurf_physics::constants::{MAX_POWER, MAX_SPEED};
use robosurf_physics::{Drive, Field, bullet_speed};

use super::lookout::Lookout;

const FIRING_RANGE: f64 = 200.0;

robosurf_api::parameters! {
    pub(super) struct Ramming {
        /// Whether its gun leads the target along a straight line, as most real rammers' do.
        leads: bool = false, false..=true;
    }
}

pub(super) struct Rammer {
    ramming: Ramming,
    field: Field,
    lookout: Lookout,
}

impl Rammer {
    pub fn new(briefing: &Briefing, ramming: Ramming) -> Self {
        Self {
            ramming,
            field: briefing.field,
            lookout: Lookout::default(),
        }
    }
}

impl Bot for Rammer {
    fn tick(&mut self, seen: &Observation, _: &mut Canvas) -> Command {
        let Some(target) = self.lookout.find(seen) else {
            return Command::default().turning_radar(f64::INFINITY);
        };
        let turn = target.bearing - seen.me.tank.heading;
        let close = (target.scan.tank.position - seen.me.tank.position).norm() < FIRING_RANGE;
        let aim = if self.ramming.leads {
            let (from, speed) = (seen.me.tank.position, bullet_speed(MAX_POWER));
            circular(self.field, from, speed, target.scan.tank, 0.0)
        } else {
            target.bearing
        };
        Command::default()
            .driving(Drive::new(
                turn,
                if turn.abs() < 1.0 { MAX_SPEED } else { 2.0 },
            ))
            .turning_gun(aim - seen.me.turret.gun)
            .turning_radar(target.radar_turn)
            .firing(close.then_some(MAX_POWER))
    }
}
