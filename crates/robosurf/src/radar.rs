//! Radars.

use robosurf_physics::Heading;
use robosurf_physics::constants::{MAX_SPEED, TANK_RADIUS};

use crate::{Enemy, Radar, World};

/// Turns towards the opponent that has gone unseen longest. With one opponent left, that is a lock.
#[derive(Clone, Copy, Debug, Default)]
pub struct OldestSeen {
    last_turn: f64,
}

impl OldestSeen {
    /// A whole turn takes eight ticks, so an opponent unseen for much longer is not where it was.
    const LOST_AFTER: u32 = 12;
}

impl Radar for OldestSeen {
    fn turn(&mut self, world: &World) -> f64 {
        let me = world.me();
        let towards = |point| Heading::between(me.tank.position, point) - me.turret.radar;
        if world.is_new_round() {
            self.last_turn = towards(world.field().centre());
        }
        let all_known = world.enemies().count() >= world.enemies_left();
        let age = |enemy: &Enemy| world.tick() - enemy.latest.tick;
        let oldest = world.enemies().min_by_key(|enemy| enemy.latest.tick);
        self.last_turn = match oldest {
            Some(enemy) if all_known && age(&enemy) < Self::LOST_AFTER => {
                let position = enemy.latest.tank.position;
                let turn = towards(position);
                // Swing past it by as much as both tanks can have moved.
                let slack = TANK_RADIUS + MAX_SPEED * f64::from(age(&enemy) + 2);
                let overshoot = (slack / (position - me.tank.position).norm()).min(1.0);
                turn + overshoot.copysign(turn)
            }
            _ => f64::INFINITY.copysign(self.last_turn),
        };
        self.last_turn
    }
}
