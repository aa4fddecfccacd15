//! Names, saved data and the log.

use std::fmt;

use robosurf_api::{
    Battle, Blueprint, Bot, BotId, Canvas, Command, Engine, Observation, Observer, SaveFiles,
    Standing,
};
use robosurf_arena::Arena;

/// Adds each name that it hears to what it loaded. Words in that make it misbehave.
#[derive(Default)]
struct Diarist {
    diary: String,
    just_met: Option<BotId>,
}

impl Bot for Diarist {
    fn tick(&mut self, seen: &Observation, canvas: &mut Canvas) -> Command {
        assert!(self.diary != "poison");
        if let Some(id) = self.just_met.take() {
            assert!(seen.scans.iter().any(|scan| scan.id == id));
            canvas.log(format_args!("met {id}"));
        }
        Command::default().turning_radar(0.1)
    }

    fn meet(&mut self, opponent: BotId, name: &str) {
        self.diary += name;
        self.just_met = Some(opponent);
    }

    fn load(&mut self, saved: &[u8]) {
        self.diary = String::from_utf8(saved.into()).unwrap();
    }

    fn save(&mut self) -> Option<Vec<u8>> {
        assert!(!self.diary.starts_with("mute"));
        Some(self.diary.clone().into())
    }
}

#[derive(Default)]
struct Heard {
    log: String,
    warnings: String,
}

impl Observer for Heard {
    fn wants_console(&self) -> bool {
        true
    }

    fn console(&mut self, bot: BotId, _round: u32, _tick: u32, text: &str) {
        self.log.extend((bot == 0).then_some(text));
    }

    fn warning(&mut self, message: &str) {
        self.warnings += message;
    }
}

fn play(saved: &[u8], hides_names: bool) -> (Standing, Heard) {
    let mut battle =
        Battle::new(["Ann", "Bob"].map(|it| Blueprint::new(it, "", |_| Diarist::default())));
    (battle.rounds, battle.hides_names) = (2, hides_names);
    battle.saved.insert(0, saved.into());
    let mut heard = Heard::default();
    let mut outcome = Arena::new().play(&battle, &mut heard).unwrap();
    (outcome.standings.remove(0), heard)
}

#[test]
fn a_name_comes_once_with_the_first_scan_unless_it_is_hidden() {
    let (standing, heard) = play(b"Cy", false);
    assert_eq!(standing.saved.unwrap(), b"CyBob");
    assert_eq!((&*heard.log, &*heard.warnings), ("met 1\n", ""));
    assert_eq!(play(b"Cy", true).0.saved.unwrap(), b"Cy");
}

#[test]
fn data_that_cannot_be_loaded_or_saved_costs_no_round() {
    let full = vec![b'x'; SaveFiles::MAX_BYTES];
    assert_eq!(play(&full, true).0.saved.as_ref(), Some(&full));
    for (loaded, saved, warning) in [
        (&b"\xff"[..], Some(b"Bob".to_vec()), "plays without"),
        (b"mute", None, "panicked while saving"),
        (&full, None, "saves 99003 bytes"),
    ] {
        let (standing, heard) = play(loaded, false);
        assert!(heard.warnings.contains(warning), "{}", heard.warnings);
        assert_eq!((standing.saved, standing.faults.any()), (saved, false));
    }
}

#[test]
fn after_a_panic_the_old_save_stays_and_names_are_told_again() {
    let (standing, heard) = play(b"poison", false);
    assert_eq!((standing.saved, standing.faults.panics), (None, 1));
    assert_eq!(heard.log, "met 1\n");
}

#[test]
fn a_line_is_formatted_only_for_a_reader_and_a_flood_is_cut() {
    struct Costly;
    impl fmt::Display for Costly {
        fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
            panic!("nobody reads this")
        }
    }
    let mut canvas = Canvas::default();
    canvas.log(Costly);
    canvas.listen(true);
    canvas.log("€".repeat(5000));
    canvas.log(Costly);
    assert!(canvas.logged().len() < Canvas::MAX_LOG_BYTES + 50);
    assert!(
        canvas
            .logged()
            .ends_with("€… (the rest of this tick's log is cut)\n")
    );
}
