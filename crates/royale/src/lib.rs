#![doc = include_str!("../README.md")]

mod client;
mod error;
mod game;
mod identity;
mod link;
mod messages;
mod package;
mod roll;
mod svg;
mod wire;

pub use client::{Client, Notice};
pub use error::Error;
pub use package::{package, package_team};
