#![doc = include_str!("../README.md")]

mod arena;
mod classic;
mod game;
mod placement;
mod radar;
mod royale;
mod scoreboard;
mod shell;
mod unit;

pub use arena::Arena;
pub use game::{Dice, Game};
