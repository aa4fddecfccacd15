//! What a gun asks of its model.

use std::fmt::Debug;

use robosurf_stats::Profile;

use crate::features::{Aiming, FeatureSet};

/// Learns how one opponent moves. A gun keeps a clone for each opponent, and does the rest: waves, power, angle and trigger.
///
/// Guess factors here are of the escape angles that the walls leave.
///
/// ```
/// use robosurf_aim::{Aiming, TargetModel};
/// use robosurf_stats::Profile;
///
/// /// Expects the target where the last wave met it.
/// #[derive(Clone, Debug, Default)]
/// struct LastVisit(f64);
///
/// impl TargetModel for LastVisit {
///     type Guess = f64;
///
///     fn guess(&mut self, _: &Aiming) -> f64 {
///         self.0
///     }
///
///     fn profile(&self, factor: &f64) -> Profile {
///         Profile::peak(*factor as f32, 0.1)
///     }
///
///     fn visited(&mut self, _: &Aiming, factor: f64, _was_seen: bool) {
///         self.0 = factor;
///     }
/// }
/// ```
pub trait TargetModel: Clone + Debug {
    /// What it thinks of one shot. It is kept with the wave, and handed back once the truth is known.
    type Guess: Debug;

    /// Thinks about a shot that is about to be fired.
    fn guess(&mut self, aiming: &Aiming) -> Self::Guess;

    /// The chance of the target's centre at each guess factor.
    fn profile(&self, guess: &Self::Guess) -> Profile;

    /// The target met a wave, real or virtual, at `factor`. If its bullet hit something it `was_seen`, and a surfer
    /// will avoid that place.
    fn visited(&mut self, aiming: &Aiming, factor: f64, was_seen: bool);

    /// The target met the shot that was aimed by `guess` at `factor`. It is called before [`visited`](Self::visited).
    fn judge(&mut self, _guess: &Self::Guess, _factor: f64) {}

    /// The features that it wants in each [`Aiming`].
    fn features(&self) -> FeatureSet {
        FeatureSet::standard()
    }
}
