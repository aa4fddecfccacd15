//! What guns and surfers learn from, and with.

mod embedding;
mod features;
pub(crate) mod fitted;
mod hit_rate;
mod neighbours;
pub(crate) mod segments;

pub(crate) use embedding::Embedding;
pub(crate) use features::{FEATURE_NAMES, FEATURES, Feature, Features, ShotLog};
pub(crate) use hit_rate::HitRate;
pub(crate) use neighbours::Neighbours;
