use robosurf_physics::constants::MAX_SPEED;
use robosurf_physics::{Drive, Field, Heading, Point, Rules, Tank};
use robosurf_predict::{Predictor, back_as_front};
use robosurf_surf::{Chase, Distancing, PlaceCost};

use crate::record;

const RULES: Rules = Rules::Classic;
const FIELD: Field = Field::DUEL;
const TOUCHING: f64 = 50.0;

/// The ticks out of 500 for which the chase is in charge, and those for which the tanks touch. The opponent drives at
/// `slant` radians from straight at us.
fn play(slant: f64, flees: bool) -> (u32, u32) {
    let (mut record, mut chase) = (record(1), Chase::new(Predictor::new(RULES, FIELD), 1));
    let [mut me, mut enemy] = [(500.0, 350.0), (30.0, 30.0)]
        .map(|(x, y)| Tank::new(Point::new(x, y), Heading::EAST, 0.0));
    let (mut chased, mut touching) = (0, 0);
    for tick in 0..500 {
        record.start_tick(0, tick);
        record.saw_tank(0, me, 100.0);
        record.saw_tank(1, enemy, 100.0);
        chase.observe(&record);

        let mut drive = Drive::STOP;
        if flees && chase.is_pursued_within(300.0) {
            let places =
                PlaceCost::new(FIELD, Distancing::default(), enemy.position).under_fire(3.0);
            drive = chase.flee(&record, &[], &places, 1.0).unwrap();
            chased += 1;
        }
        let course = Heading::between(enemy.position, me.position) + slant;
        // A little slower than we are, so that it can be shaken off.
        let pursuit = back_as_front(enemy.heading, course, 0.85 * MAX_SPEED);
        me = RULES.step(FIELD, me, drive).tank;
        enemy = RULES.step(FIELD, enemy, pursuit).tank;
        touching += u32::from((me.position - enemy.position).norm() < TOUCHING);
    }
    (chased, touching)
}

#[test]
fn it_keeps_away_from_an_opponent_that_drives_at_us() {
    let [(chased, fleeing), (_, standing)] = [true, false].map(|flees| play(0.0, flees));
    assert!(
        chased > 200 && fleeing < standing / 10,
        "{chased} {fleeing} {standing}"
    );
}

#[test]
fn an_opponent_that_circles_us_is_no_pursuer() {
    assert_eq!(play(1.5, true), (0, 0));
}
