//! One tick of classic Robocode: fire, move bullets, move tanks, scan, count the dead.

mod bullets;
mod energy;
mod tanks;

use robosurf_api::Command;
use robosurf_physics::Drive;

use crate::dice::Dice;
use crate::scoreboard::{LAST_SURVIVOR, SURVIVAL};
use crate::shell::Shell;
use crate::state::State;
use crate::unit::Unit;
use energy::charge;
pub(crate) use energy::kill;

/// The ticks for which Robocode plays on after a round is decided.
const ENCORE_TICKS: u32 = 150;

/// The part of a command that the engine takes. A disabled tank can still turn its gun and radar.
#[inline]
pub(crate) fn accepted(command: Command, unit: &Unit) -> Command {
    if unit.status.energy > 0.0 {
        command
    } else {
        command.driving(Drive::STOP).firing(None)
    }
}

pub(crate) fn tick(game: &mut State, dice: &mut dyn Dice) {
    for id in 0..game.units.len() {
        let fired = game.fire(id);
        let unit = &mut game.units[id];
        unit.orders.fire = None;
        if let Some(power) = fired {
            unit.status.gun_heat += robosurf_physics::gun_heat(power);
            charge(game, id, power);
        }
    }
    bullets::fly(game, dice);
    tanks::drive(game, dice);
    game.scan(false);
    for id in 0..game.units.len() {
        if game.units[id].alive {
            game.deliver(id);
        }
    }
    if !game.deaths.is_empty() {
        count_the_dead(game);
    }
    game.idle += 1;
}

/// Robocode plays on after a round is decided. Hits on the winner then score nothing, but they count as activity,
/// which carries over into the next round.
pub(crate) fn play_out(game: &mut State) {
    for unit in game.living() {
        unit.orders = Command::default();
        unit.outbox.clear();
    }
    game.scratch.scores.clone_from(&game.board.scores);
    for _ in 0..ENCORE_TICKS {
        game.begin_tick();
        // A lone winner's own bullets can hit nothing.
        let living = game.living().count();
        let can_hit = |shell: &Shell| living > usize::from(game.units[shell.owner].alive);
        let is_moving = |unit: &Unit| unit.alive && unit.status.tank.velocity != 0.0;
        let can_ram = living > 1 && game.units.iter().any(is_moving);
        if !can_ram && !game.shells.iter().any(can_hit) {
            break;
        }
        tick(game, &mut |_| 0);
    }
    game.board.scores.clone_from(&game.scratch.scores);
}

fn count_the_dead(game: &mut State) {
    let sides_left = game.sides_left();
    game.decided = sides_left <= 1;
    for index in 0..game.deaths.len() {
        let dead = game.deaths[index];
        // A team is placed when its last member dies.
        if game.count_living(game.team_of(dead)) == 0 {
            game.board.place(dead, sides_left);
        }
        for id in 0..game.units.len() {
            if game.units[id].alive && !game.are_allies(id, dead) {
                game.board.scores[id].survival += SURVIVAL;
            }
        }
    }
    if game.decided {
        pay_winners(game);
    }
    game.announce_deaths();
}

fn pay_winners(game: &mut State) {
    let Some(survivor) = game.units.iter().position(|unit| unit.alive) else {
        return;
    };
    let team = game.team_of(survivor);
    let opponents = game.units.len() - team.len();
    // The first place goes to the leader, dead or alive.
    game.board.place(team.start, 0);
    for id in team.filter(|&id| game.units[id].alive) {
        game.board.scores[id].last_survivor_bonus += LAST_SURVIVOR * opponents as f64;
    }
}
