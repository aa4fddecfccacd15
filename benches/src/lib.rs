//! The workloads behind `cargo xtask bench` and the criterion benchmarks.

pub mod knn;
pub mod points;
pub mod report;
pub mod situations;
pub mod timing;
