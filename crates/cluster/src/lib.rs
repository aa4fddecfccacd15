#![doc = include_str!("../README.md")]

mod blocks;
mod boxes;
mod candidates;
mod error;
mod gauge;
mod groups;
mod index;
mod kernel_density;
mod key;
mod lanes;
mod leaf;
mod linear_scan;
mod measure;
mod metric;
mod one_lane;
mod order;
mod peak;
mod probe;
mod query;
mod ranking;
mod router;
mod rows;
mod scale;
mod scan;
mod search;
mod sieve;
mod sketch;
mod stamp;
mod sweep;
#[cfg(test)]
mod tests;
mod tree;
mod walk;

pub use error::Error;
pub use kernel_density::KernelDensity;
pub use linear_scan::LinearScan;
pub use metric::Metric;
pub use peak::Peak;
pub use query::{Neighbour, Neighbours, Query};
pub use robosurf_stats::Kernel;
pub use search::Scratch;
pub use sweep::IntervalSweep;
pub use tree::KdTree;
