//! Bot folders.

use std::fs;
use std::path::{Path, PathBuf};

use robosurf_api::{Blueprint, Bot, Canvas, Command, Observation};
use robosurf_royale::{Error, package};

use crate::mock::idle;

/// A stand-in that prints `word` and its arguments.
fn program(folder: &Path, word: &str) -> PathBuf {
    let path = folder.join("program");
    fs::write(&path, format!("#!/bin/sh\necho {word} \"$@\"\n")).unwrap();
    path
}

#[test]
#[cfg(unix)]
fn the_launcher_starts_its_own_copy_and_an_update_keeps_the_users_edits() {
    let scratch = tempfile::tempdir().unwrap();
    let root = scratch.path().join("my $bots");
    let folder = package(&idle(), "Idle", &program(scratch.path(), "old"), &root).unwrap();
    let config = || fs::read_to_string(folder.join("Idle.json")).unwrap();
    let fields: serde_json::Value = serde_json::from_str(&config()).unwrap();
    assert!(
        fields["name"] == "Idle"
            && fields["version"].is_string()
            && fields["authors"][0].is_string()
    );
    fs::write(folder.join("Idle.json"), config().replace("unknown", "Ada")).unwrap();

    package(&idle(), "Idle", &program(scratch.path(), "new"), &root).unwrap();
    fs::remove_file(scratch.path().join("program")).unwrap();
    let output = std::process::Command::new(root.join("Idle/Idle"))
        .output()
        .unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "new join idle\n");
    assert!(config().contains("Ada"));
    assert_eq!(fs::read_dir(folder).unwrap().count(), 3);
}

#[test]
fn somebody_elses_folder_is_left_alone() {
    let root = tempfile::tempdir().unwrap();
    let theirs = root.path().join("idle/idle.json");
    fs::create_dir(root.path().join("idle")).unwrap();
    fs::write(&theirs, "{}").unwrap();
    let result = package(&idle(), "idle", &program(root.path(), ""), root.path());
    assert!(matches!(result, Err(Error::Setup(text)) if text.contains("did not package")));
    assert_eq!(fs::read_to_string(theirs).unwrap(), "{}");
}

#[test]
fn names_that_a_shell_or_a_path_would_misread_are_refused() {
    struct Still;
    impl Bot for Still {
        fn tick(&mut self, _: &Observation, _: &mut Canvas) -> Command {
            Command::default()
        }
    }
    let scratch = tempfile::tempdir().unwrap();
    let (program, root) = (program(scratch.path(), ""), scratch.path().join("bots"));
    for name in ["", "../up", "it's", "$(x)", "-rf", "%x%"] {
        assert!(
            matches!(
                package(&idle(), name, &program, &root),
                Err(Error::Setup(_))
            ),
            "{name}"
        );
        let bot = Blueprint::new(name, "", |_| Still);
        assert!(
            matches!(package(&bot, "fine", &program, &root), Err(Error::Setup(_))),
            "{name}"
        );
    }
    assert!(matches!(
        package(&idle(), &"x".repeat(31), &program, &root),
        Err(Error::Setup(_))
    ));
    assert!(!root.exists());
}
