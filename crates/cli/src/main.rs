//! The `robosurf` binary.

fn main() {}
