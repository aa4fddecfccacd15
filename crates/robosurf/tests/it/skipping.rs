//! The shield, when turns are skipped.

use robosurf::api::{Blueprint, Bot, Canvas, Command, Event, Observation};
use robosurf::physics::Drive;

use crate::battle;
use crate::shield::{damage_taken, from_a_corner, watch};

/// Is late on the ticks that `is_late` picks, as in Robocode: the tank drives on, the orders come a tick after their
/// time, and the tick between is never seen.
struct Late {
    bot: Box<dyn Bot>,
    is_late: fn(&Observation) -> bool,
    speed: f64,
    overdue: Option<Command>,
    has_skipped: bool,
}

impl Bot for Late {
    fn tick(&mut self, seen: &Observation, canvas: &mut Canvas) -> Command {
        if let Some(overdue) = self.overdue.take() {
            self.has_skipped = true;
            return overdue;
        }
        let mut seen = seen.clone();
        if std::mem::take(&mut self.has_skipped) {
            seen.events.push(Event::SkippedTurn);
        }
        let command = self.bot.tick(&seen, canvas);
        let speed = std::mem::replace(&mut self.speed, command.drive.speed);
        if !(self.is_late)(&seen) {
            return command;
        }
        self.overdue = Some(command);
        Command::default().driving(Drive::new(0.0, speed))
    }
}

fn late(name: &'static str, is_late: fn(&Observation) -> bool) -> Blueprint {
    let bot = crate::bot(name);
    Blueprint::new(name, "", move |briefing| Late {
        bot: bot.build(briefing),
        is_late,
        speed: 0.0,
        overdue: None,
        has_skipped: false,
    })
}

#[test]
fn a_shot_is_stopped_although_its_aiming_or_firing_went_unseen() {
    // Late only while its own gun cools, so that none of its shots is delayed.
    let is_late = |seen: &Observation| {
        (0.45..0.85).contains(&seen.me.gun_heat) && seen.tick.is_multiple_of(3)
    };
    for gun in [
        "head-on:speed=2",
        "circular:speed=2,power=3",
        "head-on:speed=0",
    ] {
        let mut battle = from_a_corner(battle(&["sitter", gun], 1));
        battle.roster[0] = late("shielder", is_late).into();
        assert_eq!(damage_taken(&battle), 0.0, "{gun}");
    }
}

#[test]
fn a_round_of_skipped_turns_does_not_end_the_shield() {
    let mut battle = battle(&["sitter", "circular:speed=0"], 2);
    battle.roster[0] = late("riptide", |seen| seen.round == 0 && seen.tick % 41 == 40).into();
    let (outcome, shielded) = watch(&battle);
    assert!(outcome.standings[1].score.bullet_damage > 0.0);
    assert_eq!(shielded, [true, true]);
}
