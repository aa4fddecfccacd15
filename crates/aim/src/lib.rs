#![doc = include_str!("../README.md")]

mod clustering;
mod embedding;
mod error;
mod features;
mod firing_angle;
pub mod fit;
mod hit_rate;
mod knn;
mod knn_targeting;
mod melee_power;
mod mirror;
mod per_enemy;
mod play_forward;
pub mod power;
mod score;
pub mod segments;
pub mod simple_guns;
mod target_model;
mod visit_counts;

pub use clustering::ClusterTargeting;
pub use embedding::Embedding;
pub use error::Error;
pub use features::{Aiming, Feature, FeatureInput, FeatureSet, Features, ShotLog};
pub use firing_angle::FiringAngles;
pub use hit_rate::HitRate;
pub use knn::KnnModel;
pub use knn_targeting::KnnTargeting;
pub use melee_power::MeleeShot;
pub use mirror::{Mirror, Reflection};
pub use per_enemy::PerEnemy;
pub use play_forward::{MELEE_WEIGHTS, MeleeWeights, PlayItForward, Surroundings};
pub use robosurf_track::{Situation, Track};
pub use score::DuelScore;
pub use simple_guns::SimpleGun;
pub use target_model::TargetModel;
pub use visit_counts::{CrowdAims, VisitCountTargeting};
