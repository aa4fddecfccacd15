//! The answer of a search for the densest place.

/// Where samples are densest: the angle or guess factor to shoot at.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Peak {
    /// The place.
    pub position: f64,
    /// The weight gathered there.
    pub density: f64,
}
