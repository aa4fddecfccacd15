//! Estimating a bot's APS and rank in a rumble, from battles with a part of its field.
//!
//! A [`Rumble`] is a published table with the robots that can be had. A [`Draw`] picks the battles, [`Lab::rumble`]
//! plays them, and a [`RumbleReport`] projects their scores onto the whole field.

mod curve;
mod draw;
mod game;
mod lineup;
mod placing;
mod projection;
mod rankings;
mod report;
mod review;
mod spread;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::ControlFlow;

use robosurf_api::{EngineError, Entrant};
use robosurf_physics::Rules;
use serde_json::json;

use crate::log::Header;
use crate::run::Run;
use crate::{Error, Lab, Record, Resolve, Watcher};
pub use draw::Draw;
pub use game::Game;
pub(crate) use lineup::Lineup;
pub use placing::{Band, Pairing, Placing, Projected};
pub use rankings::Rankings;
use report::Contender;
pub use report::RumbleReport;

/// What a log calls this kind of run.
const COMMAND: &str = "rumble";
/// When more than a few battles fail, and more than one in this many, the fault is not the opponents'.
const BATTLES_PER_FAILURE: usize = 10;
const FEW_FAILURES: usize = 3;

/// A rumble's table, with those of its robots that can be had here.
#[derive(Clone, Debug)]
pub struct Rumble {
    game: Game,
    rules: Rules,
    rankings: Rankings,
    /// For each row of the table, its robot or why there is none.
    robots: Vec<Result<Entrant, String>>,
}

impl Rumble {
    /// Looks up every robot of the table. Those that `resolve` does not know count as missing.
    pub fn new(game: Game, rankings: Rankings, resolve: &mut Resolve) -> Self {
        let mut names = HashSet::<String>::from_iter(rankings.robots().map(|it| it.0.into()));
        // Results name a bot in its one spelling, so its row must too.
        let (rankings, robots) = rankings.renamed(|name| match resolve(name) {
            Ok(robot) if robot.to_string() == *name => Ok(robot),
            Ok(robot) if names.insert(robot.to_string()) => {
                *name = robot.to_string();
                Ok(robot)
            }
            Ok(robot) => Err(format!("the table also has it as `{robot}`")),
            Err(why) => Err(why),
        });
        Self {
            game,
            rules: Rules::Classic,
            rankings,
            robots,
        }
    }

    /// The same rumble in that game. It is classic Robocode unless changed.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }
}

impl Lab {
    /// Plays the battles of a draw, and estimates where its bots would stand.
    pub fn rumble(
        &mut self,
        draw: &Draw,
        watcher: &mut dyn Watcher,
    ) -> Result<RumbleReport, Error> {
        let engine = self.engine();
        let battles = draw.battles();
        let samples = [draw.battle(battles[0].1)];
        let entrants = Vec::from_iter(draw.entrants());
        let most = battles.len() as u64;
        let mut run = self.open_run(header(draw), &entrants, &samples, most, watcher)?;
        let mut lineup = draw.lineup.clone();
        let records = play(&mut run, draw, &mut lineup)?;

        let contender = |(side, bot): (usize, &String)| Contender {
            label: bot.clone(),
            records: records[side].iter().collect(),
        };
        let contenders = Vec::from_iter(draw.full_names.iter().enumerate().map(contender));
        let own_names = &draw.full_names;
        Ok(RumbleReport::new(
            draw.game,
            draw.rules,
            engine,
            &lineup,
            own_names,
            &contenders,
        ))
    }
}

/// The table and the number of battles are no settings, so that a log can be taken further.
fn header(draw: &Draw) -> Header {
    let keys = ["bot", "second_bot"].into_iter();
    let bots = keys.zip(draw.bots.iter().map(|bot| json!(bot.to_string())));
    let kind = [
        ("command", json!(COMMAND)),
        ("rules", json!(draw.rules.to_string())),
        ("game", json!(draw.game.to_string())),
    ];
    let settings = bots.chain(kind).map(|(key, value)| (key.into(), value));
    Header::new(BTreeMap::from_iter(settings), String::new(), Vec::new())
}

/// Gives each bot's records. The opponent in a duel that cannot be played to its end goes missing.
fn play(run: &mut Run, draw: &Draw, lineup: &mut Lineup) -> Result<[Vec<Record>; 2], Error> {
    let battles = draw.battles();
    let numbers = battles.iter().map(|&(number, _)| number);
    let places: HashMap<_, _> = battles.iter().copied().collect();
    let plan = |number| draw.battle(places[&number]);
    run.vet_log(numbers.clone(), &plan)?;
    run.note_lineup(lineup)?;

    let (mut records, mut failures) = (<[Vec<Record>; 2]>::default(), Vec::new());
    let is_hopeless =
        |failed: usize, heard: usize| failed > FEW_FAILURES && failed > heard / BATTLES_PER_FAILURE;
    let mut heard = 0;
    run.outlives_failures = true;
    run.play(numbers, plan, |record| {
        heard += 1;
        match &record.failure {
            None => records[places[&record.battle].side].push(record.clone()),
            Some(why) => failures.push((places[&record.battle], why.clone())),
        }
        match is_hopeless(failures.len(), heard) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    })?;
    if let Some((_, why)) = failures.last()
        && (is_hopeless(failures.len(), heard) || failures.len() == heard)
    {
        let failed = failures.len();
        let why = format!("{failed} of {heard} battles failed, the last like this: {why}");
        return Err(EngineError::Crashed(why).into());
    }
    for (place, why) in failures {
        match draw.opponents(place)[..] {
            [only] => drop(lineup.missing.insert(only.into(), why)),
            _ => run.watcher.warning(&format!("{why}; it is left out")),
        }
    }
    run.note_lineup(lineup)?;
    Ok(records)
}
