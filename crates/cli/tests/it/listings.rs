//! The listings of the docs that are no whole program.

use robosurf_api::{Battle, Engine, Entrant, Team};
use robosurf_arena::Arena;

#[rustfmt::skip]
#[path = "../tutorial/listings/memory.rs"]
mod memory;
#[rustfmt::skip]
#[path = "../tutorial/listings/surfer/movement.rs"]
mod movement;
#[rustfmt::skip]
#[path = "../tutorial/listings/team.rs"]
mod team;
#[rustfmt::skip]
#[path = "../tutorial/listings/surfer/tests.rs"]
mod tests;

#[test]
fn the_bot_of_the_page_on_memory_goes_on_counting() {
    let listing = include_str!("../tutorial/listings/memory.rs");
    assert!(include_str!("../../../../docs/memory.md").contains(listing));

    let mut battle = Battle::new([
        memory::blueprint(),
        robosurf::bots::named("sitter").unwrap(),
    ]);
    battle.rounds = 1;
    let [first, second] = [(); 2].map(|()| {
        let mut outcome = Arena::new().play(&battle, &mut ()).unwrap();
        let saved = outcome.standings[0].saved.take().unwrap();
        let store = robosurf::memory::Store::<(u32, u32)>::from_bytes(1, &saved).unwrap();
        battle.saved.insert(0, saved);
        store.get("sitter").unwrap().0
    });
    assert!(first > 0 && second == 2 * first, "{first} {second}");
}

#[test]
fn the_droids_of_the_page_on_teams_hit_what_their_scout_sees() {
    let listing = include_str!("../tutorial/listings/team.rs");
    assert!(include_str!("../../../../docs/teams.md").contains(listing));

    let [scout, gunner] = team::blueprints();
    let team = Entrant::from(Team::new([scout, gunner.clone(), gunner]).unwrap());
    let battle = Battle::new([team, robosurf::bots::named("sitter").unwrap().into()]);
    let outcome = Arena::new().play(&battle, &mut ()).unwrap();
    for member in &outcome.standings[0].members {
        assert!(member.score.bullet_damage > 100.0, "{member:?}");
    }
}
