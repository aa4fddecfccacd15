//! One tick of Tank Royale: fire, move, collide, scan, move bullets, count the dead. Nothing is left to chance.

use robosurf_api::{BotId, BulletState, Event};
use robosurf_physics::constants::{INACTIVITY_DRAIN, RAM_DAMAGE};
use robosurf_physics::{Rules, bullet_damage, bullet_refund};

use crate::game::Game;
use crate::scoreboard::{LAST_SURVIVOR, SURVIVAL};
use crate::shell::{self, STRIDE};

const RULES: Rules = Rules::Royale;
/// A tank with less energy is disabled.
const DISABLED: f64 = 1e-6;

pub(crate) fn tick(game: &mut Game) {
    (0..game.units.len()).for_each(|id| fire_and_drive(game, id));
    collide(game);
    game.scan();
    fly(game);
    game.idle += 1;
    if game.idle > game.inactivity_ticks {
        game.living().for_each(|unit| unit.status.energy -= INACTIVITY_DRAIN);
    }
    count_the_dead(game);
}

fn fire_and_drive(game: &mut Game, id: BotId) {
    let fired = game.fire(id);
    let unit = &mut game.units[id];
    if !unit.alive {
        return;
    }
    unit.status.gun_heat = RULES.next_gun_heat(unit.status.gun_heat, fired, game.gun_cooling);
    unit.status.energy -= fired.and(unit.orders.fire).unwrap_or(0.0);
    if unit.status.energy < DISABLED {
        return;
    }
    let step = RULES.step(game.field, unit.status.tank, unit.orders.drive);
    unit.take(RULES, &step);
    let was_at_wall = std::mem::replace(&mut unit.at_wall, step.wall.is_some());
    if let Some(wall) = step.wall.filter(|_| !was_at_wall) {
        unit.status.energy -= wall.damage();
        unit.seen.events.push(Event::HitWall);
    }
}

fn collide(game: &mut Game) {
    for (a, b) in (0..game.units.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
        let [one, other] = [&game.units[a], &game.units[b]];
        if !(one.alive && other.alive && one.shape.overlaps(&other.shape)) {
            continue;
        }
        let sides = [(a, b), (b, a)].map(|(id, other)| {
            (id, other, game.units[id].status.tank.drives_towards(game.units[other].status.tank.position))
        });
        for (id, _, rams) in sides {
            let unit = &mut game.units[id];
            unit.status.energy -= RAM_DAMAGE;
            unit.status.tank.position = unit.before.tank.position;
            unit.shape = RULES.hit_shape(unit.status.tank.position);
            if rams {
                unit.status.tank.velocity = 0.0;
            }
        }
        for (id, other, our_fault) in sides {
            let energy = game.units[other].status.energy;
            if our_fault {
                game.board.ram(id, other, energy < 0.0);
            }
            game.tell(id, Event::Collision { other, energy, our_fault });
        }
    }
}

fn fly(game: &mut Game) {
    for shell in &mut game.shells {
        shell.advance();
        if RULES.bullet_is_out(game.field, shell.bullet.position()) {
            shell.state = BulletState::HitWall;
            game.units[shell.owner].seen.events.push(Event::BulletMissed(shell.seen()));
        }
    }
    shell::sort(&mut game.shells);
    for index in 0..game.shells.len() {
        let shell = game.shells[index];
        if shell.state == BulletState::HitWall {
            continue;
        }
        for other in index + 1..shell::near(&game.shells, shell.bullet.position().x, 2.0 * STRIDE).end {
            let them = game.shells[other];
            if them.state != BulletState::HitWall && shell.bullet.ahead().crosses(&them.bullet.ahead()) {
                [index, other].into_iter().for_each(|index| game.shells[index].state = BulletState::HitBullet);
                game.tell(shell.owner, Event::BulletHitBullet { ours: shell.seen(), theirs: them.seen() });
                game.tell(them.owner, Event::BulletHitBullet { ours: them.seen(), theirs: shell.seen() });
            }
        }
        for victim in 0..game.units.len() {
            let unit = &game.units[victim];
            if unit.alive && victim != shell.owner && unit.shape.touches(&shell.bullet.ahead()) {
                hit_tank(game, index, victim);
            }
        }
    }
}

fn hit_tank(game: &mut Game, index: usize, victim: BotId) {
    game.shells[index].state = BulletState::HitTank(victim);
    let bullet = game.shells[index].seen();
    let (damage, had) = (bullet_damage(bullet.power), game.units[victim].status.energy);
    let energy = had - damage;
    game.units[victim].status.energy = energy;
    game.units[bullet.owner].status.energy += bullet_refund(bullet.power);
    game.board.bullet_hit(bullet.owner, victim, damage.min(had.max(0.0)), energy < 0.0 && had >= 0.0);
    game.idle = 0;
    game.tell(victim, Event::HitByBullet(bullet));
    game.tell(bullet.owner, Event::BulletHit { bullet, victim, energy });
}

fn count_the_dead(game: &mut Game) {
    for (id, unit) in game.units.iter_mut().enumerate().filter(|(_, unit)| unit.alive && unit.status.energy < 0.0) {
        unit.alive = false;
        game.deaths.push(id);
    }
    let (bots, left) = (game.units.len(), game.living().count());
    let stalled =
        game.living().all(|unit| unit.status.energy < DISABLED) && !game.shells.iter().any(|it| it.is_flying());
    game.decided = left <= 1 || stalled;
    for id in (0..bots).filter(|&id| game.units[id].alive && !game.deaths.is_empty()) {
        game.board.scores[id].survival += SURVIVAL;
        if left == 1 {
            game.board.scores[id].last_survivor_bonus += LAST_SURVIVOR * (bots - 1) as f64;
        }
    }
    if game.decided {
        for id in 0..bots {
            let behind = (0..bots).filter(|&other| game.board.round_total(other) > game.board.round_total(id)).count();
            game.board.place(id, behind);
        }
    }
    game.announce_deaths();
}
