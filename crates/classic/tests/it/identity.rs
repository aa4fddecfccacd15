//! The robots that play are the ones that were named.

use std::fs::{self, File};
use std::path::Path;

use robosurf_api::{Command, Engine, EngineError, Start};
use robosurf_physics::{Heading, Point};

use crate::fixtures::{
    Record, battle, bot, class, description, engine, fight, jar, java, on_every_engine, scratch,
    test_robots, write,
};

/// Puts a loose `named.Herald` into `folder` that prints `word`, which has five letters.
fn herald(folder: &Path, word: &str) {
    let mut words = class("words/Word.class");
    let at = words
        .windows(5)
        .position(|bytes| bytes == b"hello")
        .unwrap();
    words[at..at + 5].copy_from_slice(word.as_bytes());
    write(&folder.join("words/Word.class"), words);
    write(
        &folder.join("named/Herald.class"),
        class("named/Herald.class"),
    );
}

#[test]
#[ignore = "needs Robocode; run cargo xtask test"]
fn copies_of_one_robot_and_rust_bots_each_have_their_own_place_and_score() {
    on_every_engine(|mut engine| {
        let still = || bot("still", |_| Command::default());
        let roster = [
            still(),
            java("sample.SittingDuck"),
            java("sample.SittingDuck"),
            bot("a", fight),
        ];
        let places = [100.0, 200.0, 300.0, 400.0];
        let mut battle = battle(1, roster);
        let start = |at| Start {
            x: Some(at),
            y: Some(at),
            heading: Some(Heading::EAST),
        };
        battle.starts = places.map(start).into();
        let (record, outcome) = Record::of(&mut engine, &battle);

        let starts = record.frames[0]
            .tanks
            .iter()
            .map(|tank| tank.status.tank.position);
        assert!(starts.eq(places.map(|at| Point::new(at, at))));
        let shooters = outcome
            .standings
            .iter()
            .map(|standing| standing.score.bullet_damage > 0.0);
        assert!(shooters.eq([false, false, false, true]), "{outcome:?}");
    });
}

#[test]
#[ignore = "needs Robocode; run cargo xtask test"]
fn builds_of_one_loose_robot_each_run_their_own_classes() {
    let robots = scratch();
    let [old, new, other] = ["old", "new", "other"].map(|folder| robots.path().join(folder));
    for (folder, word) in [(&old, "older"), (&new, "newer"), (&other, "third")] {
        herald(folder, word);
    }
    write(
        &old.join("named/Herald.properties"),
        description("named.Herald", "1.0"),
    );
    write(
        &new.join("named/Herald.properties"),
        description("named.Herald", "2.0"),
    );
    write(
        &other.join("named/Herald.properties"),
        description("named.Herald", "2.0"),
    );
    let by_folder = format!("{}/named.Herald 2.0*", other.display());

    on_every_engine(|engine| {
        let mut engine = engine.with_robots(&old).with_robots(&new);
        let roster = [
            java("named.Herald 1.0*"),
            java("named.Herald"),
            java(&by_folder),
            bot("a", fight),
        ];
        let names = roster
            .each_ref()
            .map(|entrant| engine.resolve(entrant).unwrap());
        assert_eq!(
            names,
            ["named.Herald 1.0*", "named.Herald 2.0*", &by_folder, "a"]
        );
        let (record, _) = Record::of(&mut engine, &battle(1, roster));
        for (id, word) in ["older", "newer", "third"].into_iter().enumerate() {
            assert_eq!(record.printed(id).lines().next(), Some(word));
        }
    });
}

#[test]
#[ignore = "needs Robocode; run cargo xtask test"]
fn only_a_loose_robots_own_files_are_taken() {
    let robots = scratch();
    herald(robots.path(), "hello");
    let within = |path: &str| robots.path().join(path);
    write(&within("named/Herald.data/notes"), "kept");
    write(&within("faulty/Saver.class"), class("faulty/Saver.class"));
    for huge in ["named/film.mp4", "named/Huge.class"] {
        File::create(within(huge))
            .unwrap()
            .set_len(300 << 20)
            .unwrap();
    }
    #[cfg(unix)]
    for (link, target) in [("named/Gone.class", "nowhere"), ("named/circle", "..")] {
        std::os::unix::fs::symlink(target, within(link)).unwrap();
    }

    let engine = engine().with_robots(robots.path());
    let jar = std::io::Cursor::new(engine.robot_jar("named.Herald*").unwrap());
    let jar = zip::ZipArchive::new(jar).unwrap();
    assert_eq!(
        Vec::from_iter(jar.file_names()),
        [
            "named/Herald.properties",
            "named/Herald.class",
            "words/Word.class",
            "named/Herald.data/notes"
        ]
    );
    let mut listed = engine.robots().unwrap();
    listed.retain(|name| !name.starts_with("sample"));
    assert_eq!(listed, ["faulty.Saver*", "named.Herald*"]);
}

#[test]
#[ignore = "needs Robocode; run cargo xtask test"]
fn a_robot_that_cannot_be_loaded_is_refused_with_the_cause() {
    let robots = scratch();
    let robot_jar = |name: &str, bytes: &[u8]| {
        let entry = |kind| format!("{}.{kind}", name.replace('.', "/"));
        let entries = [
            (&*entry("class"), bytes),
            (&entry("properties"), &description(name, "1.0")),
        ];
        jar(&robots.path().join(format!("{name}_1.0.jar")), &entries);
    };
    let mut for_java_99 = class("faulty/Saver.class");
    for_java_99[7] = 99 + 44;
    robot_jar("faulty.Saver", &for_java_99);
    robot_jar("named.Herald", &class("named/Herald.class"));
    robot_jar("faulty.Stuck", &class("faulty/Stuck.class")[..100]);
    robot_jar("faulty.Hiccup", &class("faulty/Hiccup.class"));
    let garbled = robots.path().join("faulty.Hiccup_1.0.jar");
    let mut bytes = fs::read(&garbled).unwrap();
    bytes[200] ^= 1;
    write(&garbled, bytes);
    robot_jar("faulty.Meddler", &class("faulty/Meddler.class"));
    robot_jar("Bare", &class("Bare.class"));

    on_every_engine(|engine| {
        let mut engine = engine.with_robots(robots.path());
        for (name, cause) in [
            ("faulty.Saver 1.0", "compiled for Java 99, and this is Java"),
            ("faulty.Saver", "compiled for Java 99, and this is Java"),
            ("named.Herald", "words.Word"),
            ("faulty.Hiccup", "its jar is damaged"),
            ("faulty.Meddler", "not allowed to reference"),
            ("faulty.Stuck", "Truncated class file"),
        ] {
            let error = engine.resolve(&java(name));
            assert!(
                matches!(&error, Err(EngineError::Setup(why)) if why.contains(cause)),
                "{error:?}"
            );
        }
        assert!(
            engine
                .resolve(&java(&format!("{}/words.Word", test_robots().display())))
                .is_err()
        );

        let outcome = engine
            .play(&battle(1, [java("Bare 1.0"), bot("a", fight)]), &mut ())
            .unwrap();
        assert!(
            !outcome.standings[0].faults.any(),
            "a robot needs no package"
        );
    });
}
