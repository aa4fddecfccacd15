//! What a surfer asks of its model.

use std::fmt::Debug;

use robosurf_aim::{Aiming, FeatureSet};
use robosurf_stats::Profile;

/// Learns how one opponent aims. [`Threats`](crate::Threats) keeps a clone for each opponent, and every surfer takes one.
///
/// Guess factors here are of the simple escape angle.
///
/// ```
/// use robosurf_aim::Aiming;
/// use robosurf_stats::Profile;
/// use robosurf_surf::DangerModel;
///
/// /// Expects each bullet where the one before was.
/// #[derive(Clone, Debug, Default)]
/// struct LastBullet(f64);
///
/// impl DangerModel for LastBullet {
///     type Guess = f64;
///
///     fn guess(&mut self, _: &Aiming) -> f64 {
///         self.0
///     }
///
///     fn profile(&self, factor: &f64, _skill: f64) -> Profile {
///         Profile::peak(*factor as f32, 0.1)
///     }
///
///     fn saw_bullet(&mut self, _: &f64, _: &Aiming, factor: f64) {
///         self.0 = factor;
///     }
/// }
/// ```
pub trait DangerModel: Clone + Debug {
    /// What it thinks of one wave. It is kept with the wave, and handed back once the truth is known.
    type Guess: Debug;

    /// Thinks about a wave that has been fired, or is about to be.
    fn guess(&mut self, aiming: &Aiming) -> Self::Guess;

    /// The chance of the bullet at each guess factor, from a gun that hits `skill` times as often as luck would.
    fn profile(&self, guess: &Self::Guess, skill: f64) -> Profile;

    /// The bullet hit us or one of our bullets, and was at `factor`.
    fn saw_bullet(&mut self, guess: &Self::Guess, aiming: &Aiming, factor: f64);

    /// Brings the guess at a wave in the air up to date with the bullets seen since.
    fn revise(&mut self, guess: &mut Self::Guess, aiming: &Aiming) {
        *guess = self.guess(aiming);
    }

    /// The bullet was somewhere in the mask `unseen`: neither where we drove nor in a shadow.
    fn missed(&mut self, _guess: &Self::Guess, _unseen: &Profile) {}

    /// We met a wave at `factor`, which the opponent's own gun has now learned. A flattener learns it too.
    fn visited(&mut self, _aiming: &Aiming, _factor: f64) {}

    /// Whether [`visited`](Self::visited) is also called for waves without a bullet.
    fn wants_virtual_waves(&self) -> bool {
        false
    }

    /// The features that it wants in each [`Aiming`].
    fn features(&self) -> FeatureSet {
        FeatureSet::standard()
    }
}
