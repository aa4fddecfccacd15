//! Each bot's log has its own room, and the page says when that runs out.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use robosurf_api::{Colour, Observer};
use robosurf_physics::Point;
use robosurf_replay::Recorder;

use crate::page::{Page, battle, frame, no_points};

const WHOLE: usize = 0;
const TICK_FULL: usize = 1;
const ROUND_FULL: usize = 2;

#[test]
fn a_long_print_is_cut_at_a_character_and_the_next_tick_has_room_again() {
    let battle = battle(2);
    let mut recorder = Recorder::new(&battle);
    assert!(recorder.wants_console());
    recorder.console(1, 0, 0, &"€".repeat(3000));
    recorder.console(1, 0, 0, "lost");
    recorder.console(0, 0, 0, "another's");
    recorder.frame(&frame(2, 0, 0, |_, _| ()));
    recorder.console(1, 0, 1, "kept");
    let page = Page::new(&recorder, &no_points(&battle));
    assert_eq!(
        page.log(0),
        [
            (0, 1, TICK_FULL, "€".repeat(2666)),
            (0, 0, WHOLE, "another's".into()),
            (1, 1, WHOLE, "kept".into())
        ]
    );
    let warning = "the replay leaves out 1006 bytes logged by \"test.Bot1\": \
                   a bot has room for 8000 in a tick and 400000 in a round";
    assert_eq!(recorder.warnings(), [warning]);
    assert_eq!(page.data("battle")["notes"][0], warning);
}

#[test]
fn a_flood_costs_no_other_bot_and_no_other_round_a_line() {
    let (battle, mut rng) = (battle(2), Xoshiro256PlusPlus::seed_from_u64(3));
    let mut recorder = Recorder::new(&battle);
    for round in 0..battle.rounds {
        for tick in 0..300 {
            let noise: String = (0..3000)
                .map(|_| char::from(rng.random_range(0..128u8)))
                .collect();
            recorder.console(0, round, tick, &noise);
            recorder.console(1, round, tick, "calm");
            // These alone would overfill the page.
            recorder.frame(&frame(2, round, tick, |_, canvas| {
                let anywhere =
                    |_| Point::new(rng.random_range(0.0..1e6), rng.random_range(0.0..1e6));
                canvas.path((0..600).map(anywhere), Colour::RED);
            }));
        }
        recorder.round_ended(round);
    }
    let page = Page::new(&recorder, &no_points(&battle));
    assert!(
        (20_000_000..25_000_000).contains(&page.0.len()),
        "{} bytes",
        page.0.len()
    );
    for round in 0..battle.rounds {
        let (flood, calm): (Vec<_>, Vec<_>) =
            page.log(round).into_iter().partition(|entry| entry.1 == 0);
        assert_eq!(calm.len(), 300);
        assert_eq!(
            flood.iter().map(|entry| entry.3.len() + 10).sum::<usize>(),
            400_000
        );
        assert_eq!(flood.last().unwrap().2, ROUND_FULL);
    }
}

#[test]
fn a_round_that_is_kept_keeps_its_log() {
    let mut battle = battle(2);
    battle.rounds = 1200;
    let mut recorder = Recorder::new(&battle);
    for round in 0..battle.rounds {
        recorder.console(0, round, 0, &format!("round {round}"));
        recorder.frame(&frame(2, round, 0, |_, _| ()));
        recorder.round_ended(round);
    }
    let page = Page::new(&recorder, &no_points(&battle));
    for round in [0, 500, 1196] {
        assert_eq!(page.log(round), [(0, 0, WHOLE, format!("round {round}"))]);
    }
    assert_eq!(recorder.warnings().len(), 1, "only rounds were left out");
}
