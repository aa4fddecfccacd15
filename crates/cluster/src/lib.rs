#![doc = include_str!("../README.md")]

mod blocks;
mod boxes;
mod candidates;
mod error;
mod index;
mod kernel_density;
mod lanes;
mod leaf;
mod ledger;
mod linear_scan;
mod one_lane;
mod order;
mod peak;
mod probe;
mod query;
mod ranking;
mod router;
mod search;
mod sweep;
mod table;
#[cfg(test)]
mod tests;
mod tree;
mod walk;

pub use error::Error;
pub use kernel_density::KernelDensity;
pub use linear_scan::LinearScan;
pub use peak::Peak;
pub use query::{Metric, Neighbour, Neighbours, Query};
pub use robosurf_stats::Kernel;
pub use search::Scratch;
pub use sweep::IntervalSweep;
pub use tree::KdTree;
