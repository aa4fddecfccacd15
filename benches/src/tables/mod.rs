//! The tables of the performance page.

pub mod budget;
pub mod duels;
pub mod gun_stream;
pub mod jar_knn;
pub mod jars;
pub mod prediction;
pub mod release;
pub mod scale;
pub mod sweep;
