//! Finding Robocode, Java and robots, and refusing battles, none of which starts a JVM.

use std::fs;
use std::path::Path;

use robosurf_api::{Battle, Engine, EngineError};
use robosurf_classic::{Classic, Robocode};
use robosurf_physics::Rules;
use tempfile::TempDir;

use crate::fixtures::{battle, bot, description, fight, jar, jar_of_year, scratch, write};

fn robot_jar(path: &Path, class: &str, version: &str) {
    let entry = |kind| format!("{}.{kind}", class.replace('.', "/"));
    jar(
        path,
        &[
            (&entry("class"), b""),
            (&entry("properties"), &description(class, version)),
        ],
    );
}

/// An installation that was upgraded in place.
fn installation() -> TempDir {
    let home = TempDir::new().unwrap();
    jar(&home.path().join("libs/robocode.jar"), &[]);
    for module in ["core", "host", "repository", "battle", "ui"] {
        for version in ["1.9.5.5", "1.11.1"] {
            jar(
                &home
                    .path()
                    .join(format!("libs/robocode.{module}-{version}.jar")),
                &[],
            );
        }
    }
    home
}

#[test]
fn an_installation_gives_its_newest_complete_engine() {
    let home = installation();
    let robocode = Robocode::find(Some(home.path())).unwrap();
    assert_eq!((robocode.version(), robocode.jars().len()), ("1.11.1", 5));

    fs::remove_file(home.path().join("libs/robocode.host-1.11.1.jar")).unwrap();
    let error = Robocode::at(home.path()).unwrap_err().to_string();
    assert!(
        error.ends_with("is not a Robocode folder: it has no libs/robocode.host-1.11.1.jar"),
        "{error}"
    );
}

#[test]
fn robots_are_found_as_robocode_names_them() {
    let (home, robots) = (installation(), TempDir::new().unwrap());
    robot_jar(
        &robots.path().join("abc.My_Bot_1.0_beta.jar"),
        "abc.My_Bot",
        "1.0_beta",
    );
    robot_jar(&robots.path().join("build.jar"), "xyz.Renamed", "2");
    robot_jar(&robots.path().join("old.Name_2.jar"), "new.Name", "2");
    robot_jar(
        &robots.path().join("mis.Labelled_2.jar"),
        "mis.Labelled",
        "3",
    );
    jar(
        &robots.path().join("no.Words_1.jar"),
        &[("no/Words.class", b"")],
    );
    jar(
        &robots.path().join("our.Crew_1.jar"),
        &[("our/Crew.team", b"team.version=1")],
    );
    write(&home.path().join("robots/dev/Loose.class"), "");
    write(&robots.path().join("broken.jar"), "not a jar");
    write(&robots.path().join("torn.Download_1.jar"), "not a jar");
    let engine = Classic::new(Robocode::at(home.path()).unwrap()).with_robots(robots.path());

    for name in [
        "abc.My_Bot",
        "abc.My_Bot 1.0_beta",
        "xyz.Renamed 2",
        "dev.Loose",
        "dev.Loose*",
    ] {
        assert_eq!(engine.check_robot(name), Ok(()), "{name}");
    }
    for (name, hint) in [
        ("abc.My", "--robots DIR"),
        ("xyz.Renamd", "did you mean `xyz.Renamed 2`?"),
        (
            "mis.Labelled 2",
            "mis.Labelled_2.jar calls its robot `mis.Labelled 3`",
        ),
        ("no.Words 1", "no.Words_1.jar lacks no/Words.properties"),
        (
            "our.Crew 1",
            "names 0 members in team.members, and a team takes 1 to 255",
        ),
        ("abc.My_Bot 2.0", "did you mean `abc.My_Bot 1.0_beta`?"),
        (
            "torn.Download",
            "torn.Download_1.jar is damaged, or holds another robot",
        ),
        (
            "torn.Download 1",
            "torn.Download_1.jar is damaged, or holds another robot",
        ),
        (
            "old.Name 2",
            "old.Name_2.jar is damaged, or holds another robot",
        ),
        ("nowhere/dev.Loose", "there is no robots folder nowhere/"),
        ("", "--robots DIR"),
    ] {
        let error = engine.check_robot(name);
        assert!(
            matches!(&error, Err(EngineError::Setup(message)) if message.ends_with(hint)),
            "{error:?}"
        );
    }
    let error = engine
        .with_robots(home.path().join("nowhere"))
        .check_robot("dev.Loose")
        .unwrap_err();
    assert!(error.to_string().starts_with("there is no robots folder"));
}

#[test]
fn a_name_stands_for_its_highest_version_in_any_folder() {
    let (home, robots) = (installation(), scratch());
    let jars = [
        ("a/w.Bot_1.9.jar", "1.9"),
        ("b/w.Bot_1.2.jar", "1.2"),
        ("b/nightly.JAR", "1.10"),
    ];
    for (file, version) in jars {
        robot_jar(&robots.path().join(file), "w.Bot", version);
    }
    robot_jar(&home.path().join("robots/w.Bot_3.jar"), "w.Bot", "3");
    let [a, b] = ["a", "b"].map(|folder| robots.path().join(folder));
    let engine = Classic::new(Robocode::at(home.path()).unwrap())
        .with_robots(&a)
        .with_robots(b);

    let in_a = format!("{}/w.Bot", a.display());
    for (name, jar) in [("w.Bot", 2), ("w.Bot*", 2), ("w.Bot  1.2", 1), (&in_a, 0)] {
        let expected = fs::read(robots.path().join(jars[jar].0)).unwrap();
        assert_eq!(engine.robot_jar(name), Ok(expected), "{name}");
    }
    let before = engine.robot_jar("w.Bot");
    robot_jar(&a.join("w.Bot_9.jar"), "w.Bot", "9");
    assert_eq!(
        engine.clone().robot_jar("w.Bot"),
        before,
        "a run keeps to one version"
    );
    assert_eq!(
        engine.robots().unwrap(),
        ["w.Bot 1.10", "w.Bot 1.2", "w.Bot 1.9", "w.Bot 3"]
    );
}

#[test]
fn a_name_whose_versions_and_dates_disagree_is_refused_with_the_choices() {
    let (home, robots) = (installation(), scratch());
    let engine_with = |version: &str, year| {
        let entries = [
            ("w/Bot.class", &[][..]),
            ("w/Bot.properties", &description("w.Bot", version)),
        ];
        jar_of_year(
            &robots.path().join(format!("w.Bot_{version}.jar")),
            year,
            &entries,
        );
        Classic::new(Robocode::at(home.path()).unwrap()).with_robots(robots.path())
    };
    engine_with("1.2", 2008);
    assert_eq!(engine_with("1.22TC", 2009).check_robot("w.Bot"), Ok(()));
    let engine = engine_with("1.8.28", 2012);
    let error = engine.check_robot("w.Bot").unwrap_err().to_string();
    let choices =
        "`w.Bot 1.8.28` of 2012-01-01, `w.Bot 1.22TC` of 2009-01-01, `w.Bot 1.2` of 2008-01-01";
    assert!(error.ends_with(choices), "{error}");
    assert_eq!(engine.check_robot("w.Bot 1.22TC"), Ok(()));
    assert_eq!(
        engine_with("2", 1980).check_robot("w.Bot"),
        Ok(()),
        "a jar without a date"
    );
}

#[test]
fn what_cannot_be_played_is_refused_with_its_cause() {
    let home = installation();
    let mut engine = Classic::new(Robocode::at(home.path()).unwrap()).with_java(home.path());
    let mut error = |change: fn(&mut Battle)| {
        let mut duel = battle(1, [bot("a", fight), bot("b", fight)]);
        change(&mut duel);
        engine.play(&duel, &mut ()).unwrap_err()
    };
    assert!(
        matches!(error(|duel| duel.rules = Rules::Royale), EngineError::Setup(why) if why.contains("classic"))
    );
    assert!(
        matches!(error(|duel| duel.gun_cooling = 0.05), EngineError::Setup(why) if why.contains("not 0.05"))
    );
    assert!(
        matches!(error(|duel| duel.rounds = 0), EngineError::Setup(why) if why.contains("rounds"))
    );
    assert!(matches!(error(|_| ()), EngineError::Unavailable(why) if why.contains("(JDK)")));
}
