#![doc = include_str!("../README.md")]

mod clip;
mod drawings;
mod legend;
mod logs;
mod marks;
mod messages;
mod motion;
mod page;
mod recorder;
mod tape;

pub use recorder::Recorder;
