use crate::support::{Folder, number};

#[test]
#[ignore = "needs Java and Robocode"]
fn a_java_robot_selects_the_classic_engine() {
    let here = Folder::with(&[]);
    let battle = here.json("battle sample.SittingDuck linear --rounds 1 --replay a.html");
    assert!(
        battle["engine"] == "classic" && battle["results"][1]["firsts"] == 1,
        "{battle}"
    );
    let version = robosurf_classic::Robocode::find(None)
        .unwrap()
        .version()
        .to_owned();
    assert_eq!(battle["engine_version"], version);
    assert!(here.read("a.html").len() > 1000);
    here.refuse("battle linear sample.Wals", "did you mean `sample.Walls`?");
}

#[test]
#[ignore = "needs Java and Robocode"]
fn a_java_robot_can_be_the_challenger() {
    let here = Folder::with(&[("a.rrc", "T\nPERCENT_SCORE\n1\nsitter\nsample.SittingDuck\n")]);
    let challenge = "challenge sample.TrackFire a.rrc --seasons 1 --jobs 2 --log a.jsonl";
    let report = here.json(challenge);
    assert!(number(&report["score"]) > 90.0, "{report}");
    assert!(report["engine"] == "classic" && report["engine_version"].is_string());
    assert_eq!(
        (here.json(challenge), here.read("a.jsonl").lines().count()),
        (report, 3)
    );
    here.refuse(&format!("{challenge} --turn-ms 777"), "for turn_ms");
    here.refuse(&format!("{challenge} --keep-data"), "for keep_data");
}

#[test]
#[ignore = "needs Robocode"]
fn a_missing_java_exits_1() {
    let here = Folder::with(&[]);
    let output = here
        .command("battle sitter sample.Walls")
        .env("PATH", "")
        .env_remove("JAVA_HOME")
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("Java"));
}

#[test]
#[ignore = "needs Java and Robocode"]
fn java_robots_get_stats_and_a_console() {
    let here = Folder::with(&[]);
    let ran = here
        .run("battle sample.SittingDuck sample.Crazy rammer --rounds 2 --stats --console --json");
    let battle = serde_json::from_str(&ran.out).expect(&ran.err);
    let crazy = &crate::stats::audited(&battle)[1];
    assert!(
        number(&crazy["shots"]) > 0.0 && crazy["faults"] == 0,
        "{crazy}"
    );
    assert!(
        ran.err.contains("I have been a sitting duck"),
        "{}",
        ran.err
    );
}

#[test]
#[ignore = "needs Robocode"]
fn java_robots_are_listed_and_need_the_classic_rules() {
    let here = Folder::with(&[("a.rrc", "T\nPERCENT_SCORE\n1\nsample.Walls\n")]);
    let names = here.succeed("bots --robots . WALLS");
    assert!(names.contains("sample.Walls") && names.lines().all(|it| it.contains("Walls")));
    here.refuse("tune linear a.rrc --rules royale", "classic rules only");
    let scheduler = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = scheduler.local_addr().unwrap();
    let both = format!("challenge linear a.rrc --keep-data --cluster {address}");
    here.refuse(&both, "cannot go with --cluster");
}

#[test]
#[ignore = "needs Java and Robocode"]
fn all_robots_that_cannot_be_loaded_are_named_at_once() {
    let roster = "robocode.battle.selectedRobots=sample.Wals,Broken*,sample.Fire";
    let here = Folder::with(&[("Broken.class", "no class"), ("a.battle", roster)]);
    for roster in ["sample.Wals Broken* sample.Fire", "a.battle"] {
        let ran = here.run(&format!("battle {roster} --robots ."));
        let names_both = ran.err.contains("`sample.Wals`") && ran.err.contains("`Broken*`");
        assert!(ran.code == Some(2) && names_both, "{}", ran.err);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_newest_robocode_plays_and_engine_names_it() {
    use std::fs;

    let here = Folder::with(&[]);
    let plays_with = |folder: &str, version: &str| {
        let libs = here.path(folder).join("libs");
        fs::create_dir_all(&libs).unwrap();
        fs::write(libs.join("robocode.jar"), "").unwrap();
        for module in ["core", "host", "repository", "battle"] {
            fs::write(libs.join(format!("robocode.{module}-{version}.jar")), "").unwrap();
        }
        let mut engine = here.command("engine");
        // Without a path there is no Maven to ask.
        engine
            .env_clear()
            .env("PATH", "")
            .env("HOME", here.path(""));
        String::from_utf8(engine.output().unwrap().stdout).unwrap()
    };
    for (folder, version, newest) in [
        ("robocode", "1.11.1", "1.11.1"),
        (".cache/robosurf/engine", "1.9.5.5", "1.11.1"),
        (".cache/robosurf/engine", "1.11.2", "1.11.2"),
    ] {
        let printed = plays_with(folder, version);
        assert!(
            printed.starts_with(&format!("Robocode {newest}, in ")),
            "{printed}"
        );
    }
}
