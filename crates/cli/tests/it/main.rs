//! The `robosurf` binary, run as a user runs it.

mod battle;
mod java;
mod support;
mod workbench;
