#![doc = include_str!("../README.md")]

mod class;
mod code;
mod error;
mod glue;
mod liveness;
mod lower;
mod module;
mod polish;
mod split;
mod translator;

pub use class::{Class, HOTSPOT_LIMIT};
pub use error::Error;
pub use translator::{Translation, Translator};
