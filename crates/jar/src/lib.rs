#![doc = include_str!("../README.md")]

// Compiled everywhere so that it is linted and tested, but only WebAssembly calls all of it.
#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]
mod guest;
#[cfg(not(target_arch = "wasm32"))]
mod packing;

pub use guest::offer;
#[cfg(not(target_arch = "wasm32"))]
pub use packing::{
    Difference, Error, Extras, Jar, Looks, RobotName, Tape, Trial, Turn, build_wasm,
    build_wasm_like,
};
