//! Robot jars: the same orders as the native bot, and a battle in real Robocode.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io::{Cursor, Read};
use std::ops::Range;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, fs, process};

use robosurf_api::{
    Battle, Blueprint, BotId, Briefing, Engine, Entrant, Observation, Observer, SaveFiles, Team,
};
use robosurf_arena::Arena;
use robosurf_classic::{Classic, Robocode};
use robosurf_jar::{Extras, Jar, Tape, build_wasm};
use robosurf_lab::SaveFolder;
use robosurf_physics::Field;
use robosurf_relay::Orders;

use crate::support::{Folder, number};

#[allow(dead_code)]
#[path = "../programs/jar_test_bots.rs"]
mod program;

/// Five bots that have learned little hold at most 100 MB.
const MOST_MEMORY: u64 = 100_000_000 / 5;

static WASM: LazyLock<Vec<u8>> =
    LazyLock::new(|| build_wasm(Path::new(env!("CARGO_MANIFEST_DIR")), "jar-test-bots").unwrap());

fn named(argument: &str) -> Blueprint {
    let (name, settings) = argument.split_once(':').unwrap_or((argument, ""));
    let bot = robosurf::bots::all()
        .into_iter()
        .chain(program::bots())
        .find(|bot| bot.name() == name);
    bot.unwrap().with_settings(settings).unwrap()
}

fn try_jar_of(bot: &Blueprint, name: &str) -> Result<Jar, robosurf_jar::Error> {
    let robocode = Robocode::find(None).unwrap();
    Jar::new(&name.parse()?, bot, &WASM, &robocode.jars()[0])
}

fn jar_of(bot: &Blueprint) -> Jar {
    try_jar_of(bot, "test.Pilot 1.0").unwrap()
}

/// The text in all of a jar's files.
fn contents(jar: &[u8]) -> String {
    let mut zip = zip::ZipArchive::new(Cursor::new(jar)).unwrap();
    let mut bytes = Vec::new();
    for file in 0..zip.len() {
        zip.by_index(file).unwrap().read_to_end(&mut bytes).unwrap();
    }
    String::from_utf8_lossy(&bytes).into()
}

#[test]
#[ignore = "needs Robocode and the wasm32 target; run cargo xtask test"]
fn a_jar_gives_the_native_orders_bit_for_bit() {
    let duel = (Field::DUEL, &["butterfly"][..]);
    let melee = (
        Field::MELEE,
        &["drifter", "circular", "linear", "rammer", "random"][..],
    );
    // Riptide holds its shield against Butterfly, unless it is told to surf.
    for bot in [
        "butterfly",
        "drifter",
        "riptide",
        "riptide:shield=false,distance=500",
    ] {
        let jar = jar_of(&named(bot));
        for (field, opponents) in [duel, melee] {
            let mut battle = Battle::new([bot].iter().chain(opponents).map(|it| named(it)));
            (battle.field, battle.rounds, battle.seed) = (field, 3, 7);
            let tape = Tape::record(&mut Arena::default(), &battle).unwrap();
            let trial = jar.try_out(&tape.briefing, &tape.observations).unwrap();

            assert_eq!(trial.console, "");
            assert!(tape.orders.len() > 500 && trial.turns.len() == tape.orders.len());
            for ((turn, native), seen) in
                trial.turns.iter().zip(&tape.orders).zip(&tape.observations)
            {
                let at = (bot, opponents.len(), seen.round, seen.tick);
                assert_eq!(turn.orders.to_bytes(), native.to_bytes(), "{at:?}");
                assert!(turn.memory <= MOST_MEMORY, "{at:?}: {}", turn.memory);
            }
        }
    }
}

#[test]
#[ignore = "needs Robocode and the wasm32 target; run cargo xtask test"]
fn a_jar_holds_nothing_of_the_other_bots_or_the_machine() {
    let secrets = contents(jar_of(&named("secret-1")).bytes());
    for (words, is_its_own) in [
        ("a secret in the code", true),
        ("leaked secret 1", true),
        ("leaked secret 0", false),
        ("leaked secret 2", false),
        ("secret-0", false),
        ("secret-2", false),
        ("natively too", false),
    ] {
        assert_eq!(secrets.contains(words), is_its_own, "{words}");
    }
    for other in robosurf::bots::all() {
        assert!(!secrets.contains(other.about()), "{other}");
    }

    // In the source of its class, this name hides that of its package.
    let jar = try_jar_of(&named("riptide"), "zz.zz 1").unwrap();
    let text = contents(jar.bytes());
    let others = robosurf::bots::all().into_iter().chain(program::bots());
    for other in others.filter(|it| it.name() != "riptide") {
        assert!(!text.contains(other.about()), "{other}");
    }
    let home = env::home_dir().unwrap().join("").display().to_string();
    for words in [
        "secret",
        "butterfly",
        "drifter",
        "jar_test_bots",
        "registry",
        &home,
    ] {
        assert!(!text.contains(words), "{words}");
    }

    let refusal = try_jar_of(&named("homely"), "test.Homely 1")
        .unwrap_err()
        .to_string();
    assert!(refusal.contains("the bot holds the path"), "{refusal}");
}

#[test]
#[ignore = "needs Robocode and the wasm32 target; run cargo xtask test"]
fn a_panic_is_an_error_and_a_difference_has_its_cause() {
    let tape = |rounds| {
        let mut battle = Battle::new(["flawed", "linear"].map(named));
        battle.rounds = rounds;
        Tape::record(&mut Arena::default(), &battle)
    };
    let jar = jar_of(&named("flawed"));
    let panic = jar
        .first_difference(&tape(1).unwrap())
        .unwrap_err()
        .to_string();
    assert!(panic.contains("time not implemented"), "{panic}");
    for (rounds, cause) in [(2, "cause is `f64::sin`"), (3, "`usize`"), (4, "`HashSet`")] {
        let difference = jar.first_difference(&tape(rounds).unwrap()).unwrap();
        let report = difference.unwrap().to_string();
        assert!(
            report.contains("the jar's gun's turn is") && report.contains(cause),
            "{report}"
        );
    }
    assert!(tape(5).unwrap_err().to_string().contains("natively too"));
}

/// They call the translated classes, so `cargo xtask lint` cannot compile them.
#[test]
#[ignore = "needs Robocode and the wasm32 target; run cargo xtask test"]
fn the_java_sources_of_a_jar_pass_the_lints() {
    let folder = Folder::with(&[]);
    fs::write(folder.path("bot.jar"), jar_of(&named("sitter")).bytes()).unwrap();
    let api = Robocode::find(None).unwrap().jars()[0].clone();
    let class_path = env::join_paths([folder.path("bot.jar"), api]).unwrap();
    let passes = |files: &[OsString]| {
        let mut javac = process::Command::new("javac");
        javac.current_dir(folder.path(""));
        javac.args("--release 8 -Xlint:all,-path,-options -Werror -d . -cp".split(' '));
        javac
            .arg(&class_path)
            .args(files)
            .status()
            .unwrap()
            .success()
    };
    let mut files = Vec::new();
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../jar/java")).unwrap() {
        let file = file.unwrap();
        let source = fs::read_to_string(file.path()).unwrap();
        let source = source.replacen("package robosurf;", "package test.robosurf;", 1);
        fs::write(folder.path("").join(file.file_name()), source).unwrap();
        files.extend((file.file_name() != "Chooser.java").then(|| file.file_name()));
    }
    assert!(passes(&files));

    // Chooser calls `main`, which no jar has.
    let exports = "package test.robosurf; abstract class Exports {
        static native void robosurf_before_main(); static native int main(int count, int arguments);
        static native void robosurf_choose(); static native int robosurf_request(int length);
        static native int robosurf_reply(); static native int robosurf_reply_length(); }";
    fs::write(folder.path("Exports.java"), exports).unwrap();
    assert!(passes(&["Chooser.java".into(), "Exports.java".into()]));
}

#[test]
#[ignore = "needs Robocode and the wasm32 target; run cargo xtask test"]
fn learning_lasts_and_a_panic_loses_only_its_round() {
    let observation = |place: u32| {
        let mut seen = Observation::default();
        (seen.round, seen.tick) = (place / 3, place % 3);
        seen
    };
    let observations: Vec<Observation> = (0..18).map(observation).collect();
    let trial = jar_of(&named("counter"))
        .try_out(&Briefing::default(), &observations)
        .unwrap();

    let count = |orders: Orders| match orders {
        Orders::Play(command) => command.radar_turn as i32,
        _ => -1,
    };
    let counts: Vec<i32> = trial.turns.iter().map(|turn| count(turn.orders)).collect();
    let rounds: Vec<&[i32]> = counts.chunks(3).collect();
    assert_eq!(
        rounds,
        [
            [1, 2, 3],
            [4, 5, 6],
            [7, -1, -1],
            [1, 2, 3],
            [4, -1, -1],
            [1, 2, 3]
        ]
    );
    for words in [
        "on purpose, after 7 ticks",
        "jar_test_bots.rs",
        "ran out of stack",
    ] {
        assert_eq!(trial.console.matches(words).count(), 1, "{}", trial.console);
    }
}

#[test]
#[ignore = "needs Robocode and the wasm32 target; run cargo xtask test"]
fn the_command_makes_a_jar_that_wins_in_robocode() {
    let folder = Folder::with(&[("rs.Other_1.jar", "another author's")]);
    let make = |name: &str| {
        let mut command = folder.command("jar butterfly --out . --author Łucja\\ --webpage https://example.org/bot --colours 003366,#ffffff");
        command
            .args(["--as", name])
            .env("CARGO_MANIFEST_DIR", env!("CARGO_MANIFEST_DIR"));
        let output = command.output().unwrap();
        (
            output.status.code(),
            String::from_utf8(output.stderr).unwrap(),
        )
    };
    let bytes_after_making = || {
        let (code, errors) = make("rs.Butterfly 1.0");
        assert!(
            code == Some(0) && !errors.contains("warning: the jar"),
            "{errors}"
        );
        fs::read(folder.path("rs.Butterfly_1.0.jar")).unwrap()
    };
    let bytes = bytes_after_making();
    assert!(bytes == bytes_after_making());
    let properties =
        "robot.author.name=\\u0141ucja\\u005c\nrobot.webpage=https://example.org/bot\n";
    assert!(contents(&bytes).contains(properties));

    let (code, errors) = make("rs.Other 1");
    assert!(
        code == Some(2) && errors.contains("is not a jar made by robosurf"),
        "{errors}"
    );
    assert_eq!(folder.read("rs.Other_1.jar"), "another author's");
    fs::remove_file(folder.path("rs.Other_1.jar")).unwrap();

    let battle = folder.json("battle rs.Butterfly sample.Walls --robots . --rounds 5");
    let ours = &battle["results"][0];
    assert!(number(&ours["share"]) > 80.0, "{battle}");
}

/// What the first bot prints in a battle.
#[derive(Default)]
struct Console(String);

impl Observer for Console {
    fn wants_console(&self) -> bool {
        true
    }

    fn console(&mut self, bot: BotId, _: u32, _: u32, text: &str) {
        self.0.extend((bot == 0).then_some(text));
    }
}

#[test]
#[ignore = "needs Robocode and the wasm32 target; run cargo xtask test"]
fn a_jar_hears_names_logs_and_keeps_its_data() {
    let (folder, robocode) = (Folder::with(&[]), Robocode::find(None).unwrap());
    // It takes more than one constant, and has bytes that are not ASCII.
    let shipped = format!("{}shipped é;", "\0".repeat(40_000));
    let name = "test.Diarist 1".parse().unwrap();
    let extras = Extras {
        saved: shipped.clone().into_bytes(),
        ..Extras::default()
    };
    let api = &robocode.jars()[0];
    let jar = Jar::with_extras(&name, &named("diarist"), &extras, &WASM, api);
    fs::write(folder.path("test.Diarist_1.jar"), jar.unwrap().bytes()).unwrap();
    let mut classic = Classic::new(robocode.clone())
        .with_robots(folder.path(""))
        .with_turn_time(Duration::from_secs(2))
        .keeping_data_in(folder.path("data"));
    let mut play = |rounds, hides_names| {
        let roster = ["test.Diarist", "sample.TrackFire", "sample.TrackFire"];
        let mut battle = Battle::new(roster.map(|name| Entrant::Java(name.into())));
        (battle.rounds, battle.hides_names) = (rounds, hides_names);
        let mut console = Console::default();
        let outcome = classic.play(&battle, &mut console).unwrap();
        assert!(!outcome.standings[0].faults.any(), "{}", console.0);
        console.0
    };
    let kept = folder.path("data/test.Diarist 1.data");
    let saved = || {
        let files = SaveFolder::read(&kept, &named("diarist")).unwrap();
        String::from_utf8_lossy(files.saved().unwrap()).into_owned()
    };

    assert!(play(1, true).contains("diary <\0\0"));
    assert_eq!(saved(), shipped);
    play(1, false);
    let met = saved().strip_prefix(&shipped).unwrap().to_owned();
    assert!(
        ["sample.TrackFire;", "sample.TrackFire 1.0;"]
            .map(|it| it.repeat(2))
            .contains(&met),
        "{met}"
    );

    // A save that was cut off leaves the one before.
    let newest = kept.join(SaveFiles::NAMES[1]);
    fs::write(&newest, &fs::read(&newest).unwrap()[..100]).unwrap();
    let console = play(3, false);
    assert!(
        console.contains("save-b.bin is not used: it is damaged"),
        "{console}"
    );
    assert_eq!(saved(), shipped);
    // It saves as it dies in the last round, since a dead robot may never hear that the battle is over.
    let (before_last_death, _) = console.rsplit_once("has died").unwrap();
    assert!(before_last_death.contains("150000"), "{console}");

    play(4, false);
    let console = play(1, true);
    assert!(
        console.contains("plays without its saved data") && console.contains("diary <>"),
        "{console}"
    );
    assert_eq!(saved(), "");
}

#[test]
#[ignore = "needs Robocode; run cargo xtask test"]
fn what_is_missing_or_wrong_is_told_with_its_cure() {
    let folder = Folder::with(&[]);
    let complaint = |name: &str, variable: &str, value: &Path| {
        let mut command = folder.command("jar sitter --out robots");
        command
            .args(["--as", name])
            .env("CARGO_MANIFEST_DIR", env!("CARGO_MANIFEST_DIR"));
        let output = command.env(variable, value).output().unwrap();
        assert!(!output.status.success() && !folder.path("robots").exists());
        String::from_utf8(output.stderr).unwrap()
    };
    let nowhere = folder.path("");
    for (name, variable, value, cure) in [
        ("Sitter 1", "UNUSED", nowhere.as_path(), "no package"),
        ("rs.Sitter 1", "JAVA_HOME", &nowhere, "(JDK) 11 or newer"),
        (
            "rs.Sitter 1",
            "CARGO_MANIFEST_DIR",
            &nowhere,
            "Go to the bot's crate",
        ),
        // This stands for a rustc that knows of no such folder.
        (
            "rs.Sitter 1",
            "RUSTC",
            Path::new("true"),
            "rustup target add",
        ),
    ] {
        let errors = complaint(name, variable, value);
        assert!(errors.contains(cure), "{variable}: {errors}");
    }
}

/// Each tick's line from each bot.
#[derive(Default)]
struct Lines(Vec<(BotId, String)>);

impl Observer for Lines {
    fn wants_console(&self) -> bool {
        true
    }

    fn console(&mut self, bot: BotId, _round: u32, _tick: u32, text: &str) {
        self.0.extend(text.lines().map(|line| (bot, line.into())));
    }
}

#[test]
#[ignore = "needs Robocode and the wasm32 target; run cargo xtask test"]
fn the_members_of_a_team_jar_talk_and_agree_on_every_id() {
    let (folder, robocode) = (Folder::with(&[]), Robocode::find(None).unwrap());
    let name = "test.Choir 1".parse().unwrap();
    let extras = Extras {
        team: Some(3),
        ..Extras::default()
    };
    let jar = Jar::with_extras(
        &name,
        &named("witness"),
        &extras,
        &WASM,
        &robocode.jars()[0],
    );
    fs::write(folder.path(&name.file_name()), jar.unwrap().bytes()).unwrap();
    let mut classic = Classic::new(robocode)
        .with_robots(folder.path(""))
        .with_turn_time(Duration::from_secs(2));
    let java = |name: &str| Entrant::Java(name.into());
    assert_all_agree(&mut classic, java("test.Choir 1"), 0..3);

    // A leader that is no copy gives out no ids.
    let (mute, member) = ("sample.TrackFire", "test.ChoirMember 1");
    let mixed = Team::new([mute, member, member].map(java)).unwrap();
    assert_all_agree(&mut classic, mixed.into(), 1..3);
}

/// The opponents stand still, so each id has one place. Each of the `witnesses` logs what it saw and what it heard.
fn assert_all_agree(classic: &mut Classic, team: Entrant, witnesses: Range<BotId>) {
    let opponents = vec![Entrant::Java("sample.TrackFire".into()); 3];
    let mut battle = Battle::new([team].into_iter().chain(opponents));
    battle.rounds = 1;
    let mut lines = Lines::default();
    let outcome = classic.play(&battle, &mut lines).unwrap();
    assert!(!outcome.standings[0].faults.any(), "{:?}", lines.0);

    let places = |member: BotId, source: &str| {
        let own = lines.0.iter().filter(|(bot, _)| *bot == member);
        BTreeSet::from_iter(own.filter_map(|(_, line)| line.strip_prefix(source)))
    };
    let truth = places(witnesses.start, "saw ");
    assert_eq!(truth.len(), 3, "{truth:?}");
    for member in witnesses {
        assert_eq!(
            [places(member, "saw "), places(member, "heard ")],
            [truth.clone(), truth.clone()]
        );
    }
}
