//! Where the opponents' bullets may be. Every surfer asks [`Threats`], and they differ in its [`Model`].

mod ensemble;
mod threat;
mod threats;
mod visit_counts;

use std::fmt::Debug;

use robosurf_stats::Profile;
use robosurf_waves::Wave;

pub(crate) use ensemble::Ensemble;
pub use ensemble::Guessing;
pub(crate) use threat::{Threat, timely_shadows};
pub(crate) use threats::{Threats, Vigilance};
pub(crate) use visit_counts::VisitCounts;

use crate::Situation;
use crate::learn::Features;

/// One wave, and what its shooter saw when aiming it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Aiming {
    pub situation: Situation,
    pub wave: Wave,
    pub features: Features,
}

/// Learns how one opponent aims.
pub(crate) trait Model: Clone + Debug {
    /// What it thinks of one wave.
    type Guess: Debug;

    fn guess(&mut self, aiming: &Aiming) -> Self::Guess;

    /// Brings a guess up to date with the bullets seen since.
    fn revise(&mut self, guess: &mut Self::Guess, aiming: &Aiming) {
        *guess = self.guess(aiming);
    }

    /// The chance of the bullet at each guess factor, from a gun that hits `skill` times as often as luck would.
    fn profile(&self, guess: &Self::Guess, skill: f64) -> Profile;

    /// The bullet was at `factor`.
    fn saw_bullet(&mut self, guess: &Self::Guess, aiming: &Aiming, factor: f64);

    /// The bullet was somewhere in `unseen`: neither where we drove nor in a shadow.
    fn missed(&mut self, _guess: &Self::Guess, _unseen: &Profile) {}

    /// We met a wave at `factor`, which the opponent's own gun has now learned.
    fn visited(&mut self, aiming: &Aiming, factor: f64);
}
