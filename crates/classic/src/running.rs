//! The Rust side of a running battle: the bots, the observer and the results.

use robosurf_api::{
    Battle, BotId, EngineError, Entrant, Faults, Frame, Observation, Observer, Outcome, Player,
    Score, Standing, Turn,
};
use robosurf_relay::Orders;

use crate::host::{DROID_PROXY, PROXY};
use crate::jvm::Jvm;
use crate::wire::{self, Message, Wants};

/// `Log.java` sends only so many warnings in a battle. A flood of different exceptions could hide a worse one.
const MOST_EXCEPTIONS: u32 = 50;

pub(crate) struct RunningBattle<'a> {
    battle: &'a Battle,
    observer: &'a mut dyn Observer,
    wants: Wants,
    participants: Vec<Participant>,
    /// With a standing for each bot, until the teams are added up at the end.
    outcome: Outcome,
    /// Whether the engine had trouble with a robot, which may have left a thread or a ban in the JVM.
    pub troubled: bool,
    exceptions: u32,
}

struct Participant {
    /// A Java robot has none.
    player: Option<Player>,
    /// Its latest turn, until a frame takes it.
    turn: Option<Turn>,
}

impl<'a> RunningBattle<'a> {
    /// `names` are what Rust bots are to know each bot by.
    pub fn new(
        battle: &'a Battle,
        names: &[String],
        observer: &'a mut dyn Observer,
        wants: Wants,
    ) -> Self {
        let standings = battle
            .bots()
            .map(|entrant| Standing::new(entrant.to_string(), Score::default(), 0));
        let outcome = Outcome::new(0, 0, standings.collect());
        let player = |(id, entrant): (BotId, &Entrant)| match entrant {
            Entrant::Native(bot) => Some(Player::enter(bot.clone(), battle, id, names, observer)),
            _ => None,
        };
        let participants = battle
            .bots()
            .enumerate()
            .map(player)
            .map(|player| Participant { player, turn: None })
            .collect();
        Self {
            battle,
            observer,
            wants,
            participants,
            outcome,
            troubled: false,
            exceptions: 0,
        }
    }

    /// Serves the battle that `jvm` has been asked to play.
    pub fn serve(&mut self, jvm: &mut Jvm) -> Result<Outcome, EngineError> {
        jvm.expect_bots(self.participants.len());
        loop {
            match jvm.receive()? {
                Message::Sentries(sentries) => {
                    for (standing, sentry) in self.outcome.standings.iter_mut().zip(sentries) {
                        standing.sentry = sentry;
                    }
                }
                Message::Observation(bot, seen) => jvm.send(&self.answer(bot, seen))?,
                Message::Frame(frame, ordered) => self.show(frame, &ordered),
                Message::Console {
                    bot,
                    round,
                    tick,
                    text,
                } => self.observer.console(bot, round, tick, &text),
                Message::Faults(faults) => self.note_faults(&faults),
                Message::RoundEnded {
                    round,
                    ticks,
                    results,
                } => {
                    self.outcome.rounds += 1;
                    self.outcome.ticks += u64::from(ticks);
                    for (standing, (score, turns, skipped)) in
                        self.outcome.standings.iter_mut().zip(results)
                    {
                        standing.score = counted(score, standing);
                        standing.turns += u64::from(turns);
                        standing.skipped_turns += u64::from(skipped);
                    }
                    self.observer.round_ended(round);
                }
                Message::Warning(warning) => {
                    self.note_trouble(&warning);
                    let warning = warning.replace(DROID_PROXY, PROXY);
                    self.observer.warning(&warning.replace(PROXY, "a Rust bot"));
                }
                Message::Done if self.outcome.rounds == self.battle.rounds => {
                    self.take_saves();
                    let Outcome {
                        rounds,
                        ticks,
                        standings,
                        ..
                    } = self.outcome.clone();
                    return Ok(Outcome::of_bots(self.battle, rounds, ticks, standings));
                }
                other => {
                    return Err(EngineError::Crashed(format!(
                        "Robocode broke off the battle with {other:?}"
                    )));
                }
            }
        }
    }

    fn show(&mut self, mut frame: Frame, ordered: &[bool]) {
        for (id, tank) in frame.tanks.iter_mut().enumerate() {
            tank.turn = self.participants[id].turn.take_if(|_| ordered[id]);
            tank.score = counted(tank.score, &self.outcome.standings[id]);
        }
        self.observer.frame(&frame);
    }

    /// A robot that only throws leaves nothing behind. A ban or a thread that lives on gets a warning of its own.
    fn note_trouble(&mut self, warning: &str) {
        let is_exception = warning.contains(": Exception: ");
        self.exceptions += u32::from(is_exception);
        self.troubled |= !is_exception || self.exceptions > MOST_EXCEPTIONS;
    }

    fn note_faults(&mut self, faults: &[Faults]) {
        for (id, standing) in self.outcome.standings.iter_mut().enumerate() {
            standing.faults = faults[id];
            if let Some(player) = &self.participants[id].player {
                standing.faults.panics += player.faults().panics;
            }
        }
    }

    fn take_saves(&mut self) {
        for (standing, participant) in
            (self.outcome.standings.iter_mut()).zip(&mut self.participants)
        {
            if let Some(player) = &mut participant.player {
                standing.saved = player.save(&mut |why| self.observer.warning(why));
            }
        }
    }

    /// Plays one bot's turn, and returns the answer for its proxy.
    fn answer(&mut self, id: BotId, observation: Observation) -> Vec<u8> {
        let participant = &mut self.participants[id];
        let Some(player) = &mut participant.player else {
            return wire::answer(Orders::Forfeit, &[]);
        };
        let mut turn = Turn::default();
        turn.canvas.reset(
            self.wants.every_frame
                && self
                    .observer
                    .wants_drawings(observation.round, observation.tick),
        );
        turn.canvas.listen(self.wants.console);
        let answer = player.tick(&observation, &mut turn.canvas);
        if !turn.canvas.logged().is_empty() {
            let Observation { round, tick, .. } = observation;
            self.observer.console(id, round, tick, turn.canvas.logged());
        }
        let orders = match answer {
            Ok(command) => {
                turn.command = command;
                Orders::Play(command)
            }
            Err(panic) => {
                self.observer.warning(&panic.to_string());
                Orders::Forfeit
            }
        };
        turn.observation = observation;
        participant.turn = self.wants.every_frame.then(|| {
            turn.sent = player.sent().into();
            turn
        });
        wire::answer(orders, player.sent())
    }
}

/// Robocode tallies a sentry's damage, but gives it no points.
fn counted(score: Score, standing: &Standing) -> Score {
    if standing.sentry {
        Score::default()
    } else {
        score
    }
}
