//! Battles that go well.

use std::collections::{HashMap, HashSet};
use std::time::Duration;
use std::{fs, thread};

use robosurf_api::{BulletState, Engine, Event, Frame, Observer, Start};
use robosurf_classic::Classic;
use robosurf_physics::{Field, Heading, Point, bullet_speed};

use crate::fixtures::{
    Record, battle, bot, engine, fight, java, on_every_engine, scratch, test_robots,
};

const TOLERANCE: f64 = 1e-9;

#[test]
#[ignore = "needs Robocode; run cargo xtask test"]
fn frames_tell_the_truth_about_a_mixed_melee() {
    on_every_engine(check_a_mixed_melee);
}

fn check_a_mixed_melee(mut engine: Classic) {
    let roster = [
        bot("a", fight),
        java("sample.SpinBot"),
        bot("a", fight),
        java("sample.SpinBot"),
        bot("b", fight),
    ];
    let battle = battle(3, roster);
    let (record, outcome) = Record::of(&mut engine, &battle);

    assert_eq!(
        (record.rounds.as_slice(), record.warnings.len()),
        (&[0, 1, 2][..], 0)
    );
    assert_eq!(record.frames.len() as u64, outcome.ticks + 3);
    for (standing, tank) in outcome
        .standings
        .iter()
        .zip(&record.frames.last().unwrap().tanks)
    {
        assert_eq!((standing.score, standing.skipped_turns), (tank.score, 0));
        assert!(!standing.faults.any(), "{standing:?}");
    }
    for (id, standing) in outcome.standings.iter().enumerate() {
        let begun_alive = record.steps().filter(|(before, _)| before.tanks[id].alive);
        assert_eq!(standing.turns, begun_alive.count() as u64);
    }
    record.frames.iter().for_each(check_observations);
    for (before, after) in record.steps() {
        assert_eq!(after.tick, before.tick + 1);
        check_bullets(before, after);
        for me in [0, 2, 4] {
            assert_eq!(
                after.tanks[me].turn.is_some(),
                before.tanks[me].alive,
                "the dying get one last turn"
            );
            assert!(after.tanks[me].score.total() >= before.tanks[me].score.total() - TOLERANCE);
            let (Some(turn), Some(next)) = (&before.tanks[me].turn, &after.tanks[me].turn) else {
                continue;
            };
            let rammed = |events: &[Event]| {
                events
                    .iter()
                    .any(|event| matches!(event, Event::Collision { .. }))
            };
            let (was, is) = (turn.observation.me, next.observation.me);
            if is.energy > 0.0
                && was.energy > 3.0
                && !rammed(&turn.observation.events)
                && !rammed(&next.observation.events)
            {
                let step = battle
                    .rules
                    .step(battle.field, was.tank, turn.command.drive);
                let turret = battle.rules.turn_turret(
                    was.turret,
                    step.turn,
                    turn.command.gun_turn,
                    turn.command.radar_turn,
                );
                assert!(
                    (step.tank.position - is.tank.position).norm() < TOLERANCE,
                    "{was:?} {is:?}"
                );
                assert!(
                    (turret.gun - is.turret.gun).abs() + (turret.radar - is.turret.radar).abs()
                        < TOLERANCE
                );
            }
        }
    }
    assert!(
        record
            .frames
            .iter()
            .flat_map(|frame| &frame.bullets)
            .any(|shot| shot.bullet.owner == 3)
    );
}

fn check_observations(frame: &Frame) {
    let alive = frame.tanks.iter().filter(|tank| tank.alive).count();
    for (me, tank) in frame.tanks.iter().enumerate() {
        let Some(turn) = &tank.turn else { continue };
        let seen = &turn.observation;
        assert_eq!(
            (seen.round, seen.tick, seen.me),
            (frame.round, frame.tick, tank.status)
        );
        assert_eq!(seen.enemies_left, alive - usize::from(tank.alive));
        assert_eq!(turn.canvas.marks().len(), usize::from(frame.tick == 5));
        assert_eq!(seen.events.contains(&Event::Died), !tank.alive);
        assert_eq!(
            seen.events.contains(&Event::RoundEnded),
            tank.alive && alive == 1
        );
        let is_collision = |event: &&Event| matches!(event, Event::Collision { .. });
        assert_eq!(
            tank.collisions as usize,
            seen.events.iter().filter(is_collision).count()
        );
        assert_eq!(tank.hit_wall, seen.events.contains(&Event::HitWall));
        for scan in &seen.scans {
            let truth = frame.tanks[scan.id].status;
            assert!((scan.tank.position - truth.tank.position).norm() < TOLERANCE);
            assert_eq!(
                (scan.tank.heading, scan.tank.velocity, scan.energy),
                (truth.tank.heading, truth.tank.velocity, truth.energy)
            );
        }
        let hits = frame
            .bullets
            .iter()
            .filter(|shot| shot.state == BulletState::HitTank(me));
        let mut hits: Vec<_> = hits
            .map(|shot| (shot.bullet.owner, shot.bullet.heading))
            .collect();
        for event in &seen.events {
            if let Event::HitByBullet(bullet) = event {
                hits.remove(
                    hits.iter()
                        .position(|hit| *hit == (bullet.owner, bullet.heading))
                        .unwrap(),
                );
            }
        }
        assert_eq!(hits, []);
    }
}

/// A bullet leaves its owner's gun, flies straight, and is shown until the tick in which it ends.
fn check_bullets(before: &Frame, after: &Frame) {
    let flying = before
        .bullets
        .iter()
        .filter(|shot| shot.state == BulletState::Flying);
    let mut flying: HashMap<_, _> = flying.map(|shot| (shot.id, shot.bullet.position)).collect();
    for shot in &after.bullets {
        let bullet = shot.bullet;
        let from = flying.remove(&shot.id).unwrap_or_else(|| {
            let owner = before.tanks[bullet.owner].status;
            assert_eq!((bullet.heading, owner.gun_heat), (owner.turret.gun, 0.0));
            owner.tank.position
        });
        if shot.state == BulletState::Flying {
            assert!(
                (bullet.heading.project(from, bullet_speed(bullet.power)) - bullet.position).norm()
                    < TOLERANCE
            );
        }
    }
    assert!(flying.is_empty());
}

#[test]
#[ignore = "needs Robocode; run cargo xtask test"]
fn one_jvm_plays_battle_after_battle_afresh() {
    on_every_engine(|engine| {
        let mut engine = engine.with_robots(test_robots());

        let mut duel = battle(2, [bot("a", fight), bot("b", fight)]);
        let (first, outcome) = Record::of(&mut engine, &duel);
        assert_eq!(
            engine.play(&duel, &mut ()).unwrap(),
            outcome,
            "a seed repeats, watched or not"
        );
        duel.seed = 1;
        assert_ne!(Record::of(&mut engine, &duel).0.frames[0], first.frames[0]);

        let mut java_only = battle(2, [java("faulty.Saver"), java("sample.TrackFire")]);
        java_only.field = Field::new(400, 500).unwrap();
        java_only.starts = vec![Start {
            x: Some(100.5),
            y: Some(450.0),
            heading: Some(Heading::EAST),
        }];
        for _ in 0..2 {
            let (record, outcome) = Record::of(&mut engine, &java_only);
            let saver = |round| {
                record
                    .frames
                    .iter()
                    .find(|at| (at.round, at.tick) == (round, 1))
                    .unwrap()
                    .tanks[0]
                    .status
            };
            assert_eq!(
                (saver(0).tank.position, saver(0).tank.heading),
                (Point::new(100.5, 450.0), Heading::EAST)
            );
            assert_eq!(
                [saver(0).tank.velocity, saver(1).tank.velocity],
                [0.0, 1.0],
                "data lasts for one battle"
            );
            assert_eq!(
                (
                    outcome.standings[1].name.as_str(),
                    outcome.standings[1].score.firsts
                ),
                ("sample.TrackFire", 2)
            );
        }
    });
}

#[test]
#[ignore = "needs Robocode; run cargo xtask test"]
fn a_sentry_fights_and_scores_nothing() {
    on_every_engine(|mut engine| {
        let roster = [
            bot("a", fight),
            java("sample.Walls"),
            java("samplesentry.BorderGuard"),
        ];
        let (record, outcome) = Record::of(&mut engine, &battle(1, roster));
        let mut bullets = record.frames.iter().flat_map(|frame| &frame.bullets);
        assert!(bullets.any(|shot| shot.bullet.owner == 2 && matches!(shot.state, BulletState::HitTank(_))));
        assert!(
            record
                .frames
                .iter()
                .all(|frame| frame.tanks[2].score.total() == 0.0)
        );
        let sentries = outcome.standings.iter().map(|standing| standing.sentry);
        assert!(sentries.eq([false, false, true]));
        let shares = outcome.shares();
        assert!(shares[2] == 0.0 && (shares[0] + shares[1] - 100.0).abs() < TOLERANCE);
    });
}

#[test]
#[ignore = "needs Robocode; run cargo xtask test"]
fn kept_data_lasts_from_run_to_run_and_leaves_the_robots_folder_alone() {
    on_every_engine(|engine| {
        let (engine, kept) = (engine.with_robots(test_robots()), scratch());
        let duel = battle(1, [java("faulty.Saver*"), java("sample.TrackFire")]);
        let remembers = |mut engine: Classic| {
            Record::of(&mut engine, &duel).0.frames[1].tanks[0]
                .status
                .tank
                .velocity
                > 0.0
        };
        assert!(!remembers(engine.clone().keeping_data_in(kept.path())));
        assert!(remembers(engine.keeping_data_in(kept.path())));
        assert!(!test_robots().join("faulty/Saver.data").exists());
    });
}

#[test]
#[ignore = "needs Robocode; run cargo xtask test"]
fn a_robot_that_died_early_has_time_to_save_when_the_battle_ends() {
    on_every_engine(|engine| {
        let kept = scratch();
        let mut engine = engine
            .with_robots(test_robots())
            .keeping_data_in(kept.path());
        let roster = ["faulty.Latecomer*", "sample.TrackFire", "sample.TrackFire"];
        let (record, _) = Record::of(&mut engine, &battle(1, roster.map(java)));
        let others_fight_on = |frame: &Frame| {
            let alive = frame.tanks.iter().map(|tank| tank.alive);
            alive.eq([false, true, true])
        };
        assert!(record.frames.iter().any(others_fight_on));
        let memory = fs::read(kept.path().join("faulty.Latecomer%2A.data/memory"));
        assert_eq!(memory.unwrap(), [1]);
    });
}

#[test]
#[ignore = "needs Robocode; run cargo xtask test"]
fn robocode_keeps_time_by_the_constant_that_it_measures() {
    on_every_engine(|engine| {
        let mut engine = engine.with_robots(test_robots()).with_robocode_turn_time();
        let duel = battle(1, [java("sample.TrackFire"), java("faulty.Dawdler*")]);
        let outcome = engine.play(&duel, &mut ()).unwrap();
        assert!(outcome.standings[1].skipped_turns > 0);
        let constant = engine.cpu_constant().unwrap();
        assert!(constant > Duration::from_micros(10), "{constant:?}");
        assert_eq!(engine.clone().cpu_constant(), Some(constant));
    });
}

#[test]
#[ignore = "needs Robocode; run cargo xtask test"]
fn battles_side_by_side_lose_no_kept_data() {
    let kept = scratch();
    let engine = engine()
        .with_robots(test_robots())
        .keeping_data_in(kept.path());
    let duel = battle(1, [java("faulty.Counter*"), bot("a", fight)]);
    thread::scope(|scope| {
        for mut engine in [engine.clone(), engine] {
            let duel = &duel;
            scope.spawn(move || (0..3).for_each(|_| drop(engine.play(duel, &mut ()).unwrap())));
        }
    });
    let rounds = fs::read(kept.path().join("faulty.Counter%2A.data/rounds"));
    assert_eq!(rounds.unwrap().len(), 6);
}

struct BulletWatcher(Vec<Frame>);

impl Observer for BulletWatcher {
    fn wants_frames(&self) -> bool {
        true
    }

    fn wants_every_frame(&self) -> bool {
        false
    }

    fn frame(&mut self, frame: &Frame) {
        self.0.push(frame.clone());
    }
}

#[test]
#[ignore = "needs Robocode; run cargo xtask test"]
fn who_watches_only_bullets_gets_few_frames_and_misses_no_shot_or_hit() {
    let (mut engine, mut watcher) = (engine(), BulletWatcher(Vec::new()));
    let duel = battle(2, [bot("a", fight), bot("b", fight)]);
    let (all, outcome) = Record::of(&mut engine, &duel);
    assert_eq!(engine.play(&duel, &mut watcher).unwrap(), outcome);
    let shots_and_ends = |frames: &[Frame]| {
        let (mut fired, mut news) = (HashSet::new(), Vec::new());
        for frame in frames {
            for bullet in &frame.bullets {
                if fired.insert((frame.round, bullet.id)) || bullet.state != BulletState::Flying {
                    news.push((frame.tick, *bullet));
                }
            }
        }
        news
    };
    assert_eq!(shots_and_ends(&watcher.0), shots_and_ends(&all.frames));
    assert!((10..all.frames.len() / 2).contains(&watcher.0.len()));
}
