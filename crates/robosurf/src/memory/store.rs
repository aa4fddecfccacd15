//! A struct for each opponent, as the bytes that a bot saves.

use robosurf_api::SaveFiles;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The version of the layout below. A store is this byte, the author's version, and each name with its notes, in postcard.
/// With it, raise the version of [`SaveFiles`], which keeps older builds from saving over the new layout.
const FORMAT: u8 = 1;
/// More than all that comes before the first name.
const HEADER_BYTES: usize = 16;

/// Notes on opponents, by name. They can be any type that serde can derive its traits for.
///
/// The bytes do not name the fields, so raise the version whenever the type changes.
///
/// ```
/// use robosurf::memory::Store;
///
/// let mut store = Store::new(1);
/// store.insert("sample.Walls 1.0", (12_u32, 0.4_f32));
/// let again = Store::<(u32, f32)>::from_bytes(1, &store.to_bytes())?;
/// assert_eq!(again.get("sample.Walls 1.0"), Some(&(12, 0.4)));
/// # Ok::<(), robosurf::memory::StoreError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Store<T> {
    version: u32,
    /// The latest come last.
    entries: Vec<(String, T)>,
}

/// Why bytes are not the store that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StoreError {
    /// They hold notes of that version.
    #[error("the notes are of version {0}")]
    OtherVersion(u32),
    /// They are no store, or one of another type.
    #[error("the bytes are no store of these notes")]
    Unreadable,
}

impl<T> Store<T> {
    /// An empty store, for that version of your notes.
    pub fn new(version: u32) -> Self {
        Self {
            version,
            entries: Vec::new(),
        }
    }

    /// The notes on the opponent of that name.
    pub fn get(&self, name: &str) -> Option<&T> {
        let (_, notes) = self.entries.iter().find(|(known, _)| known == name)?;
        Some(notes)
    }

    /// Replaces the notes on the opponent of that name.
    pub fn insert(&mut self, name: &str, notes: T) {
        self.entries.retain(|(known, _)| known != name);
        self.entries.push((name.into(), notes));
    }

    /// Each name with its notes, from the oldest to the latest.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        (self.entries.iter()).map(|(name, notes)| (name.as_str(), notes))
    }

    /// The same opponents, with their notes turned into those of a later `version`.
    pub fn upgraded<U>(self, version: u32, mut upgrade: impl FnMut(T) -> U) -> Store<U> {
        let entries = self.entries.into_iter();
        let entries = entries.map(|(name, notes)| (name, upgrade(notes)));
        Store {
            version,
            entries: entries.collect(),
        }
    }

    /// Reads what [`Store::to_bytes`] wrote for that `version`.
    pub fn from_bytes(version: u32, bytes: &[u8]) -> Result<Self, StoreError>
    where
        T: DeserializeOwned,
    {
        let rest = match postcard::take_from_bytes::<(u8, u32)>(bytes) {
            Ok(((FORMAT, found), rest)) if found == version => rest,
            Ok(((FORMAT, found), _)) => return Err(StoreError::OtherVersion(found)),
            _ => return Err(StoreError::Unreadable),
        };
        match postcard::take_from_bytes(rest) {
            Ok((entries, [])) => Ok(Self { version, entries }),
            _ => Err(StoreError::Unreadable),
        }
    }

    /// The bytes for [`Bot::save`](crate::api::Bot::save). If not all opponents fit, the oldest are left out.
    ///
    /// It panics if serde refuses the notes, as it does those with a flattened field.
    pub fn to_bytes(&self) -> Vec<u8>
    where
        T: Serialize,
    {
        let mut size = HEADER_BYTES;
        let fitting = self.entries.iter().rev().take_while(|entry| {
            size += encode(entry).len();
            size <= SaveFiles::MAX_BYTES
        });
        // Notes that are too large alone must get the whole save refused, and not empty it.
        let oldest_kept = self.entries.len().saturating_sub(fitting.count().max(1));
        encode(&(FORMAT, self.version, &self.entries[oldest_kept..]))
    }
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).unwrap_or_else(|error| panic!("notes cannot be saved: {error}"))
}
