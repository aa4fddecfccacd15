//! Radars.

use robosurf_physics::Heading;
use robosurf_physics::constants::{MAX_SPEED, TANK_RADIUS};

use crate::{Enemy, Radar, World};

/// Turns towards the opponent that has gone unseen longest. With one opponent left, that is a lock.
///
/// In a team the members share the opponents out, so that five can each lock on to one.
#[derive(Clone, Copy, Debug, Default)]
pub struct OldestSeen {
    last_turn: f64,
}

impl OldestSeen {
    /// A whole turn takes eight ticks, so an opponent unseen for much longer is not where it was.
    const LOST_AFTER: u32 = 12;
    /// An opponent unseen for this long is everyone's to look for. Its watcher may be a droid, or too far away.
    const NEGLECTED_AFTER: u32 = 6;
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
        let is_ours = |(rank, enemy): &(usize, Enemy)| {
            is_our_share(world, *rank) || age(enemy) >= Self::NEGLECTED_AFTER
        };
        let ours = world.enemies().enumerate().filter(is_ours);
        let oldest = ours
            .map(|(_, enemy)| enemy)
            .min_by_key(|enemy| enemy.latest.tick);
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

/// Whether we watch the opponent of that `rank` among the living. They are dealt out like cards, until everyone has one.
fn is_our_share(world: &World, rank: usize) -> bool {
    let our_rank = world.teammates().filter(|it| it.id < world.my_id()).count();
    let watchers = 1 + world.teammates().count();
    rank % watchers == our_rank % world.enemies().count()
}
