//! The bullet shield, against guns that can be predicted and guns that cannot.

use robosurf::api::{Battle, Engine, Frame, Observer, Outcome, Start};
use robosurf::memory::Store;
use robosurf::physics::{Rules, bullet_damage};
use robosurf_arena::Arena;

use crate::battle;

const POWER: f64 = 2.0;

/// Watches the first bot.
#[derive(Default)]
struct Watcher {
    /// Whether it drew its shield in each round.
    shielded: Vec<bool>,
}

impl Observer for Watcher {
    fn wants_frames(&self) -> bool {
        true
    }

    fn wants_drawings(&self, _: u32, _: u32) -> bool {
        true
    }

    fn frame(&mut self, frame: &Frame) {
        let round = frame.round as usize;
        self.shielded.resize(round + 1, false);
        let turn = frame.tanks[0].turn.iter();
        let mut marks = turn.flat_map(|turn| turn.canvas.marks());
        self.shielded[round] |= marks.any(|mark| mark.layer == "shield");
    }

    fn warning(&mut self, message: &str) {
        panic!("{message}");
    }
}

pub fn watch(battle: &Battle) -> (Outcome, Vec<bool>) {
    let mut watcher = Watcher::default();
    let outcome = Arena::new().play(battle, &mut watcher).unwrap();
    (outcome, watcher.shielded)
}

/// One round. The first bot starts in a corner, which a roaming opponent never comes near.
pub fn from_a_corner(mut battle: Battle) -> Battle {
    battle.rounds = 1;
    let start = |x, y| Start {
        x: Some(x),
        y: Some(y),
        heading: None,
    };
    battle.starts = vec![start(20.0, 20.0), start(500.0, 400.0)];
    battle
}

pub fn damage_taken(battle: &Battle) -> f64 {
    watch(battle).0.standings[1].score.bullet_damage
}

#[test]
fn it_stops_every_bullet_of_a_simple_gun() {
    // A still gun's bullets come straight at us, and need the sidestep. A fast one's can come faster than we reload.
    for gun in [
        "head-on:speed=2",
        "linear:speed=2",
        "circular:speed=2,power=3",
        "head-on:speed=0",
        "head-on:speed=0,power=0.5",
    ] {
        let taken = damage_taken(&from_a_corner(battle(&["shielder", gun], 1)));
        assert_eq!(taken, 0.0, "{gun}");
    }
}

#[test]
fn it_learns_an_offset_from_one_hit() {
    for gun in ["head-on:skew=0.02", "linear:skew=-0.01"] {
        let gun = format!("{gun},speed=0,power={POWER}");
        let taken = damage_taken(&from_a_corner(battle(&["shielder", &gun], 1)));
        assert_eq!(taken, bullet_damage(POWER), "{gun}");
    }
}

#[test]
fn riptide_keeps_a_shield_that_works_and_drops_one_that_does_not() {
    let rounds = |opponent| watch(&battle(&["riptide", opponent], 10)).1;
    assert!(rounds("circular:speed=0")[9]);
    for opponent in ["random:speed=0", "rammer"] {
        assert!(!rounds(opponent)[9], "{opponent}");
    }
}

#[test]
fn there_is_no_shield_in_a_melee_or_when_it_is_switched_off() {
    for roster in [
        &["riptide", "linear", "linear"][..],
        &["riptide:shield=false", "linear"],
    ] {
        assert_eq!(watch(&battle(roster, 1)).1, [false], "{roster:?}");
    }
}

#[test]
fn jitter_gets_through_a_shield() {
    let taken = |jitter: f64| {
        let gun = format!("riptide:shield=false,fixed_power=2,cover=0,jitter={jitter}");
        damage_taken(&battle(&["shielder", &gun], 12))
    };
    let (with_jitter, without) = (taken(0.1), taken(0.0));
    assert!(without < with_jitter / 2.0, "{with_jitter} and {without}");
}

#[test]
fn riptide_wins_under_both_rules_whether_or_not_its_shield_works() {
    for rules in [Rules::Classic, Rules::Royale] {
        for opponent in ["linear", "random", "sitter", "shielder"] {
            let mut battle = battle(&["riptide", opponent], 10);
            battle.rules = rules;
            let share = watch(&battle).0.shares()[0];
            assert!(
                share > 80.0,
                "{share} against {opponent} under {rules} rules"
            );
        }
    }
}

/// Whether Riptide tries its shield in a duel with `opponent` that starts from `saved`, and what it then saves.
fn duel_with_notes(opponent: &str, saved: Option<&[u8]>) -> (bool, Vec<u8>) {
    let mut battle = battle(&["riptide", opponent], 6);
    battle.saved.extend(saved.map(|it| (0, it.into())));
    let (outcome, shielded) = watch(&battle);
    (
        shielded.contains(&true),
        outcome.standings[0].saved.clone().unwrap(),
    )
}

#[test]
fn riptide_remembers_by_name_whose_gun_it_cannot_shield() {
    let (tried, saved) = duel_with_notes("random:speed=0", None);
    assert!(tried);
    let (tried, saved) = duel_with_notes("circular:speed=0", Some(&saved));
    assert!(tried);
    // The second is what an earlier build saved of the same two duels.
    for saved in [&saved[..], include_bytes!("../fixtures/duel-notes-1.bin")] {
        assert!(!duel_with_notes("random:speed=0", Some(saved)).0);
        assert!(duel_with_notes("circular:speed=0", Some(saved)).0);
    }
}

/// Saves hold the belief by its places, so a change in their order needs a new version of the notes.
#[test]
fn riptide_saves_each_kind_of_gun_in_its_place_and_starts_from_that() {
    const HEAD_ON: usize = 0;
    const UNKNOWN: usize = 11;
    type Notes = (Option<[[u16; 2]; 2]>, [u8; 12]);
    let fight = |opponent: &str, rounds, saved: Option<&[u8]>| {
        let mut battle = battle(&["riptide:shield=false", opponent], rounds);
        battle.saved.extend(saved.map(|it| (0, it.into())));
        watch(&battle).0.standings[0].saved.clone().unwrap()
    };
    let belief = |saved: &[u8]| {
        let store = Store::<Notes>::from_bytes(1, saved).unwrap();
        store.iter().next().unwrap().1.1
    };
    let leading = |saved: &[u8]| (0..12).max_by_key(|&guess| belief(saved)[guess]);
    assert_eq!(leading(&fight("head-on", 2, None)), Some(HEAD_ON));
    assert_eq!(leading(&fight("random", 10, None)), Some(UNKNOWN));

    // A sitter never fires, so the belief stays as it was recalled.
    let mut store = Store::<Notes>::new(1);
    store.insert(
        "sitter",
        (
            None,
            std::array::from_fn(|it| if it == UNKNOWN { 255 } else { 0 }),
        ),
    );
    assert_eq!(leading(&fight("sitter", 1, None)), Some(HEAD_ON));
    assert_eq!(
        leading(&fight("sitter", 1, Some(&store.to_bytes()))),
        Some(UNKNOWN)
    );
}
