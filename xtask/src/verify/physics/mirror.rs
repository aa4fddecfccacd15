//! Gives the arena the orders on a tape, and looks for a shuffle with which it shows the same.

use anyhow::Result;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use robosurf_api::{BotId, Command, Event, Frame, Observation};
use robosurf_arena::Game;
use robosurf_physics::{Drive, Rules};

use super::facts::{self, Difference, Fact};
use super::tape::{Answer, Round, Tape};

/// The orders of a tick that are tried one by one. A crowd has millions, of which many fit, so the rest are sampled.
const LISTED: u32 = 720;
const SAMPLED: u32 = 200_000;

/// What the comparison has found so far.
#[derive(Debug, Default)]
pub struct Verdict {
    pub ticks: u64,
    /// The ticks in which the arena left the order of bullets or tanks to chance.
    pub shuffled: u64,
    pub max_error: f64,
    /// A battle is followed up to its first mismatch.
    pub mismatches: Vec<String>,
}

impl Verdict {
    /// Replays `tape`. The arena is given the starting places and the orders, and never corrected.
    pub fn replay(&mut self, rules: Rules, tape: &Tape) -> Result<()> {
        let mut game = Game::new(&tape.battle(rules)?)?;
        for (number, round) in (1..).zip(&tape.rounds) {
            game.start_round(|bot| round.start(bot));
            if let Err((tick, difference)) = self.follow(rules, &mut game, round) {
                self.mismatches.push(format!(
                    "{}, round {number}, tick {tick}:{difference}",
                    tape.name
                ));
                break;
            }
        }
        Ok(())
    }

    fn follow(
        &mut self,
        rules: Rules,
        game: &mut Game,
        round: &Round,
    ) -> Result<(), (u32, Difference)> {
        let views = views(round, game.scores().len());
        for (tick, now) in (0..).zip(&round.ticks) {
            let compare = |game: &Game| {
                let (mut frame, mut difference) = (Frame::default(), Difference::default());
                game.write_frame(&mut frame);
                let mut shown = facts::of_frame(&frame);
                if rules == Rules::Royale {
                    facts::blur_scores(&mut shown, &now.facts, game.is_decided());
                }
                difference.add(&now.facts, shown);
                for View { answer, skipped } in &views[tick as usize] {
                    let seen = game
                        .observation(answer.bot)
                        .map(|seen| after_skipping(rules, seen, *skipped));
                    let mut shown =
                        seen.map_or(Vec::new(), |it| facts::of_observation(answer.bot, &it));
                    if rules == Rules::Royale && frame.tanks.len() > 2 {
                        // Before 1.2 the client has to work out who died, so the news may be late. It must be true.
                        shown.retain(|fact| fact.name != "enemy died");
                        let is_true = |fact: &&Fact| {
                            fact.name == "enemy died" && !frame.tanks[fact.bots[1]].alive
                        };
                        shown.extend(answer.facts.iter().filter(is_true).cloned());
                    }
                    if *skipped > 0 {
                        // Messages wait for a bot that skips turns, which none does in the arena.
                        shown.retain(|fact| fact.name != facts::MESSAGE);
                        let waiting = answer
                            .facts
                            .iter()
                            .filter(|fact| fact.name == facts::MESSAGE);
                        shown.extend(waiting.cloned());
                    }
                    difference.add(&answer.facts, shown);
                }
                difference
            };
            let difference = if tick == 0 {
                compare(game)
            } else {
                self.step(game, compare)
            };
            self.max_error = self.max_error.max(difference.error);
            if difference.size() > 0 {
                return Err((tick, difference));
            }
            for answer in &now.answers {
                game.order(
                    answer.bot,
                    if answer.tick < tick {
                        as_taken(answer)
                    } else {
                        answer.command()
                    },
                );
                game.send(answer.bot, &answer.messages());
            }
        }
        Ok(())
    }

    /// Plays the tick in the first order that fits, or else in the one that comes nearest.
    fn step(&mut self, game: &mut Game, compare: impl Fn(&Game) -> Difference) -> Difference {
        let (mut rolls, mut rng) = (Rolls::default(), Xoshiro256PlusPlus::seed_from_u64(0));
        let mut attempt = |number| {
            let mut next = game.clone();
            match number {
                0..LISTED if number > 0 && !rolls.advance() => return None,
                0..LISTED => next.step(&mut |sides| rolls.roll(sides)),
                _ => next.step(&mut |sides| rng.random_range(0..sides as u32) as usize),
            }
            self.shuffled += u64::from(number == 0 && !rolls.made.is_empty());
            Some((compare(&next), next))
        };
        let mut best = attempt(0).expect("there is always a first order");
        for number in 1..LISTED + SAMPLED {
            let Some(other) = (best.0.size() > 0).then(|| attempt(number)).flatten() else {
                break;
            };
            best = std::cmp::min_by_key(best, other, |(difference, _)| difference.size());
        }
        self.ticks += 1;
        *game = best.1;
        best.0
    }
}

/// Goes through every way in which the dice can fall, depth first.
#[derive(Default)]
struct Rolls {
    /// Each roll of this try, and the sides that it had.
    made: Vec<(usize, usize)>,
    used: usize,
}

impl Rolls {
    fn roll(&mut self, sides: usize) -> usize {
        if self.used == self.made.len() {
            self.made.push((0, sides));
        }
        self.used += 1;
        self.made[self.used - 1].0
    }

    /// Moves on to the next try, if there is one.
    fn advance(&mut self) -> bool {
        self.used = 0;
        while self
            .made
            .pop_if(|(roll, sides)| *roll + 1 == *sides)
            .is_some()
        {}
        self.made.last_mut().map(|(roll, _)| *roll += 1).is_some()
    }
}

/// What one bot saw of a tick, and how many turns it had skipped just before.
#[derive(Clone)]
struct View<'a> {
    answer: &'a Answer,
    skipped: u32,
}

/// The answers by the tick that they saw, rather than the one in which they arrived.
fn views(round: &Round, bots: BotId) -> Vec<Vec<View<'_>>> {
    let (mut views, mut due) = (vec![Vec::new(); round.ticks.len()], vec![0; bots]);
    for answer in round.ticks.iter().flat_map(|tick| &tick.answers) {
        views[answer.tick as usize].push(View {
            answer,
            skipped: answer.tick.saturating_sub(due[answer.bot]),
        });
        due[answer.bot] = answer.tick + 1;
    }
    views
}

/// A bot that wakes from skipping turns is told so, and loses that tick's scans and ordinary events in classic.
fn after_skipping(rules: Rules, seen: &Observation, skipped: u32) -> Observation {
    let mut seen = seen.clone();
    if rules == Rules::Royale && seen.enemies_left > 0 {
        // Nothing in a tick tells a client that the round has ended in a stalemate.
        seen.events.retain(|event| *event != Event::RoundEnded);
    }
    if skipped > 0 && rules == Rules::Royale {
        seen.events.push(Event::SkippedTurn);
    } else if skipped > 0 {
        seen.scans.clear();
        seen.teammate_scans.clear();
        seen.events
            .retain(|event| matches!(event, Event::Died | Event::RoundEnded));
        seen.events.extend((0..skipped).map(|_| Event::SkippedTurn));
    }
    seen
}

/// Robocode vets orders on the robot's side, so late ones are vetted against the energy and heat that it saw.
fn as_taken(answer: &Answer) -> Command {
    let (command, (energy, heat)) = (answer.command(), answer.facts[0].energy_and_heat());
    let fire = command
        .fire
        .and_then(|power| Rules::Classic.shot_power(power, energy, heat));
    command
        .driving(if energy > 0.0 {
            command.drive
        } else {
            Drive::STOP
        })
        .firing(fire)
}
