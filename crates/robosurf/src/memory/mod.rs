//! What a bot knows of each opponent from earlier battles.

mod remembering;
mod store;

pub use remembering::Remembering;
pub use store::{Store, StoreError};
