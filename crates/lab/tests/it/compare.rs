use rand::RngExt;
use robosurf_api::Battle;
use robosurf_lab::{Comparison, Verdict};

use crate::support::{Scripted, assert_refused, bot, challenge, luck, noise};

/// Comparisons of `new` with `old` on that many seeds, with the command line's budget.
fn simulate(engine: &Scripted, runs: u64) -> Vec<Comparison> {
    let (challenge, bots) = (challenge("PERCENT_SCORE", "a"), [&bot("new"), &bot("old")]);
    (0..runs)
        .map(|seed| {
            engine
                .lab(1)
                .with_seed(seed)
                .compare(bots, &challenge, 100, &mut ())
                .unwrap()
        })
        .collect()
}

fn percent(runs: &[Comparison], counts: impl Fn(&Comparison) -> bool) -> f64 {
    100.0 * runs.iter().filter(|run| counts(run)).count() as f64 / runs.len() as f64
}

/// `new` is better by that many standard deviations of a season's difference.
fn ahead_by(effect: f64) -> Scripted {
    let lead = move |battle: &Battle| {
        if battle.roster[0].to_string() == "new" {
            effect * 2f64.sqrt()
        } else {
            0.0
        }
    };
    Scripted::shares(move |battle| 50.0 + lead(battle) + noise(battle))
}

#[test]
fn equal_bots_are_called_different_in_at_most_one_run_in_20() {
    let skewed = Scripted::shares(|battle| 100.0 - 3.0 * noise(battle).exp());
    let all_or_nothing = Scripted::shares(|battle| if luck(battle).random() { 100.0 } else { 0.0 });
    for (scores, engine) in [
        ("normal", ahead_by(0.0)),
        ("skewed", skewed),
        ("all or nothing", all_or_nothing),
    ] {
        let wrong = percent(&simulate(&engine, 1000), |run| {
            run.verdict != Verdict::Undecided
        });
        println!("{scores} scores: {wrong}% of runs call equal bots different");
        assert!(wrong <= 5.0);
    }
}

#[test]
fn a_difference_is_found_early_and_held_by_its_interval() {
    for (effect, verdict, most_seasons) in
        [(0.5, Verdict::Better, 50.0), (-1.0, Verdict::Worse, 20.0)]
    {
        let runs = simulate(&ahead_by(effect), 300);
        let found = percent(&runs, |run| run.verdict == verdict);
        let held = percent(&runs, |run| {
            (run.difference - effect * 2f64.sqrt()).abs() <= run.ci95
        });
        let seasons =
            runs.iter().map(|run| f64::from(run.seasons)).sum::<f64>() / runs.len() as f64;
        println!(
            "a lead of {effect}: found in {found:.0}% of runs, after {seasons:.0} seasons on average"
        );
        assert!(
            found >= 90.0 && held >= 95.0 && seasons <= most_seasons,
            "{found} {held} {seasons}"
        );
    }
}

#[test]
fn both_bots_play_the_same_seeds() {
    let by_seed_alone = Scripted::shares(|battle| (battle.seed % 100) as f64);
    let run = simulate(&by_seed_alone, 1)[0].clone();
    assert_eq!(
        (run.difference, run.ci95, run.verdict, run.seasons),
        (0.0, 0.0, Verdict::Undecided, 100)
    );
}

#[test]
fn it_stops_at_the_same_season_whatever_the_jobs() {
    let (engine, challenge) = (ahead_by(0.3), challenge("PERCENT_SCORE", "a\nb\nc"));
    let run = |jobs| {
        engine
            .lab(jobs)
            .compare([&bot("new"), &bot("old")], &challenge, 1000, &mut ())
            .unwrap()
    };
    let alone = run(1);
    assert!(engine.played() == 6 * u64::from(alone.seasons) && alone.seasons < 1000);
    assert_eq!(alone, run(5));
}

#[test]
fn too_small_a_budget_is_refused() {
    let result = ahead_by(0.0).lab(1).compare(
        [&bot("a"), &bot("b")],
        &challenge("PERCENT_SCORE", "c"),
        7,
        &mut (),
    );
    assert_refused(result, &["at least 8"]);
}
