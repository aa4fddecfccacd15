//! A user's binary with a bot that saves, logs and prints. This program runs itself as that binary.

use std::process::{Command, ExitCode};
use std::{env, fs};

use serde_json::Value;

#[allow(dead_code)]
#[path = "programs/jar_test_bots.rs"]
mod program;

/// Set when this program is to be the user's binary.
const ROLE: &str = "MEMORY_ROLE";

fn main() -> ExitCode {
    if env::var_os(ROLE).is_some() {
        return robosurf_cli::main(program::bots());
    }
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.rrc"), "T\nPERCENT_SCORE\n1\nlinear\n").unwrap();
    let exit_with = |code, arguments: &str| {
        let mut command = Command::new(env::current_exe().unwrap());
        command.env(ROLE, "").env("XDG_CACHE_HOME", folder.path());
        let output = command
            .args(arguments.split(' ').map(|it| it.replace('\u{a0}', " ")))
            .current_dir(&folder)
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(code), "{arguments}: {output:?}");
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
    };

    for command in [
        "battle diarist linear --rounds 1 --record a.csv",
        "aim diarist a.csv",
        "challenge diarist a.rrc --seasons 2 --log a.log",
        "compare diarist linear a.rrc --fixed --seasons 2",
    ] {
        let [json, errors] = exit_with(0, &format!("{command} --json"));
        assert!(serde_json::from_str::<Value>(&json).is_ok(), "{json}");
        assert!(errors.contains("printed by the diarist") && !errors.contains("diary <"));
    }
    let [_, errors] = exit_with(2, "challenge diarist a.rrc --log a.log --hide-names");
    assert!(errors.contains("hide_names"), "{errors}");

    // Elsewhere no variable moves the cache folder, and a test must leave the user's own alone.
    if cfg!(target_os = "linux") {
        let battle = |flags: &str| {
            let [_, errors] = exit_with(0, &format!("battle diarist sitter --console {flags}"));
            errors
        };
        let challenge = "challenge diarist a.rrc --keep-data --jobs 4 --log b.log --seasons";
        exit_with(0, &format!("{challenge} 5"));
        exit_with(0, &format!("{challenge} 12"));
        let twelve = format!(
            "[diarist, round 1, tick 0] diary <{}>",
            "linear;".repeat(12)
        );
        assert!(battle("--keep-data --rounds 1 --hide-names").contains(&twelve));
        assert!(battle("--keep-data --rounds 3").contains("where the limit is 99000"));
        assert!(battle("--rounds 1").contains("diary <>"));

        let folders = || {
            fs::read_dir(folder.path().join("robosurf/data"))
                .unwrap()
                .count()
        };
        let before = folders();
        exit_with(
            0,
            "tune riptide a.rrc --only jitter --budget 16 --keep-data",
        );
        assert_eq!(folders(), before, "tuning keeps no Rust bot's data");

        let newest = folder.path().join("robosurf/data/diarist.data/save-a.bin");
        fs::write(newest, "robosurf-save").unwrap();
        let errors = battle("--keep-data --rounds 1");
        assert!(
            errors.contains("save-a.bin is not used") && errors.contains(&twelve),
            "{errors}"
        );
        let [_, errors] = exit_with(2, "jar diarist --as=a.B\u{a0}1 --out . --data nowhere");
        assert!(errors.contains("holds no saved data"), "{errors}");
    } else {
        println!("SKIPPED: --keep-data is tested on Linux only");
    }
    println!("bots remember, and print nothing among the results");
    ExitCode::SUCCESS
}
