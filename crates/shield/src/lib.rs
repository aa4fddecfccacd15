#![doc = include_str!("../README.md")]

mod aims;
mod defence;
mod forecast;
mod guard;
mod habits;
mod intercept;
mod known_gun;
mod schedule;
mod settings;
mod shield;
mod sighting;
mod stand;
mod verdict;

pub use defence::{Breach, CounterShot, Defence};
pub use guard::Guard;
pub use settings::Shielding;
pub use shield::Shield;
pub use verdict::{Experience, Score};
