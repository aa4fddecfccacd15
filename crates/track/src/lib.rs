#![doc = include_str!("../README.md")]

mod incoming;
mod launch;
mod outgoing;
mod record;
mod round;
mod situation;
mod track;

pub use incoming::Incoming;
pub use launch::{Launch, Lesson};
pub use outgoing::Outgoing;
pub use record::{Enemy, Record, Side, SpentBullet, Teammate, USUAL_POWER};
pub use round::RoundWatch;
pub use situation::Situation;
pub use track::{Moment, Track};
