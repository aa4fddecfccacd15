use std::collections::HashSet;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Folder, number};

const GROUPS: (&str, &str) = (
    "groups.rrc",
    "Partners\nPERCENT_SCORE\n3\nGuns {\nlinear:power=1,speed=4\nhead-on\n}\nrammer, sitter\n",
);
const DUEL: (&str, &str) = ("duel.rrc", "Duel\nPERCENT_SCORE\n3\nhead-on\n");

#[test]
fn challenge_scores_entries_and_groups_whatever_the_jobs() {
    let here = Folder::with(&[GROUPS]);
    let report = here.json("challenge circular groups.rrc --seasons 4 --jobs 1");
    assert_eq!(
        report,
        here.json("challenge circular groups.rrc --seasons 4 --jobs 5")
    );
    assert_ne!(
        report,
        here.json("challenge circular groups.rrc --seasons 4 --seed 1")
    );
    let entries = &report["entries"];
    assert!(entries[2]["opponents"] == json!(["rammer", "sitter"]) && entries[2]["battles"] == 4);
    let [a, b, c] = [0, 1, 2].map(|entry| number(&entries[entry]["score"]));
    assert!(
        (number(&report["score"]) - ((a + b) / 2.0 + c) / 2.0).abs() < 0.01
            && number(&report["ci95"]) > 0.0
    );

    let table = here.succeed("challenge circular groups.rrc --seasons 4");
    let overall = format!(
        "Overall {:.2} ±{:.2} 12",
        number(&report["score"]),
        number(&report["ci95"])
    );
    assert_eq!(
        table
            .lines()
            .last()
            .unwrap()
            .split_whitespace()
            .take(4)
            .collect::<Vec<_>>()
            .join(" "),
        overall
    );
    let version = env!("CARGO_PKG_VERSION");
    assert!(report["engine"] == "native" && report["engine_version"] == version);
    assert!(table.contains(&format!("native engine {version}")));
    assert!(table.contains("\nGuns") && table.contains("\n  head-on"));
}

#[test]
fn a_killed_challenge_resumes_from_its_log() {
    let here = Folder::with(&[DUEL]);
    let challenge = "challenge circular duel.rrc --log a.jsonl --seasons";
    let mut endless = here
        .command(&format!("{challenge} 1000000"))
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    while here.read("a.jsonl").lines().count() < 10 {
        assert!(endless.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    endless.kill().unwrap();
    endless.wait().unwrap();

    let before = here.read("a.jsonl");
    let seasons = before.lines().count() + 200;
    let resumed = here.json(&format!("{challenge} {seasons}"));
    assert_eq!(
        resumed,
        here.json(&format!("challenge circular duel.rrc --seasons {seasons}"))
    );
    let after = here.read("a.jsonl");
    assert!(after.starts_with(&before[..before.rfind('\n').unwrap()]));
    let battles = || {
        after
            .lines()
            .skip(1)
            .map(|line| serde_json::from_str::<Value>(line).unwrap()["battle"].as_u64())
    };
    assert_eq!(battles().collect::<HashSet<_>>().len(), battles().count());
    here.refuse(&format!("{challenge} 5 --seed 1"), "other settings");
}

#[test]
fn compare_gives_each_verdict() {
    let here = Folder::with(&[DUEL]);
    let better = here.json("compare circular sitter duel.rrc");
    let worse = here.json("compare sitter circular duel.rrc --jobs 3");
    assert!(better["verdict"] == "better" && worse["verdict"] == "worse");
    assert!(number(&better["difference"]) > number(&better["ci95"]));
    assert_eq!(number(&better["difference"]), -number(&worse["difference"]));
    let same = here.json("compare random random duel.rrc --seasons 9");
    assert!(same["verdict"] == "undecided" && same["difference"] == 0.0 && same["seasons"] == 9);
    assert!(
        here.succeed("compare circular sitter duel.rrc")
            .ends_with("circular is better.\n")
    );
}

#[test]
fn tune_prints_a_bot_as_strong_as_before_it_was_detuned() {
    let here = Folder::with(&[DUEL]);
    let tune = "tune circular:power=0.1,speed=0 duel.rrc --budget 400 --log a.jsonl";
    let tuned = here.succeed(tune);
    assert_eq!(here.succeed(&format!("{tune} --jobs 1")), tuned);
    let score = |bot: &str| {
        number(&here.json(&format!("challenge {bot} duel.rrc --seasons 200 --seed 7"))["score"])
    };
    assert!(
        score("circular:power=0.1,speed=0") < 20.0 && score(&tuned) > score("circular") - 3.0,
        "{tuned}"
    );
}

#[test]
fn wrong_input_exits_2_before_any_battle() {
    let here = Folder::with(&[DUEL, ("bad.rrc", "T\nPERCENT_SCORE\n3\nsitter\nliner\n")]);
    for (arguments, words) in [
        (
            "challenge sitter bad.rrc --log a.jsonl",
            "bad.rrc: line 5: there is no bot `liner`; did you mean `linear`?",
        ),
        ("challenge sitter missing.rrc", "cannot read"),
        ("challenge sitter duel.rrc --seasons 0", "--seasons"),
        (
            "challenge sitter duel.rrc --seasons 1000001 --log a.jsonl",
            "1000000",
        ),
        ("challenge sitter duel.rrc --jobs 0", "--jobs"),
        (
            "challenge sitter duel.rrc --log duel.rrc",
            "not a robosurf log",
        ),
        (
            "challenge sitter duel.rrc --log nowhere/a.jsonl",
            "cannot open",
        ),
        ("compare sitter liner duel.rrc", "`liner`"),
        ("tune sitter duel.rrc", "no parameters"),
        ("tune sample.Walls duel.rrc", "takes a Rust bot"),
        (
            "compare sitter linear duel.rrc --fixed --seasons 1",
            "at least 2",
        ),
        ("report duel.rrc", "not a robosurf log"),
        ("report missing.log", "cannot read"),
    ] {
        here.refuse(arguments, words);
    }
    assert!(!here.path("a.jsonl").exists() && here.read("duel.rrc") == DUEL.1);
}

#[test]
fn a_title_cannot_steer_the_terminal() {
    let here = Folder::with(&[("a.rrc", "\x1b[2JTitle\nPERCENT_SCORE\n1\nsitter")]);
    assert!(
        here.succeed("challenge linear a.rrc --seasons 1")
            .starts_with("\u{fffd}[2JTitle\n")
    );
}
