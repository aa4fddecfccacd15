//! A bot that keeps a [`Store`].

use robosurf_api::{Bot, BotId, Canvas, Command, Observation, Outbox};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Store, StoreError};

type Read<T> = Box<dyn Fn(&[u8]) -> Result<Store<T>, StoreError>>;

/// Any bot, with notes on each opponent that last from battle to battle.
///
/// It loads and saves the [`Store`], and looks up each name. With names hidden it recalls and notes nothing.
pub struct Remembering<B, T> {
    bot: B,
    version: u32,
    store: Store<T>,
    /// A way to read each version that is known.
    readers: Vec<Read<T>>,
    recall: fn(&mut B, BotId, &T),
    note: fn(&B, BotId) -> Option<T>,
    met: Vec<(BotId, String)>,
    /// Why the saved notes are not used, until that has been logged.
    refusal: Option<StoreError>,
    /// Whether a later version of the bot wrote the saved notes, which a save would then destroy.
    is_outdated: bool,
}

impl<B, T: DeserializeOwned + 'static> Remembering<B, T> {
    /// `recall` hands the bot its notes when it first scans an opponent that it has met before. After the battle, `note`
    /// asks it for new notes on each opponent, and `None` keeps the old ones.
    ///
    /// Raise `version` when the notes' type changes. Those of an earlier one are dropped, unless [`Self::upgrading`]
    /// knows it. Those of a later one are left as they are, and nothing is saved.
    pub fn new(
        bot: B,
        version: u32,
        recall: fn(&mut B, BotId, &T),
        note: fn(&B, BotId) -> Option<T>,
    ) -> Self {
        Self {
            bot,
            version,
            store: Store::new(version),
            readers: vec![Box::new(move |bytes| Store::from_bytes(version, bytes))],
            recall,
            note,
            met: Vec::new(),
            refusal: None,
            is_outdated: false,
        }
    }

    /// Also reads the notes of an earlier version, which had the type `Old`.
    #[must_use]
    pub fn upgrading<Old: DeserializeOwned + 'static>(
        mut self,
        earlier: u32,
        upgrade: fn(Old) -> T,
    ) -> Self {
        let version = self.version;
        self.readers.push(Box::new(move |bytes| {
            Ok(Store::from_bytes(earlier, bytes)?.upgraded(version, upgrade))
        }));
        self
    }
}

impl<B: Bot, T: Serialize> Bot for Remembering<B, T> {
    fn tick(&mut self, seen: &Observation, canvas: &mut Canvas) -> Command {
        if let Some(why) = self.refusal.take() {
            canvas.log(format_args!("It starts without its saved notes: {why}"));
        }
        self.bot.tick(seen, canvas)
    }

    fn tell_team(&mut self, outbox: &mut Outbox) {
        self.bot.tell_team(outbox);
    }

    fn meet(&mut self, opponent: BotId, name: &str) {
        self.bot.meet(opponent, name);
        self.met.push((opponent, name.into()));
        if let Some(notes) = self.store.get(name) {
            (self.recall)(&mut self.bot, opponent, notes);
        }
    }

    fn load(&mut self, saved: &[u8]) {
        for read in &self.readers {
            match read(saved) {
                Ok(store) => return (self.store, self.refusal) = (store, None),
                Err(why) => self.refusal = self.refusal.or(Some(why)),
            }
        }
        self.is_outdated =
            matches!(self.refusal, Some(StoreError::OtherVersion(found)) if found > self.version);
    }

    fn save(&mut self) -> Option<Vec<u8>> {
        if self.is_outdated {
            return None;
        }
        let mut has_news = false;
        for (opponent, name) in &self.met {
            if let Some(notes) = (self.note)(&self.bot, *opponent) {
                self.store.insert(name, notes);
                has_news = true;
            }
        }
        has_news.then(|| self.store.to_bytes())
    }
}
