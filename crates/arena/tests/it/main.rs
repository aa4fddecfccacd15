//! The arena against the rules' own numbers.

mod battles;
mod memory;
mod rules;
mod scenes;
mod teams;
