//! What the bots print or log. It is a stranger's text, so each bot has a fixed share of room. `page/log.js` reads it.

use std::borrow::Cow;
use std::collections::BTreeMap;

use robosurf_api::BotId;

use crate::tape::{Tape, deflate};

/// The bytes for all logs before compression, which bots and rounds share equally.
const BATTLE_BYTES: usize = 8_000_000;
/// The most bytes that one bot logs in a tick.
pub(crate) const TICK_BYTES: usize = 8000;
/// The most bytes that an entry takes besides its text.
const ENTRY_OVERHEAD: usize = 10;
/// The most bytes that a round's log takes in the page besides its tape.
const OVERHEAD: usize = 64;

#[derive(Clone, Debug)]
pub(crate) struct Logs {
    /// The bytes for one bot in one round.
    pub share: usize,
    /// For each bot, the bytes of text that found no room.
    pub left_out: Vec<usize>,
    /// The deflated tapes of earlier rounds.
    closed: BTreeMap<u32, Box<[u8]>>,
    /// The bytes that those take in the page.
    closed_size: usize,
    /// The round of `tape`. It outlasts its frames, since a Java robot prints on after a round is decided.
    round: u32,
    tape: Tape,
    rooms: Vec<Room>,
}

/// How much of an entry's text was kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kept {
    Whole = 0,
    UntilTickWasFull = 1,
    UntilRoundWasFull = 2,
}

/// The bytes that one bot has left. None once it has been cut off.
#[derive(Clone, Copy, Debug)]
struct Room {
    tick: u32,
    in_tick: Option<usize>,
    in_round: Option<usize>,
}

impl Room {
    fn new(share: usize) -> Self {
        Self {
            tick: 0,
            in_tick: Some(TICK_BYTES),
            // Each entry's overhead is paid in advance, so that the one that is cut short still fits.
            in_round: Some(share.saturating_sub(ENTRY_OVERHEAD)),
        }
    }

    /// Makes room for as much of `text` as fits. None if an earlier entry already says that the rest is left out.
    fn take<'a>(&mut self, tick: u32, text: &'a str) -> Option<(&'a str, Kept)> {
        if tick != self.tick {
            (self.tick, self.in_tick) = (tick, Some(TICK_BYTES));
        }
        let (in_tick, in_round) = (self.in_tick?, self.in_round?);
        let start = start_of(text, in_tick.min(in_round));
        self.in_tick = in_tick.checked_sub(text.len());
        self.in_round = in_round
            .checked_sub(text.len().min(in_tick))
            .map(|left| left.saturating_sub(ENTRY_OVERHEAD));
        let kept = match (self.in_tick, self.in_round) {
            (_, None) => Kept::UntilRoundWasFull,
            (None, _) => Kept::UntilTickWasFull,
            _ => Kept::Whole,
        };
        Some((start, kept))
    }
}

impl Logs {
    /// For a page that keeps at most that many `rounds`.
    pub fn new(bots: usize, rounds: usize) -> Self {
        let share = BATTLE_BYTES / (bots * rounds).max(1);
        Self {
            share,
            left_out: vec![0; bots],
            closed: BTreeMap::new(),
            closed_size: 0,
            round: 0,
            tape: Tape::default(),
            rooms: vec![Room::new(share); bots],
        }
    }

    pub fn record(&mut self, bot: BotId, round: u32, tick: u32, text: &str) {
        if text.is_empty() || bot >= self.rooms.len() || round < self.round {
            return;
        }
        if round > self.round {
            self.open(round);
        }
        self.left_out[bot] += text.len();
        if let Some((start, kept)) = self.rooms[bot].take(tick, text) {
            self.left_out[bot] -= start.len();
            self.tape.count(tick as usize);
            self.tape.count(bot);
            self.tape.whole(kept as i32);
            self.tape.bytes(start.as_bytes());
        }
    }

    /// The most bytes that the logs take in the page.
    pub fn size(&self) -> usize {
        self.closed_size + size_in_page(&self.tape.0)
    }

    /// The tape of a round in which something was logged.
    pub fn deflated(&self, round: u32) -> Option<Cow<'_, [u8]>> {
        if round == self.round && !self.tape.0.is_empty() {
            return Some(deflate(&self.tape.0).into_vec().into());
        }
        self.closed.get(&round).map(|tape| tape[..].into())
    }

    /// Forgets the logs of the rounds that are not wanted.
    pub fn retain(&mut self, wanted: impl Fn(u32) -> bool) {
        self.closed.retain(|round, _| wanted(*round));
        self.closed_size = self.closed.values().map(|tape| size_in_page(tape)).sum();
        if !wanted(self.round) {
            self.tape.0.clear();
        }
    }

    fn open(&mut self, round: u32) {
        if !self.tape.0.is_empty() {
            let deflated = deflate(&self.tape.0);
            self.closed_size += size_in_page(&deflated);
            self.closed.insert(self.round, deflated);
        }
        self.round = round;
        self.tape.0.clear();
        self.rooms.fill(Room::new(self.share));
    }
}

/// As many whole characters as fit that many `bytes`.
fn start_of(text: &str, bytes: usize) -> &str {
    let mut ends = (0..=bytes.min(text.len())).rev();
    ends.find_map(|end| text.get(..end)).unwrap_or_default()
}

fn size_in_page(tape: &[u8]) -> usize {
    tape.len().div_ceil(3) * 4 + OVERHEAD
}
