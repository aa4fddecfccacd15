//! A page of teams.

use robosurf_api::{Battle, Engine, Entrant, Team};
use robosurf_arena::Arena;
use robosurf_replay::Recorder;

use crate::page::Page;

/// Two butterflies, which talk, against two sitters. `browser/teams.js` knows the roster.
pub fn page() -> Page {
    let team =
        |name| Entrant::from(Team::new(vec![robosurf::bots::named(name).unwrap(); 2]).unwrap());
    let mut battle = Battle::new(["butterfly", "sitter"].map(team));
    battle.rounds = 1;
    let mut recorder = Recorder::new(&battle);
    let outcome = Arena::default().play(&battle, &mut recorder).unwrap();
    Page::new(&recorder, &outcome)
}

#[test]
fn it_has_the_sides_and_a_layer_for_each_sender() {
    let battle = page().data("battle");
    let sides = [0, 1].map(|side| &battle["sides"][side]);
    assert_eq!(sides.map(|side| &side["name"]), ["2xbutterfly", "2xsitter"]);
    assert_eq!(sides.map(|side| &side["first"]), [0, 2]);
    let layers = battle["layers"].as_array().unwrap();
    let messages = layers.iter().position(|name| name == "messages").unwrap();
    let sends = |bot: usize| {
        battle["bots"][bot]["layers"]
            .as_array()
            .unwrap()
            .contains(&messages.into())
    };
    assert_eq!([0, 1, 2, 3].map(sends), [true, true, false, false]);
}
