//! JVMs that go wrong, and surroundings that might make them.

use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, fs, process, thread};

use robosurf_api::{Engine, EngineError, Observer};
use robosurf_classic::{Classic, Robocode};
use tempfile::TempDir;

use crate::fixtures::{
    Record, battle, bot, class, engine, fight, java, scratch, test_robots, write,
};

/// A JDK whose `java` is that shell script, in which `$JAVA` is the real one and `$HERE` the JDK's folder.
fn jdk(script: &str) -> TempDir {
    let home = TempDir::new().unwrap();
    fs::create_dir(home.path().join("bin")).unwrap();
    let real = env::var("JAVA_HOME")
        .map(|home| format!("{home}/bin/"))
        .unwrap_or_default();
    let prelude = format!(
        "#!/bin/sh\nJAVA='{real}java' HERE='{}'\n",
        home.path().display()
    );
    let java = format!(
        "{prelude}case \"$*\" in *-version) exec \"$JAVA\" \"$@\";; esac\necho $$ >\"$HERE/pid\"\n{script}"
    );
    for (program, text) in [
        ("java", java),
        ("javac", format!("{prelude}exec \"$JAVA\"c \"$@\"")),
    ] {
        // A file that this process wrote can still be open in another test's fork, and then it does not run.
        fs::write(home.path().join(program), text).unwrap();
        let mut install = process::Command::new("install");
        assert!(
            install
                .args([program, "bin"])
                .current_dir(&home)
                .status()
                .unwrap()
                .success()
        );
    }
    home
}

const REAL_JAVA: &str = "exec \"$JAVA\" \"$@\"";

fn pid(jdk: &Path) -> String {
    fs::read_to_string(jdk.join("pid")).unwrap().trim().into()
}

fn signal(name: &str, pid: &str) {
    assert!(
        process::Command::new("sh")
            .args(["-c", &format!("kill -{name} {pid}")])
            .status()
            .unwrap()
            .success()
    );
}

fn is_alive(pid: &str) -> bool {
    let state = process::Command::new("ps")
        .args(["-o", "stat=", "-p", pid])
        .output()
        .unwrap()
        .stdout;
    state
        .trim_ascii()
        .first()
        .is_some_and(|state| *state != b'Z')
}

#[test]
#[ignore = "needs Robocode; run cargo xtask test"]
fn a_jvm_that_does_not_start_is_explained() {
    for (script, expected) in [
        (
            "echo out of memory >&2; exit 3",
            "died (exit status: 3)\n  out of memory",
        ),
        ("exec sleep 600", "hung: it made no progress"),
        (
            "echo Listening for transport; exec sleep 600",
            "something else than battle messages",
        ),
    ] {
        let jdk = jdk(script);
        let engine = engine()
            .with_java(jdk.path())
            .with_turn_time(Duration::from_millis(1));
        let duel = battle(1, [bot("a", fight), bot("b", fight)]);
        let error = engine
            .with_patience(Duration::from_secs(2))
            .play(&duel, &mut ())
            .unwrap_err();
        assert!(
            matches!(&error, EngineError::Crashed(message) if message.contains(expected)),
            "{error:?}"
        );
        assert!(!is_alive(&pid(jdk.path())));
    }
}

#[test]
#[ignore = "needs Robocode; run cargo xtask test"]
fn without_a_sandbox_java_robots_play_only_if_that_is_allowed() {
    // With its sandbox off, this Robocode looks for robots on the JVM's class path.
    let samples = Robocode::maven().unwrap().home().join("robots/samples.jar");
    let jdk = jdk(&format!(
        r#"for it; do shift; case $it in libs/*) it="$it:robots:{}";; esac; set -- "$@" "$it"; done
        exec "$JAVA" -DNOSECURITY=true "$@""#,
        samples.display()
    ));
    let mut engine = engine().with_java(jdk.path());
    let duel = battle(1, [bot("a", fight), java("sample.Fire")]);
    for error in [
        engine.resolve(&duel.roster[1]).err(),
        engine.play(&duel, &mut ()).err(),
    ] {
        assert!(
            matches!(&error, Some(EngineError::Unavailable(why)) if why.contains("--no-sandbox")),
            "{error:?}"
        );
    }
    let (allowed, _) = Record::of(&mut engine.allowing_no_sandbox(), &duel);
    assert!(allowed.warnings[0].contains("has no sandbox"));
}

struct OnRoundEnd<F>(F);

impl<F: FnMut()> Observer for OnRoundEnd<F> {
    fn round_ended(&mut self, round: u32) {
        if round == 0 {
            self.0();
        }
    }
}

#[test]
#[ignore = "needs Robocode; run cargo xtask test"]
fn a_jvm_that_dies_costs_one_battle() {
    let jdk = jdk(REAL_JAVA);
    let mut engine = engine().with_java(jdk.path());
    let duel = battle(2, [bot("a", fight), bot("b", fight)]);
    let error = engine
        .play(&duel, &mut OnRoundEnd(|| signal("KILL", &pid(jdk.path()))))
        .unwrap_err();
    assert!(
        matches!(&error, EngineError::Crashed(message) if message.contains("died")),
        "{error:?}"
    );

    assert_eq!(engine.play(&duel, &mut ()).unwrap().rounds, 2);
    let second = pid(jdk.path());
    engine.play(&duel, &mut ()).unwrap();
    assert_eq!(pid(jdk.path()), second, "the JVM is kept");
    drop(engine);
    assert!(!is_alive(&second));
}

#[test]
#[ignore = "needs Robocode; run cargo xtask test"]
fn a_jvm_is_kept_after_an_exception_but_not_after_a_ban() {
    let jdk = jdk(REAL_JAVA);
    let mut engine = engine().with_java(jdk.path()).with_robots(test_robots());
    let mut jvm_of = |robot| {
        engine
            .play(&battle(1, [bot("a", fight), java(robot)]), &mut ())
            .unwrap();
        pid(jdk.path())
    };
    let first = jvm_of("faulty.Quitter");
    assert_eq!(jvm_of("faulty.Trespasser"), first);
    let second = jvm_of("faulty.Stillborn");
    assert_ne!(second, first);
    assert_ne!(jvm_of("faulty.Quitter"), second);
}

/// Runs itself in another process, with a temporary folder of its own, and ends that process in three ways.
#[test]
#[ignore = "needs Robocode; run cargo xtask test"]
fn nothing_is_left_behind() {
    if let (Ok(jdk), Ok(ending)) = (env::var("TEST_JDK"), env::var("TEST_ENDING")) {
        let end = || {
            assert_eq!(fs::read_dir(env::temp_dir()).unwrap().count(), 1);
            match ending.as_str() {
                // As Ctrl-C does, but with a signal that background jobs do not ignore.
                "both" => signal(
                    "TERM",
                    &format!("{} {}", pid(Path::new(&jdk)), process::id()),
                ),
                "rust" => signal("KILL", &process::id().to_string()),
                _ => {}
            }
        };
        let duel = battle(
            if ending == "normal" { 1 } else { 1000 },
            [java("sample.Fire"), java("sample.Walls")],
        );
        engine()
            .with_java(&jdk)
            .play(&duel, &mut OnRoundEnd(end))
            .unwrap();
        return;
    }
    for ending in ["normal", "both", "rust"] {
        let (jdk, scratch) = (jdk(REAL_JAVA), TempDir::new().unwrap());
        let mut child = process::Command::new(env::current_exe().unwrap());
        child
            .args(["--ignored", "--exact", "jvms::nothing_is_left_behind"])
            .env("TMPDIR", scratch.path());
        let output = child
            .env("TEST_JDK", jdk.path())
            .env("TEST_ENDING", ending)
            .output()
            .unwrap();
        assert_eq!(
            output.status.code(),
            (ending == "normal").then_some(0),
            "{output:?}"
        );

        let (pid, deadline) = (pid(jdk.path()), Instant::now() + Duration::from_secs(30));
        while is_alive(&pid) {
            assert!(
                Instant::now() < deadline,
                "the JVM outlives the ending `{ending}`"
            );
            thread::sleep(Duration::from_millis(50));
        }
        assert_eq!(
            fs::read_dir(scratch.path()).unwrap().count(),
            0,
            "after the ending `{ending}`"
        );
    }
}

/// Runs itself in another process, whose cache and temporary folder are in an awkward place.
#[test]
#[ignore = "needs Robocode; run cargo xtask test"]
fn it_plays_in_any_folder_locale_and_java_options() {
    if let (Ok(robocode), Ok(robots)) = (env::var("TEST_ROBOCODE"), env::var("TEST_ROBOTS")) {
        let engine =
            Classic::new(Robocode::at(robocode).unwrap()).with_turn_time(Duration::from_secs(10));
        let duel = battle(1, [bot("a", fight), java("faulty.Saver*")]);
        let outcome = engine.with_robots(robots).play(&duel, &mut ()).unwrap();
        assert!(
            outcome
                .standings
                .iter()
                .all(|standing| !standing.faults.any()),
            "{outcome:?}"
        );
        return;
    }
    let scratch = scratch();
    let folder = scratch.path().join("é + 100% #1");
    write(
        &folder.join("faulty/Saver.class"),
        class("faulty/Saver.class"),
    );
    let output = process::Command::new(env::current_exe().unwrap())
        .args([
            "--ignored",
            "--exact",
            "jvms::it_plays_in_any_folder_locale_and_java_options",
        ])
        .env("TEST_ROBOCODE", Robocode::maven_folder().unwrap())
        .envs(["TEST_ROBOTS", "TMPDIR", "XDG_CACHE_HOME"].map(|variable| (variable, &folder)))
        .env("LC_ALL", "C")
        .env("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC -DNOSECURITY=true")
        .env("JDK_JAVA_OPTIONS", "-verbose:gc")
        .env("_JAVA_OPTIONS", "-Xmx1m")
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(report.contains("1 passed"), "{report}");
}
