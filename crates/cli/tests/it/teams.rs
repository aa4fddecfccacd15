//! Teams on the command line, in the arena.

use crate::support::{Folder, number};

const CHALLENGE: &str =
    "Teams\nPERCENT_SCORE\n2 rounds\n2xhead-on:power=1,speed=4\nlinear+sitter\n";

#[test]
fn a_team_is_one_result_and_the_sum_of_its_members() {
    let battle =
        Folder::with(&[]).json("battle 3xlinear:power=1 head-on+sitter --rounds 3 --stats");
    let results = battle["results"].as_array().unwrap();
    assert_eq!(
        [0, 1].map(|side| &results[side]["name"]),
        ["3xlinear:power=1", "head-on+sitter"]
    );
    for (result, size) in results.iter().zip([3, 2]) {
        let members = result["members"].as_array().unwrap();
        assert_eq!(members.len(), size);
        for column in ["score", "firsts", "shots", "hits", "friendly_hits"] {
            let sum: f64 = members.iter().map(|member| number(&member[column])).sum();
            assert!((sum - number(&result[column])).abs() < 1e-9, "{column}");
        }
        assert!(number(&result["stats"]["hits"]) > 0.0);
    }
}

#[test]
fn files_and_runs_take_teams() {
    let battle = "robocode.battle.selectedRobots=2xlinear,sitter\n\
        robocode.battle.initialPositions=(50,50,0),(150,50,0),(700,500,0)";
    let folder = Folder::with(&[("teams.rrc", CHALLENGE), ("teams.battle", battle)]);
    assert_eq!(
        folder.json("battle teams.battle")["results"][0]["firsts"],
        10
    );
    let command = "challenge 3xcircular teams.rrc --seasons 2 --log teams.log";
    let first = folder.succeed(command);
    assert!(first.contains("linear+sitter"), "{first}");
    assert_eq!(folder.succeed(command), first);
    let tuned = folder.succeed("tune 2xlinear teams.rrc --budget 16 --only power");
    assert!(tuned.starts_with("2xlinear"), "{tuned}");
}

#[test]
fn a_roster_that_makes_no_sense_is_told_why() {
    let table = "name,aps\n2xsitter,10\n2xlinear,50\n";
    let folder = Folder::with(&[
        ("teams.rrc", CHALLENGE),
        ("teams.csv", table),
        ("bots.csv", &table.replace("2x", "")),
    ]);
    for (command, cause) in [
        ("rumble 2xlinear teams.csv", "add --game team"),
        (
            "rumble linear teams.csv --game team",
            "takes a team of 2 to 5",
        ),
        (
            "tune 6xlinear teams.csv --game team",
            "takes a team of 2 to 5",
        ),
        ("battle 2x2xlinear sitter", "cannot be a member of another"),
        ("battle 1xlinear sitter", "2 to 10 members"),
        (
            "battle 99999999999999999999xlinear sitter",
            "2 to 10 members",
        ),
        ("battle 0xlinear+2xsitter sitter", "cannot have 0 copies"),
        ("rumble linear teams.csv", "it is a team"),
        ("rumble 2xlinear bots.csv --game team", "it is not a team"),
        ("battle 5xlinear", "needs an opponent"),
        ("battle 2xlinaer sitter", "did you mean `linear`"),
        ("battle 2xlinear sitter --record r.csv", "take no teams"),
        ("tune linear+sitter teams.rrc", "is a mixed team"),
        ("join 2xlinear", "is a team"),
    ] {
        folder.refuse(command, cause);
    }
}
