//! The conversation with a server.

use std::time::{Duration, Instant};
use std::{env, fmt};

use robosurf_api::{Blueprint, Briefing};
use serde_json::json;

use crate::Error;
use crate::game::{self, Game};
use crate::identity::{self, Identity};
use crate::link::Link;
use crate::wire::{Id, Message};

/// The epoch of the server's rules that `Rules::Royale` models.
const BEHAVIOUR_VERSION: u64 = 1;
/// The most messages that are read between two turns of the bot.
const MAX_BACKLOG: usize = 4096;

/// A bot, and the server that it is to play on.
#[derive(Clone)]
pub struct Client {
    blueprint: Blueprint,
    identity: Identity,
    server: String,
    secret: Option<String>,
    seed: u64,
    patience: Duration,
    keeps_data: bool,
    saved: Option<Vec<u8>>,
}

/// Something for the user to know.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Notice {
    /// The server has greeted us, and we have answered.
    #[non_exhaustive]
    Connected {
        /// The version that it gives, which is any text.
        version: String,
    },
    /// A game has started, with a fresh bot.
    #[non_exhaustive]
    GameStarted {
        /// How many rounds it has.
        rounds: u32,
    },
    /// A game was played to its end.
    #[non_exhaustive]
    GameEnded {
        /// Our points.
        score: f64,
        /// The rounds in which we scored most.
        firsts: u32,
        /// The turns for which our orders came too late.
        skipped_turns: u64,
    },
    /// The bot has saved these bytes, in a client that is [keeping data](Client::keeping_data).
    Saved(Vec<u8>),
    /// Trouble that does not end the game, such as the bot's panic.
    Warning(String),
}

impl Client {
    /// A client for `ws://localhost:7654`, with no secret and seed 0.
    pub fn new(blueprint: Blueprint) -> Self {
        let (identity, server) = (identity::of(&blueprint), "ws://localhost:7654".into());
        Self {
            blueprint,
            identity,
            server,
            secret: None,
            seed: 0,
            patience: Duration::from_secs(10),
            keeps_data: false,
            saved: None,
        }
    }

    /// This client, with what `SERVER_URL`, `SERVER_SECRET` and the `BOT_*` and `TEAM_*` variables say.
    pub fn with_environment(self) -> Result<Self, Error> {
        self.with_variables(|name| {
            env::var_os(name).map(|value| value.to_string_lossy().into_owned())
        })
    }

    /// The same, with the variables looked up by `variable`. A blank one counts as unset.
    pub fn with_variables(
        mut self,
        variable: impl Fn(&str) -> Option<String>,
    ) -> Result<Self, Error> {
        let variable = |name: &str| variable(name).filter(|value| !value.trim().is_empty());
        identity::amend(&mut self.identity, variable)?;
        self.server = variable("SERVER_URL").unwrap_or(self.server);
        self.secret = variable("SERVER_SECRET").or(self.secret);
        Ok(self)
    }

    /// This client, for the server at a `ws://` URL.
    #[must_use]
    pub fn with_server(self, url: impl Into<String>) -> Self {
        Self {
            server: url.into(),
            ..self
        }
    }

    /// This client, with one of the server's bot secrets.
    #[must_use]
    pub fn with_secret(self, secret: impl Into<String>) -> Self {
        Self {
            secret: Some(secret.into()).filter(|secret| !secret.is_empty()),
            ..self
        }
    }

    /// This client, with the seed of its first game's bot. Each later game takes the next number.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// This client, with how long it waits for a connection, a greeting or the answer to a ping: 10 s unless set.
    #[must_use]
    pub fn with_patience(self, patience: Duration) -> Self {
        Self {
            patience: patience.clamp(Duration::from_millis(1), Duration::from_secs(86_400)),
            ..self
        }
    }

    /// This client, with a bot that starts from what it has `saved`, and takes each game's save into the next.
    #[must_use]
    pub fn keeping_data(self, saved: Option<Vec<u8>>) -> Self {
        Self {
            keeps_data: true,
            saved,
            ..self
        }
    }

    /// Plays game after game. It succeeds when the server goes away between games.
    pub fn play(&self, mut notify: impl FnMut(Notice)) -> Result<(), Error> {
        let link = Link::open(&self.server, self.secret.clone(), self.patience)?;
        let mut visit = Visit {
            client: self,
            link,
            notify: &mut notify,
            terms: None,
            game: None,
            games: 0,
            saved: self.saved.clone(),
        };
        visit.greet()?;
        let Err(error) = visit.play();
        match (error, &visit.game) {
            (Error::Lost(why), Some(game)) => Err(Error::Lost(format!("{why} {}", game.place()))),
            (Error::Lost(_), _)
                if visit.terms.is_none() && (visit.link.said_goodbye || visit.games > 0) =>
            {
                Ok(())
            }
            (error, _) => Err(error),
        }
    }
}

impl fmt::Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Client")
            .field("blueprint", &self.blueprint)
            .finish_non_exhaustive()
    }
}

struct Visit<'a> {
    client: &'a Client,
    link: Link,
    notify: &'a mut dyn FnMut(Notice),
    /// The running game's briefing, and the ids of our side.
    terms: Option<(Briefing, Vec<Id>)>,
    /// Present from its first tick.
    game: Option<Game>,
    games: u64,
    saved: Option<Vec<u8>>,
}

impl Visit<'_> {
    fn greet(&mut self) -> Result<(), Error> {
        let start = Instant::now();
        while start.elapsed() < self.client.patience {
            let Some(Message::ServerHandshake {
                session_id,
                version,
                behavior_version,
            }) = self.link.wait()?
            else {
                continue;
            };
            let mut handshake = json!(self.client.identity);
            handshake["type"] = "BotHandshake".into();
            handshake["sessionId"] = session_id.into();
            handshake["isDroid"] = self.client.blueprint.is_droid().into();
            // Without this, a server from 1.4 on refuses the orders of a teammate that sends a batch of messages.
            handshake["teamMessageBatchVersion"] = 1.into();
            if let Some(secret) = &self.client.secret {
                handshake["secret"] = secret.as_str().into();
            }
            self.link.send(&handshake)?;
            (self.notify)(Notice::Connected {
                version: self.link.quote(&version),
            });
            if behavior_version != Some(BEHAVIOUR_VERSION.into()) {
                let theirs = behavior_version
                    .map_or("not given".into(), |it| self.link.quote(&it.to_string()));
                (self.notify)(Notice::Warning(format!(
                    "the server's behaviour version is {theirs}, and bots know the rules of version \
                     {BEHAVIOUR_VERSION}, so they may mispredict"
                )));
            }
            return Ok(());
        }
        Err(Error::Unreachable(format!(
            "the server sent no Tank Royale handshake in {:?}",
            self.client.patience
        )))
    }

    fn play(&mut self) -> Result<std::convert::Infallible, Error> {
        let mut held_back = false;
        loop {
            while !self.is_due() {
                if let Some(message) = self.link.wait()? {
                    self.take(message)?;
                }
                self.catch_up()?;
            }
            let Some(intent) = self.game.as_mut().and_then(|game| game.answer(self.notify)) else {
                continue;
            };
            // Intents carry no turn number. A late one would pass for the answer to the next tick, and so would every
            // one after it. But a bot that is always slow does better late than never.
            let game = self.games;
            self.catch_up()?;
            held_back = self.is_due() && !held_back;
            if !held_back && self.game.is_some() && self.games == game {
                self.link.send(&intent)?;
            }
        }
    }

    fn save(&mut self, game: &mut Game) {
        let warn = &mut |why: &str| (self.notify)(Notice::Warning(why.into()));
        if let Some(saved) = game.player.save(warn).filter(|_| self.client.keeps_data) {
            self.saved = Some(saved.clone());
            (self.notify)(Notice::Saved(saved));
        }
    }

    fn is_due(&self) -> bool {
        self.game.as_ref().is_some_and(|game| game.is_due)
    }

    fn catch_up(&mut self) -> Result<(), Error> {
        for _ in 0..MAX_BACKLOG {
            let Some(message) = self.link.poll()? else {
                break;
            };
            self.take(message)?;
        }
        Ok(())
    }

    fn take(&mut self, message: Message) -> Result<(), Error> {
        match message {
            Message::GameStartedEventForBot {
                my_id,
                mut teammate_ids,
                game_setup,
            } => {
                let briefing =
                    game::briefing(game_setup, self.client.seed.wrapping_add(self.games))?;
                teammate_ids.sort_unstable();
                teammate_ids.dedup();
                teammate_ids.retain(|&id| id != my_id);
                teammate_ids.insert(0, my_id);
                (self.terms, self.game) = (Some((briefing, teammate_ids)), None);
                self.games += 1;
                self.link.send(&json!({"type": "BotReady"}))?;
                (self.notify)(Notice::GameStarted {
                    rounds: briefing.rounds,
                });
            }
            Message::TickEventForBot(tick) => {
                let game = match (&mut self.game, &self.terms) {
                    (Some(game), _) => game,
                    (none, Some((briefing, friends))) => {
                        let mut game =
                            Game::new(&self.client.blueprint, *briefing, friends, &tick)?;
                        if let Some(saved) = &self.saved
                            && let Err(panic) = game.player.prepare(Some(saved))
                        {
                            (self.notify)(Notice::Warning(panic.to_string()));
                        }
                        none.insert(game)
                    }
                    _ => return Ok(()),
                };
                game.take(tick, self.notify);
            }
            Message::SkippedTurnEvent => self.game.iter_mut().for_each(Game::skip),
            Message::GameEndedEventForBot { results } => {
                self.terms = None;
                let skipped_turns = self.game.take().map_or(0, |mut game| {
                    game.answer(self.notify);
                    self.save(&mut game);
                    game.skipped_turns
                });
                let (score, firsts) = (results.total_score, results.first_places);
                (self.notify)(Notice::GameEnded {
                    score,
                    firsts,
                    skipped_turns,
                });
            }
            Message::GameAbortedEvent => (self.terms, self.game) = (None, None),
            Message::ServerHandshake { .. } | Message::Other => {}
        }
        Ok(())
    }
}
