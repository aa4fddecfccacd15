//! The part that makes a jar, on the author's machine.

mod cargo;
mod choice;
mod difference;
mod error;
mod jar;
mod jdk;
mod linked;
mod looks;
mod name;
mod native_build;
mod prune;
mod tape;
mod trial;
mod workspace;

pub use cargo::{build_wasm, build_wasm_like};
pub use difference::Difference;
pub use error::Error;
pub use jar::{Extras, Jar};
pub use looks::Looks;
pub use name::RobotName;
pub use tape::Tape;
pub use trial::{Trial, Turn};
