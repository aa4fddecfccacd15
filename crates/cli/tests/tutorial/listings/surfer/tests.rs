use proptest::prelude::*;
use robosurf::api::{Briefing, Event};
use robosurf::guns::Unarmed;
use robosurf::physics::{Field, Heading};
use robosurf::{Assembly, OldestSeen, bots, strategies};
use robosurf_arena::{Actor, Scene};

use super::movement::{Surfer, Surfing};

fn mover(briefing: &Briefing) -> Assembly<OldestSeen, Surfer, Unarmed> {
    Assembly::new(briefing, OldestSeen::default(), Surfer::new(briefing, Surfing::default()), Unarmed)
}

#[test]
fn it_dodges_head_on_fire() {
    let mut scene = Scene::new([
        Actor::at(400.0, 100.0).facing(Heading::EAST).played_by(mover),
        Actor::at(400.0, 500.0).playing(bots::named("head-on").unwrap()),
    ]);
    assert_eq!(scene.step(150).hits_on(0), 0);
    assert!(scene.status(1).energy < 90.0, "it was shot at");
}

proptest! {
    #[test]
    fn it_never_drives_into_a_wall(place in strategies::place(Field::DUEL), heading in strategies::heading()) {
        let enemy = Field::DUEL.centre();
        prop_assume!((place - enemy).norm() > 100.0 && Field::DUEL.wall_distance(place) > 40.0);
        let us = Actor::at(place.x, place.y).facing(heading).played_by(mover);
        let mut scene = Scene::new([us, Actor::at(enemy.x, enemy.y)]);
        prop_assert!(!scene.step(200).events(0).contains(&Event::HitWall));
    }
}
