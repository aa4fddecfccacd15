//! The arena against the rules' own numbers.

mod battles;
mod rules;
