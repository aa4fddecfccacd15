#![doc = include_str!("../README.md")]

// The reference bots name this crate as a user's code does, so that they can be copied out unchanged.
extern crate self as robosurf;

mod assembly;
pub mod bots;
mod bullet_shield;
pub mod dataset;
mod effort;
pub mod fitted;
pub mod guns;
pub mod maths;
pub mod memory;
pub mod movements;
mod parts;
mod plan;
mod radar;
mod random;
mod report;
mod shots;
mod switch;
mod threat_watch;
mod world;

pub use assembly::Assembly;
pub use bullet_shield::BulletShield;
pub use parts::{Aim, Gun, LinkedGun, Movement, Radar, Takeover};
pub use plan::{NoPlan, Plan};
pub use radar::OldestSeen;
pub use random::Random;
pub use robosurf_shield::Shielding;
pub use robosurf_track::{Enemy, Incoming, Lesson, Outgoing, Situation, Teammate, Track};
#[cfg(feature = "proptest")]
pub use robosurf_waves::strategies;
pub use shots::ShotWatch;
pub use switch::Switch;
pub use threat_watch::ThreatWatch;
pub use world::World;

pub use robosurf_aim as aim;
pub use robosurf_api as api;
pub use robosurf_cluster as cluster;
pub use robosurf_grid as grid;
pub use robosurf_physics as physics;
pub use robosurf_predict as predict;
pub use robosurf_shield as shield;
pub use robosurf_stats as stats;
pub use robosurf_surf as surf;
pub use robosurf_track as track;
pub use robosurf_waves as waves;
