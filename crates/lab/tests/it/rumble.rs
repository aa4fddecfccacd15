//! Rumbles on simulated fields, where the true APS is known.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use robosurf_api::{Battle, EngineError, Entrant, Score};
use robosurf_lab::{Error, Game, Lab, Rankings, Rumble, RumbleReport, Verdict};

use crate::support::{Scripted, assert_refused, bot, duel, in_file, noise, resaved};

const ROBOTS: usize = 600;
const FIXTURE_APS: f64 = 67.91;

/// Robot 0 is the weakest.
fn strength(robot: usize) -> f64 {
    -2.5 + 4.5 * robot as f64 / ROBOTS as f64
}

/// A lasting trait of a robot, from -1 to 1, that its APS does not show.
fn quirk(robot: usize, kind: f64) -> f64 {
    (robot as f64 * robot as f64 * kind).sin()
}

fn percent(log_odds: f64) -> f64 {
    100.0 / (1.0 + (-log_odds).exp())
}

/// The true pairing of a bot such as `me.Bot 1.5`, whose version is its strength. It is off any curve that is fitted.
fn pairing(bot: &str, robot: usize) -> f64 {
    let lead = bot.split_once(' ').unwrap().1.parse::<f64>().unwrap() - strength(robot);
    let is_problem = robot % 37 == 5;
    let style = 0.3 * quirk(robot, 1.0) + 0.15 * quirk(robot, 2.0) - f64::from(is_problem);
    2.0 + 0.96 * percent(0.8 * lead + 0.2 * lead.sin() + style)
}

fn true_aps(bot: &str) -> f64 {
    (0..ROBOTS).map(|robot| pairing(bot, robot)).sum::<f64>() / ROBOTS as f64
}

fn name(robot: usize) -> String {
    format!("r.Robot{robot} 1")
}

fn number(name: &str) -> usize {
    name["r.Robot".len()..name.len() - 2].parse().unwrap()
}

fn table() -> Rankings {
    Rankings::new((0..ROBOTS).map(|it| (name(it), percent(0.7 * strength(it))))).unwrap()
}

/// A battle's luck moves all its pairings the same way, as in a melee.
fn play(battle: &Battle) -> Vec<Score> {
    let (me, luck) = (battle.roster[0].to_string(), 0.1 * noise(battle));
    let points = |value: f64| {
        let mut score = Score::default();
        score.bullet_damage = 100_000.0 * value;
        score
    };
    let opponents = battle.roster[1..].iter().map(|opponent| {
        let share = pairing(&me, number(&opponent.to_string()));
        points((100.0 - share) / share * luck.exp())
    });
    [points(1.0)].into_iter().chain(opponents).collect()
}

fn engine() -> Scripted {
    Scripted::new(|battle, _| Ok(play(battle)))
}

fn rumble(game: Game, table: Rankings, is_here: impl Fn(usize) -> bool) -> Rumble {
    let mut resolve = |name: &str| match is_here(number(name)) {
        true => Ok(bot(name)),
        false => Err("it has no jar".into()),
    };
    Rumble::new(game, table, &mut resolve)
}

fn whole_field() -> Rumble {
    rumble(Game::Duel, table(), |_| true)
}

fn run(mut lab: Lab, bots: &[&str], rumble: &Rumble, battles: u32) -> Result<RumbleReport, Error> {
    let bots = Vec::from_iter(bots.iter().map(|name| bot(name)));
    let draw = lab.draw(&Vec::<&Entrant>::from_iter(&bots), rumble, battles, &mut ())?;
    lab.rumble(&draw, &mut ())
}

fn aps(report: &RumbleReport) -> (f64, f64) {
    let aps = report.bots[0].projected.as_ref().unwrap().aps;
    (aps.value(), aps.ci95().unwrap())
}

/// The share of seeds whose interval holds `truth`, and the intervals' mean half-width.
fn coverage(truth: f64, estimate: impl Fn(Lab) -> (f64, f64)) -> (f64, f64) {
    const SEEDS: u64 = 150;
    let (mut held, mut widths) = (0.0, 0.0);
    for seed in 0..SEEDS {
        let (value, half) = estimate(engine().lab(1).with_seed(seed));
        held += f64::from((value - truth).abs() <= half);
        widths += half;
    }
    (held / SEEDS as f64, widths / SEEDS as f64)
}

#[test]
fn the_interval_holds_the_true_aps_as_often_as_it_claims() {
    let half_of_the_weak = |robot: usize| robot > ROBOTS / 2 || robot.is_multiple_of(2);
    let cases = [
        ("me.Bot 0", whole_field(), 100),
        ("me.Bot 4", whole_field(), 100),
        ("me.Bot -3", whole_field(), 20),
        (
            "me.Bot 1",
            rumble(Game::Duel, table(), half_of_the_weak),
            100,
        ),
        ("me.Bot 0", rumble(Game::Melee, table(), |_| true), 12),
    ];
    for (me, rumble, battles) in cases {
        let estimate = |lab| aps(&run(lab, &[me], &rumble, battles).unwrap());
        let (held, width) = coverage(true_aps(me), estimate);
        // A plain mean of 100 battles would have ±4.
        assert!(held >= 0.9, "{me}, {battles} battles: {held}");
        assert!(battles < 100 || width < 1.4, "{me}: ±{width}");
    }
}

#[test]
fn a_reference_narrows_the_interval_and_so_does_pairing() {
    let (me, other) = ("me.Bot 2", "me.Other 1.9");
    let reference = (0..ROBOTS).map(|robot| (name(robot), pairing("the.Leader 3", robot)));
    let informed = rumble(
        Game::Duel,
        table().with_reference(reference).unwrap(),
        |_| true,
    );
    let plain = whole_field();
    let alone = |rumble| {
        coverage(true_aps(me), |lab| {
            aps(&run(lab, &[me], rumble, 60).unwrap())
        })
    };
    let paired = coverage(true_aps(me) - true_aps(other), |lab| {
        let difference = run(lab, &[me, other], &plain, 60)
            .unwrap()
            .difference
            .unwrap();
        (difference.value(), difference.ci95().unwrap())
    });
    let (_, plain_width) = alone(&plain);
    for (held, width) in [alone(&informed), paired] {
        assert!(held >= 0.9 && width < 0.6 * plain_width, "{held}, ±{width}");
    }
}

#[test]
fn a_whole_season_gives_the_figures_of_literumble() {
    let names = ["a.A 1", "a.B 1", "a.C 1", "me.Bot 0.9"].map(String::from);
    let table = Rankings::new(names.into_iter().zip([80.0, 60.0, 40.0, 99.0])).unwrap();
    let rumble = Rumble::new(Game::Duel, table, &mut |name| Ok(bot(name)));
    let engine = Scripted::new(|battle, played| {
        let mut scores = match (battle.roster[1].to_string().as_str(), played < 3) {
            ("a.A 1", _) => vec![Score::default(); 2],
            ("a.B 1", _) => duel(40.0),
            (_, true) => duel(100.0),
            // Far more points, which would outweigh the first battle if points were averaged.
            (_, false) => Vec::from_iter(duel(80.0).into_iter().map(|mut it| {
                it.bullet_damage *= 9.0;
                it
            })),
        };
        scores[0].firsts = 7;
        Ok(scores)
    });
    let report = run(engine.lab(1), &["me.Bot 1"], &rumble, 6).unwrap();
    let (placing, near) = (&report.bots[0], |a: f64, b: f64| (a - b).abs() < 1e-4);
    let scores = Vec::from_iter(placing.pairings.iter().map(|it| (it.score, it.battles)));
    assert_eq!(scores, [(50.0, 2), (40.0, 2), (90.0, 2)]);
    let projected = placing.projected.as_ref().unwrap();
    assert!(near(projected.aps.value(), 60.0), "{projected:?}");
    assert!(near(projected.pwin, 100.0 / 3.0) && near(projected.survival, 20.0));
    assert!(near(projected.bands.iter().map(|it| it.cost).sum(), 40.0));
    assert_eq!(
        (report.opponents, projected.rank.clamp(2, 3)),
        (3, projected.rank)
    );
    assert_eq!(placing.problem_bots()[0].name, "a.B 1");
}

#[test]
fn problem_bots_are_those_below_the_curve_and_not_the_strongest() {
    let report = run(engine().lab(2), &["me.Bot 0"], &whole_field(), 600).unwrap();
    let worst = &report.bots[0].problem_bots()[..5];
    assert!(
        worst.iter().all(|it| number(&it.name) % 37 == 5),
        "{worst:?}"
    );
}

#[test]
fn a_longer_run_plays_only_what_is_new_and_its_log_reports_the_same() {
    for game in [Game::Duel, Game::Melee] {
        let (folder, engine) = (tempfile::tempdir().unwrap(), engine());
        let (log, field) = (
            folder.path().join("a.log"),
            rumble(game, table(), |it| it % 9 > 0),
        );
        let play = |battles| run(engine.lab(2).with_log(&log), &["me.Bot 0"], &field, battles);
        play(30).unwrap();
        assert_eq!(engine.played(), 30);
        let longer = play(70).unwrap();
        assert_eq!(engine.played(), 40);

        let read = RumbleReport::read(&[&log, &log], &mut |it| panic!("{it}")).unwrap();
        assert!(RumbleReport::is_in(&log));
        assert_eq!((read.bots[0].battles, &read.missing), (70, &longer.missing));
        let ((value, half), (played, played_half)) = (aps(&read), aps(&longer));
        assert!((value - played).abs() < 1e-9 && (half - played_half).abs() < 1e-9);
    }
}

#[test]
fn two_bots_logs_are_compared_and_other_tables_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let logged = |me: &str, rumble: &Rumble| {
        let log = folder.path().join(me);
        run(engine().lab(1).with_log(&log), &[me], rumble, 40).unwrap();
        log
    };
    let logs = ["me.Bot 1", "me.Bot 0"].map(|me| logged(me, &whole_field()));
    let report = RumbleReport::read(&logs, &mut |_| {}).unwrap();
    assert_eq!(report.verdict(), Some(Verdict::Better));
    let few = Rankings::new((0..50).map(|it| (name(it), 50.0))).unwrap();
    let other = logged("me.Bot 2", &rumble(Game::Duel, few, |_| true));
    let mixed = RumbleReport::read(&[&logs[0], &other], &mut |_| {});
    assert_refused(mixed, &["other tables"]);
}

#[test]
fn a_stored_log_still_gives_its_estimate() {
    let log = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/rumble-v3.jsonl");
    let report = RumbleReport::read(&[log], &mut |it| panic!("{it}")).unwrap();
    let (value, _) = aps(&report);
    assert_eq!((report.bots[0].battles, report.missing.len()), (3, 1));
    assert!((value - FIXTURE_APS).abs() < 0.01, "{value}");
}

#[test]
fn robots_that_cannot_play_are_listed_and_never_stop_the_run() {
    let engine = Scripted::new(|battle, _| match number(&battle.roster[1].to_string()) {
        7 => Err(EngineError::Crashed("out of memory".into())),
        _ => Ok(play(battle)),
    });
    let field = rumble(Game::Duel, table(), |robot| robot != 3);
    let report = run(engine.lab(2), &["me.Bot 0"], &field, 599).unwrap();
    assert_eq!(Vec::from_iter(report.missing.keys()), [&name(3), &name(7)]);
    assert_eq!(report.missing[&name(3)], "it has no jar");
    assert!(report.missing[&name(7)].ends_with("failed twice: out of memory"));
    assert!((aps(&report).0 - true_aps("me.Bot 0")).abs() < 0.3);

    let broken = Scripted::new(|_, _| Err(EngineError::Crashed("no heap".into())));
    let failure = run(broken.lab(1), &["me.Bot 0"], &field, 100).unwrap_err();
    assert!(failure.to_string().starts_with("4 of 4 battles failed"));
}

#[test]
fn too_little_of_the_field_gives_no_rank() {
    let only_the_weak = rumble(Game::Duel, table(), |robot| robot < 500);
    let report = run(engine().lab(1), &["me.Bot 0"], &only_the_weak, 50).unwrap();
    assert!(
        report
            .shortage
            .unwrap()
            .contains("places 1 to 120, 20 can play")
    );
    assert!(report.bots[0].projected.is_none());
    assert_eq!(report.bots[0].pairings.len(), 50);

    let too_few = rumble(Game::Melee, table(), |robot| robot < 8);
    let refusal = run(engine().lab(1), &["me.Bot 0"], &too_few, 5);
    assert_refused(refusal, &["8 of the table's 600", "it has no jar"]);
}

#[test]
fn a_melee_has_ten_different_robots_to_the_end_of_each_season() {
    let engine = Scripted::new(|battle, _| {
        let robots = HashSet::<String>::from_iter(battle.roster.iter().map(ToString::to_string));
        assert_eq!((robots.len(), battle.field.width()), (10, 1000.0));
        Ok(play(battle))
    });
    let field = rumble(Game::Melee, table(), |robot| robot.is_multiple_of(30));
    let report = run(engine.lab(1), &["me.Bot 0"], &field, 7).unwrap();
    assert_eq!((engine.played(), report.bots[0].pairings.len()), (7, 20));
}

fn read(files: &[&[u8]]) -> Result<Rankings, Error> {
    let folder = tempfile::tempdir().unwrap();
    let write = |(number, bytes): (usize, &&[u8])| {
        let path = folder.path().join(number.to_string());
        fs::write(&path, bytes).unwrap();
        path
    };
    Rankings::read(&Vec::from_iter(files.iter().enumerate().map(write)))
}

#[test]
fn every_form_of_a_table_reads_the_same() {
    let figures = |figures: [f64; 2]| {
        ["a.A 1", "b.B 1"]
            .map(String::from)
            .into_iter()
            .zip(figures)
    };
    let expected = Rankings::new(figures([60.5, 40.0])).unwrap();
    let expected = expected.with_reference(figures([70.0, 90.0])).unwrap();
    let sheets = [
        "name\taps\tleader\na.A 1\t60.5\t70\nb.B 1\t40\t90\n",
        "Rumble\n\nRank;Leader;Name;APS\n2;90;b.B 1;40,0\n1;70;\"a.A 1\";60,5 %\n;;;\n",
        ",name,aps,leader\n0,a.A 1,60.5,70.0\n1,b.B 1,40.0,90.0\n",
    ];
    for bytes in sheets.into_iter().flat_map(resaved) {
        // The comment that one of these gains is no row.
        if !bytes.ends_with(b"\xfc\n") {
            assert_eq!(read(&[&bytes]).as_ref(), Ok(&expected));
            assert!(in_file(bytes, Rankings::is_table));
        }
    }
    let rankings =
        br#"[{"name":"a.A 1","APS":60.5,"APS_CI":nan,"vote": nan},{"name":"b.B 1","APS":40}]"#;
    let details =
        br#"{"name":"c.C 1","APS":80,"pairingsList":[{"name":"b.B 1","APS":90,"KNNPBI":nan},
        {"name":"a.A 1","APS":70},{"name":"gone.G 1","APS":1}]}"#;
    assert_eq!(read(&[details, rankings]), Ok(expected));
    assert!(!in_file(
        "Title\nPERCENT_SCORE\n35\na.A 1",
        Rankings::is_table
    ));

    assert_refused(read(&[details]), &["give the rankings too"]);
    assert_refused(read(&[rankings, rankings]), &["both rankings"]);
    assert_refused(read(&[&rankings[..40]]), &["not LiteRumble's rankings"]);
    assert_refused(read(&[b"<html>"]), &["web page", "api=1"]);
    assert_refused(read(&[b"name,aps\na.A 1,high"]), &["line 2", "`high`"]);
    assert_refused(read(&[b"name,aps\na.A 1,60,5"]), &["line 2", "more cells"]);
    assert_refused(read(&[b"name,aps\na.A 1,6\na.A  1,7"]), &["listed twice"]);
    assert_refused(read(&[b"name,aps\n"]), &["1 to 10000 robots"]);
}
