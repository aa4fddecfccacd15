//! A user's binary that is rebuilt between runs. Copies of this program are its builds, so it has no test harness.

use std::process::{Command, ExitCode};
use std::{env, fs};

use robosurf::api::{self, Blueprint, Bot, Canvas, Observation};
use serde_json::Value;

/// Holds how `mine` plays, when this program is to be the user's binary.
const ROLE: &str = "REBUILDS_ROLE";

/// Drives in circles, at that speed.
struct Mine(f64);

impl Bot for Mine {
    fn tick(&mut self, _: &Observation, _: &mut Canvas) -> api::Command {
        let mut command = api::Command::default();
        (command.drive.speed, command.drive.turn) = (self.0, 1.0);
        command
    }
}

fn main() -> ExitCode {
    if let Ok(speed) = env::var(ROLE) {
        let speed = speed.parse().unwrap();
        return robosurf_cli::main([Blueprint::new("mine", "Circles", move |_| Mine(speed))]);
    }
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::write(path("a.rrc"), "T\nPERCENT_SCORE\n2\nlinear\n").unwrap();
    fs::write(path("self.rrc"), "T\nPERCENT_SCORE\n2\nmine\n").unwrap();
    let (old, new) = (env::current_exe().unwrap(), path("new.exe"));
    fs::copy(&old, &new).unwrap();
    fs::write(&new, [fs::read(&old).unwrap(), vec![0]].concat()).unwrap();
    let (first, recompiled, changed) = ((&old, "8"), (&new, "8"), (&new, "0"));
    let run = |(program, speed), arguments: &str, code| {
        let mut command = Command::new(program);
        command.env(ROLE, speed).args(arguments.split(' '));
        let output = command.current_dir(&folder).output().unwrap();
        assert_eq!(output.status.code(), Some(code), "{arguments}: {output:?}");
        String::from_utf8(if code == 0 {
            output.stdout
        } else {
            output.stderr
        })
        .unwrap()
    };

    let compare = "compare head-on mine a.rrc --seasons 8 --log compare.log";
    assert_eq!(run(first, compare, 0), run(first, compare, 0));
    assert!(run(changed, compare, 2).contains("compare.log: `mine` has changed"));
    assert!(run(recompiled, compare, 2).contains("the program was rebuilt"));
    run(changed, &format!("{compare} --trust-log"), 0);
    let log = fs::read_to_string(path("compare.log")).unwrap();
    assert!(log.ends_with("{\"trusted\":[\"`mine` has changed\"]}\n"));

    for (seed, build) in [first, first, changed].into_iter().enumerate() {
        run(
            build,
            &format!("challenge mine a.rrc --seed {seed} --log {seed}.log"),
            0,
        );
        run(
            build,
            &format!("challenge linear self.rrc --seed {seed} --log self{seed}.log"),
            0,
        );
    }
    let report: Value =
        serde_json::from_str(&run(first, "report 0.log 2.log 1.log --json", 0)).unwrap();
    assert!(
        report["battles"] == 20 && report["second"]["battles"] == 10,
        "{report}"
    );
    assert!(run(first, "report self0.log self2.log", 2).contains("`mine` has changed"));
    println!("builds are told apart");
    ExitCode::SUCCESS
}
