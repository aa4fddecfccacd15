//! What teammates tell each other.

use crate::{BotId, Briefing};

/// Bytes from one member of a team to another, or to all the others. They arrive with the next tick.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Message {
    /// Who sent it.
    pub from: BotId,
    /// The one teammate that it is for, if it is not for all. The games do not tell a receiver, so it finds None.
    pub to: Option<BotId>,
    /// What it says.
    pub bytes: Vec<u8>,
}

impl Message {
    /// A message made of those parts.
    pub fn new(from: BotId, to: Option<BotId>, bytes: Vec<u8>) -> Self {
        Self { from, to, bytes }
    }
}

/// The messages that leave with one tick's orders. It takes only what the game would deliver.
#[derive(Clone, Debug)]
pub struct Outbox {
    briefing: Briefing,
    messages: Vec<Message>,
}

/// Why a message was not sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsent {
    /// It has more bytes than [`Rules::max_message_bytes`](robosurf_physics::Rules::max_message_bytes).
    #[error("a message holds at most {0} bytes in this game")]
    TooLong(usize),
    /// The tick already has [`Rules::max_messages`](robosurf_physics::Rules::max_messages).
    #[error("a bot can send at most {0} messages a tick in this game")]
    TooMany(usize),
    /// That bot is an opponent, or the sender itself.
    #[error("bot {0} is no teammate")]
    NoTeammate(BotId),
}

impl Outbox {
    /// The empty outbox of the bot with that briefing.
    pub fn new(briefing: &Briefing) -> Self {
        Self {
            briefing: *briefing,
            messages: Vec::new(),
        }
    }

    /// Sends `bytes` to every living teammate.
    pub fn broadcast(&mut self, bytes: impl Into<Vec<u8>>) -> Result<(), Unsent> {
        self.add(None, bytes.into())
    }

    /// Sends `bytes` to that teammate, if it lives.
    pub fn send(&mut self, teammate: BotId, bytes: impl Into<Vec<u8>>) -> Result<(), Unsent> {
        if !self.briefing.is_teammate(teammate) {
            return Err(Unsent::NoTeammate(teammate));
        }
        self.add(Some(teammate), bytes.into())
    }

    /// What is in it, in the order sent.
    pub fn messages(&self) -> &[Message] {
        &self.messages
    }

    /// Empties it, for the next tick.
    pub fn clear(&mut self) {
        self.messages.clear();
    }

    fn add(&mut self, to: Option<BotId>, bytes: Vec<u8>) -> Result<(), Unsent> {
        let Briefing { rules, me, .. } = self.briefing;
        if bytes.len() > rules.max_message_bytes() {
            return Err(Unsent::TooLong(rules.max_message_bytes()));
        }
        if self.messages.len() == rules.max_messages() {
            return Err(Unsent::TooMany(rules.max_messages()));
        }
        self.messages.push(Message::new(me, to, bytes));
        Ok(())
    }
}
