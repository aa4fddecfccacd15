//! The melee gun alone, on a tank that stands still.

use robosurf::api::{Battle, Blueprint, Bot, Canvas, Command, Engine, Observation, Start};
use robosurf::guns::FieldGun;
use robosurf::movements::Still;
use robosurf::physics::{Drive, Field, Heading};
use robosurf::{Assembly, OldestSeen};
use robosurf_arena::Arena;

/// Drives in a wide circle, where head-on aim mostly misses.
struct Circler;

impl Bot for Circler {
    fn tick(&mut self, _: &Observation, _: &mut Canvas) -> Command {
        Command::default().driving(Drive::new(0.06, 8.0))
    }
}

/// The part of its opponents' energy that `bot` takes with its bullets.
fn damage_to_circlers(bot: Blueprint, circlers: usize) -> f64 {
    const ROUNDS: u32 = 3;
    let circler = Blueprint::new("circler", "", |_| Circler);
    let mut battle = Battle::new([bot].into_iter().chain(vec![circler; circlers]));
    (battle.rounds, battle.field) = (ROUNDS, Field::MELEE);
    let places = [(500.0, 500.0), (50.0, 200.0), (650.0, 800.0)];
    let start = |&(x, y)| Start {
        x: Some(x),
        y: Some(y),
        heading: Some(Heading::NORTH),
    };
    battle.starts = places[..=circlers].iter().map(start).collect();
    let outcome = Arena::new().play(&battle, &mut ()).unwrap();
    outcome.standings[0].score.bullet_damage / (100.0 * f64::from(ROUNDS) * circlers as f64)
}

#[test]
fn it_learns_to_hit_circlers_in_a_melee_and_in_a_duel() {
    let gun = Blueprint::tunable("a", "", |briefing, p| {
        Assembly::new(
            briefing,
            OldestSeen::default(),
            Still,
            FieldGun::new(briefing, p),
        )
    });
    for circlers in [2, 1] {
        let learning = damage_to_circlers(gun.clone(), circlers);
        let head_on = damage_to_circlers(crate::bot("head-on:speed=0"), circlers);
        assert!(learning > 0.9 && head_on < 0.6, "{learning} {head_on}");
    }
}
