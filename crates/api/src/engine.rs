//! What runs a battle, and what watches it.

use std::collections::BTreeMap;

use crate::{Battle, BattleError, BotId, Entrant, Frame, Outcome, Team};

/// Something that plays battles.
pub trait Engine {
    /// What results call it: `native` or `classic`.
    fn name(&self) -> &'static str;

    /// Its version, if it has one.
    fn version(&self) -> Option<&str> {
        None
    }

    /// Whatever can change a score and is neither in a [`Battle`] nor its version, such as the time for a turn.
    fn conditions(&mut self) -> Result<BTreeMap<String, String>, EngineError> {
        Ok(BTreeMap::new())
    }

    /// A short text that changes whenever the code or files of the Java robot of that name do.
    fn fingerprint(&mut self, _robot: &str) -> Result<Option<String>, EngineError> {
        Ok(None)
    }

    /// Proves that `entrant` can be loaded, without playing, and gives the full name of what will play.
    ///
    /// A Java robot's full name holds its version. A name that cannot be loaded is an [`EngineError::Setup`].
    fn resolve(&mut self, entrant: &Entrant) -> Result<String, EngineError> {
        Ok(entrant.to_string())
    }

    /// The team that this name stands for, unless it is one robot's. [`Battle::unpack_teams`] asks this.
    fn java_team(&mut self, _name: &str) -> Result<Option<Team>, EngineError> {
        Ok(None)
    }

    /// Plays `battle` to its end with fresh bots. Pass `&mut ()` to watch nothing.
    fn play(
        &mut self,
        battle: &Battle,
        observer: &mut dyn Observer,
    ) -> Result<Outcome, EngineError>;
}

/// Why a battle has no outcome.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// The battle is wrong, or not for this engine: an unknown robot, say.
    #[error("{0}")]
    Setup(String),
    /// The engine, or something that it needs, is not installed.
    #[error("{0}")]
    Unavailable(String),
    /// The engine died or hung. Another try may work.
    #[error("{0}")]
    Crashed(String),
}

impl From<BattleError> for EngineError {
    fn from(error: BattleError) -> Self {
        Self::Setup(error.to_string())
    }
}

/// Watches a battle. Every method does nothing unless overridden.
#[allow(unused_variables)]
pub trait Observer {
    /// Whether to call [`Observer::frame`]. Asked once, before the battle.
    fn wants_frames(&self) -> bool {
        false
    }

    /// Whether it needs more than the bullets. If not, an engine may leave out the bots' turns, and the frames of ticks
    /// in which no bullet is fired or ends. Asked once, before the battle.
    fn wants_every_frame(&self) -> bool {
        self.wants_frames()
    }

    /// Whether that tick's frame should hold the bots' drawings.
    fn wants_drawings(&self, round: u32, tick: u32) -> bool {
        false
    }

    /// Shows one tick. A round's frames run from tick 0 at least to the tick that decides it.
    fn frame(&mut self, frame: &Frame) {}

    /// Says that a round, counted from 0, is over.
    fn round_ended(&mut self, round: u32) {}

    /// Whether to call [`Observer::console`]. Asked once, before the battle.
    fn wants_console(&self) -> bool {
        false
    }

    /// Shows what a Rust bot [logged](crate::Canvas::log) in that tick, or what a Java robot printed up to it, with the
    /// stack traces of its exceptions. It may be a stranger's text, of any number of lines.
    fn console(&mut self, bot: BotId, round: u32, tick: u32, text: &str) {}

    /// Reports trouble that does not end the battle, such as a bot's panic.
    fn warning(&mut self, message: &str) {}
}

impl Observer for () {}

/// Two observers watch the same battle.
impl<A: Observer, B: Observer> Observer for (A, B) {
    fn wants_frames(&self) -> bool {
        self.0.wants_frames() || self.1.wants_frames()
    }

    fn wants_every_frame(&self) -> bool {
        self.0.wants_every_frame() || self.1.wants_every_frame()
    }

    fn wants_drawings(&self, round: u32, tick: u32) -> bool {
        self.0.wants_drawings(round, tick) || self.1.wants_drawings(round, tick)
    }

    fn frame(&mut self, frame: &Frame) {
        self.0.frame(frame);
        self.1.frame(frame);
    }

    fn round_ended(&mut self, round: u32) {
        self.0.round_ended(round);
        self.1.round_ended(round);
    }

    fn wants_console(&self) -> bool {
        self.0.wants_console() || self.1.wants_console()
    }

    fn console(&mut self, bot: BotId, round: u32, tick: u32, text: &str) {
        self.0.console(bot, round, tick, text);
        self.1.console(bot, round, tick, text);
    }

    fn warning(&mut self, message: &str) {
        self.0.warning(message);
        self.1.warning(message);
    }
}

/// An observer that may be absent.
impl<O: Observer> Observer for Option<O> {
    fn wants_frames(&self) -> bool {
        self.as_ref().is_some_and(O::wants_frames)
    }

    fn wants_every_frame(&self) -> bool {
        self.as_ref().is_some_and(O::wants_every_frame)
    }

    fn wants_drawings(&self, round: u32, tick: u32) -> bool {
        self.as_ref()
            .is_some_and(|observer| observer.wants_drawings(round, tick))
    }

    fn frame(&mut self, frame: &Frame) {
        self.iter_mut().for_each(|observer| observer.frame(frame));
    }

    fn round_ended(&mut self, round: u32) {
        self.iter_mut()
            .for_each(|observer| observer.round_ended(round));
    }

    fn wants_console(&self) -> bool {
        self.as_ref().is_some_and(O::wants_console)
    }

    fn console(&mut self, bot: BotId, round: u32, tick: u32, text: &str) {
        self.iter_mut()
            .for_each(|observer| observer.console(bot, round, tick, text));
    }

    fn warning(&mut self, message: &str) {
        self.iter_mut()
            .for_each(|observer| observer.warning(message));
    }
}
