#![doc = include_str!("../README.md")]

pub mod bots;
mod danger;
pub mod dataset;
pub mod guns;
mod learn;
mod mirror;
pub mod movements;
mod parts;
mod radar;
mod shots;
pub mod simple_aim;
mod situation;
mod track;
mod traffic;
mod world;

pub use parts::{Aim, Assembly, Gun, Movement, Radar};
pub use radar::OldestSeen;
pub use shots::ShotWatch;
pub use situation::Situation;
pub use track::{Moment, Track};
pub use traffic::{Incoming, Launch, Lesson, Outgoing};
pub use world::{Enemy, World};

pub use robosurf_api as api;
pub use robosurf_cluster as cluster;
pub use robosurf_grid as grid;
pub use robosurf_physics as physics;
pub use robosurf_predict as predict;
pub use robosurf_stats as stats;
pub use robosurf_waves as waves;
