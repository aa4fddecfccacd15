//! A tank's place in its team.

use robosurf_api::Battle;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Role {
    /// The place of its entrant in the roster. Teammates have the same.
    pub side: usize,
    pub is_leader: bool,
    pub is_droid: bool,
}

impl Role {
    /// Each bot's, by its id.
    pub fn all(battle: &Battle) -> Vec<Self> {
        let mut roles = Vec::new();
        for (side, entrant) in battle.roster.iter().enumerate() {
            let has_leader = entrant.bots().len() > 1 && battle.rules.has_leaders();
            roles.extend(entrant.bots().iter().enumerate().map(|(place, bot)| Self {
                side,
                is_leader: has_leader && place == 0,
                is_droid: bot.is_droid(),
            }));
        }
        roles
    }
}
