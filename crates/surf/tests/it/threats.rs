use robosurf_aim::{Aiming, HitRate};
use robosurf_physics::{Bullet, Field, Heading, Point, Rules, Tank};
use robosurf_stats::Profile;
use robosurf_surf::{DangerModel, ThreatSettings, Threats, VisitCounts};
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
    see_with(Point::new(50.0, 100.0), record, round, tick);
}

/// The same, with the second enemy, if there is one, at `bystander`.
fn see_with(bystander: Point, record: &mut Record, round: u32, tick: u32) {
    record.start_tick(round, tick);
    let places = [ME, ENEMY, bystander];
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

/// That shot, as it hits us at tick 25.
fn head_on_hit() -> SpentBullet {
    SpentBullet {
        shooter: 1,
        target: 0,
        bullet: Bullet::new(ME, Heading::NORTH, 2.0),
        hit: true,
    }
}

/// The enemy's hit rate after ten shots, of which one hits.
fn hit_rate(enemies: usize, is_dodging: bool) -> HitRate {
    let (mut record, mut threats) = (record(enemies), threats());
    for round in 0..10 {
        for tick in 0..40 {
            see(&mut record, round, tick);
            if round == 0 && tick == 25 {
                record.saw_bullet(head_on_hit());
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

/// Counts the bullets that it is taught.
#[derive(Clone, Debug)]
struct Pupil(u32);

impl DangerModel for Pupil {
    type Guess = ();

    fn guess(&mut self, _: &Aiming) {}

    fn profile(&self, (): &(), _: f64) -> Profile {
        Profile::default()
    }

    fn saw_bullet(&mut self, (): &(), _: &Aiming, _: f64) {
        self.0 += 1;
    }
}

#[test]
fn a_hit_teaches_nothing_if_its_shooter_had_a_much_nearer_target() {
    let lessons = |bystander| {
        let settings = ThreatSettings::default();
        let mut threats = Threats::new(Rules::Classic, Field::DUEL, 0.1, settings, Pupil(0));
        let mut record = record(2);
        for tick in 0..=25 {
            see_with(bystander, &mut record, 0, tick);
            if tick == 25 {
                record.saw_bullet(head_on_hit());
            }
            threats.update(&record, None);
        }
        threats.model(1).0
    };
    assert_eq!(lessons(Point::new(50.0, 100.0)), 1);
    assert_eq!(lessons(Point::new(400.0, 220.0)), 0);
}
