//! Danger models: where an opponent's bullet is likely to be on its wave.

mod danger_model;
mod ensemble;
mod mix;
mod visit_counts;

pub use danger_model::DangerModel;
pub use ensemble::{Ensemble, EnsembleSettings};
pub use mix::Mix;
pub use visit_counts::VisitCounts;
