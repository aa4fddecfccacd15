#![doc = include_str!("../README.md")]

pub mod bots;
mod shots;
pub mod simple_aim;

pub use shots::ShotWatch;

pub use robosurf_api as api;
pub use robosurf_cluster as cluster;
pub use robosurf_grid as grid;
pub use robosurf_physics as physics;
pub use robosurf_predict as predict;
pub use robosurf_stats as stats;
pub use robosurf_waves as waves;
