//! The workloads behind `cargo xtask bench` and the criterion benchmarks.

pub mod battles;
pub mod headlines;
pub mod knn;
pub mod paths;
pub mod points;
pub mod programs;
pub mod report;
pub mod situations;
pub mod tables;
pub mod timing;
