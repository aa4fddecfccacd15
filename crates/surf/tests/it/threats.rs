use robosurf_aim::HitRate;
use robosurf_physics::{Bullet, Field, Heading, Point, Rules, Tank};
use robosurf_surf::{ThreatSettings, Threats, VisitCounts};
use robosurf_track::{Record, SpentBullet};
use robosurf_waves::{Shot, Trajectory};

use crate::{ENEMY, ME, record};

fn threats() -> Threats<VisitCounts> {
    let model = VisitCounts::new(1.5, 0.9).unwrap();
    Threats::new(
        Rules::Classic,
        Field::DUEL,
        0.1,
        ThreatSettings::default(),
        model,
    )
}

/// All tanks stand still. The first enemy's shot of tick 1 shows at tick 2.
fn see(record: &mut Record, round: u32, tick: u32) {
    record.start_tick(round, tick);
    let places = [ME, ENEMY, Point::new(50.0, 100.0)];
    for (id, place) in places
        .into_iter()
        .enumerate()
        .take(1 + record.enemies_left())
    {
        record.saw_tank(id, Tank::new(place, Heading::EAST, 0.0), 100.0);
    }
    if tick == 2 {
        record.saw_shot(Shot::new(1, 1, ENEMY, 2.0));
    }
}

/// The enemy's hit rate after ten shots, of which one hits.
fn hit_rate(enemies: usize, is_dodging: bool) -> HitRate {
    let (mut record, mut threats) = (record(enemies), threats());
    for round in 0..10 {
        for tick in 0..40 {
            see(&mut record, round, tick);
            if round == 0 && tick == 25 {
                record.saw_bullet(SpentBullet {
                    shooter: 1,
                    target: 0,
                    bullet: Bullet::new(ME, Heading::NORTH, 2.0),
                    hit: true,
                });
            }
            threats.observe(&record);
            if is_dodging {
                threats.update(&record, None);
            }
        }
        assert!(threats.list().is_empty());
    }
    threats.enemy_gun(1).hit_rate
}

#[test]
fn hits_and_misses_count_alike_in_a_duel_and_neither_counts_in_melee_or_behind_a_shield() {
    let mut expected = HitRate::default();
    (0..10).for_each(|shot| expected.note(2.0, 350.0, shot == 0));
    assert_eq!(hit_rate(1, true), expected);
    assert_eq!(hit_rate(2, true), HitRate::default());
    assert_eq!(hit_rate(1, false), HitRate::default());
}

#[test]
fn our_bullet_shades_the_wave_and_that_is_a_change() {
    let (mut record, mut threats) = (record(1), threats());
    let changes = [0, 1, 2, 3].map(|tick| {
        see(&mut record, 0, tick);
        threats.update(&record, None)
    });
    assert_eq!(changes, [true, false, true, false]);
    let chance = |threats: &Threats<_>| threats.list()[0].bullet().between(-2.0, 2.0);
    let before = chance(&threats);

    see(&mut record, 0, 4);
    let bullet = Bullet::new(ME, Heading::SOUTH + 0.1, 2.0);
    let firing = Trajectory::new(Rules::Classic, Field::DUEL, bullet, 4);
    assert!(threats.update(&record, Some(firing)));
    assert!(threats.shadows().count() > 0);
    assert!(chance(&threats) < 0.995 * before);
}

#[test]
fn a_gun_that_is_about_to_be_cool_makes_a_wave() {
    for (heat, waves) in [(0.45, 0), (0.05, 1)] {
        let (mut record, mut threats) = (record(1), threats());
        see(&mut record, 0, 0);
        record.set_gun_heat(1, heat);
        threats.update(&record, None);
        assert_eq!(threats.list().len(), waves);
    }
}
