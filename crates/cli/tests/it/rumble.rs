//! `robosurf rumble`, on a table of the built-in bots.

use crate::support::{Folder, number};

const TABLE: &str = "name,aps\nsitter,1\nhead-on,30\n<gone>,35\nlinear,40\ncircular,45\n";

#[test]
fn a_rumble_gives_a_rank_that_its_log_and_page_repeat() {
    let folder = Folder::with(&[("t.csv", TABLE)]);
    let command = "rumble circular t.csv --battles 3 --log a.log";
    let played = folder.json(command);
    assert_eq!(
        (&played["rank"], &played["battles"]),
        (&1.into(), &3.into())
    );
    assert_eq!(played["missing"][0]["name"], "<gone>");
    let names = played["entries"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| &it["name"]);
    assert_eq!(Vec::from_iter(names), ["linear", "head-on", "sitter"]);
    assert!(number(&played["entries"][2]["score"]) > 99.0);

    let text = folder.succeed(command);
    assert!(text.contains(&format!("{:.2}", number(&played["aps"]))));
    assert_eq!(folder.succeed("report a.log --html a.html"), text);
    let page = folder.read("a.html");
    assert!(page.contains("Problem bots") && page.contains("&lt;gone&gt;"));
    assert!(!page.contains("<gone>"));
}

#[test]
fn a_rumble_by_other_rules_says_so_and_is_not_set_beside_a_classic_one() {
    let folder = Folder::with(&[("t.csv", TABLE)]);
    let classic = folder.succeed("rumble circular t.csv --battles 1 --log a.log");
    assert!(classic.contains("1 missing, native engine"), "{classic}");
    let royale = folder.succeed("rumble circular t.csv --battles 1 --log b.log --rules royale");
    assert!(royale.contains("Tank Royale's rules"), "{royale}");
    assert_eq!(folder.succeed("report b.log"), royale);
    folder.refuse("report a.log b.log", "different rumbles: for rules");
}

#[test]
fn one_bot_under_two_conditions_is_compared_unless_taken_on_trust() {
    let folder = Folder::with(&[("t.csv", TABLE)]);
    folder.succeed("rumble circular t.csv --battles 3 --log a.log");
    folder.succeed("rumble circular t.csv --battles 3 --log b.log --hide-names");
    let compared = folder.json("report a.log b.log");
    assert_eq!(compared["bot"], "circular of a.log");
    assert_eq!(compared["second"]["bot"], "circular of b.log");
    // It never reads a name.
    assert_eq!(number(&compared["difference"]), 0.0);

    let merged = folder.json("report a.log b.log --trust-log");
    assert_eq!(merged, folder.json("report a.log"));
}

#[test]
fn a_row_counts_however_its_bot_is_spelled() {
    let table = |row: &str| format!("{TABLE}{row},50\n");
    let [plain, other] = ["linear:power=3", "linear:power=3.0"].map(|row| {
        let folder = Folder::with(&[("t.csv", &table(row))]);
        let played = folder.json("rumble circular t.csv --battles 4 --log a.log");
        assert_eq!(folder.json("report a.log"), played);
        played
    });
    assert_eq!(other, plain);

    let twice = table("linear:power=3,50\nlinear:power=3.0");
    let played = Folder::with(&[("t.csv", &twice)]).json("rumble circular t.csv --battles 1");
    let cause = &played["missing"][1]["cause"];
    assert_eq!(cause, "the table also has it as `linear:power=3`");
}

#[test]
fn only_the_battles_with_robots_of_the_table_count() {
    let smaller = TABLE.replace("linear,40\n", "");
    let folder = Folder::with(&[("t.csv", TABLE), ("smaller.csv", &smaller)]);
    folder.succeed("rumble circular t.csv --battles 3 --log a.log");
    folder.succeed("rumble circular smaller.csv --battles 2 --log a.log");
    assert_eq!(folder.json("report a.log")["battles"], 2);
}

#[test]
fn a_table_of_fractions_is_refused() {
    let folder = Folder::with(&[("t.csv", "name,aps\nsitter,0.1\nlinear,0.4\n")]);
    folder.refuse("rumble circular t.csv", "give percentages");
}

#[test]
fn a_bot_against_itself_differs_by_nothing() {
    let folder = Folder::with(&[("t.csv", TABLE)]);
    let played = folder.json("rumble circular t.csv --against circular --battles 2");
    assert_eq!(number(&played["difference"]), 0.0);
    assert_eq!(number(&played["difference_ci95"]), 0.0);
    folder.refuse(
        "rumble circular t.csv --game melee",
        "too little of the field",
    );
}
