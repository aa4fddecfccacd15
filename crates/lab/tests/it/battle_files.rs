use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use robosurf_api::{Battle, Start};
use robosurf_lab::{Error, read_battle};
use robosurf_physics::{Field, Heading};

use crate::support::{assert_refused, in_file, resaved, resolve};

const FULL: &str = include_str!("../fixtures/full.battle");
const ROBOTS: &str = "robocode.battle.selectedRobots=a.A,b.B\n";

fn read(bytes: impl AsRef<[u8]>) -> Result<(Battle, Vec<String>), Error> {
    let mut warnings = Vec::new();
    let battle = in_file(bytes, |path| {
        read_battle(path, &mut resolve, &mut |it| warnings.push(it.to_owned()))
    })?;
    Ok((battle, warnings))
}

fn names(battle: &Battle) -> Vec<String> {
    battle.roster.iter().map(ToString::to_string).collect()
}

#[test]
fn reads_every_key() {
    let (battle, warnings) = read(FULL).unwrap();
    assert_eq!(
        names(&battle),
        [
            "sample.Walls",
            "my.Bot 1.2*",
            "linear:power=3,speed=4",
            "sitter"
        ]
    );
    assert_eq!(
        (battle.field, battle.rounds),
        (Field::new(1000, 900).unwrap(), 7)
    );
    assert_eq!((battle.gun_cooling, battle.inactivity_ticks), (0.2, 300));
    let first = Start {
        x: Some(50.0),
        y: Some(60.5),
        heading: Some(Heading::from_degrees(90.0)),
    };
    assert_eq!(
        battle.starts,
        [
            first,
            Start::default(),
            Start {
                y: Some(400.0),
                ..Start::default()
            }
        ]
    );
    assert!(warnings.is_empty(), "{warnings:?}");
}

#[test]
fn missing_keys_have_robocodes_defaults() {
    let (battle, _) = read(ROBOTS).unwrap();
    assert_eq!(
        (
            battle.field,
            battle.rounds,
            battle.gun_cooling,
            battle.inactivity_ticks
        ),
        (Field::DUEL, 10, 0.1, 450)
    );
}

#[test]
fn follows_the_properties_syntax() {
    let text = "! old\nrobocode.battle.numRounds 3\nrobocode.battle.numRounds : 4\n\
                robocode.battle.selectedRobots=\\u0061.A\\ 1,\\ \n    b\\:c\\=1\n";
    let (battle, _) = read(text).unwrap();
    assert_eq!(
        (names(&battle), battle.rounds),
        (vec!["a.A 1".into(), "b:c=1".into()], 4)
    );
}

#[test]
fn how_it_was_saved_changes_nothing() {
    for bytes in resaved(FULL) {
        assert_eq!(
            format!("{:?}", read(&bytes)),
            format!("{:?}", read(FULL)),
            "{}",
            bytes.escape_ascii()
        );
    }
}

#[test]
fn a_bad_value_is_named_with_its_key() {
    for (key, value, shown) in [
        ("battle.numRounds", "ten", "ten"),
        ("battle.numRounds", "0", "`0`"),
        ("battle.numRounds", "99999999999", "99999999999"),
        ("battleField.width", "10", "`10`"),
        ("battleField.height", "-600", "-600"),
        ("battle.gunCoolingRate", "0,1", "0,1"),
        ("battle.gunCoolingRate", "NaN", "NaN"),
        ("battle.rules.inactivityTime", "4.5", "4.5"),
        ("battle.hideEnemyNames", "yes", "yes"),
        ("battle.sentryBorderSize", "wide", "wide"),
        ("battle.selectedRobots", "a.A,nobody", "nobody"),
        ("battle.selectedRobots", "a.A", "a.A"),
        ("battle.initialPositions", "(50,5O,0)", "5O"),
        ("battle.initialPositions", "(50,50,0,1)", "(50,50,0,1)"),
        ("battle.initialPositions", "(50,50,0),(60,", "(60"),
        ("battle.initialPositions", "(-50,50,0)", "-50"),
    ] {
        assert_refused(
            read(format!("{ROBOTS}robocode.{key}={value}")),
            &[key, shown],
        );
    }
    // A Java name may be a team's, so spare positions are refused only once the engine has counted the bots.
    let (battle, _) = read(format!(
        "{ROBOTS}robocode.battle.initialPositions=(?),(?),(?)"
    ))
    .unwrap();
    let refusal = battle.check().unwrap_err().to_string();
    assert!(refusal.contains("3 initial positions"), "{refusal}");
    assert_refused(read(""), &["selectedRobots is missing"]);
}

#[test]
fn a_setting_without_effect_is_warned_of() {
    let (battle, warnings) = read(format!(
        "{ROBOTS}robocode.battle.rounds=3\nrobocode.battle.hideEnemyNames=true\nrobocode.battle.sentryBorderSize=5"
    ))
    .unwrap();
    assert!(battle.hides_names);
    assert!(
        matches!(&warnings[..], [a, b] if a.contains("rounds=3") && b.contains("sentryBorderSize=5"))
    );
}

#[test]
fn limits_are_enforced() {
    assert_refused(read("#".repeat((1 << 20) + 1)), &["limit"]);
    assert_refused(
        read(format!(
            "robocode.battle.selectedRobots={}",
            "a.A,".repeat(257)
        )),
        &["256", "257"],
    );
    assert_refused(read(b"PK\x03\x04\0\0"), &["not text"]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_damaged_file_is_refused_or_playable(at in 0..FULL.len(), cut in 0..9usize, noise in r"[\\u=:,()?é0-9\n -]{0,6}") {
        let text = format!("{}{noise}{}", &FULL[..at], FULL.get(at + cut..).unwrap_or(""));
        if let Ok((mut battle, _)) = read(text) {
            // Spare positions may be for the members of a Java team.
            battle.starts.truncate(battle.roster.len());
            prop_assert_eq!(battle.check(), Ok(()));
        }
    }
}
