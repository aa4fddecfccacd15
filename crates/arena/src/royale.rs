//! One tick of Tank Royale: fire, move, collide, scan, move bullets, count the dead.

use std::ops::Range;

use robosurf_api::{BotId, BulletState, Event};
use robosurf_physics::constants::{INACTIVITY_DRAIN, RAM_DAMAGE};
use robosurf_physics::{Point, Rules, Segment, bullet_damage, bullet_refund};

use crate::dice::{Dice, draw};
use crate::reach::STRIDE;
use crate::scoreboard::{LAST_SURVIVOR, SURVIVAL};
use crate::shell;
use crate::state::{Side, State};

const RULES: Rules = Rules::Royale;
/// A tank with less energy is disabled.
const DISABLED: f64 = 1e-6;
/// Bullets that come this near have met.
const TOUCH: f64 = 1e-9;

pub(crate) fn tick(game: &mut State, dice: &mut dyn Dice) {
    (0..game.units.len()).for_each(|id| fire_and_drive(game, id));
    collide(game, dice);
    // Our client asks for a scan in all its orders, and gives the first when it has seen tick 1.
    game.scan(game.tick > 1);
    fly(game, dice);
    hit_tanks(game, dice);
    if game.idle > game.inactivity_ticks {
        game.living()
            .for_each(|unit| unit.status.energy -= INACTIVITY_DRAIN);
    }
    game.idle += 1;
    count_the_dead(game);
}

fn fire_and_drive(game: &mut State, id: BotId) {
    let fired = game.fire(id);
    let unit = &mut game.units[id];
    if !unit.alive {
        return;
    }
    unit.status.gun_heat = RULES.next_gun_heat(unit.status.gun_heat, fired, game.gun_cooling);
    if let (Some(_), Some(asked)) = (fired, unit.orders.fire) {
        unit.status.energy -= asked;
    }
    if unit.status.energy < DISABLED {
        return;
    }
    game.deliver(id);
    let unit = &mut game.units[id];
    unit.outbox.clear();
    let step = RULES.step(game.field, unit.status.tank, unit.orders.drive);
    unit.swept_from = Some(unit.status.turret.radar);
    unit.take(RULES, &step);
    // A tank that keeps pushing is told on every other tick.
    let wall = if unit.at_wall { None } else { step.wall };
    unit.at_wall = wall.is_some();
    if let Some(wall) = wall {
        unit.status.energy -= wall.damage();
        unit.seen.events.push(Event::HitWall);
    }
}

/// All collisions are found before any tank is put back. Their order, the server's own, decides who gets a kill.
fn collide(game: &mut State, dice: &mut dyn Dice) {
    let units = &game.units;
    for (a, b) in (0..units.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
        if units[a].alive && units[b].alive && units[a].shape.overlaps(&units[b].shape) {
            let side = |id: BotId, other: BotId| {
                let tank = units[id].status.tank;
                let our_fault = tank.drives_towards(units[other].status.tank.position);
                Side {
                    id,
                    other,
                    our_fault,
                }
            };
            game.scratch.rams.push([side(a, b), side(b, a)]);
        }
    }
    while let Some(sides) = draw(&mut game.scratch.rams, dice) {
        ram(game, sides);
    }
}

fn ram(game: &mut State, sides: [Side; 2]) {
    let had = sides.map(|side| game.units[side.other].status.energy);
    for Side { id, our_fault, .. } in sides {
        let unit = &mut game.units[id];
        unit.status.energy -= RAM_DAMAGE;
        unit.status.tank.position = unit.before.tank.position;
        unit.shape = RULES.hit_shape(unit.status.tank.position);
        if our_fault {
            unit.status.tank.velocity = 0.0;
        }
    }
    for (side, had) in sides.into_iter().zip(had) {
        let Side {
            id,
            other,
            our_fault,
        } = side;
        let energy = game.units[other].status.energy;
        if our_fault {
            game.board.ram(id, other);
        }
        if our_fault && energy < 0.0 && had >= 0.0 {
            game.board.claim_kill(id, other, true);
        }
        game.tell(
            id,
            Event::Collision {
                other,
                energy,
                our_fault,
            },
        );
    }
}

fn fly(game: &mut State, dice: &mut dyn Dice) {
    for shell in &mut game.shells {
        shell.advance();
        if RULES.bullet_is_out(game.field, shell.bullet.position()) {
            shell.state = BulletState::HitWall;
            game.units[shell.owner]
                .seen
                .events
                .push(Event::BulletMissed(shell.seen()));
        }
    }
    shell::sort(&mut game.shells);
    for index in 0..game.shells.len() {
        let shell = game.shells[index];
        if shell.state == BulletState::HitWall {
            continue;
        }
        for other in
            index + 1..shell::near(&game.shells, shell.bullet.position().x, 2.0 * STRIDE).end
        {
            let them = game.shells[other];
            if them.state != BulletState::HitWall
                && meet(&shell.bullet.ahead(), &them.bullet.ahead(), dice)
            {
                game.shells[index].state = BulletState::HitBullet;
                game.shells[other].state = BulletState::HitBullet;
                game.tell(
                    shell.owner,
                    Event::BulletHitBullet {
                        ours: shell.seen(),
                        theirs: them.seen(),
                    },
                );
                game.tell(
                    them.owner,
                    Event::BulletHitBullet {
                        ours: them.seen(),
                        theirs: shell.seen(),
                    },
                );
            }
        }
    }
}

/// Whether two bullets collide. Where they overlap on one line, the server's rounding decides.
fn meet(one: &Segment, other: &Segment, dice: &mut dyn Dice) -> bool {
    let is_on = |point: Point, stretch: &Segment| {
        (stretch.nearest(point) - point).norm_squared() < TOUCH * TOUCH
    };
    let ends = [
        (one.start, other),
        (one.end, other),
        (other.start, one),
        (other.end, one),
    ];
    if ends.into_iter().any(|(end, stretch)| is_on(end, stretch)) {
        dice.roll(2) == 1
    } else {
        one.crosses(other)
    }
}

/// The server's order of hits is none that a bot can know. It decides who gets a kill.
fn hit_tanks(game: &mut State, dice: &mut dyn Dice) {
    let mut hits = std::mem::take(&mut game.scratch.queue);
    let bots = game.units.len();
    for (index, shell) in game
        .shells
        .iter()
        .enumerate()
        .filter(|(_, shell)| shell.state != BulletState::HitWall)
    {
        for (victim, unit) in game.units.iter().enumerate() {
            if unit.alive && victim != shell.owner && unit.shape.touches(&shell.bullet.ahead()) {
                hits.push(index * bots + victim);
            }
        }
    }
    while let Some(hit) = draw(&mut hits, dice) {
        hit_tank(game, hit / bots, hit % bots);
    }
    game.scratch.queue = hits;
}

fn hit_tank(game: &mut State, index: usize, victim: BotId) {
    game.shells[index].state = BulletState::HitTank(victim);
    let bullet = game.shells[index].seen();
    let damage = bullet_damage(bullet.power);
    let had = game.units[victim].status.energy;
    let energy = had - damage;
    game.units[victim].status.energy = energy;
    if game.units[bullet.owner].alive {
        game.units[bullet.owner].status.energy += bullet_refund(bullet.power);
    }
    game.board
        .bullet_hit(bullet.owner, victim, damage.min(had.max(0.0)));
    if energy < 0.0 && had >= 0.0 {
        game.board.claim_kill(bullet.owner, victim, false);
    }
    game.idle = 0;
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

fn count_the_dead(game: &mut State) {
    for (id, unit) in game
        .units
        .iter_mut()
        .enumerate()
        .filter(|(_, unit)| unit.alive && unit.status.energy < 0.0)
    {
        unit.alive = false;
        game.deaths.push(id);
    }
    let left = game.living().count();
    game.decided = game.sides_left() <= 1 || is_stalled(game);
    if !game.deaths.is_empty() {
        pay_survivors(game, left);
    }
    if game.decided {
        game.board.pay_claims();
        game.board.place_by_round_total();
    }
    game.announce_deaths();
}

/// One disabled member makes its whole team count as disabled.
fn is_stalled(game: &State) -> bool {
    let is_stuck = |side: &Range<BotId>| {
        let living = || game.units[side.clone()].iter().filter(|unit| unit.alive);
        living().next().is_none() || living().any(|unit| unit.status.energy < DISABLED)
    };
    game.sides.iter().all(is_stuck) && !game.shells.iter().any(|it| it.is_flying())
}

/// Scores a tick in which someone died, and that many are `left`.
fn pay_survivors(game: &mut State, left: usize) {
    let bots = game.units.len();
    for id in (0..bots).filter(|&id| game.units[id].alive) {
        game.board.scores[id].survival += SURVIVAL;
        if left == 1 {
            game.board.scores[id].last_survivor_bonus += LAST_SURVIVOR * (bots - 1) as f64;
        }
    }
    if left == 0 {
        for &id in &game.deaths {
            game.board.scores[id].last_survivor_bonus += LAST_SURVIVOR * bots as f64;
        }
    }
}
