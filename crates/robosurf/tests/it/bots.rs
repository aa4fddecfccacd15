use std::collections::BTreeSet;

use robosurf::api::{
    Battle, Blueprint, Bot, Canvas, Command, Engine, Frame, Observation, Observer, Outcome, Start,
};
use robosurf::bots;
use robosurf::physics::{Field, Rules};
use robosurf_arena::Arena;

use crate::battle;

const REFERENCE: [&str; 3] = ["butterfly", "drifter", "riptide"];

/// Fails on a bot's panic, which the arena would only report.
#[derive(Default)]
struct Strict {
    drawing: bool,
    layers: BTreeSet<&'static str>,
}

impl Observer for Strict {
    fn wants_frames(&self) -> bool {
        self.drawing
    }

    fn wants_drawings(&self, _: u32, _: u32) -> bool {
        true
    }

    fn frame(&mut self, frame: &Frame) {
        self.layers.extend(
            frame.tanks[0]
                .turn
                .iter()
                .flat_map(|turn| turn.canvas.marks())
                .map(|mark| mark.layer),
        );
    }

    fn warning(&mut self, message: &str) {
        panic!("{message}");
    }
}

fn play(battle: &Battle) -> Outcome {
    Arena::new().play(battle, &mut Strict::default()).unwrap()
}

#[test]
fn each_beats_a_simple_gun_under_both_rules() {
    for (bot, rules) in REFERENCE
        .into_iter()
        .flat_map(|bot| [(bot, Rules::Classic), (bot, Rules::Royale)])
    {
        let mut battle = battle(&[bot, "linear"], 3);
        battle.rules = rules;
        let share = play(&battle).shares()[0];
        assert!(share > 85.0, "{bot} takes {share} under {rules} rules");
    }
}

#[test]
fn each_wins_a_melee_of_sparring_partners() {
    for bot in REFERENCE {
        let partners = [
            "sitter", "head-on", "linear", "circular", "rammer", "random", "head-on", "linear",
            "circular",
        ];
        let mut battle = battle(&[&[bot], &partners[..]].concat(), 5);
        battle.field = Field::MELEE;
        let shares = play(&battle).shares();
        assert!(
            shares[1..].iter().all(|&share| share < shares[0]),
            "{bot}: {shares:?}"
        );
    }
}

#[test]
fn drawing_changes_nothing() {
    for bot in REFERENCE {
        let (battle, mut watcher) = (
            battle(&[bot, "random"], 2),
            Strict {
                drawing: true,
                ..Strict::default()
            },
        );
        assert_eq!(
            Arena::new().play(&battle, &mut watcher).unwrap(),
            play(&battle)
        );
        assert!(
            watcher
                .layers
                .is_superset(&["waves", "shadows", "candidates", "path", "gun"].into()),
            "{bot}"
        );
        assert_eq!(watcher.layers.contains("grid"), bot == "drifter");
        assert_eq!(watcher.layers.contains("shield"), bot == "riptide");
    }
}

#[test]
fn parameters_have_names_of_their_own_and_defaults_in_range() {
    for bot in bots::all() {
        let names: BTreeSet<_> = bot
            .parameters()
            .iter()
            .map(|parameter| parameter.name())
            .collect();
        assert_eq!(names.len(), bot.parameters().len(), "{bot}");
        assert!(
            bot.parameters()
                .iter()
                .all(|parameter| parameter.range().contains(&parameter.value())),
            "{bot}"
        );
    }
}

#[test]
fn the_ends_of_every_range_play_from_a_corner_of_the_smallest_field() {
    for (name, high, partners) in REFERENCE
        .into_iter()
        .flat_map(|bot| [(bot, false, 1), (bot, true, 2)])
    {
        let bot = crate::bot(name);
        let extreme = bot.parameters().iter().fold(bot.clone(), |bot, parameter| {
            let (low, top) = parameter.range().into_inner();
            bot.with(parameter.name(), if high { top } else { low })
                .unwrap()
        });
        let mut battle = battle(&["rammer"; 3][..=partners], 1);
        (battle.roster[0], battle.field, battle.gun_cooling) =
            (extreme.into(), Field::new(400, 400).unwrap(), 0.7);
        battle.starts = vec![Start {
            x: Some(18.0),
            y: Some(18.0),
            heading: None,
        }];
        assert!(
            play(&battle).standings[0].score.bullet_damage > 0.0,
            "{name}"
        );
    }
}

#[test]
fn skipped_turns_do_not_throw_a_bot() {
    /// Hides some ticks, the first of each round among them, and goes on with the orders before.
    struct Skipper(Box<dyn Bot>, Command);
    impl Bot for Skipper {
        fn tick(&mut self, seen: &Observation, canvas: &mut Canvas) -> Command {
            if seen.tick % 37 > 2 {
                self.1 = self.0.tick(seen, canvas);
            }
            self.1
        }
    }
    for name in REFERENCE {
        let (bot, mut battle) = (crate::bot(name), battle(&["sitter", "head-on"], 3));
        battle.roster[0] = Blueprint::new(name, "", move |it| {
            Skipper(bot.build(it), Command::default())
        })
        .into();
        assert!(play(&battle).shares()[0] > 80.0, "{name}");
    }
}
