//! One game: the server's ticks, as the bot's observations.

use robosurf_api::{
    Battle, Blueprint, Briefing, Canvas, Command, Event, Message, Observation, Player, Scan,
    SeenBullet,
};
use robosurf_physics::{Field, Point, Rules};
use serde_json::Value;

use crate::roll::Roll;
use crate::wire::{self, Id, Setup, Tick};
use crate::{Error, Notice, messages, svg};

/// The briefing for a game, but for who is in it, which only its first tick tells.
pub(crate) fn briefing(setup: Setup, seed: u64) -> Result<Briefing, Error> {
    let unplayable = |why: String| {
        Error::Protocol(format!(
            "the server started a game that cannot be played: {why}"
        ))
    };
    if setup.gun_cooling_rate <= 0.0 {
        return Err(unplayable(format!(
            "the gun cooling rate is {}",
            setup.gun_cooling_rate
        )));
    }
    let mut briefing = Briefing::default();
    briefing.rules = Rules::Royale;
    briefing.field = Field::new(setup.arena_width, setup.arena_height)
        .map_err(|error| unplayable(error.to_string()))?;
    briefing.rounds = setup.number_of_rounds;
    briefing.gun_cooling = setup.gun_cooling_rate;
    briefing.inactivity_ticks = setup.max_inactivity_turns;
    briefing.seed = seed;
    Ok(briefing)
}

pub(crate) struct Game {
    pub player: Player,
    me: Id,
    roll: Roll,
    /// The newest tick, with the events of all that the bot has not seen.
    seen: Observation,
    /// Whether the bot has yet to see it.
    pub is_due: bool,
    dead: bool,
    /// Whether the bot panicked in this round.
    broken: bool,
    /// Whether a turn was skipped since the bot's last.
    skipped: bool,
    pub skipped_turns: u64,
    canvas: Canvas,
    wants_graphics: bool,
    /// Whether the server holds a drawing of ours.
    has_graphics: bool,
}

impl Game {
    /// `friends` are ourselves, and then our teammates.
    pub fn new(
        blueprint: &Blueprint,
        mut briefing: Briefing,
        friends: &[Id],
        first: &Tick,
    ) -> Result<Self, Error> {
        let (enemies, most) = (first.bot_state.enemy_count, Battle::MAX_BOTS);
        if enemies.saturating_add(friends.len()) > most {
            return Err(Error::Protocol(format!(
                "the server started a game of more than {most} bots"
            )));
        }
        let mut roll = Roll::new(friends, enemies);
        (briefing.bots, briefing.me) = (roll.bots(), roll.enrol(friends[0]).unwrap_or_default());
        briefing.is_droid = blueprint.is_droid();
        let briefing = roll.team().map_or(briefing, |team| briefing.in_team(team));
        Ok(Self {
            player: Player::new(blueprint.clone(), briefing),
            me: friends[0],
            roll,
            seen: Observation::default(),
            is_due: false,
            dead: false,
            broken: false,
            skipped: false,
            skipped_turns: 0,
            canvas: Canvas::default(),
            wants_graphics: false,
            has_graphics: false,
        })
    }

    /// Where the game is, in the server's numbers.
    pub fn place(&self) -> String {
        format!(
            "on turn {} of round {}",
            self.seen.tick,
            self.seen.round + 1
        )
    }

    pub fn skip(&mut self) {
        if !self.dead {
            self.skipped = true;
            self.skipped_turns += 1;
        }
    }

    pub fn take(&mut self, tick: Tick, notify: &mut dyn FnMut(Notice)) {
        let round = tick.round_number.saturating_sub(1);
        if round != self.seen.round {
            // It is too late to answer, but the bot still learns how the round ended.
            self.answer(notify);
            self.roll.start_round();
            (self.dead, self.broken) = (false, false);
        }
        if self.dead {
            return;
        }
        if !std::mem::replace(&mut self.is_due, true) {
            self.seen.clear_news();
        }
        self.seen.scans.clear();
        self.seen.teammate_scans.clear();
        // Tick N is the state after turn N. The server never shows tick 0.
        (self.seen.round, self.seen.tick) = (round, tick.turn_number);
        (self.seen.me, self.seen.enemies_left) =
            (tick.bot_state.status(), tick.bot_state.enemy_count);
        self.wants_graphics = tick.bot_state.is_debugging_enabled;
        self.dead = self.seen.me.energy < 0.0;

        for event in tick.events {
            self.translate(event);
        }
        self.seen.teammates_left = self.roll.teammates_left();
        if self.dead {
            self.seen.events.push(Event::Died);
        } else {
            self.roll.call(&mut self.seen);
            self.seen
                .events
                .extend((self.seen.enemies_left == 0).then_some(Event::RoundEnded));
        }
    }

    /// Shows the bot the tick that is due, and returns its intent.
    ///
    /// The dead send none: the server does not wait for it, so it could pass for the answer to a later tick.
    pub fn answer(&mut self, notify: &mut dyn FnMut(Notice)) -> Option<Value> {
        if !std::mem::take(&mut self.is_due) {
            return None;
        }
        self.seen
            .events
            .extend(std::mem::take(&mut self.skipped).then_some(Event::SkippedTurn));
        self.canvas.reset(self.wants_graphics);
        self.canvas.listen(true);
        let mut command = Command::default();
        if !self.broken {
            match self.player.tick(&self.seen, &mut self.canvas) {
                Ok(_) if self.seen.enemies_left == 0 => {}
                Ok(orders) => command = orders,
                Err(panic) => {
                    self.broken = true;
                    notify(Notice::Warning(panic.to_string()));
                }
            }
        }
        let had_graphics =
            std::mem::replace(&mut self.has_graphics, !self.canvas.marks().is_empty());
        let graphics =
            (had_graphics || self.has_graphics).then(|| svg::render(self.canvas.marks()));
        let mut intent = wire::intent(&command, graphics, self.canvas.logged());
        if !self.player.sent().is_empty() {
            intent["teamMessages"] = self
                .player
                .sent()
                .iter()
                .map(|it| self.written(it))
                .collect();
        }
        (!self.dead).then_some(intent)
    }

    fn written(&self, message: &Message) -> Value {
        let receiver = message.to.map(|bot| self.roll.id_of_teammate(bot));
        messages::write(&message.bytes, receiver)
    }

    /// `None` for what is not about us, or names a bot that is not in the game.
    fn translate(&mut self, event: wire::Event) -> Option<()> {
        use wire::Event::*;
        let me = self.me;
        let event = match event {
            Scanned {
                scanned_bot_id,
                body,
            } => {
                let (bot, scans) = match self.roll.teammate(scanned_bot_id) {
                    Some(teammate) => (teammate, &mut self.seen.teammate_scans),
                    None => (self.roll.enrol_enemy(scanned_bot_id)?, &mut self.seen.scans),
                };
                scans.push(Scan::new(bot, body.tank(), body.energy));
                return Some(());
            }
            TeamMessage { sender_id, text } if sender_id != me => {
                // Its sender may have died since.
                let from = self.roll.enrol(sender_id)?;
                self.roll.team().filter(|team| team.contains(&from))?;
                let message = |bytes| Message::new(from, None, bytes);
                self.seen
                    .messages
                    .extend(text.read().into_iter().map(message));
                return Some(());
            }
            Death { victim_id } if victim_id == me => {
                self.dead = true;
                return Some(());
            }
            Death { victim_id } => {
                let teammate = self.roll.teammate(victim_id);
                let victim = teammate.or_else(|| self.roll.enrol_enemy(victim_id))?;
                self.roll.bury(victim, &mut self.seen);
                return Some(());
            }
            BulletHitBot {
                victim_id, bullet, ..
            } if victim_id == me => Event::HitByBullet(self.bullet(bullet)?),
            BulletHitBot {
                victim_id,
                bullet,
                energy,
            } if bullet.owner_id == me => Event::BulletHit {
                bullet: self.bullet(bullet)?,
                victim: self.roll.enrol(victim_id)?,
                energy,
            },
            BulletHitBullet {
                bullet: ours,
                hit_bullet: theirs,
            }
            | BulletHitBullet {
                bullet: theirs,
                hit_bullet: ours,
            } if ours.owner_id == me => Event::BulletHitBullet {
                ours: self.bullet(ours)?,
                theirs: self.bullet(theirs)?,
            },
            BulletHitWall { bullet } if bullet.owner_id == me => {
                Event::BulletMissed(self.bullet(bullet)?)
            }
            HitWall { victim_id } if victim_id == me => Event::HitWall,
            HitBot {
                bot_id,
                victim_id,
                energy,
                rammed,
            } if bot_id == me => Event::Collision {
                other: self.roll.enrol(victim_id)?,
                energy,
                our_fault: rammed,
            },
            _ => return None,
        };
        self.seen.events.push(event);
        Some(())
    }

    fn bullet(&mut self, bullet: wire::Bullet) -> Option<SeenBullet> {
        let wire::Bullet {
            owner_id,
            power,
            x,
            y,
            direction,
        } = bullet;
        Some(SeenBullet::new(
            self.roll.enrol(owner_id)?,
            Point::new(x, y),
            wire::heading(direction),
            power,
        ))
    }
}
