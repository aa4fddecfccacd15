//! The gun and the radar.

use crate::Heading;

/// Where the gun and the radar point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Turret {
    /// The heading that the next bullet takes.
    pub gun: Heading,
    /// The heading at which the next radar sweep starts.
    pub radar: Heading,
}

impl Turret {
    /// A turret with those headings.
    #[inline]
    pub fn new(gun: Heading, radar: Heading) -> Self {
        Self { gun, radar }
    }
}
