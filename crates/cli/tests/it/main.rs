//! The `robosurf` binary, run as a user runs it.

mod battle;
#[cfg(unix)]
mod dask;
mod datasets;
mod download;
mod files;
mod jar;
mod java;
mod listings;
mod recordings;
mod rumble;
mod stats;
mod support;
mod teams;
mod workbench;
