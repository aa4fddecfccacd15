//! Maths functions that give the same bits on every machine, and in a jar.
//!
//! `f64::sin`, `f64::exp` and their like call the system's library, whose last bit differs between Linux, macOS,
//! Windows and a jar. One bit soon makes another battle. These functions have the same names, and are computed in
//! software by the `libm` crate.
//!
//! ```
//! use robosurf::maths;
//!
//! let half_width = maths::atan(18.0 / 400.0);
//! assert_eq!(half_width, 0.044969661852327585);
//! assert_eq!(maths::powf(2.0, 10.0), 1024.0);
//! ```
//!
//! Arithmetic, `sqrt`, `abs`, `floor`, `ceil`, `round`, `min`, `max` and `mul_add` are the same everywhere as they are.
//! So are [`Heading`](crate::physics::Heading) and all else in robosurf.

pub use libm::{
    acos, acosh, asin, asinh, atan, atan2, atanh, cbrt, cos, cosh, exp, exp2, expm1 as exp_m1,
    hypot, log as ln, log1p as ln_1p, log2, log10, pow as powf, sin, sincos as sin_cos, sinh, tan,
    tanh,
};
