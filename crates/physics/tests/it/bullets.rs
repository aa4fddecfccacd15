use proptest::prelude::*;
use robosurf_physics::{
    Bullet, Rules, bullet_damage, bullet_refund, bullet_speed, bullet_swing, power_for_damage,
};

use crate::{heading, place, rules, seeded};

fn shot_interval(rules: Rules, power: f64) -> usize {
    let hot = rules.next_gun_heat(0.0, Some(power), 0.1);
    let heats = std::iter::successors(Some(hot), |&heat| {
        Some(rules.next_gun_heat(heat, None, 0.1))
    });
    1 + heats.take_while(|&heat| heat > 0.0).count()
}

#[test]
fn rounding_residue_lengthens_some_shot_intervals() {
    assert_eq!(
        [0.1, 0.5, 1.0, 1.5, 2.0, 2.5, 3.0].map(|power| shot_interval(Rules::Classic, power)),
        [11, 12, 13, 14, 14, 15, 16]
    );
    assert_eq!(
        [0.1, 1.0, 2.0, 3.0].map(|power| shot_interval(Rules::Royale, power)),
        [12, 14, 15, 17]
    );
}

#[test]
fn power_sets_speed_damage_and_refund() {
    assert_eq!(
        [0.5, 3.0].map(|p| (bullet_speed(p), bullet_damage(p), bullet_refund(p))),
        [(18.5, 2.0, 1.5), (11.0, 16.0, 9.0)]
    );
    assert_eq!([0.5, 3.0].map(bullet_swing), [3.5, 25.0]);
}

#[test]
fn only_classic_fires_its_last_energy() {
    assert_eq!(Rules::Classic.shot_power(2.0, 0.05, 0.0), Some(0.05));
    assert_eq!(Rules::Royale.shot_power(2.0, 2.0, 0.0), None);
    assert_eq!(
        [5.0, 50.0].map(|power| Rules::Royale.shot_power(power, 10.0, 0.0)),
        [Some(3.0), None]
    );
    assert_eq!(Rules::Classic.shot_power(f64::NAN, 50.0, 0.0), None);
    assert_eq!(Rules::Classic.shot_power(1.0, 50.0, 1e-16), None);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_shot_is_paid_for_out_of_the_energy_that_there_is(rules in rules(), asked in -1.0..5.0, energy in 0.0..4.0) {
        if let Some(power) = rules.shot_power(asked, energy, 0.0) {
            let left = rules.spend(energy, power);
            prop_assert!(power > 0.0 && power <= 3.0 && left >= 0.0);
            // Nothing is lost but classic's last crumb.
            let crumb = if left == 0.0 { 0.01 } else { 1e-12 };
            prop_assert!((energy - power - left).abs() < crumb);
        }
    }

    #[test]
    fn damage_gives_back_its_power(power in 0.1..3.0) {
        prop_assert!((power_for_damage(bullet_damage(power)) - power).abs() < 1e-12);
    }

    #[test]
    fn a_bullet_flies_straight(origin in place(), heading in heading(), power in 0.1..3.0) {
        let mut bullet = Bullet::new(origin, heading, power);
        let end = (0..30).map(|_| bullet.advance().end).last().unwrap();
        prop_assert!((end - heading.project(origin, 30.0 * bullet_speed(power))).norm() < 1e-9);
    }
}
