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
