//! Setting up a scene.

use robosurf_api::{Command, Event};
use robosurf_arena::{Actor, Scene};
use robosurf_physics::{Bullet, Drive, Field, Heading, Point, Rules};

#[test]
fn a_scene_starts_as_it_was_set() {
    for rules in [Rules::Classic, Rules::Royale] {
        let bullet = Bullet::new(Point::new(400.0, 400.0), Heading::SOUTH, 2.0);
        let coasting = Actor::at(100.0, 500.0).facing(Heading::EAST).moving(8.0);
        let actors = [
            Actor::at(400.0, 100.0).with_energy(25.0),
            coasting.with_bullet(bullet),
        ];
        let mut scene = Scene::under(rules, Field::DUEL, actors);
        let braked = 100.0 + rules.next_velocity(8.0, 0.0);
        assert_eq!(scene.step(1).status(1).tank.position.x, braked);
        scene.until(0, |event| matches!(event, Event::HitByBullet(_)));
        // 282 pixels at 14 a tick.
        assert_eq!(scene.tick() + rules.hit_lead(), 21);
        assert_eq!([0, 1].map(|bot| scene.hits_on(bot)), [1, 0]);
        assert_eq!([0, 1].map(|bot| scene.status(bot).energy), [15.0, 106.0]);
    }
}

#[test]
fn a_script_sees_each_tick_and_a_cold_gun_fires_at_once() {
    let script = |seen: &robosurf_api::Observation| match seen.tick {
        0 => Command::default().firing(3.0),
        _ => Command::default().driving(Drive::new(0.0, -1.0)),
    };
    let mut scene = Scene::new([
        Actor::at(400.0, 100.0).with_gun_heat(0.0).scripted(script),
        Actor::at(400.0, 200.0).with_energy(1.0),
    ]);
    assert_eq!(scene.step(1000).tick(), 8);
    assert!(scene.events(1).contains(&Event::Died));
    assert_eq!(scene.status(0).tank.position.y, 93.0);
}

#[test]
#[should_panic = "the round ended first"]
fn waiting_in_vain_fails_the_test() {
    Scene::new([Actor::at(100.0, 100.0), Actor::at(200.0, 200.0)]).until(0, |_| false);
}

#[test]
#[should_panic = "actor 1 is off the field"]
fn a_tank_in_the_wall_is_refused() {
    Scene::new([Actor::at(100.0, 100.0), Actor::at(5.0, 200.0)]);
}
