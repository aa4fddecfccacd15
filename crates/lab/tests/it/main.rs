//! The lab, against engines whose true scores are known.

mod battle_files;
mod compare;
mod faults;
mod log;
mod pool;
mod review;
mod rrc_files;
mod rumble;
mod scoring;
mod support;
mod tune;
