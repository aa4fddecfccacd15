//! Checks both tutorials. This program runs itself as each of the tutorial's binaries, so it has no test harness.

// Both tutorials' binaries have the first one's gun.
#![allow(clippy::duplicate_mod)]

use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs};

use robosurf::api::{Blueprint, Bot, Canvas, Observation};

mod circler {
    include!("listings/circler.rs");
    pub const MAIN: fn() -> std::process::ExitCode = main;
}

mod surfer {
    include!("listings/surfer/main.rs");
    pub const MAIN: fn() -> std::process::ExitCode = main;
}

mod sharp {
    include!("listings/surfer/second_main.rs");
    pub const MAIN: fn() -> std::process::ExitCode = main;
}

mod tide {
    include!("listings/surfer/third_main.rs");
    pub const MAIN: fn() -> std::process::ExitCode = main;
}

/// The variable that names the binary to be.
const ROLE: &str = "TUTORIAL_ROLE";

fn main() -> ExitCode {
    match env::var(ROLE).as_deref() {
        Ok("circler") => circler::MAIN(),
        Ok("surfer") => surfer::MAIN(),
        Ok("sharp") => sharp::MAIN(),
        Ok("tide") => tide::MAIN(),
        Ok(names) => robosurf_cli::main(
            names
                .split(',')
                .map(|name| Blueprint::new(name, "Panics", |_| Panicker)),
        ),
        Err(_) => {
            let (root, folder) = (
                Path::new(env!("CARGO_MANIFEST_DIR")),
                tempfile::tempdir().unwrap(),
            );
            let tutorial = fs::read_to_string(root.join("../../docs/tutorial.md")).unwrap();
            fs::write(
                folder.path().join("partners.rrc"),
                blocks(&tutorial, "rrc")[0],
            )
            .unwrap();
            the_listings_are_what_is_compiled(&tutorial, root, &FIRST_LISTINGS);
            the_commands_run(&tutorial, folder.path());
            the_surfer_surfs(folder.path());
            own_bots_join_the_built_in_ones(folder.path());

            let second = fs::read_to_string(root.join("../../docs/tutorial-2.md")).unwrap();
            the_listings_are_what_is_compiled(&second, root, &SECOND_LISTINGS);
            the_second_tutorial_fits_its_feature(&second, folder.path());
            a_fit_refuses_bad_input_and_loses_nothing(folder.path());
            the_own_riptide_shields_and_beats_a_shield(folder.path());
            println!("the tutorials work");
            ExitCode::SUCCESS
        }
    }
}

const FIRST_LISTINGS: [&str; 5] = [
    "circler.rs",
    "surfer/movement.rs",
    "surfer/gun.rs",
    "surfer/main.rs",
    "surfer/tests.rs",
];
const SECOND_LISTINGS: [&str; 6] = [
    "surfer/hits.rs",
    "surfer/precise.rs",
    "surfer/fitted.rs",
    "surfer/second_main.rs",
    "surfer/network.rs",
    "surfer/third_main.rs",
];

fn the_listings_are_what_is_compiled(tutorial: &str, root: &Path, files: &[&str]) {
    let read = |file| fs::read_to_string(root.join("tests/tutorial/listings").join(file)).unwrap();
    let sources: Vec<String> = files.iter().map(read).collect();
    let listings = blocks(tutorial, "rust");
    assert_eq!(listings.len(), sources.len());
    for (listing, source) in listings.into_iter().zip(sources) {
        assert!(source == listing, "the tutorial differs from:\n{source}");
    }
}

/// All but those that need Java or a server, and the long search.
fn the_commands_run(tutorial: &str, folder: &Path) {
    let commands = tutorial
        .lines()
        .filter_map(|line| line.strip_prefix("cargo run --release -- "));
    let native: Vec<_> = commands
        .take_while(|command| !command.contains("sample."))
        .collect();
    assert!(native.len() >= 6);
    for command in native {
        let role = if command.contains("circler") {
            "circler"
        } else {
            "surfer"
        };
        let budget = if command.starts_with("tune") {
            "--budget 16"
        } else {
            ""
        };
        let (code, _, errors) = run(role, &format!("{command} {budget}"), folder);
        assert!(
            code == 0 && !errors.contains("warning"),
            "{command}: {errors}"
        );
    }
}

/// Runs every command, with short challenges and a short fit.
fn the_second_tutorial_fits_its_feature(tutorial: &str, folder: &Path) {
    let rivals = blocks(tutorial, "rrc")[0].replace("20 rounds", "1 rounds");
    fs::write(folder.join("rivals.rrc"), rivals).unwrap();
    fs::create_dir_all(folder.join("src")).unwrap();
    fs::write(folder.join("src/fitted.rs"), blocks(tutorial, "rust")[2]).unwrap();
    for command in tutorial
        .lines()
        .filter_map(|line| line.strip_prefix("cargo run --release -- "))
    {
        let command = command
            .replace("--seasons 20", "--seasons 1")
            .replace("--seasons 3", "--seasons 1")
            .replace("--steps 300", "--steps 4")
            .replace("--rounds 10", "--rounds 1")
            .replace("--rounds 15", "--rounds 6");
        let role = if command.contains(" tide") {
            "tide"
        } else if command.contains(" surfer ") {
            "surfer"
        } else {
            "sharp"
        };
        let (code, _, errors) = run(role, &command, folder);
        assert!(
            code == 0 && !errors.contains("panic"),
            "{command}: {errors}"
        );
    }
    let fitted = fs::read_to_string(folder.join("src/fitted.rs")).unwrap();
    assert!(fitted.contains("GUNS: [Embedding<23>; 2]"), "{fitted}");
    assert_eq!(fitted.matches("(\"progress\",").count(), 2);
}

fn a_fit_refuses_bad_input_and_loses_nothing(folder: &Path) {
    let dataset = fs::read_to_string(folder.join("butterfly.csv")).unwrap();
    let start: String = dataset.split_inclusive('\n').take(20).collect();
    let fitted = fs::read(folder.join("src/fitted.rs")).unwrap();
    let cases = [
        (String::new(), "it is empty"),
        (start.clone(), "no duel is long enough"),
        (start.repeat(2), "duel 2 of bad.csv is left out"),
        (format!("{start}0,5"), "line 21: it has 2 cells"),
        ("a,b\n".into(), "column `shooter`"),
    ];
    for (text, words) in cases {
        fs::write(folder.join("bad.csv"), text).unwrap();
        let (code, _, errors) = run("sharp", "fit bad.csv --out src/fitted.rs", folder);
        assert!(code == 2 && errors.contains(words), "{words}: {errors}");
    }
    assert_eq!(fs::read(folder.join("src/fitted.rs")).unwrap(), fitted);

    fs::write(folder.join("src/main.rs"), "fn main() {}").unwrap();
    let (code, _, errors) = run("sharp", "fit butterfly.csv --out src/main.rs", folder);
    assert!(code == 2 && errors.contains("it exists"), "{errors}");
}

fn the_surfer_surfs(folder: &Path) {
    let json = |bot, arguments: &str| {
        serde_json::from_str::<serde_json::Value>(
            &run(bot, &format!("{arguments} --json"), folder).1,
        )
        .unwrap()
    };
    let damage_taken = |bot| {
        json(bot, &format!("battle {bot} head-on"))["results"][1]["bullet_damage"]
            .as_f64()
            .unwrap()
    };
    assert!(damage_taken("surfer") < damage_taken("circler") / 4.0);
    assert!(
        json("surfer", "challenge surfer partners.rrc --seasons 2")["score"]
            .as_f64()
            .unwrap()
            > 80.0
    );
}

fn the_own_riptide_shields_and_beats_a_shield(folder: &Path) {
    let results = |roster: &str| {
        let (_, out, _) = run(
            "tide",
            &format!("battle {roster} --rounds 3 --json"),
            folder,
        );
        let json: serde_json::Value = serde_json::from_str(&out).unwrap();
        [0, 1].map(|bot| json["results"][bot]["bullet_damage"].as_f64().unwrap())
    };
    let [dealt, taken] = results("tide shielder");
    assert!(dealt > 200.0 && taken < 20.0, "{dealt} {taken}");
    let [shielding, fighting] =
        ["tide", "tide:shield=false"].map(|bot| results(&format!("{bot} head-on:speed=0")));
    assert_ne!(shielding, fighting);
}

fn own_bots_join_the_built_in_ones(folder: &Path) {
    let (_, list, _) = run("mine,linear", "bots", folder);
    let about = |name| {
        list.lines()
            .filter_map(|line| line.strip_prefix(name))
            .map(str::trim)
            .collect::<Vec<_>>()
    };
    assert!(
        about("mine") == ["Panics"] && about("linear") == ["Panics"] && about("sitter").len() == 1,
        "{list}"
    );

    let (code, table, errors) = run("mine", "battle mine sitter --rounds 2", folder);
    assert!(
        code == 0 && table.contains("1  sitter") && errors.contains("on purpose"),
        "{table}{errors}"
    );

    for (names, words) in [("my.Bot", "cannot name a bot"), ("mine,mine", "two bots")] {
        let (code, _, errors) = run(names, "bots", folder);
        assert!(code == 2 && errors.contains(words), "{errors}");
    }
}

struct Panicker;

impl Bot for Panicker {
    fn tick(&mut self, _: &Observation, _: &mut Canvas) -> robosurf::api::Command {
        panic!("on purpose")
    }
}

fn blocks<'a>(markdown: &'a str, language: &str) -> Vec<&'a str> {
    markdown
        .split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .collect()
}

fn run(role: &str, arguments: &str, folder: &Path) -> (i32, String, String) {
    let mut command = Command::new(env::current_exe().unwrap());
    let output = command
        .env(ROLE, role)
        .args(arguments.split_whitespace())
        .current_dir(folder)
        .output()
        .unwrap();
    let [out, errors] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, errors)
}
