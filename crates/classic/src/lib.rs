#![doc = include_str!("../README.md")]

mod classic;
mod folders;
mod host;
mod java;
mod jvm;
mod maven;
#[cfg(target_os = "linux")]
mod one_core;
mod robocode;
mod robots;
mod robots_folder;
mod running;
mod saves;
mod timing;
mod watchdog;
mod wire;

pub use classic::Classic;
pub use robocode::Robocode;
