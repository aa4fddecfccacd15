//! The built-in bots.

mod sparring;

use robosurf_api::Blueprint;

/// Every built-in bot: the reference bots, then the sparring partners.
pub fn all() -> Vec<Blueprint> {
    let mut bots = Vec::new();
    bots.extend(sparring::all());
    bots
}

/// The built-in bot of that name.
pub fn named(name: &str) -> Option<Blueprint> {
    all().into_iter().find(|bot| bot.name() == name)
}
