//! Fleeing a rammer.

use robosurf::api::{Engine, Outcome};
use robosurf::physics::{Heading, Rules};
use robosurf_arena::{Actor, Arena, Scene};

use crate::{battle, bot};

fn play(rules: Rules, roster: [&str; 2], rounds: u32) -> Outcome {
    let mut battle = battle(&roster, rounds);
    battle.rules = rules;
    Arena::new().play(&battle, &mut ()).unwrap()
}

#[test]
fn playing_the_chase_forward_halves_the_damage_from_a_rammer_that_leads() {
    for rules in [Rules::Classic, Rules::Royale] {
        let [fleeing, surfing] = ["riptide:shield=false", "riptide:shield=false,pursuit=0"]
            .map(|riptide| play(rules, [riptide, "rammer:leads=true"], 20))
            .map(|outcome| outcome.standings[1].score.bullet_damage);
        assert!(fleeing < surfing / 2.0, "{rules:?}: {fleeing}, {surfing}");
    }
}

#[test]
fn it_gets_out_of_a_corner_past_a_charging_rammer() {
    let mut scene = Scene::new([
        Actor::at(40.0, 40.0).playing(bot("riptide:shield=false")),
        (Actor::at(400.0, 300.0).facing(Heading::WEST).moving(8.0)).playing(bot("rammer")),
    ]);
    assert!(scene.step(150).status(0).energy > 80.0);
}

#[test]
fn an_opponent_that_keeps_its_distance_is_surfed() {
    let [with, without] = ["riptide:shield=false", "riptide:shield=false,pursuit=0"]
        .map(|riptide| play(Rules::Classic, [riptide, "butterfly"], 1));
    assert_eq!(with.ticks, without.ticks);
    assert_eq!(with.standings[0].score, without.standings[0].score);
}
