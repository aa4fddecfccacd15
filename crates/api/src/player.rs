//! A bot in an engine's hands.

use std::any::Any;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::{
    Battle, Blueprint, Bot, BotId, Briefing, Canvas, Command, Faults, Message, Observation,
    Observer, Outbox, SaveFiles,
};

/// Runs one bot through a battle, and outlives its panics. It is for engines.
pub struct Player {
    blueprint: Blueprint,
    briefing: Briefing,
    /// Built when first needed, so that a panic there is like any other.
    bot: Option<Box<dyn Bot>>,
    /// The opponents whose names are known.
    names: Vec<(BotId, String)>,
    /// The places in `names` of those that the bot has yet to meet.
    strangers: Vec<usize>,
    outbox: Outbox,
    faults: Faults,
    /// The round of its latest panic. The fresh bot can panic again, at the news of its death.
    lost_round: Option<u32>,
}

/// A bot's panic, in words.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Panic(String);

impl Player {
    /// A player that has yet to take a turn.
    pub fn new(blueprint: Blueprint, briefing: Briefing) -> Self {
        Self {
            blueprint,
            briefing,
            bot: None,
            names: Vec::new(),
            strangers: Vec::new(),
            outbox: Outbox::new(&briefing),
            faults: Faults::default(),
            lost_round: None,
        }
    }

    /// The player at place `me` of `battle`, with its saved data. `names` has one for each bot.
    pub fn enter(
        blueprint: Blueprint,
        battle: &Battle,
        me: BotId,
        names: &[String],
        observer: &mut dyn Observer,
    ) -> Self {
        let mut player = Self::new(blueprint, battle.briefing(me));
        let team = player.briefing.team();
        if !battle.hides_names {
            for (id, name) in names.iter().enumerate().filter(|it| !team.contains(&it.0)) {
                player.name(id, name);
            }
        }
        if let Some(saved) = battle.saved.get(&me)
            && let Err(panic) = player.prepare(Some(saved))
        {
            observer.warning(&panic.to_string());
        }
        player
    }

    /// Builds the bot ahead of its first turn, and gives it what it has `saved`. After a panic it plays without that.
    pub fn prepare(&mut self, saved: Option<&[u8]>) -> Result<(), Panic> {
        let build = || {
            let mut bot = self.blueprint.build(&self.briefing);
            saved.inspect(|saved| bot.load(saved));
            bot
        };
        self.bot = Some(catch_unwind(AssertUnwindSafe(build)).map_err(|panic| {
            let (bot, reason) = (&self.blueprint, reason(panic.as_ref()));
            Panic(format!(
                "{bot} panicked at its saved data, and plays without: {reason}"
            ))
        })?);
        Ok(())
    }

    /// Notes an opponent's name, which the bot hears when it first scans that opponent.
    pub fn name(&mut self, opponent: BotId, name: &str) {
        self.strangers.push(self.names.len());
        self.names.push((opponent, name.into()));
    }

    /// What has gone wrong so far.
    pub fn faults(&self) -> Faults {
        self.faults
    }

    /// The messages that go with its latest orders.
    #[inline]
    pub fn sent(&self) -> &[Message] {
        self.outbox.messages()
    }

    /// Plays one turn. A panic may leave the bot half changed, so a fresh one takes the next, with no saved data.
    #[inline]
    pub fn tick(&mut self, seen: &Observation, canvas: &mut Canvas) -> Result<Command, Panic> {
        self.outbox.clear();
        let turn = || {
            let bot = (self.bot).get_or_insert_with(|| self.blueprint.build(&self.briefing));
            self.strangers.retain(|&place| {
                let (id, name) = &self.names[place];
                let is_scanned = seen.scans.iter().any(|scan| scan.id == *id);
                if is_scanned {
                    bot.meet(*id, name);
                }
                !is_scanned
            });
            let command = bot.tick(seen, canvas);
            if self.briefing.has_team() {
                bot.tell_team(&mut self.outbox);
            }
            command
        };
        catch_unwind(AssertUnwindSafe(turn)).map_err(|panic| {
            self.bot = None;
            self.outbox.clear();
            self.strangers = (0..self.names.len()).collect();
            if self.lost_round.replace(seen.round) != Some(seen.round) {
                self.faults.panics += 1;
            }
            let (bot, round, reason) = (&self.blueprint, seen.round + 1, reason(panic.as_ref()));
            Panic(format!(
                "{bot} panicked on tick {} and loses round {round}: {reason}",
                seen.tick
            ))
        })
    }

    /// What the bot wants to keep, at the battle's end. `warn` hears why, if that is refused.
    ///
    /// A bot that has panicked has lost what it loaded, so its old save must stay.
    pub fn save(&mut self, warn: &mut dyn FnMut(&str)) -> Option<Vec<u8>> {
        let bot = self.bot.as_mut().filter(|_| self.lost_round.is_none())?;
        let trouble = match catch_unwind(AssertUnwindSafe(|| bot.save())) {
            Ok(Some(bytes)) if bytes.len() > SaveFiles::MAX_BYTES => format!(
                "saves {} bytes, where the limit is {}",
                bytes.len(),
                SaveFiles::MAX_BYTES
            ),
            Ok(saved) => return saved,
            Err(panic) => format!("panicked while saving ({})", reason(panic.as_ref())),
        };
        let bot = self.blueprint.name();
        warn(&format!("{bot} {trouble}, so its old data stays"));
        None
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Player({})", self.blueprint)
    }
}

fn reason(panic: &(dyn Any + Send)) -> &str {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    text.or(panic.downcast_ref::<&str>().copied())
        .unwrap_or("no message")
}
