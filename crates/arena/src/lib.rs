#![doc = include_str!("../README.md")]

mod arena;
mod classic;
mod dice;
mod game;
mod gunnery;
mod placement;
mod radar;
mod reach;
mod role;
mod royale;
mod scene;
mod scoreboard;
mod shell;
mod state;
mod unit;

pub use arena::Arena;
pub use dice::Dice;
pub use game::Game;
pub use gunnery::{Gunnery, Marksmanship};
pub use scene::{Actor, Scene};
