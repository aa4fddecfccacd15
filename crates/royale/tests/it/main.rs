//! The client against a scripted server on loopback.

mod faults;
mod games;
mod mock;
mod package;
mod teams;
mod timing;
