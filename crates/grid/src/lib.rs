#![doc = include_str!("../README.md")]

mod grid;
mod search;

pub use grid::{CellError, Grid};
pub use search::{Choice, Search, diamonds};
