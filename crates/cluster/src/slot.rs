//! A place in a group.

use crate::rows::WIDTH;

/// Where a leaf or a group has its box: in a lane of the group above it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Slot {
    pub group: u32,
    lane: u32,
}

impl Slot {
    pub fn new(group: u32, lane: usize) -> Self {
        Self {
            group,
            lane: lane as u32,
        }
    }

    /// The remainder changes nothing, but spares the loops over axes a check.
    pub fn lane(self) -> usize {
        self.lane as usize % WIDTH
    }
}
