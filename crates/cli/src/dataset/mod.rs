//! Datasets: the CSV files that `battle --dataset` writes and `fit` reads.

mod cell;
mod duels;
mod header;
mod read;
mod write;

pub use read::{Duel, read_dataset};
pub(crate) use write::DatasetFile;
