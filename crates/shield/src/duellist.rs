//! The opponent in a duel.

use robosurf_track::Track;

/// The opponent in a duel, as far as the shield needs it.
#[derive(Clone, Copy, Debug)]
pub struct Duellist<'a> {
    pub(crate) track: &'a Track,
    pub(crate) ticks_to_cool: u32,
}

impl<'a> Duellist<'a> {
    /// How it has moved, and the least ticks until it can fire.
    pub fn new(track: &'a Track, ticks_to_cool: u32) -> Self {
        Self {
            track,
            ticks_to_cool,
        }
    }
}
