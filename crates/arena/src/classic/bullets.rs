//! Bullets move one at a time, in random order, and each ends at the first wall, tank or bullet that it meets.

use robosurf_api::{BotId, BulletState, Event};
use robosurf_physics::constants::TANK_RADIUS;
use robosurf_physics::{Rules, bullet_damage, bullet_refund};

use super::energy::{charge, kill, spend};
use crate::dice::{Dice, draw};
use crate::reach::{OUTLINE, STRIDE};
use crate::shell;
use crate::state::State;

const RULES: Rules = Rules::Classic;

pub(super) fn fly(game: &mut State, dice: &mut dyn Dice) {
    mark_eventful(game);
    for index in 0..game.shells.len() {
        if game.shells[index].eventful {
            game.scratch.queue.push(index);
        } else {
            advance(game, index);
        }
    }
    while let Some(index) = draw(&mut game.scratch.queue, dice) {
        if game.shells[index].is_flying() && advance(game, index) {
            strike(game, index, dice);
        }
    }
}

/// Finds the bullets that hit something in some order. The order of the others cannot matter.
fn mark_eventful(game: &mut State) {
    let shells = &mut game.shells[..];
    shell::sort(shells);
    shells.iter_mut().for_each(|shell| shell.eventful = false);
    for (id, unit) in game.units.iter().enumerate().filter(|(_, unit)| unit.alive) {
        let near = shell::near(shells, unit.status.tank.position.x, TANK_RADIUS + STRIDE);
        for shell in &mut shells[near] {
            if (shell.owner != id) & shell.is_within(OUTLINE + STRIDE, unit.status.tank.position) {
                shell.eventful |= unit.shape.touches(&shell.bullet.ahead());
            }
        }
    }
    for first in 0..shells.len() {
        for second in
            first + 1..shell::near(shells, shells[first].bullet.position().x, 2.0 * STRIDE).end
        {
            let a = &shells[first];
            let b = &shells[second];
            if (a.owner != b.owner) & a.is_within(2.0 * STRIDE, b.bullet.position()) {
                let a_next = a.bullet.ahead();
                let b_next = b.bullet.ahead();
                if a_next.crosses(&b_next) || a_next.crosses(&b.flown) || b_next.crosses(&a.flown) {
                    shells[first].eventful = true;
                    shells[second].eventful = true;
                }
            }
        }
    }
}

/// Says whether the bullet is still on the field.
#[inline(always)]
fn advance(game: &mut State, index: usize) -> bool {
    let shell = &mut game.shells[index];
    shell.advance();
    let out = RULES.bullet_is_out(game.field, shell.bullet.position());
    if out {
        shell.state = BulletState::HitWall;
        let seen = shell.seen();
        game.tell(seen.owner, Event::BulletMissed(seen));
    }
    !out
}

fn strike(game: &mut State, index: usize, dice: &mut dyn Dice) {
    let shell = game.shells[index];
    let touched = &mut game.scratch.touched;
    touched.clear();
    touched.extend((0..game.units.len()).filter(|&id| {
        let unit = &game.units[id];
        unit.alive && id != shell.owner && unit.shape.touches(&shell.flown)
    }));
    if let Some(victim) = draw(touched, dice) {
        return hit_tank(game, index, victim);
    }
    touched.extend((0..game.shells.len()).filter(|&other| {
        let other = &game.shells[other];
        other.eventful
            && other.is_flying()
            && other.owner != shell.owner
            && shell.flown.crosses(&other.flown)
    }));
    if let Some(other) = draw(touched, dice) {
        let [a, b] = [index, other].map(|index| {
            let shell = &mut game.shells[index];
            shell.state = BulletState::HitBullet;
            shell.reported = shell.flown.start;
            shell.seen()
        });
        game.tell(a.owner, Event::BulletHitBullet { ours: a, theirs: b });
        game.tell(b.owner, Event::BulletHitBullet { ours: b, theirs: a });
    }
}

fn hit_tank(game: &mut State, index: usize, victim: BotId) {
    game.shells[index].state = BulletState::HitTank(victim);
    let bullet = game.shells[index].seen();
    let damage = bullet_damage(bullet.power);
    let had = game.units[victim].status.energy;
    charge(game, victim, damage);
    let energy = game.units[victim].status.energy;
    if !game.are_allies(bullet.owner, victim) {
        game.board.bullet_hit(bullet.owner, victim, damage.min(had));
        if energy == 0.0 {
            let team = game.team_of(bullet.owner);
            game.board.pay_kill(bullet.owner, team, victim, false);
        }
    }
    if energy == 0.0 {
        kill(game, victim);
    }
    // The dead gain nothing once they have been told.
    if game.units[bullet.owner].alive || game.deaths.contains(&bullet.owner) {
        spend(&mut game.units[bullet.owner], -bullet_refund(bullet.power));
    }
    game.tell(victim, Event::HitByBullet(bullet));
    game.tell(
        bullet.owner,
        Event::BulletHit {
            bullet,
            victim,
            energy,
        },
    );
}
