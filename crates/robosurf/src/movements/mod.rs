//! Movements, each with its parameters. A [`Surfer`] is any [`DangerModel`](crate::surf::DangerModel) with any [`Dodger`].

mod drawing;
mod fleeing;
mod grid_surfing;
mod melee;
mod path_surfing;
mod still;
mod surfer;
mod true_surfing;

pub use fleeing::{Fleeing, RammerDodger};
pub use grid_surfing::{GridDodger, GridSurfer, GridSurfing};
pub use melee::{Melee, MeleeDodger};
pub use path_surfing::{PathDodger, PathSurfer, PathSurfing, fitted_ensemble};
pub use still::Still;
pub use surfer::{Dodger, Surfer};
pub use true_surfing::{OrbitDodger, TrueSurfer, TrueSurfing};
