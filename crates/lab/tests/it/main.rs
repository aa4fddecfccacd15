//! The lab, against engines whose true scores are known.

mod battle_files;
mod compare;
mod log;
mod rrc_files;
mod scoring;
mod support;
mod tune;
