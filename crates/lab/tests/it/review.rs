use std::fs;
use std::path::{Path, PathBuf};

use robosurf_lab::{Error, Report, Review, Verdict};
use tempfile::TempDir;

use crate::support::{Scripted, assert_refused, bot, challenge, in_file, noise};

/// A native engine in which `strong` leads any other bot by `lead`.
fn engine(lead: f64) -> Scripted {
    let mut engine = Scripted::shares(move |battle| {
        let is_strong = battle.roster[0].to_string() == "strong";
        40.0 + (battle.seed % 20) as f64 + noise(battle) + if is_strong { lead } else { 0.0 }
    });
    (engine.name, engine.build) = ("native", lead);
    engine
}

struct Logs(TempDir);

impl Logs {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn play(&self, name: &str, lead: f64, seed: u64, entries: &str) -> (PathBuf, Report) {
        let path = self
            .0
            .path()
            .join(format!("{name}-{lead}-{seed}-{}", entries.len()));
        let mut lab = engine(lead).lab(2).with_seed(seed).with_log(&path);
        let report = lab.challenge(
            &bot(name),
            &challenge("PERCENT_SCORE", entries),
            10,
            &mut (),
        );
        (path, report.unwrap())
    }
}

fn read(paths: &[impl AsRef<Path>]) -> Result<Review, Error> {
    Review::read(paths, &mut |_| {})
}

#[test]
fn one_bots_logs_merge_and_no_battle_counts_twice() {
    let logs = Logs::new();
    let [(a, first), (b, second)] = [0, 1].map(|seed| logs.play("me", 0.0, seed, "a\nb"));
    assert_eq!(
        read(&[&a, &a]).unwrap().bots,
        [("me".into(), first.clone())]
    );
    let merged = &read(&[&a, &b, &a]).unwrap().bots[0].1;
    let mean = (first.score.value() + second.score.value()) / 2.0;
    assert!(merged.seasons() == 20 && (merged.score.value() - mean).abs() < 0.011);
}

#[test]
fn two_bots_are_compared_and_shared_seeds_narrow_the_interval() {
    let logs = Logs::new();
    let (strong, _) = logs.play("strong", 8.0, 0, "a\nb");
    let [paired, apart] = [0, 1].map(|seed| {
        let review = read(&[&strong, &logs.play("weak", 8.0, seed, "a\nb").0]).unwrap();
        assert_eq!(review.leads.len(), 2);
        review.comparison.unwrap()
    });
    for comparison in [&paired, &apart] {
        assert!(
            (comparison.difference - 8.0).abs() < comparison.ci95,
            "{comparison:?}"
        );
        assert_eq!(comparison.verdict, Verdict::Better);
    }
    assert!(2.0 * paired.ci95 < apart.ci95);
}

#[test]
fn two_builds_under_one_name_are_compared_and_not_merged() {
    let logs = Logs::new();
    let (old, _) = logs.play("strong", 5.0, 0, "a");
    let [same_seed, other_seed] = [0, 1].map(|seed| logs.play("strong", 2.0, seed, "a").0);
    let paired = read(&[&old, &same_seed]).unwrap();
    assert!((paired.comparison.unwrap().difference - 3.0).abs() < 0.01);

    let forth = read(&[&old, &other_seed, &same_seed]).unwrap();
    let mut back = read(&[&same_seed, &other_seed, &old]).unwrap();
    back.bots.reverse();
    assert_eq!(forth.bots, back.bots);
    assert_eq!(
        Vec::from_iter(forth.bots.iter().map(|it| it.1.seasons())),
        [10, 20]
    );
    assert_eq!(forth.bots[0].0, format!("strong of {}", old.display()));
    assert_eq!(
        forth.comparison.unwrap().difference,
        -back.comparison.unwrap().difference
    );
}

#[test]
fn unknown_builds_and_other_conditions_merge_only_on_trust() {
    let logs = Logs::new();
    let [a, b] = [0, 1].map(|seed| logs.play("me", 0.0, seed, "a").0);
    let text = fs::read_to_string(b).unwrap();
    for other in [
        text.replace("\"version\":3", "\"version\":2"),
        text.replace("\"turn_ms\":\"100\"", "\"turn_ms\":\"5\""),
        text.replace("\"native\"", "\"classic\""),
        text.replace(
            r#""title""#,
            r#""program":{"fingerprint":"1","bots":{"a":null}},"title""#,
        ),
        text.replacen('\n', "\n{\"trusted\":[\"`me` has changed\"]}\n", 1),
    ] {
        in_file(other, |b| {
            assert_eq!(read(&[a.as_path(), b]).unwrap().bots.len(), 2);
            assert_eq!(read(&[b, b]).unwrap().bots.len(), 1);
            let trusted = Review::read_on_trust(&[a.as_path(), b], &mut |_| {}).unwrap();
            assert_eq!(trusted.bots[0].1.seasons(), 20);
        });
    }
}

#[test]
fn a_comparisons_log_gives_what_the_comparison_gave() {
    let (bots, two) = (
        [&bot("strong"), &bot("weak")],
        challenge("PERCENT_SCORE", "a\nb"),
    );
    let compare = |is_fixed| {
        in_file("", |log| {
            let mut lab = engine(3.0).lab(3).with_log(log);
            let comparison = if is_fixed {
                lab.compare_fixed(bots, &two, 8, &mut ())
            } else {
                lab.compare(bots, &two, 50, &mut ())
            };
            assert_eq!(read(&[log]).unwrap().comparison, comparison.clone().ok());
            comparison.unwrap()
        })
    };
    let (early, fixed) = (compare(false), compare(true));
    assert!(early.seasons == 8 && early.difference == fixed.difference && fixed.ci95 < early.ci95);
}

#[test]
fn a_fixed_comparison_has_students_interval() {
    let leads = [1.0, 2.0, 6.0];
    let engine = Scripted::new(move |_, played| {
        let lead = if played % 2 == 0 {
            leads[played as usize / 2]
        } else {
            0.0
        };
        Ok(crate::support::duel(50.0 + lead))
    });
    let (bots, duel) = ([&bot("a"), &bot("b")], challenge("PERCENT_SCORE", "c"));
    let comparison = engine
        .lab(1)
        .compare_fixed(bots, &duel, 3, &mut ())
        .unwrap();
    // The variance is 7, and t is 4.3027 at two degrees of freedom.
    assert!((comparison.ci95 - 4.3027 * (7.0f64 / 3.0).sqrt()).abs() < 1e-3);
}

#[test]
fn version_1_gives_what_the_first_release_printed() {
    let review = |text| in_file(text, |log| read(&[log])).unwrap();
    let challenge = review(include_str!("../fixtures/log-v1.jsonl"));
    assert_eq!(challenge.bots[0].1.score.value(), 61.5);
    assert_eq!(challenge.bots[0].1.details.shooting().hit_rate(), None);
    let compare = review(include_str!("../fixtures/compare-v1.jsonl"));
    let tune = review(include_str!("../fixtures/tune-v1.jsonl"));
    let printed = [&compare, &tune].map(|review| {
        let comparison = review.comparison.as_ref().unwrap();
        format!("{:+.2} ±{:.2}", comparison.difference, comparison.ci95)
    });
    assert_eq!(printed, ["+1.46 ±5.49", "+3.79 ±7.52"]);
    let [result, start] = [0, 1].map(|bot| tune.bots[bot].1.score.value());
    assert!((tune.overall_lead.unwrap().value() - (result - start)).abs() < 0.011);
    assert!(tune.search.len() == 2 && tune.bots[0].0 == "linear:power=2.316");
}

#[test]
fn version_3_opens_with_a_line_of_trust_and_with_drawn_opponents() {
    for (text, printed, warning) in [
        (
            include_str!("../fixtures/compare-v3.jsonl"),
            "+18.21 ±231.44",
            Some("hide_names"),
        ),
        (
            include_str!("../fixtures/tune-v3.jsonl"),
            "+4.50 ±4.40",
            None,
        ),
    ] {
        let mut warnings = String::new();
        let review = in_file(text, |log| Review::read(&[log], &mut |it| warnings += it)).unwrap();
        let comparison = review.comparison.unwrap();
        let (difference, ci95) = (comparison.difference, comparison.ci95);
        assert_eq!(format!("{difference:+.2} ±{ci95:.2}"), printed);
        let is_expected = warning.map_or(warnings.is_empty(), |it| warnings.contains(it));
        assert!(is_expected, "{warnings}");
    }
}

#[test]
fn a_log_cut_anywhere_is_reviewed_or_refused_and_never_changed() {
    let text = include_str!("../fixtures/tune-v1.jsonl");
    let first_battle = text.find("}]}").unwrap() + 3;
    for length in (0..text.len()).step_by(37) {
        in_file(&text[..length], |log| {
            assert_eq!(read(&[log]).is_ok(), length >= first_battle);
            assert_eq!(fs::read_to_string(log).unwrap(), text[..length]);
        });
    }
}

#[test]
fn logs_that_do_not_belong_together_are_refused() {
    let logs = Logs::new();
    let [x, y, z] = ["x", "y", "z"].map(|name| logs.play(name, 0.0, 0, "a").0);
    assert_refused(read(&[&x, &y, &z]), &["one bot or two"]);
    let other = logs.play("x", 0.0, 0, "a\nb").0;
    assert_refused(read(&[&x, &other]), &["different challenges", "entries"]);
    let text = fs::read_to_string(&x).unwrap();
    for (damaged, words) in [
        (text.replace("\"rounds\":10", "\"rounds\":0"), "damaged"),
        (text.replace("[\"\",1]", "[\"\",2]"), "damaged"),
        (
            text.replace("[\"x\",\"a\"]", "[\"x\"]"),
            "not of the challenge",
        ),
        (text.repeat(2), "a second log starts at line 12"),
    ] {
        assert_refused(in_file(damaged, |log| read(&[log])), &[words]);
    }
}
