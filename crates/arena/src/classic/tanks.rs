//! Tanks move one at a time, in random order. Each meets the earlier ones at their new places.

use robosurf_api::{BotId, Event};
use robosurf_physics::constants::{INACTIVITY_DRAIN, LEADER_LOSS, RAM_DAMAGE};
use robosurf_physics::{Rules, Step};

use super::energy::{charge, kill, spend};
use crate::dice::{Dice, draw};
use crate::state::State;
use crate::unit::Unit;

const RULES: Rules = Rules::Classic;
/// More than walls, rams and the drain can take from a tank in one tick.
const MOST_BRUISES: f64 = 10.0;

pub(super) fn drive(game: &mut State, dice: &mut dyn Dice) {
    let draining = game.idle > game.inactivity_ticks;
    game.scratch.steps.clear();
    for unit in &game.units {
        let step = next_step(game, unit);
        game.scratch.steps.push(step);
    }
    queue_the_crowded(game);
    if draining || !game.scratch.queue.is_empty() {
        queue_the_followers(game, draining);
    }
    let crowded = !game.scratch.queue.is_empty();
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
            if game.units[id].status.energy == 0.0 {
                // Its leader's death may have disabled it since its step was worked out.
                game.scratch.steps[id] = next_step(game, &game.units[id]);
            }
            take_step(game, id);
            ram(game, id, dice);
            drain(game, id, draining);
        }
    }
    game.units
        .iter_mut()
        .for_each(|unit| unit.shape = RULES.hit_shape(unit.status.tank.position));
}

#[inline]
fn next_step(game: &State, unit: &Unit) -> Step {
    let mut drive = unit.orders.drive;
    if unit.blocked {
        drive.turn = 0.0;
    }
    RULES.step(game.field, unit.status.tank, drive)
}

/// A leader can die while the tanks move. Queues it with the members that this would disable, before their move or after.
fn queue_the_followers(game: &mut State, draining: bool) {
    for leader in 0..game.units.len() {
        let unit = &game.units[leader];
        let is_frail = unit.alive && unit.role.is_leader && unit.status.energy < MOST_BRUISES;
        if !is_frail || !(draining || game.scratch.queue.contains(&leader)) {
            continue;
        }
        for id in game.team_of(leader) {
            let member = &game.units[id];
            let is_weak = member.alive && member.status.energy < LEADER_LOSS + MOST_BRUISES;
            if is_weak && !game.scratch.queue.contains(&id) {
                game.scratch.queue.push(id);
            }
        }
    }
}

/// Queues the tanks that touch another in some order.
fn queue_the_crowded(game: &mut State) {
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
