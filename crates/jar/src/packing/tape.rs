//! Records what a native bot sees and orders, to feed to its jar.

use std::sync::mpsc::{Sender, channel};

use robosurf_api::{
    Battle, Blueprint, Bot, Briefing, Canvas, Command, Engine, EngineError, Entrant, Observation,
    Outbox, Panic, Player, Team,
};
use robosurf_relay::{Orders, read_observation, write_observation};

/// One battle, as its first bot lived it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tape {
    /// What the bot was told beforehand.
    pub briefing: Briefing,
    /// What the engine showed it.
    pub observations: Vec<Observation>,
    /// What it answered to each.
    pub orders: Vec<Orders>,
    bot: Blueprint,
    saved: Option<Vec<u8>>,
}

impl Tape {
    /// Plays `battle`, whose first bot must be a Rust bot. Its panic is an error, with the message.
    ///
    /// The bot gets each scan as a jar would, rounded through a bearing and a distance. So its jar, given this tape
    /// in [`Jar::try_out`](crate::Jar::try_out), answers with the very same orders. Neither hears any name.
    pub fn record(engine: &mut dyn Engine, battle: &Battle) -> Result<Self, EngineError> {
        let mut battle = battle.clone();
        let Some(Entrant::Native(bot)) = battle.bots().next().cloned() else {
            return Err(EngineError::Setup(
                "a tape is of a Rust bot, first in the roster".into(),
            ));
        };
        let (tape, turns) = channel();
        let blueprint = bot.clone();
        let taped = move |briefing: &Briefing| Taped {
            player: Player::new(blueprint.clone(), *briefing),
            bots: briefing.bots,
            tape: tape.clone(),
        };
        let taped = Entrant::from(Blueprint::new(bot.name(), "Is being recorded", taped));
        battle.roster[0] = match battle.roster[0].bots() {
            [_, teammates @ ..] if !teammates.is_empty() => {
                Team::new([&[taped], teammates].concat())?.into()
            }
            _ => taped,
        };
        engine.play(&battle, &mut ())?;
        let turns: Result<_, Panic> = turns.try_iter().collect();
        let (observations, orders) =
            turns.map_err(|panic| EngineError::Crashed(panic.to_string()))?;
        Ok(Self {
            briefing: battle.briefing(0),
            observations,
            orders,
            bot,
            saved: battle.saved.remove(&0),
        })
    }

    /// Whether a fresh native bot gives the same orders again.
    pub(super) fn is_repeatable(&self) -> bool {
        let mut player = Player::new(self.bot.clone(), self.briefing);
        _ = player.prepare(self.saved.as_deref());
        self.observations
            .iter()
            .zip(&self.orders)
            .all(|(seen, orders)| {
                let again = player.tick(&relayed(seen, self.briefing.bots), &mut Canvas::default());
                again.is_ok_and(|command| Orders::Play(command).to_bytes() == orders.to_bytes())
            })
    }
}

struct Taped {
    player: Player,
    bots: usize,
    tape: Sender<Result<(Observation, Orders), Panic>>,
}

impl Bot for Taped {
    fn tick(&mut self, seen: &Observation, canvas: &mut Canvas) -> Command {
        let answer = self.player.tick(&relayed(seen, self.bots), canvas);
        // Nobody listens once the battle is over.
        _ = self.tape.send(
            answer
                .clone()
                .map(|command| (seen.clone(), Orders::Play(command))),
        );
        answer.unwrap_or_default()
    }

    fn tell_team(&mut self, outbox: &mut Outbox) {
        for message in self.player.sent() {
            let bytes = message.bytes.clone();
            let sent = match message.to {
                Some(teammate) => outbox.send(teammate, bytes),
                None => outbox.broadcast(bytes),
            };
            sent.expect("the player's own outbox has taken it");
        }
    }

    fn load(&mut self, saved: &[u8]) {
        if let Err(panic) = self.player.prepare(Some(saved)) {
            _ = self.tape.send(Err(panic));
        }
    }
}

/// `seen` as it comes out of the relay's bytes.
fn relayed(seen: &Observation, bots: usize) -> Observation {
    let mut relayed = Observation::default();
    read_observation(&write_observation(seen), bots, &mut relayed)
        .expect("an engine names only the bots of its battle");
    relayed
}
