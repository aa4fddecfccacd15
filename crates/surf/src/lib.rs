#![doc = include_str!("../README.md")]

mod chase;
mod distancing;
mod error;
mod models;
mod orbit_search;
mod path_search;
mod scorer;
mod threat;
mod threats;

pub use chase::Chase;
pub use distancing::{Distancing, PlaceCost};
pub use error::Error;
pub use models::{DangerModel, Ensemble, EnsembleSettings, Mix, VisitCounts};
pub use orbit_search::{OrbitSearch, OrbitSettings};
pub use path_search::{Budget, PathSearch};
pub use scorer::PathScorer;
pub use threat::Threat;
pub use threats::{ThreatSettings, Threats};
