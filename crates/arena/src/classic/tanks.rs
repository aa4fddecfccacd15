//! Tanks move one at a time, in random order. Each meets the earlier ones at their new places.

use robosurf_api::{BotId, Event};
use robosurf_physics::Rules;
use robosurf_physics::constants::{INACTIVITY_DRAIN, RAM_DAMAGE};

use super::energy::{charge, kill, spend};
use crate::dice::{Dice, draw};
use crate::state::State;

const RULES: Rules = Rules::Classic;

pub(super) fn drive(game: &mut State, dice: &mut dyn Dice) {
    let draining = game.idle > game.inactivity_ticks;
    game.scratch.steps.clear();
    for unit in &game.units {
        let mut drive = unit.orders.drive;
        if unit.blocked {
            drive.turn = 0.0;
        }
        let step = RULES.step(game.field, unit.status.tank, drive);
        game.scratch.steps.push(step);
    }
    let crowded = queue_the_crowded(game);
    for id in 0..game.units.len() {
        if game.units[id].alive && !(crowded && game.scratch.queue.contains(&id)) {
            take_step(game, id);
            drain(game, id, draining);
        }
    }
    if !crowded {
        return;
    }
    while let Some(id) = draw(&mut game.scratch.queue, dice) {
        if game.units[id].alive {
            take_step(game, id);
            ram(game, id, dice);
            drain(game, id, draining);
        }
    }
    game.units
        .iter_mut()
        .for_each(|unit| unit.shape = RULES.hit_shape(unit.status.tank.position));
}

/// Queues the tanks that touch another in some order, and says whether there are any.
fn queue_the_crowded(game: &mut State) -> bool {
    let steps = &game.scratch.steps;
    let queue = &mut game.scratch.queue;
    let living = || game.units.iter().enumerate().filter(|(_, unit)| unit.alive);
    for (id, unit) in living() {
        let next = RULES.hit_shape(steps[id].tank.position);
        let touches = living()
            .filter(|&(other, _)| other != id)
            .any(|(other, them)| {
                let their_next = RULES.hit_shape(steps[other].tank.position);
                next.overlaps(&their_next)
                    || next.overlaps(&them.shape)
                    || unit.shape.overlaps(&their_next)
            });
        if touches {
            queue.push(id);
        }
    }
    !queue.is_empty()
}

#[inline]
fn take_step(game: &mut State, id: BotId) {
    let unit = &mut game.units[id];
    let step = &game.scratch.steps[id];
    unit.status.gun_heat = RULES.next_gun_heat(unit.status.gun_heat, None, game.gun_cooling);
    unit.take(RULES, step);
    unit.blocked = false;
    unit.orders.drive.turn -= step.turn;
    unit.orders.gun_turn -= unit.status.turret.gun - unit.before.turret.gun;
    unit.orders.radar_turn -= unit.status.turret.radar - unit.before.turret.radar;
    if let Some(wall) = step.wall {
        unit.orders.drive.speed = 0.0;
        spend(unit, wall.damage());
        unit.seen.events.push(Event::HitWall);
    }
}

fn ram(game: &mut State, id: BotId, dice: &mut dyn Dice) {
    let unit = &game.units[id];
    let touched = &mut game.scratch.touched;
    touched.clear();
    touched.extend((0..game.units.len()).filter(|&other| {
        let them = &game.units[other];
        other != id
            && them.alive
            && unit.shape.overlaps(&them.shape)
            && unit.status.tank.drives_towards(them.status.tank.position)
    }));
    let Some(victim) = draw(touched, dice) else {
        return;
    };

    let unit = &mut game.units[id];
    unit.status.tank.position -= unit.status.tank.motion();
    unit.status.tank.velocity = 0.0;
    unit.orders.drive.speed = 0.0;
    unit.blocked = true;
    charge(game, id, RAM_DAMAGE);
    charge(game, victim, RAM_DAMAGE);
    let theirs = game.units[victim].status.energy;
    if !game.are_allies(id, victim) {
        game.board.ram(id, victim);
        if theirs == 0.0 {
            game.board.pay_kill(id, game.team_of(id), victim, true);
        }
    }
    if theirs == 0.0 {
        kill(game, victim);
    }
    // Read last, since the victim may have been our leader.
    let ours = game.units[id].status.energy;
    game.tell(
        id,
        Event::Collision {
            other: victim,
            energy: theirs,
            our_fault: true,
        },
    );
    game.tell(
        victim,
        Event::Collision {
            other: id,
            energy: ours,
            our_fault: false,
        },
    );
}

#[inline]
fn drain(game: &mut State, id: BotId, draining: bool) {
    if !draining {
        return;
    }
    let unit = &mut game.units[id];
    if unit.status.energy == 0.0 {
        kill(game, id);
    } else {
        let left = unit.status.energy - INACTIVITY_DRAIN;
        spend(
            unit,
            if left < INACTIVITY_DRAIN {
                unit.status.energy
            } else {
                INACTIVITY_DRAIN
            },
        );
    }
}
