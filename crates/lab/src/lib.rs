#![doc = include_str!("../README.md")]

mod battle_file;
mod error;
mod text;

pub use battle_file::read_battle;
pub use error::Error;
pub use text::{MAX_FILE_SIZE, Resolve};
