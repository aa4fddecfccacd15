use proptest::prelude::*;
use robosurf::api::Briefing;
use robosurf::guns::Unarmed;
use robosurf::physics::{Drive, Field, Heading, Tank};
use robosurf::predict::{Controller, Predictor, stopping_speed};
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

/// A controller of your own. It drives straight on, and brakes for the wall.
struct Careful;

impl Controller for Careful {
    fn drive(&self, predictor: &Predictor, tank: &Tank, _elapsed: u32) -> Drive {
        let room = predictor.field().room_along(tank.position, tank.heading.unit());
        Drive::new(0.0, stopping_speed((room - 1.0).max(0.0)))
    }
}

proptest! {
    #[test]
    fn from_rest_it_never_hits_a_wall(rules in strategies::rules(), tank in strategies::tank(Field::DUEL)) {
        let path = Predictor::new(rules, Field::DUEL).path(Tank { velocity: 0.0, ..tank }, Careful);
        prop_assert!(path.take(150).all(|step| step.wall.is_none()));
    }
}
