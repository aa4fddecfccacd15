//! Guns, each with its parameters.

mod anti_mirror;
mod clustering;
mod field;
mod guess_factor;
mod neighbour;
mod shooter;
mod trigger;
mod unarmed;

pub use clustering::{Clustering, ClusteringGun};
pub use field::{FieldFire, FieldGun};
pub use guess_factor::{GuessFactorGun, GuessFactors};
pub use neighbour::NeighbourGun;
pub use shooter::{Shooter, Targeting};
pub use unarmed::Unarmed;
