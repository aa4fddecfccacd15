#![doc = include_str!("../README.md")]

mod buffer;
mod crowd;
mod error;
mod histogram;
mod kernel;
mod mixture;
mod profile;
mod segmentation;
mod smoothing;
mod softmax;

pub use buffer::Buffer;
pub use crowd::Crowd;
pub use error::Error;
pub use histogram::Histogram;
pub use kernel::Kernel;
pub use mixture::Mixture;
pub use profile::{Cumulative, Profile};
pub use segmentation::Segmentation;
pub use smoothing::Smoothing;
pub use softmax::Softmax;
