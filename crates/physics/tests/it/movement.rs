use std::f64::consts::{PI, TAU};

use proptest::prelude::*;
use robosurf_physics::strategies::{drive, tank};
use robosurf_physics::{Drive, Field, Heading, Point, Rules, Tank, Turret, relative};

use crate::{rules, seeded};

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn limits_hold_and_the_tank_stays_on_the_field(rules in rules(), mut tank in tank(Field::DUEL), drives in prop::collection::vec(drive(), 8)) {
        for drive in drives.into_iter().flat_map(|drive| [drive; 12]) {
            let step = rules.step(Field::DUEL, tank, drive);
            let velocity = step.wall.map_or(step.tank.velocity, |wall| wall.velocity);
            prop_assert!(Field::DUEL.holds_tank(step.tank.position));
            prop_assert!(velocity.abs() <= 8.0 && velocity.abs() <= tank.velocity.abs() + 1.0 + 1e-12);
            prop_assert!(rules == Rules::Royale || (velocity - tank.velocity).abs() <= 2.0 + 1e-12);
            prop_assert!((step.tank.position - tank.position).norm() <= velocity.abs() + 1e-9);
            let turning_at = if rules.turns_before_moving() { tank.velocity } else { velocity };
            // Classic may snap the heading by up to 1e-5 more.
            prop_assert!((step.tank.heading - tank.heading).abs() <= (10.0 - 0.75 * turning_at.abs()).to_radians() + 1e-5);
            tank = step.tank;
        }
    }

    #[test]
    fn mirrored_input_gives_mirrored_output(rules in rules(), tank in tank(Field::DUEL), drive in drive()) {
        let mirror = |tank: Tank| {
            Tank::new(Point::new(800.0 - tank.position.x, tank.position.y), Heading::NORTH - tank.heading.radians(), tank.velocity)
        };
        let expected = mirror(rules.step(Field::DUEL, tank, drive).tank);
        let found = rules.step(Field::DUEL, mirror(tank), Drive::new(-drive.turn, drive.speed)).tank;
        prop_assert!((found.position - expected.position).norm() < 1e-9);
        prop_assert!((found.heading - expected.heading).abs() < 1e-12);
        prop_assert_eq!(found.velocity, expected.velocity);
    }

    #[test]
    fn angles_wrap_into_their_ranges(radians in prop_oneof![-100.0..100.0, -1e-17..0.0]) {
        prop_assert!((0.0..TAU).contains(&Heading::from_radians(radians).radians()));
        prop_assert!((-PI..PI).contains(&relative(radians)));
        prop_assert!((Heading::from_radians(radians).unit().x - radians.sin()).abs() < 1e-13);
        prop_assert!((relative(radians).sin() - radians.sin()).abs() < 1e-13);
    }
}

#[test]
fn crossing_zero_spends_the_rest_of_the_tick_accelerating() {
    for (velocity, next) in [
        (-1.0, 0.5),
        (-0.5, 0.75),
        (-2.0, 0.0),
        (-8.0, -6.0),
        (0.0, 1.0),
    ] {
        assert_eq!(Rules::Classic.next_velocity(velocity, 8.0), next);
    }
    assert_eq!(Rules::Classic.next_velocity(-0.5, 0.25), 0.25);
    assert_eq!(Rules::Classic.next_velocity(1.0, 0.0), 0.0);
}

#[test]
fn royale_reverses_from_any_speed_by_halving() {
    let velocities = std::iter::successors(Some(8.0), |&velocity| {
        Some(Rules::Royale.next_velocity(velocity, -8.0))
    });
    assert_eq!(
        velocities.take(5).collect::<Vec<_>>(),
        [8.0, 3.0, 0.5, -0.75, -1.75]
    );
}

#[test]
fn a_wall_backs_the_tank_up_along_its_track() {
    let tank = Tank::new(Point::new(780.0, 300.0), Heading::from_degrees(45.0), 8.0);
    for rules in [Rules::Classic, Rules::Royale] {
        let step = rules.step(Field::DUEL, tank, Drive::new(0.0, 8.0));
        assert!((step.tank.position - Point::new(782.0, 302.0)).norm() < 1e-9);
        assert_eq!(
            (
                step.tank.velocity,
                step.wall.map(|wall| (wall.side, wall.damage()))
            ),
            (0.0, Some((Heading::EAST, 3.0)))
        );
    }
}

#[test]
fn a_corner_takes_the_longer_retreat() {
    let tank = Tank::new(Point::new(778.0, 581.0), Heading::from_degrees(45.0), 8.0);
    let step = Rules::Classic.step(Field::DUEL, tank, Drive::new(0.0, 8.0));
    assert!((step.tank.position - Point::new(779.0, 582.0)).norm() < 1e-9);
    assert_eq!(step.wall.map(|wall| wall.side), Some(Heading::NORTH));
}

#[test]
fn the_classic_radar_rides_on_the_gun_and_body() {
    let turn = |rules: Rules| {
        rules
            .turn_turret(Turret::default(), 10f64.to_radians(), 9.0, 9.0)
            .radar
            .degrees()
    };
    assert!((turn(Rules::Classic) - 75.0).abs() < 1e-9);
    assert!((turn(Rules::Royale) - 45.0).abs() < 1e-9);
}

#[test]
fn an_impossible_field_is_named() {
    let message = Field::new(800, 10).unwrap_err().to_string();
    assert_eq!(
        message,
        "a 800x10 field is impossible: each side must be 400 to 5000 pixels"
    );
}
