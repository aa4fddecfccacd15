use std::fs;
use std::path::Path;

use robosurf_api::EngineError;
use robosurf_lab::{Error, Lab, Report, Review};

use crate::support::{Scripted, Warnings, assert_refused, bot, challenge, duel, in_file, read_rrc};

const VERSION_1: &str = include_str!("../fixtures/log-v1.jsonl");

fn engine() -> Scripted {
    Scripted::shares(|battle| (battle.seed % 100) as f64)
}

fn run(engine: &Scripted, log: &Path, seasons: u32) -> Result<Report, Error> {
    play(engine.lab(1).with_log(log), seasons)
}

fn run_trusting(engine: &Scripted, log: &Path, seasons: u32) -> Result<Report, Error> {
    play(engine.lab(1).with_log(log).trusting_log(), seasons)
}

fn play(mut lab: Lab, seasons: u32) -> Result<Report, Error> {
    let challenge = challenge("PERCENT_SCORE", "a\nb");
    lab.challenge(&bot("me"), &challenge, seasons, &mut ())
}

/// The log of two seasons, as it is written today.
fn latest() -> String {
    in_file("", |log| {
        run(&engine(), log, 2).unwrap();
        fs::read_to_string(log).unwrap()
    })
}

fn unlogged(seasons: u32) -> Result<Report, Error> {
    play(engine().lab(1), seasons)
}

#[test]
fn version_1_resumes_only_on_trust() {
    let engine = engine();
    in_file(VERSION_1, |log| {
        assert_refused(run(&engine, log, 3), &["version 1", "--trust-log"]);
        assert_eq!(fs::read_to_string(log).unwrap(), VERSION_1);
        assert_eq!(run_trusting(&engine, log, 3), unlogged(3));
        assert_eq!(engine.played(), 2);
        let text = fs::read_to_string(log).unwrap();
        assert!(text.starts_with(&format!("{VERSION_1}{{\"trusted\":")));
    });
}

#[test]
fn a_log_cut_at_any_byte_loses_and_repeats_nothing() {
    let (engine, expected, whole) = (engine(), unlogged(2), latest());
    for length in 0..=whole.len() {
        let cut = &whole[..length];
        in_file(cut, |log| {
            assert_eq!(run(&engine, log, 2), expected);
            assert_eq!(engine.played(), 4 - cut.matches("}]}").count() as u64);
            let mended = fs::read_to_string(log).unwrap();
            assert_eq!(mended.trim_end(), whole.trim_end());
        });
    }
}

#[test]
fn a_torn_line_is_warned_of() {
    let (challenge, mut warnings) = (challenge("PERCENT_SCORE", "a\nb"), Warnings::default());
    let torn = format!("{}{{\"battle\":4,\"se", latest());
    in_file(torn, |log| {
        engine()
            .lab(1)
            .with_log(log)
            .challenge(&bot("me"), &challenge, 2, &mut warnings)
    })
    .unwrap();
    assert!(matches!(&warnings.0[..], [torn] if torn.contains("line 6 was cut short")));
}

#[test]
fn order_repeats_and_line_ends_change_nothing() {
    let whole = latest();
    let lines: Vec<_> = whole.lines().collect();
    let text = format!(
        "\u{feff}{}",
        [0, 4, 2, 2, 1].map(|line| lines[line]).join("\r\n\r\n")
    );
    let engine = engine();
    assert_eq!(
        (in_file(text, |log| run(&engine, log, 2)), engine.played()),
        (unlogged(2), 1)
    );
}

#[test]
fn the_seasons_can_change() {
    let engine = engine();
    in_file(latest(), |log| {
        assert_eq!((run(&engine, log, 5), engine.played()), (unlogged(5), 6));
        assert_eq!((run(&engine, log, 3), engine.played()), (unlogged(3), 0));
    });
}

#[test]
fn other_settings_are_refused_even_on_trust() {
    in_file(VERSION_1, |log| {
        let lab = || engine().lab(1).with_log(log).trusting_log();
        let (me, usual) = (bot("me"), challenge("PERCENT_SCORE", "a\nb"));
        assert_refused(
            lab().with_seed(9).challenge(&me, &usual, 2, &mut ()),
            &["seed", "`0`", "`9`"],
        );
        assert_refused(
            lab().challenge(&bot("you"), &usual, 2, &mut ()),
            &["bot", "you"],
        );
        assert_refused(lab().compare([&me, &me], &usual, 8, &mut ()), &["command"]);
        for (setting, text) in [
            ("entries", "T\nPERCENT_SCORE\n10\nb\na"),
            ("rounds", "T\nPERCENT_SCORE\n11\na\nb"),
            ("style", "T\nBULLET_DAMAGE\n10\na\nb"),
            ("field", "T\nPERCENT_SCORE\n10\n900\na\nb"),
        ] {
            assert_refused(
                lab().challenge(&me, &read_rrc(text).unwrap().0, 2, &mut ()),
                &[setting],
            );
        }
        assert_eq!(fs::read_to_string(log).unwrap(), VERSION_1);
    });
}

#[test]
fn another_file_is_refused_and_left_alone() {
    for (text, words) in [
        ("my notes".into(), "not a robosurf log"),
        ("{\"a\":1}\n".into(), "not a robosurf log"),
        (
            VERSION_1.replace("\"version\":1", "\"version\":4"),
            "version 4",
        ),
        (VERSION_1.repeat(2), "a second log starts at line 6"),
        (
            format!("{}{VERSION_1}", &VERSION_1[..300]),
            "a second log starts at line 2",
        ),
        (
            format!("{VERSION_1}{}", VERSION_1.lines().next().unwrap()),
            "a second log",
        ),
        (format!("{VERSION_1}my notes"), "line 6 is damaged"),
        (
            VERSION_1.replace("\"battle\":1,", "\"battle\":"),
            "line 3 is damaged",
        ),
        (
            latest().replace("[\"me\",\"b\"]", "[\"you\",\"b\"]"),
            "battle 1 is not this run's",
        ),
    ] {
        in_file(&text, |log| {
            assert_refused(run(&engine(), log, 2), &[words]);
            assert_eq!(fs::read_to_string(log).unwrap(), text);
        });
    }
}

#[test]
fn a_log_in_use_is_refused_to_a_run_and_open_to_a_review() {
    in_file(latest(), |log| {
        let path = log.to_owned();
        let onlooker = Scripted::shares(move |_| {
            assert_refused(run(&engine(), &path, 1), &["another run"]);
            let review = Review::read(&[&path], &mut |_| {}).unwrap();
            assert_eq!(review.bots[0].1.seasons(), 2);
            50.0
        });
        run(&onlooker, log, 3).unwrap();
        assert_eq!(onlooker.played(), 2);
    });
}

#[test]
fn a_native_bot_that_has_changed_is_refused() {
    let (mut before, mut after) = (Scripted::shares(|_| 60.0), Scripted::shares(|_| 61.0));
    (before.name, after.name) = ("native", "native");
    in_file("", |log| {
        assert_eq!(run(&before, log, 2).unwrap(), run(&before, log, 2).unwrap());
        assert_refused(run(&after, log, 2), &["of me, a, ends otherwise"]);
    });
}

#[test]
fn a_run_that_cannot_start_leaves_no_log() {
    let folder = tempfile::tempdir().unwrap();
    let (log, broken) = (
        folder.path().join("a.log"),
        EngineError::Unavailable("gone".into()),
    );
    run(&Scripted::new(move |_, _| Err(broken.clone())), &log, 2).unwrap_err();
    assert!(!log.exists());
}

#[test]
fn a_run_that_fails_keeps_its_finished_battles() {
    let failing = Scripted::new(|battle, played| match played {
        ..3 => Ok(duel((battle.seed % 100) as f64)),
        _ => Err(EngineError::Unavailable("gone".into())),
    });
    in_file("", |log| {
        run(&failing, log, 2).unwrap_err();
        let engine = engine();
        assert_eq!((run(&engine, log, 2), engine.played()), (unlogged(2), 1));
    });
}
