//! Bots and robots that go wrong.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use robosurf_api::{Command, Engine, Event};

use crate::fixtures::{Record, battle, bot, engine, fight, java, on_every_engine, test_robots};

#[test]
#[ignore = "needs Robocode; run cargo xtask test"]
fn a_bot_that_panics_loses_that_round() {
    on_every_engine(|mut engine| {
        let fragile = bot("fragile", |seen| {
            if (seen.round, seen.tick) == (0, 7) {
                panic!("oh no")
            } else {
                fight(seen)
            }
        });
        let (record, outcome) = Record::of(&mut engine, &battle(2, [fragile, bot("b", fight)]));

        assert_eq!(
            record.warnings,
            ["fragile panicked on tick 7 and loses round 1: oh no"]
        );
        let end = record
            .frames
            .iter()
            .rfind(|frame| frame.round == 0)
            .unwrap();
        assert_eq!(
            (end.tick, end.tanks[0].alive, end.tanks[1].score.firsts),
            (8, false, 1)
        );
        assert!(
            outcome.standings[0].score.bullet_damage > 0.0,
            "it plays the next round"
        );
        assert_eq!(
            outcome.standings[0].faults.to_string(),
            "panicked in 1 round"
        );
        assert!(!outcome.standings[1].faults.any());
    });
}

#[test]
#[ignore = "needs Robocode; run cargo xtask test"]
fn late_orders_appear_in_the_frame_after_which_they_act() {
    on_every_engine(|engine| {
        let slow = bot("slow", |seen| {
            if seen.tick == 3 {
                thread::sleep(Duration::from_millis(1200));
            }
            // A turn that tells which tick ordered it.
            Command::default().turning_gun(f64::from(seen.tick % 100 + 1) / 1000.0)
        });
        let mut engine = engine.with_turn_time(Duration::from_millis(150));
        let (record, outcome) =
            Record::of(&mut engine, &battle(1, [slow, java("sample.TrackFire")]));

        let mut skipped = 0;
        for (before, after) in record.steps() {
            let turned = after.tanks[0].status.turret.gun - before.tanks[0].status.turret.gun;
            let turn = before.tanks[0].turn.as_ref();
            skipped += u64::from(turn.is_none());
            assert!(
                !after.tanks[0].alive
                    || (turned - turn.map_or(0.0, |turn| turn.command.gun_turn)).abs() < 1e-9
            );
        }
        assert!(skipped > 0);
        assert_eq!(outcome.standings[0].skipped_turns, skipped);
        let mut turns = record
            .frames
            .iter()
            .filter_map(|frame| frame.tanks[0].turn.as_ref());
        assert!(turns.any(|turn| turn.observation.events.contains(&Event::SkippedTurn)));
    });
}

#[test]
#[ignore = "needs Robocode; run cargo xtask test"]
fn a_stuck_robot_skips_every_turn() {
    on_every_engine(|engine| {
        let mut engine = engine
            .with_robots(test_robots())
            .with_turn_time(Duration::from_millis(20));
        let outcome = engine
            .play(
                &battle(1, [java("sample.TrackFire"), java("faulty.Stuck*")]),
                &mut (),
            )
            .unwrap();
        assert_eq!(outcome.standings[1].skipped_turns, outcome.ticks - 1);
        assert_eq!(
            outcome.standings[1].faults.to_string(),
            "stopped in 1 round"
        );
    });
}

#[test]
#[ignore = "needs Robocode; run cargo xtask test"]
fn a_hung_robot_is_ended_with_its_round_where_java_can() {
    on_every_engine(|engine| {
        let mut engine = engine
            .with_robots(test_robots())
            .with_turn_time(Duration::from_millis(20));
        let java_version: u32 = engine.conditions().unwrap()["java"].parse().unwrap();
        let mut record = Record::default();
        let roster = [java("sample.TrackFire"), java("faulty.Spinner*")];
        let outcome = engine.play(&battle(2, roster), &mut record).unwrap();
        assert_eq!(
            outcome.standings[1].faults.to_string(),
            "stopped in 2 rounds"
        );
        let was_waited_for = record
            .warnings
            .iter()
            .any(|it| it.contains("is not stopping"));
        assert!(
            java_version > 19 || !was_waited_for,
            "{:?}",
            record.warnings
        );
    });
}

#[test]
#[ignore = "needs Robocode; run cargo xtask test"]
fn a_robot_that_comes_back_just_as_it_is_ended_does_not_hang_the_battle() {
    // The round's last tick lasts until the dawdler has come back.
    let lingering = bot("a", |seen| {
        if seen.events.contains(&Event::RoundEnded) {
            thread::sleep(Duration::from_millis(1500));
        }
        fight(seen)
    });
    let duel = battle(1, [java("faulty.Dawdler*"), lingering]);
    let mut engine = engine()
        .with_robots(test_robots())
        .with_turn_time(Duration::from_millis(5));
    let (done, ended) = mpsc::channel();
    thread::spawn(move || done.send(engine.play(&duel, &mut ())));
    let played = ended.recv_timeout(Duration::from_secs(120));
    let outcome = played.expect("the battle hangs").unwrap();
    assert_eq!(outcome.standings[1].score.firsts, 1);
}

#[test]
#[ignore = "needs Robocode; run cargo xtask test"]
fn the_sandbox_stops_a_robot_and_the_ban_ends_with_the_battle() {
    on_every_engine(|engine| {
        let mut engine = engine.with_robots(test_robots());
        for _ in 0..2 {
            let (record, outcome) = Record::of(
                &mut engine,
                &battle(2, [bot("a", fight), java("faulty.Trespasser")]),
            );
            assert!(
                record
                    .warnings
                    .iter()
                    .any(|warning| warning.contains("Preventing faulty.Trespasser"))
            );
            assert_eq!(outcome.standings[0].score.firsts, 2);
            assert!(outcome.ticks < 10);
            assert_eq!(outcome.standings[1].faults.to_string(), "banned");
        }
    });
}

#[test]
#[ignore = "needs Robocode; run cargo xtask test"]
fn each_broken_robot_is_marked_and_shows_its_stack_trace() {
    let expected = [
        (
            "faulty.Stillborn*",
            "never started, banned",
            "Stillborn.<init>(Stillborn.java:",
        ),
        (
            "faulty.Quitter*",
            "panicked in 2 rounds",
            "Quitter.run(Quitter.java:",
        ),
        (
            "faulty.Fumbler*",
            "throws in its handlers",
            "Fumbler.onScannedRobot(Fumbler.java:",
        ),
        ("faulty.Spammer*", "stopped in 1 round", "Robot disabled"),
        ("faulty.Hiccup*", "", "Hiccup.onStatus(Hiccup.java:"),
    ];
    on_every_engine(|engine| {
        let robots = expected.iter().map(|(name, ..)| java(name));
        let melee = battle(2, robots.chain([bot("a", fight)]));
        let (record, outcome) = Record::of(&mut engine.with_robots(test_robots()), &melee);
        for (id, (name, faults, printed)) in expected.into_iter().enumerate() {
            assert_eq!(outcome.standings[id].faults.to_string(), faults, "{name}");
            assert!(
                record.printed(id).contains(printed),
                "{name}: {}",
                record.printed(id)
            );
        }
        assert!(!outcome.standings[expected.len()].faults.any());
    });
}

#[test]
#[ignore = "needs Robocode; run cargo xtask test"]
fn a_fault_in_one_round_is_marked_and_one_after_death_is_not() {
    on_every_engine(|engine| {
        let roster = [
            java("faulty.Forgetful*"),
            java("faulty.SoreLoser*"),
            bot("a", fight),
        ];
        let (record, outcome) =
            Record::of(&mut engine.with_robots(test_robots()), &battle(4, roster));
        let faults = outcome.standings.iter().map(|it| it.faults.to_string());
        assert_eq!(Vec::from_iter(faults), ["throws in its handlers", "", ""]);
        assert!(
            record.printed(1).contains("You have made 10000 calls"),
            "{}",
            record.printed(1)
        );
    });
}

#[test]
#[ignore = "needs Robocode; run cargo xtask test"]
fn many_skipped_turns_are_marked() {
    let mut engine = engine()
        .with_robots(test_robots())
        .with_turn_time(Duration::from_millis(30));
    let duel = battle(1, [java("faulty.Stutterer*"), java("sample.Fire")]);
    let outcome = engine.play(&duel, &mut ()).unwrap();
    assert_eq!(outcome.standings[0].faults.to_string(), "skips many turns");
}
