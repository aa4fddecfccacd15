//! The record, and the waves that are made from it.

use robosurf_physics::{Bullet, Drive, Field, Heading, Point, Rules, Tank};
use robosurf_track::{Incoming, Lesson, Record, Side, SpentBullet, Track};
use robosurf_waves::Shot;

const SIDES: [Side; 4] = [Side::Us, Side::Teammate, Side::Enemy, Side::Enemy];

fn record() -> Record {
    Record::new(Rules::Classic, Field::MELEE, 0.1, SIDES)
}

/// The bots stand in a line to the north of us, 100 pixels apart.
fn place(id: usize) -> Point {
    Point::new(400.0, 100.0 + 100.0 * id as f64)
}

fn see(record: &mut Record, (round, tick): (u32, u32), ids: &[usize]) {
    record.start_tick(round, tick);
    for &id in ids {
        record.saw_tank(id, Tank::new(place(id), Heading::EAST, 0.0), 100.0);
    }
}

#[test]
fn a_new_round_is_noticed_although_its_first_tick_was_skipped() {
    let mut record = record();
    see(&mut record, (0, 0), &[0, 2]);
    see(&mut record, (0, 1), &[0, 2]);
    record.saw_shot(Shot::new(2, 0, place(2), 3.0));
    assert!(!record.is_new_round());

    see(&mut record, (1, 5), &[0]);
    assert!(record.is_new_round() && record.closest().is_none() && record.shots().is_empty());
    assert_eq!(record.last_power(2), 3.0);
}

#[test]
fn a_single_unseen_tick_is_retraced_exactly() {
    for speed in [8.0, -8.0] {
        let mut tanks = vec![Tank::new(place(2), Heading::EAST, 0.0)];
        for (turn, speed) in [(0.1, speed), (-0.1, speed), (0.05, 0.0)] {
            let last = tanks[tanks.len() - 1];
            tanks.push(
                Rules::Classic
                    .step(Field::MELEE, last, Drive::new(turn, speed))
                    .tank,
            );
        }
        let mut track = Track::default();
        for tick in [0, 1, 3] {
            track.record(tick, tanks[tick as usize], 100.0);
        }
        let (retraced, real) = (track.retraced(2).unwrap(), tanks[2]);
        assert!((retraced.position - real.position).norm() < 1e-9);
        assert!((retraced.heading - real.heading).abs() < 1e-9);
        assert!((retraced.velocity - real.velocity).abs() < 1e-9);
        assert_eq!([2, 3].map(|tick| track.has_gap_since(tick)), [true, false]);
    }
}

#[test]
fn a_teammate_is_tracked_but_is_no_enemy() {
    let mut record = record();
    see(&mut record, (0, 0), &[0, 1, 2]);
    record.saw_shot(Shot::new(1, 0, place(1), 3.0));
    assert!(record.track(1).latest().is_some() && record.shots().is_empty());
    assert_eq!(record.closest().unwrap().id, 2);
    assert_eq!((record.enemies_left(), record.scanned()), (2, &[2][..]));
}

#[test]
fn after_a_death_that_was_not_reported_the_longest_unseen_is_dead() {
    let mut record = record();
    see(&mut record, (0, 0), &[0, 2, 3]);
    assert!(record.last_enemy().is_none());
    see(&mut record, (0, 9), &[0, 3]);
    record.set_enemies_left(1);
    record.set_teammates_left(0);
    assert_eq!(record.last_enemy().unwrap().id, 3);
}

#[test]
fn a_bullet_that_hits_us_is_matched_to_its_wave() {
    let (mut record, mut incoming) = (record(), Incoming::real(Rules::Classic));
    let mut hits = Vec::new();
    for tick in 0..60 {
        see(&mut record, (0, tick), &[0, 2, 3]);
        match tick {
            31 => [2, 3]
                .into_iter()
                .for_each(|id| record.saw_shot(Shot::new(id, 30, place(id), 2.0))),
            51 => record.saw_bullet(SpentBullet {
                shooter: 3,
                target: 0,
                bullet: Bullet::new(place(0), Heading::SOUTH, 2.0),
                hit: true,
            }),
            _ => {}
        }
        incoming.launch(&record, |launch| (launch.wave, launch.situation.distance));
        incoming.settle(&record, |lesson| {
            if let Lesson::Bullet { flight, hit, .. } = lesson {
                hits.push((flight.data, hit));
            }
        });
    }
    assert_eq!(hits, [(300.0, true)]);
    assert_eq!(incoming.waves().iter().count(), 0);
}
