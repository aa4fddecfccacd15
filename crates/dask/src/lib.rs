#![doc = include_str!("../README.md")]

mod driver;
mod parcel;
mod player;
mod pool;

pub use parcel::Parcel;
pub use player::serve;
pub use pool::attach;
