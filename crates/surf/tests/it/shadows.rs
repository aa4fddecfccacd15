//! [`Threats`] casts only the shadows that may have changed. They must be those that casting all anew would give.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use robosurf_physics::constants::TANK_RADIUS;
use robosurf_physics::{Bullet, Field, Heading, Rules, Tank};
use robosurf_surf::{ThreatSettings, Threats, VisitCounts};
use robosurf_track::{Record, SpentBullet};
use robosurf_waves::{Shadow, Shot, Trajectory, Wave};

use crate::{ENEMY, ME, record};

/// What happens on one tick.
#[derive(Clone, Copy, Debug)]
struct Happening {
    /// The power of a shot that the enemy fired on the tick before.
    their_shot: Option<f64>,
    /// The offset from head-on and the power of a shot of ours.
    our_shot: Option<(f64, f64)>,
    /// Whether the movement is told of that shot beforehand.
    is_announced: bool,
    /// Whether the gun then really fires it.
    is_fired: bool,
    /// Whether our oldest bullet hits something.
    bullet_hits: bool,
    /// Whether the movement is in charge.
    is_dodging: bool,
}

fn happening() -> impl Strategy<Value = Happening> {
    let (sometimes, chance) = (0.1, prop::bool::weighted);
    let their_shot = prop::option::weighted(sometimes, 0.1..3.0);
    let our_shot = prop::option::weighted(sometimes, (-0.3..0.3, 0.1..3.0));
    let flags = (chance(0.7), chance(0.8), chance(0.05), chance(0.9));
    (their_shot, our_shot, flags).prop_map(
        |(their_shot, our_shot, (is_announced, is_fired, bullet_hits, is_dodging))| Happening {
            their_shot,
            our_shot,
            is_announced,
            is_fired,
            bullet_hits,
            is_dodging,
        },
    )
}

fn tell(record: &mut Record, tick: u32, now: &Happening, just_fired: Option<Trajectory>) {
    record.start_tick(0, tick);
    for (id, place) in [ME, ENEMY].into_iter().enumerate() {
        record.saw_tank(id, Tank::new(place, Heading::EAST, 0.0), 100.0);
    }
    if let Some(bullet) = just_fired {
        record.we_fired(bullet);
    }
    if let Some(power) = now.their_shot.filter(|_| tick > 1) {
        record.saw_shot(Shot::new(1, tick - 1, ENEMY, power));
    }
    let oldest = record.bullets().iter().find(|it| !it.is_over(tick));
    if let Some(bullet) = oldest.map(|it| *it.bullet()).filter(|_| now.bullet_hits) {
        record.saw_bullet(SpentBullet {
            shooter: 0,
            target: 1,
            bullet,
            hit: true,
        });
    }
}

/// The plain twin: each shadow that one of `bullets` casts before `wave` gets to us.
fn all_shadows(wave: &Wave, bullets: &[Trajectory]) -> Vec<Shadow> {
    let range = (ME - wave.origin()).norm() - TANK_RADIUS;
    let mut shadows = Vec::new();
    for bullet in bullets {
        bullet.shadows(wave, |shadow| shadows.push(shadow));
    }
    shadows.retain(|shadow| wave.radius(shadow.tick + 1) < range);
    shadows
}

fn sorted(mut shadows: Vec<Shadow>) -> Vec<Shadow> {
    shadows.sort_by(|a, b| a.span.low.total_cmp(&b.span.low));
    shadows
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_shadows_kept_are_those_cast_anew(happenings in prop::collection::vec(happening(), 60)) {
        let mut settings = ThreatSettings::default();
        settings.heat_waves = false;
        let model = VisitCounts::new(1.5, 0.9).unwrap();
        let mut threats = Threats::new(Rules::Classic, Field::DUEL, 0.1, settings, model);
        let (mut record, mut just_fired) = (record(1), None);
        // The record forgets a bullet that has ended, but the shadows that it cast stay.
        let mut bullets: Vec<Trajectory> = Vec::new();
        for (now, tick) in happenings.iter().zip(0..) {
            tell(&mut record, tick, now, just_fired);
            bullets.retain(|old| record.bullets().iter().all(|it| it.fired() != old.fired()));
            bullets.extend(record.bullets());
            let shot = now.our_shot.map(|(offset, power)| {
                let bullet = Bullet::new(ME, Heading::SOUTH + offset, power);
                Trajectory::new(Rules::Classic, Field::DUEL, bullet, tick)
            });
            just_fired = shot.filter(|_| now.is_fired);

            threats.observe(&record);
            if !now.is_dodging {
                // After a pause it starts again from the bullets that the record still has.
                bullets.clear();
                continue;
            }
            let firing = shot.filter(|_| now.is_announced);
            threats.update(&record, firing);
            let known: Vec<Trajectory> = bullets.iter().copied().chain(firing).collect();
            for wave in threats.list().iter().map(|threat| threat.wave()) {
                let kept = threats.shadows().filter(|(on, _)| *on == wave).map(|(_, it)| *it);
                prop_assert_eq!(sorted(kept.collect()), sorted(all_shadows(wave, &known)), "tick {}", tick);
            }
        }
    }
}
