use crate::support::{Folder, number};

const DUEL: (&str, &str) = (
    "duel.battle",
    "robocode.battleField.width=500\nrobocode.battle.numRounds=3\n\
     robocode.battle.selectedRobots=linear:power=3,speed=4,sitter\n",
);

#[test]
fn bots_lists_every_built_in_bot_and_its_parameters() {
    let here = Folder::with(&[]);
    let list = here.succeed("bots");
    assert!(
        robosurf::bots::all()
            .iter()
            .all(|bot| list.contains(bot.name()) && list.contains(bot.about()))
    );
    assert!(
        here.succeed("bots linear:power=3")
            .lines()
            .any(|line| line.starts_with("power=3") && line.contains("0.1 to 3"))
    );
}

#[test]
fn json_is_in_roster_order_and_the_table_by_rank() {
    let here = Folder::with(&[]);
    let battle = here.json("battle sitter linear:power=3 --rounds 4");
    assert!(
        battle["engine"] == "native" && battle["rounds"] == 4 && number(&battle["ticks"]) > 100.0
    );
    let [sitter, linear] = [0, 1].map(|place| &battle["results"][place]);
    assert!(sitter["name"] == "sitter" && linear["name"] == "linear:power=3");
    assert_eq!(
        ["share", "firsts", "survival", "skipped_turns"].map(|key| number(&linear[key])),
        [100.0, 4.0, 200.0, 0.0]
    );
    assert_eq!(linear["turns"], battle["ticks"]);
    assert!(
        number(&linear["score"]) > number(&linear["bullet_damage"])
            && number(&linear["bullet_damage"]) > 300.0
    );

    let table = here.succeed("battle sitter linear:power=3 --rounds 4");
    let winner: Vec<_> = table
        .lines()
        .nth(3)
        .unwrap()
        .split_whitespace()
        .take(4)
        .collect();
    assert_eq!(
        winner,
        [
            "1",
            "linear:power=3",
            &format!("{:.0}", number(&linear["score"])),
            "100.0%"
        ]
    );
}

#[test]
fn the_arguments_fix_the_battle_and_each_changes_it() {
    let here = Folder::with(&[]);
    let play = |flags| here.json(&format!("battle random circular {flags}"));
    assert_eq!(
        play(""),
        play("--seed 0 --rounds 10 --arena 800x600 --rules classic --engine native")
    );
    for flags in ["--seed 1", "--arena 900x600", "--rules royale"] {
        assert_ne!(play(flags), play(""), "{flags}");
    }
}

#[test]
fn a_battle_file_is_played_and_flags_override_it() {
    let here = Folder::with(&[DUEL]);
    let roster = "battle linear:power=3,speed=4 sitter";
    assert_eq!(
        here.json("battle duel.battle"),
        here.json(&format!("{roster} --rounds 3 --arena 500x600"))
    );
    assert_eq!(
        here.json("battle duel.battle --rounds 10 --arena 800x600"),
        here.json(roster)
    );
}

#[test]
fn wrong_input_exits_2_and_names_the_cause() {
    let here = Folder::with(&[
        DUEL,
        ("bad.battle", "robocode.battle.selectedRobots=sitter,ramer"),
    ]);
    for (arguments, words) in [
        ("", "Usage"),
        ("battle sitter", "not 1"),
        ("battle sitter circlar", "did you mean `circular`?"),
        ("battle sitter zzz", "the bots are"),
        ("battle sitter linear:powr=1", "`power`"),
        ("battle sitter linear:power=9", "0.1 to 3, not 9"),
        ("battle sitter sitter --rounds 0", "not 0"),
        ("battle sitter sitter --rounds -1", "-1"),
        ("battle sitter sitter --arena 10x10", "400 to 5000"),
        ("battle sitter sitter --arena big", "800x600"),
        (
            "battle sitter sample.Walls --engine native",
            "native arena cannot",
        ),
        (
            "battle sitter sample.Walls --robocode nowhere",
            "not a Robocode folder",
        ),
        ("battle missing.battle", "missing.battle: cannot read"),
        (
            "battle bad.battle",
            "selectedRobots: there is no bot `ramer`",
        ),
        ("battle sitter sitter --turn-ms 0", "or `robocode`"),
        (
            "battle sitter sitter --stats --rounds 1000000",
            "up to 200000",
        ),
        ("battle duel.battle sitter", "whole roster"),
        (
            "battle sitter sitter --rounds 1000000 --replay nowhere/a.html",
            "cannot write the replay",
        ),
        ("battle sitter sitter --replay duel.battle", "FILE.html"),
    ] {
        here.refuse(arguments, words);
    }
}

#[test]
fn a_replay_replaces_the_file_and_leaves_the_result_alone() {
    let here = Folder::with(&[(
        "a.html",
        &format!(
            "<!doctype html><title>robosurf replay</title>{}",
            "stale ".repeat(200_000)
        ),
    )]);
    assert_eq!(
        here.json("battle linear rammer --rounds 1 --replay a.html"),
        here.json("battle linear rammer --rounds 1")
    );
    let page = here.read("a.html");
    assert!(page.to_lowercase().starts_with("<!doctype html") && !page.contains("stale stale"));
}

#[test]
fn a_dataset_is_written_for_a_duel_and_never_over_a_file() {
    let here = Folder::with(&[]);
    assert_eq!(
        here.json("battle linear random --dataset a.csv"),
        here.json("battle linear random")
    );
    let waves = here.read("a.csv");
    assert!(waves.starts_with("shooter,fired,") && waves.lines().count() > 1000);
    here.refuse(
        "battle linear rammer --dataset a.csv",
        "cannot create a.csv",
    );
    here.refuse(
        "battle linear rammer sitter --dataset b.csv",
        "not of 3 bots",
    );
    assert!(here.read("a.csv") == waves && !here.path("b.csv").exists());
}

#[test]
fn a_battle_that_fails_leaves_files_as_they_were() {
    // Enough of an installation to be found, and then to fail.
    let old = "<!doctype html><title>robosurf replay</title>";
    let here = Folder::with(&[("old.html", old)]);
    std::fs::create_dir(here.path("libs")).unwrap();
    for module in ["", ".core-1", ".host-1", ".repository-1", ".battle-1"] {
        std::fs::write(here.path(&format!("libs/robocode{module}.jar")), "").unwrap();
    }
    for page in ["old.html", "new.html"] {
        let battle = "battle sitter sitter --engine classic --robocode . --dataset a.csv";
        assert_eq!(here.run(&format!("{battle} --replay {page}")).code, Some(1));
    }
    assert!(
        here.read("old.html") == old
            && !here.path("a.csv").exists()
            && !here.path("new.html").exists()
    );
}
