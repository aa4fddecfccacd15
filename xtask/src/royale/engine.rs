//! The official server as an [`Engine`].

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use robosurf_api::{Battle, Engine, EngineError, Entrant, Observer, Outcome, Standing};
use robosurf_physics::Rules;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::film::{Film, list};
use super::jars::Jars;
use super::player::Player;
use super::python;
use super::server::{Booter, Controller, PATIENCE, Server};

/// So long that only a bot that means to will skip a turn.
pub const AMPLE_TIME: Duration = Duration::from_secs(2);

/// Plays each battle on a server of its own. An [`Entrant::Java`] names a bot folder, which the booter starts.
pub struct Royale {
    jars: Jars,
    bots: TempDir,
    pub turn_time: Duration,
    /// What the booter printed in the last battle.
    pub log: String,
    version: Option<String>,
}

impl Royale {
    pub fn new(jars: Jars) -> Result<Self> {
        Ok(Self {
            jars,
            bots: tempfile::tempdir()?,
            turn_time: AMPLE_TIME,
            log: String::new(),
            version: None,
        })
    }

    /// Where bot folders are looked for. The Python opponents are put there when a roster names them.
    pub fn bots(&self) -> &Path {
        self.bots.path()
    }

    fn run(&mut self, battle: &Battle, observer: &mut dyn Observer) -> Result<Outcome> {
        battle.check()?;
        ensure!(
            battle.rules == Rules::Royale,
            "the Tank Royale server cannot play {} rules",
            battle.rules
        );
        let server = Server::start(&self.jars)?;
        let mut controller = Controller::join(&server)?;
        if self.version.replace(controller.version.clone()).is_none() {
            println!("Tank Royale {}", controller.version);
        }
        let (mut names, mut players, mut folders) = (Vec::new(), Vec::new(), Vec::new());
        for (place, entrant) in battle.roster.iter().enumerate() {
            if let Entrant::Native(bot) = entrant {
                names.push(Player::name(place));
                players.push((place, Player::join(&server, battle, place, bot.clone())?));
                continue;
            }
            let (name, folder) = (entrant.to_string(), self.bots().join(entrant.to_string()));
            if !folder.exists() {
                python::install(self.bots(), &name)?;
            }
            names.push(name);
            folders.push(folder);
        }
        let booter = (!folders.is_empty())
            .then(|| Booter::start(&self.jars.booter, &server, &folders))
            .transpose()?;
        let log = || booter.as_ref().map_or(String::new(), Booter::log);

        // The server never shows a game's last tick. So for whole frames, one more round is begun.
        let rounds = battle.rounds + u32::from(observer.wants_frames());
        let film = start(
            &mut controller,
            &names,
            setup(battle, rounds, self.turn_time),
        )
        .and_then(|film| watch(&mut controller, film, battle.rounds, rounds));
        let mut film =
            film.with_context(|| format!("the battle broke off. The booter says:\n{}", log()))?;
        // Bots hear of the end before the controller does, but need a moment to report.
        let reported =
            || rounds > battle.rounds || log().matches("Game over").count() >= folders.len();
        (0..100)
            .take_while(|_| !reported())
            .for_each(|_| std::thread::sleep(Duration::from_millis(50)));
        self.log = log();
        drop((booter, server));

        let standings = battle.roster.iter().zip(&film.scores);
        let mut standings: Vec<_> = standings
            .map(|(bot, score)| Standing::new(bot.to_string(), *score, 0))
            .collect();
        for (place, player) in players {
            let (skipped, warnings) = player.leave(&mut film);
            standings[place].skipped_turns = skipped;
            warnings
                .iter()
                .for_each(|warning| observer.warning(warning));
        }
        film.frames.retain(|frame| frame.round < battle.rounds);
        for round in film.frames.chunk_by(|a, b| a.round == b.round) {
            round.iter().for_each(|frame| {
                if observer.wants_frames() {
                    observer.frame(frame)
                }
            });
            observer.round_ended(round[0].round);
        }
        let ticks = film.frames.iter().filter(|frame| frame.tick > 0).count();
        Ok(Outcome::new(battle.rounds, ticks as u64, standings))
    }
}

impl Engine for Royale {
    fn name(&self) -> &'static str {
        "royale"
    }

    fn play(
        &mut self,
        battle: &Battle,
        observer: &mut dyn Observer,
    ) -> Result<Outcome, EngineError> {
        self.run(battle, observer)
            .map_err(|error| EngineError::Crashed(format!("{error:#}")))
    }
}

pub fn setup(battle: &Battle, rounds: u32, turn_time: Duration) -> Value {
    let settings = [
        ("arenaWidth", json!(battle.field.width() as u32)),
        ("arenaHeight", json!(battle.field.height() as u32)),
        ("minNumberOfParticipants", json!(battle.roster.len())),
        ("maxNumberOfParticipants", json!(battle.roster.len())),
        ("numberOfRounds", json!(rounds)),
        ("gunCoolingRate", json!(battle.gun_cooling)),
        ("maxInactivityTurns", json!(battle.inactivity_ticks)),
        ("turnTimeout", json!(turn_time.as_micros())),
        ("readyTimeout", json!(PATIENCE.as_micros())),
    ];
    let mut setup = json!({"gameType": "custom", "defaultTurnsPerSecond": -1});
    for (name, value) in settings {
        setup[name] = value;
        setup[format!("is{}{}Locked", name[..1].to_uppercase(), &name[1..])] = false.into();
    }
    setup
}

/// Starts a game once the bots of those names have joined.
fn start(controller: &mut Controller, names: &[String], setup: Value) -> Result<Film> {
    let find = |message: &Value, field: &str| {
        let named = |name: &String| {
            list(message, field)
                .iter()
                .find(|bot| bot["name"] == *name)
                .cloned()
        };
        names.iter().map(named).collect::<Option<Vec<_>>>()
    };
    let bots = controller.wait_for(|it| find(it, "bots"))?;
    controller.start_game(&bots, setup)?;
    let ids = controller
        .wait_for(|it| find(it, "participants"))?
        .iter()
        .map(|bot| bot["id"].as_u64())
        .collect::<Option<_>>();
    Ok(Film::new(ids.context("a participant has no id")?))
}

/// Films the `wanted` rounds of a game that has `rounds`.
fn watch(controller: &mut Controller, mut film: Film, wanted: u32, rounds: u32) -> Result<Film> {
    loop {
        let message = controller.receive()?;
        match message["type"].as_str().unwrap_or_default() {
            // Every bot has answered this round's first tick, so none has anything left to see of the last.
            "TickEventForObserver"
                if message["roundNumber"] == wanted + 1 && message["turnNumber"] == 2 =>
            {
                return Ok(film);
            }
            "TickEventForObserver" => film.add_tick(&message)?,
            "RoundEndedEventForObserver" => film.add_results(&message)?,
            "GameEndedEventForObserver" if wanted == rounds => {
                return film.add_results(&message).map(|()| film);
            }
            "GameEndedEventForObserver" | "GameAbortedEvent" => {
                bail!("the server ended the game early")
            }
            _ => {}
        }
    }
}
