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

fn field_gun() -> Blueprint {
    Blueprint::tunable("a", "", |briefing, p| {
        let gun = FieldGun::new(briefing, p);
        Assembly::new(briefing, OldestSeen::default(), Still, gun)
    })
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
    for circlers in [2, 1] {
        let learning = damage_to_circlers(field_gun(), circlers);
        let head_on = damage_to_circlers(crate::bot("head-on:speed=0"), circlers);
        assert!(learning > 0.9 && head_on < 0.6, "{learning} {head_on}");
    }
}

/// The ticks that `gun` takes to kill two sitters at the far ends of the field.
fn ticks_to_kill_far_sitters(gun: Blueprint) -> u64 {
    let mut battle = Battle::new([gun, crate::bot("sitter"), crate::bot("sitter")]);
    (battle.rounds, battle.field) = (1, Field::MELEE);
    let start = |(x, y)| Start {
        x: Some(x),
        y: Some(y),
        heading: Some(Heading::NORTH),
    };
    battle.starts = [(50.0, 50.0), (950.0, 50.0), (50.0, 950.0)]
        .map(start)
        .into();
    Arena::new().play(&battle, &mut ()).unwrap().ticks
}

#[test]
fn a_sure_shot_gets_full_power_however_far_it_is() {
    // Each takes seven full hits, 16 ticks apart, and five more bullets are in the air when it dies.
    const AT_FULL_POWER: u64 = 2 * (7 + 5) * 16 + 100;
    let doubter = field_gun().with_settings("confidence=0.1,energy_price=10");
    assert!(ticks_to_kill_far_sitters(field_gun()) < AT_FULL_POWER);
    assert!(ticks_to_kill_far_sitters(doubter.unwrap()) > AT_FULL_POWER);
}
