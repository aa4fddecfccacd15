//! What a bot knows of each opponent from earlier battles.

mod duel_notes;
mod remembering;
mod store;

pub use duel_notes::DuelNotes;
pub use remembering::Remembering;
pub use store::{Store, StoreError};
