//! A user's binary with a bot that panics. This program runs itself as that binary, so it has no test harness.

use std::process::{Command, ExitCode};
use std::{env, fs};

use robosurf::api::{self, Blueprint, Bot, Canvas, Observation};
use serde_json::Value;

/// Set when this program is to be the user's binary.
const ROLE: &str = "PANICS_ROLE";

struct Panicker;

impl Bot for Panicker {
    fn tick(&mut self, _: &Observation, _: &mut Canvas) -> api::Command {
        panic!("on purpose")
    }
}

fn main() -> ExitCode {
    if env::var_os(ROLE).is_some() {
        return robosurf_cli::main([Blueprint::new("broken", "Panics", |_| Panicker)]);
    }
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("a.rrc"),
        "T\nPERCENT_SCORE\n2\nsitter\nbroken\n",
    )
    .unwrap();
    let exit_with = |code, arguments: &str| {
        let mut command = Command::new(env::current_exe().unwrap());
        command
            .env(ROLE, "")
            .args(arguments.split(' '))
            .current_dir(&folder);
        let output = command.output().unwrap();
        assert_eq!(output.status.code(), Some(code), "{arguments}: {output:?}");
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
    };
    let run = |arguments: &str| exit_with(0, arguments);
    let json = |arguments: &str| -> Value {
        serde_json::from_str(&run(&format!("{arguments} --json"))[0]).unwrap()
    };

    let battle = "battle broken sitter --rounds 100";
    let [table, errors] = run(battle);
    assert!(
        table.contains("! broken: panicked in 100 rounds"),
        "{table}"
    );
    assert!(
        errors.matches("on purpose").count() == 4 && errors.contains("more panics not shown"),
        "{errors}"
    );
    assert_eq!(json(battle)["results"][0]["faults"], 100);

    // Played, resumed, and read from the log.
    let challenge = "challenge linear a.rrc --seasons 3 --log a.log";
    for command in [challenge, challenge, "report a.log"] {
        let [table, _] = run(command);
        assert!(
            table.contains("broken !") && table.contains("Overall !"),
            "{table}"
        );
        let entries = &json(command)["entries"];
        assert!(
            entries[0]["faults"] == 0 && entries[1]["faults"] == 3,
            "{entries}"
        );
    }

    let [printed, errors] = exit_with(1, "compare broken linear a.rrc --json");
    assert!(
        printed.is_empty() && errors.contains("no verdict, since `broken` had a fault"),
        "{errors}"
    );
    let note = "! broken: panicked in 2 rounds";
    let compare = "compare linear circular a.rrc --fixed --seasons 2";
    let [table, _] = run(compare);
    assert!(
        table.contains("Difference !") && table.contains(note),
        "{table}"
    );
    assert_eq!(json(compare)["faults"], 4);
    let [_, errors] = run("tune linear a.rrc --budget 16");
    assert!(errors.contains(note), "{errors}");
    println!("panics are counted and marked");
    ExitCode::SUCCESS
}
