//! The engine, one tick at a time.

use robosurf_api::{
    Battle, BattleError, BotId, Command, Entrant, Event, Frame, Message, Observation, Score, Status,
};
use robosurf_physics::{Bullet, Field, Rules, Tank};

use crate::dice::Dice;
use crate::shell::Shell;
use crate::state::State;
use crate::unit::Unit;
use crate::{classic, royale};

/// A battle that you step yourself, with no bots: for training loops, and for replaying another engine's orders.
///
/// ```
/// use robosurf_api::Command;
/// use robosurf_arena::Game;
/// use robosurf_physics::{Drive, Field, Heading, Point, Rules, Tank};
///
/// let mut game = Game::between(2, Rules::Classic, Field::DUEL)?;
/// game.start_round(|id| Tank::new(Point::new(200.0 + 400.0 * id as f64, 300.0), Heading::NORTH, 0.0));
/// game.order(0, Command::default().driving(Drive::new(0.0, 8.0)));
/// game.step(&mut |_sides| 0);
/// assert_eq!(game.observation(0).unwrap().me.tank.position, Point::new(200.0, 301.0));
/// # Ok::<(), robosurf_api::BattleError>(())
/// ```
///
/// Methods that take a [`BotId`] panic if it is not in the roster.
#[derive(Clone, Debug)]
pub struct Game {
    state: State,
    rounds_started: u32,
}

impl Game {
    /// A game with the settings of `battle`, before its first round. Of the roster, only its teams and droids matter.
    pub fn new(battle: &Battle) -> Result<Self, BattleError> {
        battle.check()?;
        Ok(Self {
            state: State::new(battle),
            rounds_started: 0,
        })
    }

    /// A game of that many tanks, with the usual gun cooling and inactivity time.
    pub fn between(bots: usize, rules: Rules, field: Field) -> Result<Self, BattleError> {
        let nobody = Entrant::Java(String::new());
        let mut battle = Battle::new(vec![nobody; bots.min(Battle::MAX_BOTS + 1)]);
        (battle.rules, battle.field) = (rules, field);
        Self::new(&battle)
    }

    /// Starts the next round, with each bot's tank where `place` says.
    pub fn start_round(&mut self, mut place: impl FnMut(BotId) -> Tank) {
        let state = &mut self.state;
        if state.rules == Rules::Classic && state.decided {
            classic::play_out(state);
        }
        for (id, unit) in state.units.iter_mut().enumerate() {
            *unit = Unit::new(
                state.rules,
                unit.role,
                place(id),
                std::mem::take(&mut unit.seen),
            );
            unit.seen.clear_news();
        }
        state.shells.clear();
        state.deaths.clear();
        state.board.start_round();
        state.tick = 0;
        state.idle = 0;
        state.decided = false;
        self.rounds_started += 1;
        self.publish();
    }

    /// Gives a bot's orders for the next tick. A bot that gets none has skipped its turn.
    #[inline]
    pub fn order(&mut self, bot: BotId, command: Command) {
        let unit = &mut self.state.units[bot];
        unit.outbox.clear();
        unit.orders = if self.state.rules == Rules::Classic {
            classic::accepted(command, unit)
        } else {
            command
        };
    }

    /// Adds `messages` to the orders that a bot has just given. Only its living teammates can get them.
    #[inline]
    pub fn send(&mut self, bot: BotId, messages: &[Message]) {
        self.state.units[bot].outbox.extend_from_slice(messages);
    }

    /// Takes a bot out of this round.
    pub fn forfeit(&mut self, bot: BotId) {
        if self.state.units[bot].alive {
            classic::kill(&mut self.state, bot);
        }
    }

    /// Plays one tick, unless the round is decided.
    pub fn step(&mut self, dice: &mut dyn Dice) {
        let state = &mut self.state;
        if state.decided {
            return;
        }
        state.tick += 1;
        state.begin_tick();
        if state.rules == Rules::Classic {
            classic::tick(state, dice);
        } else {
            royale::tick(state, dice);
        }
        if state.decided {
            for unit in state.living() {
                unit.seen.events.push(Event::RoundEnded);
            }
        }
        self.publish();
    }

    /// Whether the round is over.
    #[inline]
    pub fn is_decided(&self) -> bool {
        self.state.decided
    }

    /// The tick within the round.
    #[inline]
    pub fn tick(&self) -> u32 {
        self.state.tick
    }

    /// What a bot sees of this tick. The dead see nothing after the tick of their death.
    #[inline]
    pub fn observation(&self, bot: BotId) -> Option<&Observation> {
        let unit = &self.state.units[bot];
        (unit.alive || unit.seen.events.contains(&Event::Died)).then_some(&unit.seen)
    }

    pub(crate) fn is_alive(&self, bot: BotId) -> bool {
        self.state.units[bot].alive
    }

    /// Each bot's points so far.
    pub fn scores(&self) -> &[Score] {
        &self.state.board.scores
    }

    /// Overwrites `frame` with this tick, but for its tanks' turns.
    pub fn write_frame(&self, frame: &mut Frame) {
        let State { units, shells, .. } = &self.state;
        frame.round = self.round();
        frame.tick = self.tick();
        frame.tanks.resize_with(units.len(), Default::default);
        for ((tank, unit), score) in frame.tanks.iter_mut().zip(units).zip(self.scores()) {
            let events = &unit.seen.events;
            let is_collision = |event: &&Event| matches!(event, Event::Collision { .. });
            tank.status = unit.status;
            tank.alive = unit.alive;
            tank.score = *score;
            tank.hit_wall = events.contains(&Event::HitWall);
            tank.collisions = events.iter().filter(is_collision).count() as u32;
        }
        frame.bullets.clear();
        frame.bullets.extend(shells.iter().map(Shell::frame));
    }

    /// Changes how a tank starts the round.
    pub(crate) fn stage(
        &mut self,
        bot: BotId,
        energy: Option<f64>,
        gun_heat: f64,
        bullets: &[Bullet],
    ) {
        let unit = &mut self.state.units[bot];
        unit.status.energy = energy.unwrap_or(unit.status.energy);
        unit.status.gun_heat = gun_heat;
        for &bullet in bullets {
            self.state.launch(bot, bullet);
        }
        self.publish();
    }

    pub(crate) fn status(&self, bot: BotId) -> Status {
        self.state.units[bot].status
    }

    /// How many bullets fly, and how many ended in this tick.
    pub(crate) fn count_bullets(&self) -> (usize, usize) {
        let shells = &self.state.shells;
        let flying = shells.iter().filter(|shell| shell.is_flying()).count();
        (flying, shells.len() - flying)
    }

    #[inline]
    pub(crate) fn rules(&self) -> Rules {
        self.state.rules
    }

    fn round(&self) -> u32 {
        self.rounds_started.saturating_sub(1)
    }

    /// Completes each bot's observation.
    fn publish(&mut self) {
        let round = self.round();
        let alive = self.state.living().count();
        for side in &self.state.sides {
            let team = &mut self.state.units[side.clone()];
            let allies = team.iter().filter(|unit| unit.alive).count();
            for unit in team {
                unit.seen.round = round;
                unit.seen.tick = self.state.tick;
                unit.seen.me = unit.status;
                unit.seen.enemies_left = alive - allies;
                unit.seen.teammates_left = allies - usize::from(unit.alive);
            }
        }
    }
}
