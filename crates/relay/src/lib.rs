#![doc = include_str!("../README.md")]

mod class_file;
mod jdk;
mod observation;
mod orders;
mod properties;
mod sandbox;

pub use class_file::ClassFile;
pub use jdk::Jdk;
pub use observation::{read_observation, write_observation};
pub use orders::{Orders, write_messages};
pub use properties::property_line;
pub use sandbox::{Refusal, check_sandbox};

/// The source of the abstract robot `robosurf.Relay`, for Java 8 and later. Its first line names its package.
pub const RELAY_SOURCE: &str = include_str!("../java/Relay.java");

/// Bytes that are not what they should be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the bytes are cut short or damaged")]
#[non_exhaustive]
pub struct Garbled;

/// Takes the next `N` bytes off the front.
fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], Garbled> {
    let (first, rest) = bytes.split_first_chunk().ok_or(Garbled)?;
    *bytes = rest;
    Ok(*first)
}
