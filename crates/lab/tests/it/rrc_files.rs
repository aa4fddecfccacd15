use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use robosurf_lab::{Challenge, Style};
use robosurf_physics::Field;

use crate::support::{Scripted, assert_refused, bot, challenge, read_rrc, resaved};

const GROUPS: &str = include_str!("../fixtures/groups.rrc");

#[test]
fn reads_the_header_groups_and_melee_lines() {
    let (challenge, warnings) = read_rrc(GROUPS).unwrap();
    assert_eq!(
        (challenge.title(), challenge.style()),
        ("Challenge #2", Style::SurvivalScore)
    );
    assert_eq!(
        (challenge.rounds(), challenge.field()),
        (25, Field::new(1000, 900).unwrap())
    );
    assert!(warnings.is_empty(), "{warnings:?}");

    let engine = Scripted::new(|battle, _| Ok(vec![Default::default(); battle.roster.len()]));
    let report = engine
        .lab(1)
        .challenge(&bot("me"), &challenge, 1, &mut ())
        .unwrap();
    let entries = report.groups.iter().flat_map(|group| {
        group
            .entries
            .iter()
            .map(|entry| format!("{}: {}", group.name, entry.opponents.join(" + ")))
    });
    let melee = ": my.Bot 1.2* + linear:power=1,speed=2 + circular:power=3";
    assert_eq!(
        entries.collect::<Vec<_>>(),
        [
            "Guns: head-on",
            "Guns: linear:power=3,speed=4",
            "Java: sample.Walls 1.0",
            melee
        ]
    );
}

#[test]
fn how_it_was_saved_changes_nothing() {
    for bytes in resaved(GROUPS) {
        assert_eq!(
            format!("{:?}", read_rrc(&bytes)),
            format!("{:?}", read_rrc(GROUPS)),
            "{}",
            bytes.escape_ascii()
        );
    }
}

#[test]
fn the_title_can_be_anything() {
    for (title, read_as) in [
        ("", ""),
        ("# note", ""),
        ("BULLET_DAMAGE trial", "BULLET_DAMAGE trial"),
        ("35", "35"),
    ] {
        let (challenge, _) = read_rrc(format!("{title}\nPERCENT_SCORE\n5\na")).unwrap();
        assert_eq!(
            (challenge.title(), challenge.style(), challenge.rounds()),
            (read_as, Style::PercentScore, 5)
        );
    }
}

#[test]
fn styles_are_found_by_substring() {
    assert_eq!(
        challenge("AVERAGE_BULLET_DAMAGE", "a").style(),
        Style::BulletDamage
    );
    assert_eq!(
        challenge("AVERAGE_ENERGY_CONSERVED", "a").style(),
        Style::MovementChallenge
    );
}

#[test]
fn a_line_without_effect_is_warned_of() {
    let (challenge, warnings) =
        read_rrc("T\nPERCENT_SCORE\n5\n500\n700\n900\na\nb.B 1, Old foe\n}\nEmpty {\n}").unwrap();
    assert_eq!(
        (challenge.entries().len(), challenge.field()),
        (2, Field::new(500, 700).unwrap())
    );
    let lines = [
        "line 6: `900`",
        "line 8: `Old foe` is taken for a label",
        "line 11: `}`",
    ];
    assert!(
        warnings.len() == 3
            && warnings
                .iter()
                .zip(lines)
                .all(|(it, line)| it.contains(line)),
        "{warnings:?}"
    );
}

fn entries(body: &str) -> Vec<String> {
    let (challenge, warnings) = read_rrc(format!("T\nPERCENT_SCORE\n5\n{body}")).unwrap();
    assert!(warnings.is_empty(), "{warnings:?}");
    let line = |entry: &[_]| Vec::from_iter(entry.iter().map(ToString::to_string)).join(" + ");
    challenge.entries().map(line).collect()
}

#[test]
fn a_comment_can_end_any_line_but_the_title() {
    let lines = Vec::from_iter(GROUPS.lines().skip(1));
    for comment in [" # not BULLET_DAMAGE, 5 rounds, a.B {", "#}"] {
        let body = String::from_iter(lines.iter().map(|line| format!("{line}{comment}\n")));
        assert_eq!(
            format!("{:?}", read_rrc(format!("Challenge #2\n{body}"))),
            format!("{:?}", read_rrc(GROUPS))
        );
    }
    assert_eq!(entries("Group #1 {\na #1\n}"), ["a"]);
}

#[test]
fn a_label_is_no_opponent_and_a_misspelt_bot_is_no_label() {
    assert_eq!(
        entries(
            "a.Aspid 1.7, ASP\nb.Tron 2,TRN\nc.RaikoMX 1, Raiko MX\nd.Nobody, nobody\na.A 1, A, b.B 1, B, linear"
        ),
        [
            "a.Aspid 1.7",
            "b.Tron 2",
            "c.RaikoMX 1",
            "d.Nobody",
            "a.A 1 + b.B 1 + linear"
        ]
    );
    for (line, name) in [
        ("a.A 1, nobody", "`nobody`"),
        ("a.A 1, Linear", "`Linear`"),
        ("linear, LIN", "`LIN`"),
    ] {
        assert_refused(read_rrc(format!("T\nPERCENT_SCORE\n5\n{line}")), &[name]);
    }
}

#[test]
fn all_unknown_names_are_told_at_once() {
    assert_refused(
        read_rrc("T\nPERCENT_SCORE\n5\nnobody, noone\na\nLost\nG { a }"),
        &[
            "line 4: there is no bot `nobody`",
            "line 4: there is no bot `noone`",
            "line 6",
            "line 7",
        ],
    );
}

#[test]
fn a_bad_line_is_named_with_its_value() {
    let crowd = format!("T\nPERCENT_SCORE\n5\n{}\n400\n400", "a,".repeat(40));
    let endless = format!(
        "T\nPERCENT_SCORE\n5\n{}",
        "a\n".repeat(Challenge::MAX_ENTRIES + 1)
    );
    for (text, words) in [
        ("", &["three lines"][..]),
        ("T\nPERCENT\n5\na", &["line 2", "`PERCENT`"]),
        ("T\n\nPERCENT_SCORE\n3five\na", &["line 4", "3five"]),
        ("T\nPERCENT_SCORE\n0\na", &["line 3", "`0`"]),
        ("T\nPERCENT_SCORE\n3 rounds 5\na", &["line 3"]),
        ("T\nPERCENT_SCORE\n5\n", &["no opponents"]),
        (
            "T\nPERCENT_SCORE\n5\n800\n60\na",
            &["line 5", "height", "`60`"],
        ),
        ("T\nPERCENT_SCORE\n5\na\nb, nobody", &["line 5", "nobody"]),
        ("T\nPERCENT_SCORE\n5\n,", &["line 4", "no opponent"]),
        ("T\nPERCENT_SCORE\n5\nG { a }", &["line 4", "G { a }"]),
        ("T\nPERCENT_SCORE\n5\nG {\na }", &["line 5", "a }"]),
        ("T\nMOVEMENT_CHALLENGE\n5\na, b", &["line 4", "duels only"]),
        (&crowd, &["line 4", "room for 40 bots, not 41"]),
        (&endless, &["at most 10000 entries"]),
    ] {
        assert_refused(read_rrc(text), words);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_damaged_file_is_refused_or_has_a_score(at in 0..GROUPS.len(), cut in 0..30usize, noise in r"[{}#=:,İ0-9\n ]{0,6}") {
        let text = format!("{}{noise}{}", &GROUPS[..at], GROUPS.get(at + cut..).unwrap_or(""));
        if let Ok((challenge, _)) = read_rrc(text) {
            let engine = Scripted::new(|battle, _| Ok(battle.check().map(|()| vec![Default::default(); battle.roster.len()])?));
            let report = engine.lab(1).challenge(&bot("me"), &challenge, 1, &mut ()).unwrap();
            prop_assert_eq!(report.score.value(), 50.0);
        }
    }
}
