//! The engine: a [`Game`] played by bots, and shown to an observer.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use robosurf_api::{
    Battle, Blueprint, Canvas, Engine, EngineError, Entrant, Frame, Observer, Outcome, Player,
    Standing,
};

use crate::game::Game;
use crate::placement::Placement;

/// The native engine. It plays Rust bots only, and the battle's seed fixes every bit of the outcome.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Arena;

impl Arena {
    /// The engine. It keeps nothing between battles.
    pub fn new() -> Self {
        Self
    }
}

impl Engine for Arena {
    fn name(&self) -> &'static str {
        "native"
    }

    fn version(&self) -> Option<&str> {
        Some(env!("CARGO_PKG_VERSION"))
    }

    fn resolve(&mut self, entrant: &Entrant) -> Result<String, EngineError> {
        for bot in entrant.bots() {
            blueprint(bot)?;
        }
        Ok(entrant.to_string())
    }

    fn play(
        &mut self,
        battle: &Battle,
        observer: &mut dyn Observer,
    ) -> Result<Outcome, EngineError> {
        let game = Game::new(battle)?;
        let mut players = Vec::new();
        let names = Vec::from_iter(battle.bots().map(Entrant::to_string));
        for (id, entrant) in battle.bots().enumerate() {
            let bot = blueprint(entrant)?.clone();
            players.push(Player::enter(bot, battle, id, &names, observer));
        }
        let frame = observer.wants_frames().then(Frame::default);
        let mut referee = Referee {
            game,
            players,
            frame,
            shows_every_frame: observer.wants_every_frame(),
            bullets_flying: 0,
            canvas: Canvas::default(),
            shows_logs: observer.wants_console(),
            observer,
        };

        let mut rng = Xoshiro256PlusPlus::seed_from_u64(battle.seed);
        // Places have a stream of their own, so that a seed gives them alike to any bots.
        let mut placing = Xoshiro256PlusPlus::from_rng(&mut rng);
        let mut placement = Placement::new(battle, &mut placing);
        let mut ticks = 0;
        let mut turns = vec![0; names.len()];
        for round in 0..battle.rounds {
            let places = placement.deal(names.len(), &mut placing);
            referee.game.start_round(|id| places[id]);
            referee.take_turns(round);
            while !referee.game.is_decided() {
                for (id, turns) in turns.iter_mut().enumerate() {
                    *turns += u64::from(referee.game.is_alive(id));
                }
                referee
                    .game
                    .step(&mut |sides| rng.random_range(0..sides as u32) as usize);
                referee.take_turns(round);
            }
            ticks += u64::from(referee.game.tick());
            referee.observer.round_ended(round);
        }
        let standings = names.into_iter().enumerate().map(|(id, name)| {
            let mut standing = Standing::new(name, referee.game.scores()[id], 0);
            standing.turns = turns[id];
            let player = &mut referee.players[id];
            standing.faults = player.faults();
            standing.saved = player.save(&mut |why| referee.observer.warning(why));
            standing
        });
        Ok(Outcome::of_bots(
            battle,
            battle.rounds,
            ticks,
            standings.collect(),
        ))
    }
}

fn blueprint(entrant: &Entrant) -> Result<&Blueprint, EngineError> {
    match entrant {
        Entrant::Native(blueprint) => Ok(blueprint),
        _ => Err(EngineError::Setup(format!(
            "`{entrant}` is a Java robot, which only the classic engine can run"
        ))),
    }
}

struct Referee<'a> {
    game: Game,
    players: Vec<Player>,
    /// Present if the observer wants frames.
    frame: Option<Frame>,
    /// If not, the observer wants only the bullets that are fired or end.
    shows_every_frame: bool,
    bullets_flying: usize,
    canvas: Canvas,
    shows_logs: bool,
    observer: &'a mut dyn Observer,
}

impl Referee<'_> {
    #[inline]
    fn take_turns(&mut self, round: u32) {
        let is_framed = self.frame.is_some() && (self.shows_every_frame || self.take_bullet_news());
        let mut frame = if is_framed { self.frame.as_mut() } else { None };
        if let Some(frame) = &mut frame {
            self.game.write_frame(frame);
        }
        let shows_turns = is_framed && self.shows_every_frame;
        let drawing = shows_turns && self.observer.wants_drawings(round, self.game.tick());
        let shown = self.game.tick() >= self.game.rules().first_tick();
        for (id, player) in self.players.iter_mut().enumerate() {
            let turn = match &mut frame {
                Some(frame) if shows_turns => Some(&mut frame.tanks[id].turn),
                _ => None,
            };
            let seen = if shown {
                self.game.observation(id)
            } else {
                None
            };
            let Some(seen) = seen else {
                if let Some(turn) = turn {
                    *turn = None;
                }
                continue;
            };
            self.canvas.reset(drawing);
            self.canvas.listen(self.shows_logs);
            let answer = player.tick(seen, &mut self.canvas);
            if !self.canvas.logged().is_empty() {
                (self.observer).console(id, round, seen.tick, self.canvas.logged());
            }
            if let Some(turn) = turn.map(Option::get_or_insert_default) {
                turn.observation.clone_from(seen);
                turn.command = answer.as_ref().copied().unwrap_or_default();
                turn.sent = player.sent().into();
                std::mem::swap(&mut turn.canvas, &mut self.canvas);
            }
            match answer {
                Ok(command) => {
                    self.game.order(id, command);
                    self.game.send(id, player.sent());
                }
                Err(panic) => {
                    self.observer.warning(&panic.to_string());
                    self.game.forfeit(id);
                }
            }
        }
        if let Some(frame) = frame {
            self.observer.frame(frame);
        }
    }

    /// Whether this tick starts or decides the round, or a bullet is fired or ends in it.
    fn take_bullet_news(&mut self) -> bool {
        let (flying, ended) = self.game.count_bullets();
        let flew_before = std::mem::replace(&mut self.bullets_flying, flying);
        ended > 0 || flying != flew_before || self.game.tick() == 0 || self.game.is_decided()
    }
}
