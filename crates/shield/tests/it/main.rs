//! A shield on a firing range: the opponent stands, and does what each test tells it.

use robosurf_physics::constants::{GUN_COOLING, MAX_SPEED};
use robosurf_physics::{Bullet, Drive, Field, Heading, Point, Rules, Tank};
use robosurf_shield::{Guard, Shield, Shielding};
use robosurf_track::{Record, Side, SpentBullet};
use robosurf_waves::{Shot, Trajectory, Wave};

const US: usize = 0;
const ENEMY: usize = 1;
const START: Point = Point::new(400.0, 500.0);
const FAR: Point = Point::new(400.0, 100.0);
const POWER: f64 = 2.0;

struct Range {
    record: Record,
    shield: Shield,
    round: u32,
    tick: u32,
    me: Tank,
    energy: f64,
    gun: Heading,
    enemy: Point,
    fired: Vec<Trajectory>,
}

impl Range {
    fn new(rules: Rules, settings: Shielding) -> Self {
        Self {
            record: Record::new(rules, Field::DUEL, GUN_COOLING, [Side::Us, Side::Enemy]),
            shield: Shield::new(settings),
            round: 0,
            tick: 0,
            me: Tank::new(START, Heading::EAST, 0.0),
            energy: 100.0,
            gun: Heading::SOUTH,
            enemy: FAR,
            fired: Vec::new(),
        }
    }

    /// One tick, to whose record `news` adds.
    fn play(&mut self, news: impl FnOnce(&mut Record)) -> Option<Guard> {
        self.tick += 1;
        let record = &mut self.record;
        record.start_tick(self.round, self.tick);
        record.saw_tank(US, self.me, self.energy);
        record.saw_tank(ENEMY, Tank::new(self.enemy, Heading::EAST, 0.0), 100.0);
        record.set_gun_heat(US, 0.0);
        news(record);
        self.shield.observe(record);

        let guard = self.shield.guard(record)?;
        let (rules, field) = (record.rules(), record.field());
        if let Some(power) = guard.fire {
            let bullet = Bullet::new(self.me.position, self.gun, power);
            self.fired
                .push(Trajectory::new(rules, field, bullet, self.tick));
        }
        self.gun = guard.gun.unwrap_or(self.gun);
        self.me = rules.step(field, self.me, guard.drive).tank;
        Some(guard)
    }

    /// Whether the shield gives orders after that many quiet ticks.
    fn wait(&mut self, ticks: u32) -> bool {
        (0..ticks).fold(false, |_, _| self.play(|_| {}).is_some())
    }

    fn next_round(&mut self) {
        self.round += 1;
        self.tick = 0;
    }

    fn shoot(&mut self) -> Wave {
        let shot = Shot::new(ENEMY, self.tick, self.enemy, POWER);
        let bearing = Heading::between(self.enemy, self.me.position);
        self.play(|record| record.saw_shot(shot));
        Wave::new(shot.origin, shot.tick, POWER, bearing, 1.0)
    }

    fn take_a_hit(&mut self) {
        let spent = SpentBullet {
            shooter: ENEMY,
            target: US,
            bullet: Bullet::new(self.me.position, Heading::NORTH, POWER),
            hit: true,
        };
        self.play(|record| record.saw_bullet(spent));
    }
}

fn classic() -> Range {
    Range::new(Rules::Classic, Shielding::default())
}

#[test]
fn its_bullet_shadows_a_head_on_shot_from_one_sidestep_away() {
    for (rules, sidestep) in [
        (Rules::Classic, 0.1),
        (Rules::Classic, 0.4),
        (Rules::Royale, 0.1),
    ] {
        let mut settings = Shielding::default();
        settings.sidestep = sidestep;
        let mut range = Range::new(rules, settings);
        range.wait(30);
        let wave = range.shoot();
        range.wait(40);

        let [ours] = range.fired[..] else {
            panic!("{:?}", range.fired);
        };
        let mut is_covered = false;
        ours.shadows(&wave, |shadow| {
            is_covered |=
                shadow.certainty == 1.0 && shadow.span.low < 0.0 && 0.0 < shadow.span.high;
        });
        assert!(is_covered, "{rules}");
        if rules == Rules::Classic {
            let stepped = (ours.bullet().position() - START).norm();
            assert!((stepped - sidestep).abs() < 1e-6, "{stepped}");
        }
        assert!((range.me.position - START).norm() < 1e-6);
    }
}

#[test]
fn a_close_enemy_lowers_it_for_the_round_but_gets_the_time_to_leave() {
    let mut range = classic();
    range.enemy = Point::new(400.0, 420.0);
    assert!(range.wait(15));
    assert!(!range.wait(15));
    range.enemy = FAR;
    assert!(!range.wait(100));
    range.next_round();
    assert!(range.wait(30));
}

#[test]
fn it_is_lowered_when_our_energy_is_low_and_behind() {
    let mut range = classic();
    range.energy = 41.0;
    assert!(range.wait(30));
    range.energy = 39.0;
    assert!(!range.wait(1));
}

#[test]
fn hits_lower_it_until_a_fight_goes_worse_and_a_new_round_begins() {
    let mut range = classic();
    range.wait(30);
    (0..100).for_each(|_| _ = range.shoot());
    for _ in 0..=Shielding::default().free_hits {
        assert!(range.shield.is_up());
        range.take_a_hit();
    }
    range.next_round();
    assert!(!range.wait(30));

    (0..10).for_each(|_| range.take_a_hit());
    assert!(!range.wait(1));
    range.next_round();
    assert!(range.wait(1));
}

#[test]
fn only_the_hits_soon_after_it_is_driven_off_count_against_it() {
    for (ticks, is_raised_again) in [(10, false), (100, true)] {
        let mut range = classic();
        range.wait(30);
        range.enemy = Point::new(400.0, 420.0);
        range.wait(ticks);
        (0..5).for_each(|_| range.take_a_hit());
        range.enemy = FAR;
        range.next_round();
        assert_eq!(range.wait(1), is_raised_again, "{ticks}");
    }
}

#[test]
fn it_stands_anew_where_another_part_has_left_the_tank() {
    let mut range = classic();
    range.wait(30);
    range.me.position.x += 5.0 * MAX_SPEED;
    let Drive { speed, .. } = range.play(|_| {}).unwrap().drive;
    assert_eq!(speed, 0.0);
}

#[test]
fn it_is_never_up_in_a_melee_or_when_switched_off() {
    let mut melee = classic();
    let sides = [Side::Us, Side::Enemy, Side::Enemy];
    melee.record = Record::new(Rules::Classic, Field::DUEL, GUN_COOLING, sides);
    let mut off = Shielding::default();
    off.shield = false;
    for mut range in [melee, Range::new(Rules::Classic, off)] {
        range.wait(1);
        assert!(!range.shield.is_up());
    }
}
