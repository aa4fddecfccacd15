//! `battle --record`, `aim` and `fit --only melee`.

use std::fs;

use crate::support::{Folder, number};

/// One round of `rammer` against `linear`.
const VERSION_1: &str = include_str!("../fixtures/recording-1.csv");

fn rows(edit: impl FnOnce(&mut Vec<String>)) -> String {
    let mut rows = Vec::from_iter(VERSION_1.lines().map(String::from));
    edit(&mut rows);
    rows.join("\n")
}

#[test]
fn the_offline_rate_is_the_live_one_against_a_mover_that_ignores_bullets() {
    let folder = Folder::with(&[]);
    for (file, rules) in [("a.csv", "classic"), ("b.csv", "royale")] {
        let battle = "battle butterfly-gun random --rounds 10 --rules";
        let live = &folder.json(&format!("{battle} {rules} --record {file}"))["results"][0];
        let offline = folder.json(&format!("aim butterfly-gun {file}"));
        let rate = 100.0 * number(&live["hits"]) / number(&live["shots"]);
        assert!(number(&live["shots"]) > 100.0, "{live}");
        assert!(
            (number(&offline["hit_rate"]) - rate).abs() < 3.0,
            "{live} {offline}"
        );
    }
    let both = folder.json("aim linear a.csv b.csv");
    let shots = [0, 1].map(|file| number(&both["files"][file]["shots"]));
    assert_eq!(number(&both["shots"]), shots[0] + shots[1]);
    folder.refuse("battle sitter sitter --record a.csv", "it exists");
    folder.refuse(
        "battle sitter sitter --record c.csv --dataset c.csv",
        "goes there too",
    );
    folder.refuse("aim sample.Walls a.csv", "takes a Rust bot");
}

#[test]
fn a_recording_of_version_1_reads_the_same_however_it_is_saved() {
    let folder = Folder::with(&[]);
    let aim = |bytes: &[u8]| {
        fs::write(folder.path("a.csv"), bytes).unwrap();
        folder.json("aim head-on a.csv")
    };
    let clean = aim(VERSION_1.as_bytes());
    assert!(number(&clean["hits"]) > 0.0, "{clean}");
    let indexed = rows(|rows| {
        for (row, index) in rows.iter_mut().zip(0..) {
            row.insert_str(0, &format!("{index},"));
        }
    });
    let utf16 = format!("\u{feff}{}", VERSION_1.replace(',', "\t"));
    for saved in [
        format!("\u{feff}{}\r\n", VERSION_1.replace('\n', "\r\n")).into_bytes(),
        VERSION_1.replace(',', ";").replace('.', ",").into_bytes(),
        rows(|rows| rows[1..].reverse()).into_bytes(),
        indexed.into_bytes(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        assert_eq!(aim(&saved), clean);
    }
}

#[test]
fn a_recording_that_is_not_whole_is_refused_with_the_cause() {
    let folder = Folder::with(&[]);
    for (text, words) in [
        (String::new(), "it is empty"),
        (rows(|rows| rows.truncate(1)), "it has no rows"),
        (rows(|rows| rows.truncate(21)), "round 1 is cut short"),
        (
            rows(|rows| drop(rows.remove(5))),
            "tick 2 of round 1 must have",
        ),
        (rows(|rows| drop(rows.drain(5..7))), "no tank on tick 2"),
        (
            rows(|rows| rows.extend_from_within(1..)),
            "more than one battle",
        ),
        (VERSION_1.repeat(2), "more than one battle"),
        (VERSION_1.replace("\n1,", "\n2,"), "it is of version 2"),
        (
            (VERSION_1.replace("\n1,", "\n2,")).replace("velocity", "speed"),
            "it is of version 2",
        ),
        (
            VERSION_1.replace("velocity", "speed"),
            "no column `velocity`",
        ),
        (
            VERSION_1.replace(",100.0,", ",lots,"),
            "line 2: `energy` must be",
        ),
    ] {
        fs::write(folder.path("a.csv"), text).unwrap();
        folder.refuse("aim head-on a.csv", words);
    }
}

#[test]
fn a_round_is_whole_when_every_tank_has_died_or_survived() {
    let folder = Folder::with(&[]);
    // Tank Royale ends a round when both are disabled, as they are in the seventh.
    folder.succeed("battle head-on head-on --rules royale --rounds 7 --record stall.csv");
    let stall = folder.read("stall.csv");
    let mut last_tick = stall
        .lines()
        .rev()
        .filter(|row| row.contains(",tank,"))
        .take(2);
    assert!(last_tick.all(|row| row.contains(",survived,")));
    folder.succeed("aim linear stall.csv");

    folder.succeed("battle sitter linear linear linear --rounds 1 --record melee.csv");
    let melee = folder.read("melee.csv");
    let tick = |row: &str| row.split(',').nth(6)?.parse::<u32>().ok();
    let first_death = tick(melee.lines().find(|row| row.contains(",dead,")).unwrap());
    let kept = Vec::from_iter(melee.lines().filter(|row| tick(row) <= first_death));
    fs::write(folder.path("cut.csv"), kept.join("\n")).unwrap();
    folder.refuse("aim linear cut.csv", "round 1 is cut short");
}

#[test]
fn the_melee_fit_beats_equal_weights_on_an_opponent_that_it_has_not_seen() {
    let folder = Folder::with(&[("duel.csv", VERSION_1)]);
    folder.succeed(
        "battle sitter circular linear random head-on --rounds 15 --arena 1000x1000 --record a.csv",
    );
    let report = folder.succeed("fit a.csv --only melee --steps 60 --out weights.rs");
    let gain = report
        .split_once("On 1 other, ")
        .unwrap()
        .1
        .split(' ')
        .next();
    assert!(gain.unwrap().parse::<f64>().unwrap() > 0.02, "{report}");
    let source = folder.read("weights.rs");
    assert!(
        source.contains("pub const MELEE_WEIGHTS: [f32; 15]") && source.contains("// turn_rate")
    );
    folder.refuse("fit duel.csv --only melee --out weights.rs", "is of a duel");
    folder.succeed("battle sitter rammer rammer --rounds 1 --arena 400x400 --record short.csv");
    folder.refuse(
        "fit short.csv --only melee --out weights.rs",
        "no battle is long enough",
    );
    assert_eq!(folder.read("weights.rs"), source);
}
