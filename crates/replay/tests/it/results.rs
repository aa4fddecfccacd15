//! The page's winners and counts are the engine's.

use robosurf_api::{Battle, BulletFrame, BulletState, Engine, Observer, SeenBullet};
use robosurf_arena::Arena;
use robosurf_physics::{Heading, Point, Rules};
use robosurf_replay::Recorder;

use crate::page::{Page, battle, frame, no_points};

/// The winners of each round, once they are seen to add up to each bot's first places.
fn winners(roster: [&str; 2], rules: Rules) -> Vec<Vec<usize>> {
    let mut battle = Battle::new(roster.map(|name| robosurf::bots::named(name).unwrap()));
    (battle.rounds, battle.rules) = (6, rules);
    let mut recorder = Recorder::new(&battle);
    let outcome = Arena::default().play(&battle, &mut recorder).unwrap();
    let header = Page::new(&recorder, &outcome).data("battle");
    let rounds = header["rounds"].as_array().unwrap().iter();
    let winners: Vec<Vec<usize>> = rounds
        .map(|round| serde_json::from_value(round["winners"].clone()).unwrap())
        .collect();
    for (bot, standing) in outcome.standings.iter().enumerate() {
        let won = winners.iter().filter(|winners| winners.contains(&bot));
        assert_eq!(
            won.count(),
            standing.score.firsts as usize,
            "{roster:?} under {rules} rules"
        );
    }
    winners
}

#[test]
fn the_last_two_who_die_together_both_win() {
    assert_eq!(winners(["sitter", "sitter"], Rules::Classic), [[0, 1]; 6]);
}

#[test]
fn each_round_goes_to_whom_the_rules_give_it() {
    for rules in [Rules::Classic, Rules::Royale] {
        let winners = winners(["linear", "rammer"], rules);
        assert!(winners.iter().all(|winners| !winners.is_empty()));
    }
}

#[test]
fn shot_down_counts_a_bots_own_bullets_in_the_rounds_left_out_too() {
    let battle = battle(3);
    let mut recorder = Recorder::new(&battle);
    for round in 0..600 {
        let mut frame = frame(3, round, 0, |_, _| ());
        for (owner, state) in [
            (0, BulletState::HitWall),
            (1, BulletState::HitBullet),
            (2, BulletState::HitTank(1)),
        ] {
            let bullet = SeenBullet::new(owner, Point::origin(), Heading::NORTH, 1.0);
            frame.bullets.push(BulletFrame::new(0, bullet, state));
        }
        recorder.frame(&frame);
        recorder.round_ended(round);
    }
    let page = Page::new(&recorder, &no_points(&battle));
    assert_eq!(page.rounds().len(), 300);
    let bots = &page.data("battle")["bots"];
    assert_eq!([0, 1, 2].map(|bot| &bots[bot]["shot_down"]), [0, 600, 0]);
}
