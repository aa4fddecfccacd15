//! Standing quite still, or creeping.
//!
//! Many guns round a guess factor down to its bin. A still target is then on the very edge between two bins, rounding
//! errors choose between them, and the gun's aim flips. A target that creeps clockwise is always in the same bin. But other
//! guns fire straight only at a speed of exactly 0, so the shield starts still, and changes over when it is hit.

/// In pixels a tick: far above rounding errors, and far below what an interception notices.
const SPEED: f64 = 1e-7;
/// The shots that a gun takes to learn of a change, with those that were in the air.
const SHOTS_TO_SHOW: u32 = 6;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Creep {
    is_on: bool,
    shots_since_change: u32,
}

impl Creep {
    pub fn speed(self) -> f64 {
        if self.is_on { SPEED } else { 0.0 }
    }

    pub fn count_shot(&mut self) {
        self.shots_since_change += 1;
    }

    /// After a hit that no way of aiming explains, it tries the other way of standing, once this one has been tried.
    pub fn surprised(&mut self) {
        if self.shots_since_change > SHOTS_TO_SHOW {
            self.is_on = !self.is_on;
            self.shots_since_change = 0;
        }
    }
}
