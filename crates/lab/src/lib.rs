#![doc = include_str!("../README.md")]

mod battle_file;
mod challenge;
mod compare;
mod error;
mod estimate;
mod lab;
mod log;
mod pool;
mod rrc;
mod seasons;
mod sequential;
mod spsa;
mod style;
mod text;
mod tune;

pub use battle_file::read_battle;
pub use challenge::Challenge;
pub use compare::Comparison;
pub use error::Error;
pub use estimate::Estimate;
pub use lab::{Lab, Watcher};
pub use seasons::{EntryReport, GroupReport, Report};
pub use sequential::Verdict;
pub use style::Style;
pub use text::{MAX_FILE_SIZE, Resolve};
pub use tune::Tuning;
