//! Which battles of a rumble are played.

use std::collections::{BTreeMap, BTreeSet};

use robosurf_api::{Battle, Engine, EngineError, Entrant};
use robosurf_physics::Rules;
use xxhash_rust::xxh3::Xxh3;

use super::lineup::is_same_robot;
use super::spread::spread_order;
use super::{Game, Lineup, Rumble};
use crate::run::Seeds;
use crate::{Challenge, Error, Lab, Watcher};

/// The branch of the lab's seed that orders the field. The others are battles' numbers, which are smaller.
const ORDER_BRANCH: u64 = u64::MAX - 1;
/// A battle's number keeps to 53 bits, which any reader of JSON keeps exactly. Its last bit is the bot's side.
const NUMBER_SHIFT: u32 = 12;

/// The opponents of each battle in a rumble, all of which have been loaded.
///
/// A longer draw with the same seed begins with the shorter one. Each robot comes once before any comes again.
#[derive(Clone, Debug)]
pub struct Draw {
    pub(super) game: Game,
    pub(super) rules: Rules,
    pub(super) bots: Vec<Entrant>,
    pub(super) full_names: Vec<String>,
    pub(super) lineup: Lineup,
    /// The robots that play, by their rows in the table.
    robots: BTreeMap<usize, Entrant>,
    fixtures: Vec<Fixture>,
}

/// The opponents and the seed of one battle, which each bot plays.
#[derive(Clone, Debug)]
struct Fixture {
    rows: Vec<usize>,
    /// Made of the opponents' names, so that it stays when other robots come or go.
    number: u64,
    seed: u64,
}

/// Which bot plays which fixture.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) side: usize,
    fixture: usize,
}

impl Lab {
    /// Draws `battles` battles from all over the table, for one bot or for two that are to meet the same opponents.
    ///
    /// A robot that cannot be loaded is passed over. A bot does not meet its own entry in the table.
    pub fn draw(
        &mut self,
        bots: &[&Entrant],
        rumble: &Rumble,
        battles: u32,
        watcher: &mut dyn Watcher,
    ) -> Result<Draw, Error> {
        let most = Self::MAX_BATTLES / 2;
        if !(1..=2).contains(&bots.len()) || !(1..=most).contains(&battles.into()) {
            return Err(Error::Input(format!(
                "a rumble takes one or two bots and 1 to {most} battles, not {} and {battles}",
                bots.len()
            )));
        }
        let full_names = self.load_bots(bots)?;
        let (seeds, battles) = (Seeds(self.seed), battles as usize);
        let mut loader = Loader {
            game: rumble.game,
            engine: self.threads.first()?,
            robots: rumble.robots.clone(),
            loaded: BTreeMap::new(),
        };
        let rows = &rumble.rankings.rows;
        let is_own = |row: usize| (full_names.iter()).any(|it| is_same_robot(it, &rows[row].name));
        let (mut fixtures, size) = (Vec::new(), rumble.game.opponents());
        for season in 0.. {
            let wanted = (battles - fixtures.len()) * size;
            let mut drawn = Vec::new();
            for row in spread_order(rows.len(), seeds.branch(ORDER_BRANCH).branch(season)) {
                if drawn.len() < wanted && !is_own(row) && loader.load(row)? {
                    drawn.push(row);
                    watcher.progress((fixtures.len() + drawn.len() / size) as u64, battles as u64);
                }
            }
            if drawn.len() < size {
                return Err(loader.too_few(drawn.len(), rumble));
            }
            // A season's last melee is filled up from its first.
            drawn.extend_from_within(..drawn.len().next_multiple_of(size) - drawn.len());
            fixtures.extend((drawn.chunks(size)).map(|it| Fixture::new(it, season, rumble, seeds)));
            if fixtures.len() == battles {
                break;
            }
        }
        Ok(Draw {
            game: rumble.game,
            rules: rumble.rules,
            bots: bots.iter().copied().cloned().collect(),
            lineup: Lineup {
                table: rumble.rankings.clone(),
                missing: loader.missing(rumble).collect(),
            },
            full_names,
            robots: loader.loaded,
            fixtures,
        })
    }
}

impl Fixture {
    fn new(rows: &[usize], season: u64, rumble: &Rumble, seeds: Seeds) -> Self {
        let mut hash = Xxh3::with_seed(season);
        for &row in rows {
            hash.update(rumble.rankings.rows[row].name.as_bytes());
            hash.update(b"\n");
        }
        let number = hash.digest() >> NUMBER_SHIFT;
        Self {
            rows: rows.into(),
            number,
            seed: seeds.branch(number).0,
        }
    }
}

impl Draw {
    /// Its bots, and every robot that they meet.
    pub fn entrants(&self) -> impl Iterator<Item = &Entrant> {
        self.bots.iter().chain(self.robots.values())
    }

    /// The robots of the table that cannot be had, each with the cause.
    pub fn missing(&self) -> &BTreeMap<String, String> {
        &self.lineup.missing
    }

    /// Its battles as a challenge to [tune](Lab::tune) on, in which each entry is a season of its own.
    pub fn challenge(&self) -> Challenge {
        let fixtures = self.fixtures.iter().take(Challenge::MAX_ENTRIES);
        let entries = fixtures.map(|it| it.rows.iter().map(|row| self.robots[row].clone()));
        let title = format!("A draw from the {} rumble", self.game);
        let entries = entries.map(Vec::from_iter).collect();
        Challenge::drawn(title, self.game.rounds(), self.game.field(), entries)
            .with_rules(self.rules)
    }

    /// Each battle's number and place, in the order of play.
    pub(super) fn battles(&self) -> Vec<(u64, Place)> {
        let sides = |(fixture, it): (usize, &Fixture)| {
            let first = 2 * it.number;
            (0..self.bots.len()).map(move |side| (first + side as u64, Place { side, fixture }))
        };
        self.fixtures.iter().enumerate().flat_map(sides).collect()
    }

    pub(super) fn battle(&self, place: Place) -> Battle {
        let fixture = &self.fixtures[place.fixture];
        let opponents = fixture.rows.iter().map(|row| &self.robots[row]);
        let roster = [&self.bots[place.side]].into_iter().chain(opponents);
        let mut battle = Battle::new(roster.cloned());
        (battle.field, battle.rounds) = (self.game.field(), self.game.rounds());
        (battle.rules, battle.seed) = (self.rules, fixture.seed);
        battle
    }

    pub(super) fn opponents(&self, place: Place) -> Vec<&str> {
        let rows = self.fixtures[place.fixture].rows.iter();
        rows.map(|&row| self.lineup.table.rows[row].name.as_str())
            .collect()
    }
}

/// Loads each robot when it is first drawn, since loading a whole field takes minutes.
struct Loader<'a> {
    game: Game,
    engine: &'a mut dyn Engine,
    robots: Vec<Result<Entrant, String>>,
    loaded: BTreeMap<usize, Entrant>,
}

/// Loads a robot, and refuses one that this game would not take.
fn admit(robot: &Entrant, game: Game, engine: &mut dyn Engine) -> Result<(), EngineError> {
    engine.resolve(robot)?;
    let is_team = match robot {
        Entrant::Java(name) => engine.java_team(name)?.is_some(),
        _ => robot.bots().len() > 1,
    };
    if is_team == (game == Game::Team) {
        return Ok(());
    }
    let kind = if is_team { "a team" } else { "not a team" };
    Err(EngineError::Setup(format!(
        "it is {kind}; is the table of another game than `{game}`?"
    )))
}

impl Loader<'_> {
    /// Gives whether the robot of that row can play.
    fn load(&mut self, row: usize) -> Result<bool, EngineError> {
        if let (Ok(robot), false) = (&self.robots[row], self.loaded.contains_key(&row)) {
            match admit(robot, self.game, self.engine) {
                Ok(()) => drop(self.loaded.insert(row, robot.clone())),
                Err(EngineError::Setup(why) | EngineError::Crashed(why)) => {
                    self.robots[row] = Err(why);
                }
                Err(error) => return Err(error),
            }
        }
        Ok(self.robots[row].is_ok())
    }

    fn missing(&self, rumble: &Rumble) -> impl Iterator<Item = (String, String)> {
        let rows = rumble.rankings.robots().zip(&self.robots);
        rows.filter_map(|((name, _), robot)| Some((name.into(), robot.clone().err()?)))
    }

    fn too_few(&self, present: usize, rumble: &Rumble) -> Error {
        let causes = BTreeSet::from_iter(self.missing(rumble).map(|(_, why)| why).take(3));
        let causes = String::from_iter(causes.iter().map(|why| format!("\n{why}")));
        Error::Input(format!(
            "too little of the field is here to give a rank: {present} of the table's {} robots \
             can be opponents, and a {} takes {}{causes}",
            self.robots.len(),
            rumble.game,
            rumble.game.opponents()
        ))
    }
}
