//! A gun against recorded movement, beside the same gun in the battle itself.

use robosurf::api::{Battle, BulletState, Engine, Frame, Observer};
use robosurf::physics::Rules;
use robosurf_arena::{Arena, Gunnery};

use crate::{battle, bot};

/// The first bot's hits.
#[derive(Default)]
struct Hits(u64);

impl Observer for Hits {
    fn frame(&mut self, frame: &Frame) {
        let ours = frame.bullets.iter().filter(|it| it.bullet.owner == 0);
        self.0 += ours
            .filter(|it| matches!(it.state, BulletState::HitTank(_)))
            .count() as u64;
    }
}

/// The hits of the battle's first bot, and those of `gun` in its tank.
fn hits(battle: &Battle, gun: &str) -> (u64, u64) {
    let mut observers = (Hits::default(), Gunnery::new(bot(gun), battle.briefing(0)));
    Arena::new().play(battle, &mut observers).unwrap();
    (observers.0.0, observers.1.result().unwrap().hits)
}

#[test]
fn the_gun_that_played_makes_the_very_same_hits() {
    for rules in [Rules::Classic, Rules::Royale] {
        for gun in ["butterfly-gun", "drifter-gun"] {
            let mut battle = battle(&[gun, "butterfly-movement"], 6);
            battle.rules = rules;
            let (live, offline) = hits(&battle, gun);
            assert!(
                live > 10 && offline == live,
                "{rules:?} {gun}: {live} {offline}"
            );
        }
    }
}

#[test]
fn the_worth_of_later_shadows_keeps_more_shots_on_target() {
    let [without, with] = [0.0, 1.0].map(|later_cover| {
        let riptide = format!("riptide:shield=false,fixed_power=0.5,later_cover={later_cover}");
        let battle = battle(&[&riptide, "random"], 4);
        let outcome = Arena::new().play(&battle, &mut ()).unwrap();
        outcome.standings[0].score.bullet_damage
    });
    assert!(with > 1.25 * without, "{with} and {without}");
}

#[test]
fn a_whole_bot_only_aims_and_a_better_gun_hits_more() {
    let battle = battle(&["head-on", "circular"], 5);
    let [(_, head_on), (_, learning)] = ["head-on", "riptide"].map(|gun| hits(&battle, gun));
    assert!(learning > head_on, "{learning} {head_on}");
    assert_eq!(learning, hits(&battle, "riptide:shield=false").1);
}
