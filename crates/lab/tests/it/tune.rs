use std::fs;

use robosurf_api::{Battle, Blueprint, Bot, Canvas, Command, Entrant, Observation};
use robosurf_lab::{Error, Game, Lab, Rankings, Review, Rumble, Tuning, Verdict};

use crate::support::{Scripted, assert_refused, challenge, in_file, noise, resolve};

robosurf_api::parameters! {
    struct Knobs {
        distance: f64 = 200.0, 100.0..=900.0;
        bins: u32 = 9, 1..=10;
        shadows: bool = false, false..=true;
        idle: f64 = 0.5, 0.0..=1.0;
    }
}

struct Idle;

impl Bot for Idle {
    fn tick(&mut self, _: &Observation, _: &mut Canvas) -> Command {
        Command::default()
    }
}

fn detuned() -> Blueprint {
    Blueprint::tunable("me", "", |_, _: Knobs| Idle)
}

/// 80 at distance=650, bins=4, shadows=true, and about 50 at the defaults.
fn strength(bot: &Blueprint) -> f64 {
    let value = |index: usize| bot.parameters()[index].value();
    75.0 - ((value(0) - 650.0) / 120.0).powi(2) - 0.4 * (value(1) - 4.0).powi(2) + 5.0 * value(2)
}

fn engine() -> Scripted {
    Scripted::shares(|battle: &Battle| {
        let Entrant::Native(bot) = &battle.roster[0] else {
            unreachable!()
        };
        strength(bot) + 3.0 * noise(battle)
    })
}

fn tune(mut lab: Lab, bot: &Blueprint, only: &[&str], budget: u64) -> Tuning {
    lab.tune(
        bot,
        only,
        &challenge("PERCENT_SCORE", "a\nb\nc"),
        budget,
        &mut (),
    )
    .unwrap()
}

#[test]
fn it_finds_the_best_of_each_kind_of_parameter() {
    for seed in 0..10 {
        let tuning = tune(engine().lab(1).with_seed(seed), &detuned(), &[], 1000);
        assert!(strength(&tuning.best) > 79.0, "{tuning:?}");
        assert_eq!(tuning.confirmation.unwrap().verdict, Verdict::Better);
    }
}

#[test]
fn the_best_bot_is_not_replaced_by_a_lucky_one() {
    let best = detuned()
        .with_settings("distance=650,bins=4,shadows=true")
        .unwrap();
    let tunings: Vec<_> = (0..20)
        .map(|seed| tune(engine().lab(1).with_seed(seed), &best, &[], 100))
        .collect();
    assert!(
        tunings
            .iter()
            .all(|tuning| tuning.candidate.as_ref().unwrap().to_string() != best.to_string())
    );
    assert!(
        tunings
            .iter()
            .filter(|tuning| tuning.best.to_string() == best.to_string())
            .count()
            >= 19
    );
}

#[test]
fn the_confirmation_plays_seeds_that_the_search_did_not() {
    let log = in_file("", |log| {
        tune(engine().lab(1).with_log(log), &detuned(), &[], 80);
        fs::read_to_string(log).unwrap()
    });
    let seed = |line| {
        serde_json::from_str::<serde_json::Value>(line).unwrap()["seed"]
            .as_u64()
            .unwrap()
    };
    let seeds: Vec<u64> = log.lines().skip(1).map(seed).collect();
    let (search, confirmation) = seeds.split_at(80);
    assert!(confirmation.len() >= 48 && confirmation.iter().all(|seed| !search.contains(seed)));
}

#[test]
fn it_moves_only_what_it_is_told_to() {
    let tuning = tune(
        engine().lab(1),
        &detuned().with("idle", 0.25).unwrap(),
        &["bins"],
        400,
    );
    assert_eq!(tuning.best.to_string(), "me:bins=4,idle=0.25");
}

#[test]
fn neither_the_jobs_nor_a_resumption_change_the_result() {
    let engine = engine();
    let whole = format!("{:?}", tune(engine.lab(1), &detuned(), &[], 200));
    let battles = engine.played();
    in_file("", |log| {
        assert_eq!(
            format!(
                "{:?}",
                tune(engine.lab(4).with_log(log), &detuned(), &[], 200)
            ),
            whole
        );
        let kept: String = fs::read_to_string(log)
            .unwrap()
            .split_inclusive('\n')
            .take(1 + 150)
            .collect();
        fs::write(log, kept).unwrap();
        engine.played();
        assert_eq!(
            format!(
                "{:?}",
                tune(engine.lab(1).with_log(log), &detuned(), &[], 200)
            ),
            whole
        );
        assert_eq!(engine.played(), battles - 150);
    });
}

fn distance(battle: &Battle) -> f64 {
    let Entrant::Native(bot) = &battle.roster[0] else {
        unreachable!()
    };
    bot.parameters()[0].value()
}

#[test]
fn the_search_leaves_settings_that_crash_however_they_score() {
    let mut engine = Scripted::shares(|battle| distance(battle) / 10.0);
    engine.panics = |battle| distance(battle) > 600.0;
    for start in [200.0, 650.0] {
        let start = detuned().with("distance", start).unwrap();
        let tuning = tune(engine.lab(1), &start, &["distance"], 400);
        let found = tuning.best.parameters()[0].value();
        assert!(
            (400.0..=600.0).contains(&found) && tuning.culprits.challengers() > 0,
            "{found}"
        );
    }
}

#[test]
fn a_setting_that_had_a_fault_is_never_given_back() {
    let mut engine = Scripted::shares(|battle| distance(battle) / 10.0);
    engine.panics = |battle| distance(battle) != 200.0 && battle.seed % 3 == 0;
    let tuning = tune(engine.lab(1), &detuned(), &["distance"], 100);
    assert!(tuning.candidate.is_none() && tuning.confirmation.is_none());
    assert_eq!(tuning.best.to_string(), "me");

    engine.panics = |_| true;
    let duel = challenge("PERCENT_SCORE", "a");
    let result = engine.lab(1).tune(&detuned(), &[], &duel, 16, &mut ());
    assert!(matches!(result, Err(Error::Fault(_))), "{result:?}");
}

#[test]
fn what_cannot_be_tuned_is_refused() {
    let (mut lab, challenge) = (engine().lab(1), challenge("PERCENT_SCORE", "a"));
    assert_refused(
        lab.tune(
            &Blueprint::new("plain", "", |_| Idle),
            &[],
            &challenge,
            100,
            &mut (),
        ),
        &["no parameters"],
    );
    assert_refused(
        lab.tune(&detuned(), &["bin"], &challenge, 100, &mut ()),
        &["`bin`", "bins"],
    );
    assert_refused(
        lab.tune(&detuned(), &[], &challenge, 15, &mut ()),
        &["budget", "15"],
    );
}

#[test]
fn on_a_table_every_pair_meets_an_opponent_of_its_own() {
    let robots = (0..400).map(|robot| (format!("r.Robot{robot} 1"), f64::from(robot) / 4.0));
    let table = Rankings::new(robots).unwrap();
    let rumble = Rumble::new(Game::Duel, table, &mut resolve);
    let folder = tempfile::tempdir().unwrap();
    let (log, start) = (folder.path().join("a.log"), detuned());
    let mut lab = engine().lab(1).with_log(&log);
    let battles = Lab::draws_for_tuning(400).unwrap();
    let draw = lab.draw(&[&start.clone().into()], &rumble, battles, &mut ());
    let challenge = draw.unwrap().challenge();
    let tuning = lab.tune(&start, &[], &challenge, 400, &mut ()).unwrap();
    assert!(strength(&tuning.best) > 75.0, "{tuning:?}");

    let text = fs::read_to_string(&log).unwrap();
    let (_header, battles) = text.split_once('\n').unwrap();
    let meetings = |robot| {
        let name = format!("\"r.Robot{robot} 1\"");
        battles.lines().filter(|line| line.contains(&name)).count()
    };
    assert_eq!((0..400).map(meetings).max(), Some(2));
    let review = Review::read(&[&log], &mut |_| {}).unwrap();
    assert_eq!(review.comparison, tuning.confirmation);
}
