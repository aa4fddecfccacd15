//! Guns, each with its parameters.

mod clustering;
mod guess_factor;
mod trigger;

pub use clustering::{Clustering, ClusteringGun};
pub use guess_factor::{GuessFactorGun, GuessFactors};
