//! Losing energy, and how that holds off the inactivity drain.

use robosurf_api::BotId;
use robosurf_physics::constants::LEADER_LOSS;
use robosurf_physics::{Drive, Rules};

use crate::state::State;
use crate::unit::Unit;

/// Each time that this much energy has been lost, the wait for the inactivity drain starts again.
const ACTIVITY: f64 = 10.0;

/// Takes energy, which counts as activity.
pub(super) fn charge(game: &mut State, bot: BotId, cost: f64) {
    let energy = game.units[bot].status.energy;
    note_activity(game, energy - (energy - cost));
    spend(&mut game.units[bot], cost);
}

/// Takes energy, which does not.
pub(super) fn spend(unit: &mut Unit, cost: f64) {
    unit.status.energy = Rules::Classic.spend(unit.status.energy, cost);
    if unit.status.energy == 0.0 {
        unit.orders.drive = Drive::STOP;
    }
}

fn note_activity(game: &mut State, lost: f64) {
    game.activity += lost;
    while game.activity >= ACTIVITY {
        game.activity -= ACTIVITY;
        game.idle = 0;
    }
}

pub(crate) fn kill(game: &mut State, bot: BotId) {
    note_activity(game, ACTIVITY);
    if game.units[bot].role.is_leader {
        for member in game.team_of(bot) {
            if member != bot && game.units[member].alive {
                charge(game, member, LEADER_LOSS);
            }
        }
    }
    charge(game, bot, game.units[bot].status.energy);
    game.units[bot].alive = false;
    game.deaths.push(bot);
}
