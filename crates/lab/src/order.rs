//! One battle of a run, played here or sent elsewhere.

use robosurf_api::{Battle, Engine, EngineError, Entrant, Observer};
use robosurf_physics::{Field, Rules};
use serde::{Deserialize, Serialize};

use crate::record::ROUNDS_KEPT;
use crate::{Error, Ledger, Record, Resolve, builds};

/// A battle of a run, in a form that can travel to another process of the same program.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Order {
    battle: u64,
    seed: u64,
    roster: Vec<String>,
    rounds: u32,
    field: [u32; 2],
    royale: bool,
}

impl Order {
    /// The order for a battle that a [`Pool`](crate::Pool) was given. Those differ in nothing else.
    pub fn new(number: u64, battle: &Battle) -> Self {
        Self {
            battle: number,
            seed: battle.seed,
            roster: battle.roster.iter().map(ToString::to_string).collect(),
            rounds: battle.rounds,
            field: [battle.field.width(), battle.field.height()].map(|side| side as u32),
            royale: battle.rules == Rules::Royale,
        }
    }

    /// Plays it as a [`Lab`](crate::Lab)'s own threads would. `resolve` turns its names back into entrants.
    pub fn play(
        &self,
        engine: &mut dyn Engine,
        resolve: &mut Resolve,
        warn: &mut dyn FnMut(&str),
    ) -> Result<Record, Error> {
        let roster: Result<Vec<Entrant>, _> = self.roster.iter().map(|it| resolve(it)).collect();
        let mut battle = Battle::new(roster.map_err(Error::Input)?);
        let [width, height] = self.field;
        battle.field = Field::new(width, height).map_err(|it| Error::Input(it.to_string()))?;
        (battle.seed, battle.rounds) = (self.seed, self.rounds);
        if self.royale {
            battle.rules = Rules::Royale;
        }
        Ok(play(engine, self.battle, &battle, warn)?)
    }
}

/// Plays a battle, and once more if the engine crashes. A second crash is recorded, for the run to judge.
pub(crate) fn play(
    engine: &mut dyn Engine,
    number: u64,
    battle: &Battle,
    warn: &mut dyn FnMut(&str),
) -> Result<Record, EngineError> {
    let mut attempt = |warn: &mut dyn FnMut(&str)| {
        let battle = &mut battle.clone();
        battle.unpack_teams(engine)?;
        let ledger = Ledger::of_shots(battle).with_rounds(ROUNDS_KEPT);
        let mut observers = (ledger, Warnings(warn));
        let outcome = engine.play(battle, &mut observers)?;
        Ok(Record {
            builds: builds::of_robots(engine, &battle.roster)?,
            ..Record::new(number, battle, &outcome, &observers.0)
        })
    };
    let roster = || Order::new(number, battle).roster.join(", ");
    match attempt(warn) {
        Err(EngineError::Crashed(why)) => warn(&format!("playing {} again: {why}", roster())),
        result => return result,
    }
    match attempt(warn) {
        Err(EngineError::Crashed(why)) => {
            let failure = format!("the battle of {} failed twice: {why}", roster());
            Ok(Record::unplayed(number, battle, Some(failure)))
        }
        result => result,
    }
}

struct Warnings<'a>(&'a mut dyn FnMut(&str));

impl Observer for Warnings<'_> {
    fn warning(&mut self, message: &str) {
        (self.0)(message);
    }
}
