//! The observer, and how it shares out the page's bytes.

use std::borrow::Cow;
use std::io;

use robosurf_api::{Battle, BotId, BulletState, Frame, Observer, Outcome};

use crate::clip::TICKS;
use crate::drawings::{Drawings, LAYERS};
use crate::legend::{KEYS, Legend};
use crate::logs::{Logs, TICK_BYTES};
use crate::messages;
use crate::motion::{Motion, Round};
use crate::page::Page;
use crate::tape::shortened;

/// The bytes for rounds, logs and drawings. The viewer, names, keys and notes fit in the rest of 25 MB.
const BUDGET: usize = 24_000_000;
const MAX_ROUNDS: usize = 500;
const ENGINE_WARNINGS: usize = 20;
const WARNING_CHARACTERS: usize = 500;

/// Watches one battle, and then writes it as a web page of less than 25 MB.
///
/// To stay below that it thins out drawings, and then leaves out rounds. [`Recorder::warnings`] says what was lost.
#[derive(Clone, Debug)]
pub struct Recorder {
    battle: Battle,
    /// Each bot's side.
    sides: Vec<usize>,
    playing: Option<Motion>,
    rounds: Vec<Round>,
    /// The bytes that `rounds` take in the page.
    size: usize,
    /// One round in this many is kept.
    stride: u32,
    drawings: Drawings,
    legend: Legend,
    logs: Logs,
    /// For each bot, its bullets that hit another bullet, in the rounds that are left out too.
    shot_down: Vec<u64>,
    engine_warnings: Vec<String>,
}

impl Recorder {
    /// A recorder for `battle`. Pass it to the engine that plays it.
    pub fn new(battle: &Battle) -> Self {
        let bots = battle.bots().count();
        Self {
            battle: battle.clone(),
            sides: battle.side_of_each(),
            playing: None,
            rounds: Vec::new(),
            size: 0,
            stride: 1,
            drawings: Drawings::new(bots),
            legend: Legend::default(),
            logs: Logs::new(bots, MAX_ROUNDS.min(battle.rounds as usize)),
            shot_down: vec![0; bots],
            engine_warnings: Vec::new(),
        }
    }

    /// Writes the page, which needs no other file and no network. Writes are buffered.
    pub fn write_html(&self, outcome: &Outcome, out: impl io::Write) -> io::Result<()> {
        let Self {
            battle,
            rounds,
            drawings,
            legend,
            logs,
            shot_down,
            engine_warnings,
            ..
        } = &*self.finished();
        let notes = [self.warnings(), engine_warnings.clone()].concat();
        Page {
            battle,
            outcome,
            rounds,
            drawings,
            legend,
            logs,
            shot_down,
            notes,
        }
        .write(out)
    }

    /// What the page leaves out, a sentence for each cause. The page shows these too.
    pub fn warnings(&self) -> Vec<String> {
        let Self {
            rounds,
            stride,
            drawings,
            ..
        } = &*self.finished();
        let mut warnings = Vec::new();
        if *stride > 1 {
            let kept = rounds.len();
            warnings.push(format!(
                "the replay has room for only one round in {stride}, {kept} in all"
            ));
        }
        if let Some(first) = rounds.iter().find(|round| round.cut) {
            let (cut, number, tick) = (
                rounds.iter().filter(|round| round.cut).count(),
                first.number + 1,
                first.frames,
            );
            let others = if cut > 1 {
                format!(", and cuts {} more short", cut - 1)
            } else {
                String::new()
            };
            warnings.push(format!(
                "the replay stops round {number} before tick {tick}{others}, to stay under 25 MB"
            ));
        }
        let thinned = drawings
            .layers
            .iter()
            .enumerate()
            .filter_map(|(layer, name)| {
                let name = shortened(name, 40);
                let strides = drawings
                    .clips
                    .iter()
                    .filter(|clip| clip.place.layer == layer)
                    .map(|clip| clip.stride);
                if drawings
                    .sheets
                    .iter()
                    .any(|(key, sheet)| key.1 == layer && sheet.gaps)
                {
                    return Some(format!("{name:?} to less than one tick in {TICKS}"));
                }
                strides
                    .max()
                    .filter(|stride| *stride > 1)
                    .map(|stride| format!("{name:?} to one tick in {stride}"))
            });
        let thinned = thinned.collect::<Vec<_>>().join(", ");
        if !thinned.is_empty() {
            warnings.push(format!(
                "the replay thins out drawings to stay under 25 MB: at worst {thinned}"
            ));
        }
        if drawings.refused > 0 {
            warnings.push(format!(
                "the replay leaves out {} figures that were not finite, did not fit their tick, \
                 or lay on a layer beyond the first {LAYERS}",
                drawings.refused
            ));
        }
        if self.legend.overflowed {
            warnings.push(format!(
                "the replay leaves out the layers' keys beyond the first {KEYS}"
            ));
        }
        warnings.extend(self.log_warning());
        warnings
    }

    fn log_warning(&self) -> Option<String> {
        let Logs {
            left_out, share, ..
        } = &self.logs;
        let mut cut_off = self
            .battle
            .bots()
            .zip(left_out)
            .filter(|(_, bytes)| **bytes > 0);
        let name = shortened(&cut_off.next()?.0.to_string(), 40);
        let others = match cut_off.count() {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        let bytes: usize = left_out.iter().sum();
        Some(format!(
            "the replay leaves out {bytes} bytes logged by {name:?}{others}: \
             a bot has room for {TICK_BYTES} in a tick and {share} in a round"
        ))
    }

    /// This recorder with no round open, which only a battle that was broken off leaves.
    fn finished(&self) -> Cow<'_, Self> {
        let mut finished = Cow::Borrowed(self);
        if self.playing.is_some() {
            finished.to_mut().end_round();
        }
        finished
    }

    fn end_round(&mut self) {
        let Some(motion) = self.playing.take() else {
            return;
        };
        self.rounds.push(motion.finish());
        self.drawings.close();
        loop {
            self.size = self.rounds.iter().map(Round::size).sum();
            if self.rounds.len() <= 1
                || (self.size <= BUDGET / 2 && self.rounds.len() <= MAX_ROUNDS)
            {
                break;
            }
            self.stride = self.stride.saturating_mul(2);
            let wanted = |round: u32| round.is_multiple_of(self.stride);
            self.rounds.retain(|round| wanted(round.number));
            self.drawings.retain(wanted);
            self.logs.retain(wanted);
        }
        self.fit_drawings();
    }

    /// Drawings get the room that rounds and logs leave.
    fn fit_drawings(&mut self) {
        self.drawings
            .fit(BUDGET.saturating_sub(self.size + self.logs.size()));
    }

    fn count_shot_down(&mut self, frame: &Frame) {
        for seen in &frame.bullets {
            if seen.state == BulletState::HitBullet
                && let Some(count) = self.shot_down.get_mut(seen.bullet.owner)
            {
                *count += 1;
            }
        }
    }
}

impl Observer for Recorder {
    fn wants_frames(&self) -> bool {
        true
    }

    fn wants_drawings(&self, round: u32, _: u32) -> bool {
        round.is_multiple_of(self.stride) && !self.playing.as_ref().is_some_and(Motion::is_cut)
    }

    fn frame(&mut self, frame: &Frame) {
        self.count_shot_down(frame);
        if self
            .playing
            .as_ref()
            .is_some_and(|motion| motion.number != frame.round)
        {
            self.end_round();
        }
        let is_over = self
            .rounds
            .last()
            .is_some_and(|round| round.number >= frame.round);
        if is_over || !frame.round.is_multiple_of(self.stride) {
            return;
        }
        let motion = self
            .playing
            .get_or_insert_with(|| Motion::new(frame.round, self.sides.len()));
        // Even if it does not compress at all, one round then fits the half of the budget that rounds may take.
        motion.record(frame, BUDGET / 3);
        if !motion.is_cut() {
            let frame = &messages::drawn(frame, &self.sides);
            self.legend.record(frame);
            self.drawings.record(frame);
            self.fit_drawings();
        }
    }

    fn round_ended(&mut self, _: u32) {
        self.end_round();
    }

    fn wants_console(&self) -> bool {
        true
    }

    fn console(&mut self, bot: BotId, round: u32, tick: u32, text: &str) {
        if round < self.battle.rounds && round.is_multiple_of(self.stride) {
            self.logs.record(bot, round, tick, text);
            self.fit_drawings();
        }
    }

    fn warning(&mut self, message: &str) {
        match self.engine_warnings.len() {
            ..ENGINE_WARNINGS => self
                .engine_warnings
                .push(shortened(message, WARNING_CHARACTERS)),
            ENGINE_WARNINGS => self
                .engine_warnings
                .push("the engine gave more warnings than these".into()),
            _ => {}
        }
    }
}
