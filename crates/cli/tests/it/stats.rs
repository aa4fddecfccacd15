//! The figures that say why a bot loses.

use serde_json::Value;

use crate::support::{Folder, number};

/// Holds each bot's books against what the engine itself scored, and gives the results.
#[track_caller]
pub fn audited(battle: &Value) -> &[Value] {
    let results = battle["results"].as_array().unwrap();
    let sum = |pointer| -> f64 {
        results
            .iter()
            .map(|it| number(it.pointer(pointer).unwrap()))
            .sum()
    };
    let (struck, scored) = (sum("/stats/energy/hits"), sum("/bullet_damage"));
    assert!(
        (struck - scored).abs() < 0.02 * scored + 1e-6,
        "{struck} and {scored}"
    );
    for result in results {
        let rounds = result["by_round"].as_array().unwrap();
        assert!(battle["rounds"] == rounds.len());
        let shots: f64 = rounds.iter().map(|round| number(&round["shots"])).sum();
        assert_eq!(shots, number(&result["shots"]));
        for energy in rounds.iter().map(|round| &round["energy"]) {
            let spent = ["shots", "hits", "walls", "rams", "drain"].map(|it| number(&energy[it]));
            assert!(
                spent.iter().sum::<f64>() < 100.01 + number(&energy["won"]),
                "{energy}"
            );
        }
    }
    results
}

#[test]
fn the_books_agree_with_the_scores_in_both_games() {
    let here = Folder::with(&[]);
    for rules in ["classic", "royale"] {
        let battle = |roster| {
            here.json(&format!(
                "battle {roster} --rounds 3 --rules {rules} --stats"
            ))
        };
        let duel = battle("linear:power=3 sitter");
        let [linear, sitter] = audited(&duel) else {
            panic!()
        };
        assert!((number(&sitter["stats"]["energy"]["hits"]) - 300.0).abs() < 1e-6);
        // Seven hits of 16 kill.
        assert!(linear["hits"] == 21 && linear["mean_power"] == 3.0 && sitter["shots"] == 0);
        assert!(number(&linear["stats"]["luck"]) < number(&linear["stats"]["hit_rate"]));

        let idle = battle("sitter sitter");
        assert!(number(&audited(&idle)[0]["stats"]["energy"]["drain"]) > 299.0);
        let melee = battle("rammer random circular");
        assert!(number(&audited(&melee)[0]["stats"]["energy"]["rams"]) > 0.0);
    }
}

#[test]
fn shots_are_counted_alike_with_and_without_stats() {
    let here = Folder::with(&[]);
    for rules in ["classic", "royale"] {
        let counts = |flag| {
            let battle = here.json(&format!(
                "battle rammer random linear --rules {rules} {flag}"
            ));
            [0, 1, 2].map(|id| {
                ["shots", "hits", "mean_power"].map(|it| number(&battle["results"][id][it]))
            })
        };
        assert_eq!(counts(""), counts("--stats"));
    }
}

#[test]
fn a_challenge_has_the_hit_rates_of_its_battles() {
    let here = Folder::with(&[("a.rrc", "T\nPERCENT_SCORE\n3\nrandom\n")]);
    let report = here.json("challenge linear a.rrc --seasons 1 --rules royale --log a.log");
    let record: Value = serde_json::from_str(here.read("a.log").lines().nth(1).unwrap()).unwrap();
    let seed = &record["seed"];
    let battle = here.json(&format!(
        "battle linear random --rounds 3 --rules royale --stats --seed {seed}"
    ));
    let [ours, theirs] = [0, 1].map(|id| &battle["results"][id]["stats"]["hit_rate"]);
    assert_eq!(
        [&report["hit_rate"], &report["enemy_hit_rate"]],
        [ours, theirs]
    );
    here.refuse("challenge linear a.rrc --log a.log", "for rules");
}

#[test]
fn a_long_melee_keeps_the_columns_and_sorts_by_points_lost() {
    let melee = ["linear:power=2.5"; 6].join(", ");
    let here = Folder::with(&[("a.rrc", &format!("T\nPERCENT_SCORE\n1\nsitter\n{melee}\n"))]);
    let table = here.succeed("challenge head-on a.rrc --seasons 1 --sort lost");
    let rows: Vec<_> = table
        .lines()
        .skip(4)
        .filter(|it| !it.starts_with(' '))
        .collect();
    assert!(rows.len() == 4 && rows[1].starts_with("linear"), "{table}");
    assert!(
        rows.iter()
            .all(|row| row.len() == rows[0].len() && row.len() < 120),
        "{table}"
    );
}

#[test]
fn a_report_repeats_the_challenge_and_its_page_keeps_text_as_text() {
    let here = Folder::with(&[(
        "a.rrc",
        "<b>T\nPERCENT_SCORE\n2\n<i> {\nrandom\nsitter\n}\nrammer\n",
    )]);
    let challenge = "challenge linear a.rrc --seasons 3 --log a.log";
    assert_eq!(here.succeed(challenge), here.succeed("report a.log"));
    assert_eq!(here.json(challenge), here.json("report a.log"));

    let other = here.json("challenge sitter a.rrc --seasons 3 --log b.log");
    let both = here.json("report a.log b.log --html a.html");
    assert!(both["second"] == other && both["comparison"]["verdict"] == "better");
    let page = here.read("a.html");
    assert!(page.contains("&lt;b&gt;T") && !page.contains("<i>") && !page.contains("NaN"));
    // The difference, and four plots of each bot, but none of the shots that `sitter` never fires.
    assert_eq!(page.matches("<svg").count(), 8);
    assert!(page.contains("linear leads") && page.contains("<title>Overall</title>"));

    here.succeed("tune linear a.rrc --budget 16 --log c.log");
    here.succeed("report c.log --html a.html");
    assert!(here.read("a.html").contains("Tuning progress"));
}
