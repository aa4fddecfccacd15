use robosurf_arena::Arena;

use super::tape::Tick;
use super::*;

fn recording() -> Vec<Tape> {
    tape::load(&crate::shell::root().join("xtask/recordings/classic-1.json.gz")).unwrap()
}

#[test]
fn the_arena_replays_what_real_robocode_played() {
    let Verdict {
        ticks,
        shuffled,
        mismatches,
        ..
    } = Report::of_recording(Rules::Classic, &recording())
        .unwrap()
        .verdict;
    assert!(mismatches.is_empty(), "{}", mismatches.join("\n"));
    assert!(
        ticks > 3000 && shuffled > 100,
        "{ticks} ticks, {shuffled} shuffled"
    );
}

#[test]
fn the_arena_replays_what_the_tank_royale_server_played() {
    let tapes =
        tape::load(&crate::shell::root().join("xtask/recordings/royale-1.json.gz")).unwrap();
    let Verdict {
        ticks, mismatches, ..
    } = Report::of_recording(Rules::Royale, &tapes).unwrap().verdict;
    assert!(mismatches.is_empty(), "{}", mismatches.join("\n"));
    assert!(ticks > 3000, "{ticks} ticks");
}

#[test]
fn the_arena_replays_the_teams_that_real_robocode_played() {
    let tapes = tape::load(&crate::shell::root().join("xtask/recordings/teams-2.json.gz")).unwrap();
    let Verdict {
        ticks, mismatches, ..
    } = Report::of_recording(Rules::Classic, &tapes)
        .unwrap()
        .verdict;
    assert!(mismatches.is_empty(), "{}", mismatches.join("\n"));
    assert!(ticks > 800, "{ticks} ticks");
}

#[test]
fn any_change_to_a_recording_is_a_mismatch() {
    let changes: [fn(&mut Tick); 6] = [
        |tick| tick.facts[0].numbers[0] += 2e-9,
        |tick| tick.facts[0].headings[2] += 2e-9,
        |tick| tick.facts[1].numbers[2] = f64::NAN,
        |tick| tick.facts.truncate(3),
        |tick| {
            tick.answers[0]
                .facts
                .push(facts::Fact::new("hit wall", &[0]))
        },
        |tick| tick.answers.clear(),
    ];
    let tape = recording()
        .into_iter()
        .find(|tape| tape.name == "head on")
        .unwrap();
    for (number, change) in changes.into_iter().enumerate() {
        let mut tape = tape.clone();
        change(&mut tape.rounds[0].ticks[40]);
        let report = Report::of_recording(Rules::Classic, &[tape]).unwrap();
        assert_eq!(report.verdict.mismatches.len(), 1, "change {number}");
        assert!(report.conclude(false).is_err());
    }
}

#[test]
fn a_rule_that_never_applies_fails_the_check() {
    // The arena matches itself in whatever order it plays, but skips no turn.
    let report = compare(&mut Arena::new(), Rules::Classic, 7, 0).unwrap();
    assert_eq!(
        (report.verdict.mismatches.len(), report.coverage.gaps()),
        (0, vec!["a skipped turn"])
    );
    assert!(report.conclude(false).is_err());
}

#[test]
#[ignore = "needs Java and Robocode"]
fn the_arena_matches_real_robocode() {
    let mut engine =
        Classic::new(crate::engine::resolve().unwrap()).with_turn_time(scenes::TURN_TIME);
    let reports = [
        compare(&mut engine, Rules::Classic, 1, 0),
        compare_teams(&mut engine, 1, 0),
    ];
    for report in reports {
        report.unwrap().conclude(false).unwrap();
    }
}
