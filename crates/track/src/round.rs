//! Noticing that a new round has begun.

/// Tells whoever keeps state for one round when to drop it.
///
/// It goes by the round's number, because an engine can skip a round's first tick.
///
/// ```
/// let mut watch = robosurf_track::RoundWatch::default();
/// assert_eq!([0, 0, 1, 1].map(|round| watch.enter(round)), [true, false, true, false]);
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct RoundWatch {
    round: Option<u32>,
}

impl RoundWatch {
    /// Moves on to `round`, and says whether that is a new one.
    #[inline]
    pub fn enter(&mut self, round: u32) -> bool {
        self.round.replace(round) != Some(round)
    }
}
