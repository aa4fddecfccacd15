#![doc = include_str!("../README.md")]

mod arctangent;
mod bullet;
mod classic;
pub mod constants;
mod field;
mod heading;
mod paths;
mod royale;
mod rules;
mod shape;
#[cfg(feature = "proptest")]
pub mod strategies;
mod tank;
mod turret;

pub use bullet::{
    Bullet, bullet_damage, bullet_refund, bullet_speed, bullet_swing, gun_heat, power_for_damage,
    simple_escape_angle,
};
pub use field::{Field, FieldError};
pub use heading::{Heading, relative, turn_between};
pub use paths::{PathColumns, Paths};
pub use rules::Rules;
pub use shape::{HitShape, Segment, Sweep};
pub use tank::{Drive, Step, Tank, WallHit};
pub use turret::Turret;

/// A place on the field, in pixels from its bottom left corner, with y up.
pub type Point = nalgebra::Point2<f64>;

/// The difference of two [`Point`]s.
pub type Vector = nalgebra::Vector2<f64>;
