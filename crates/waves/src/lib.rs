#![doc = include_str!("../README.md")]

mod crossings;
mod flight;
mod intersection;
mod outline;
mod shadow;
mod shots;
mod span;
#[cfg(feature = "proptest")]
pub mod strategies;
mod wave;

pub use crossings::{Crossing, Crossings};
pub use flight::{Flight, Waves};
pub use intersection::Intersection;
pub use shadow::{Shadow, Trajectory};
pub use shots::{Impact, Shot, ShotDetector};
pub use span::Span;
pub use wave::Wave;
