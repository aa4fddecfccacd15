//! Waves against bullets that are flown one by one.

mod geometry;
mod shots;
