//! Simple opponents, each a `Bot` of its own with no `World`.

mod gunner;
mod lookout;
mod rammer;

use robosurf_api::{Blueprint, Bot, Canvas, Command, Observation};

use gunner::{Gunner, Lead};
use rammer::Rammer;

pub(super) fn all() -> [Blueprint; 6] {
    let gunner = |name, about, aim| {
        Blueprint::tunable(name, about, move |briefing, p| {
            Gunner::new(briefing, aim, p)
        })
    };
    [
        Blueprint::new("sitter", "Stands still and never fires", |_| Sitter),
        gunner(
            "head-on",
            "Roams, and fires at where its target is",
            Lead::HeadOn,
        ),
        gunner(
            "linear",
            "Roams, and leads its target along a straight line",
            Lead::Linear,
        ),
        gunner(
            "circular",
            "Roams, and leads its target along its present curve",
            Lead::Circular,
        ),
        Blueprint::tunable(
            "rammer",
            "Drives into its target and fires at close range",
            Rammer::new,
        ),
        gunner(
            "random",
            "Roams, and fires anywhere that its target could get to",
            Lead::Random,
        ),
    ]
}

struct Sitter;

impl Bot for Sitter {
    fn tick(&mut self, _: &Observation, _: &mut Canvas) -> Command {
        Command::default()
    }
}
