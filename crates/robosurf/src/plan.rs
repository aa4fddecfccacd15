//! The link from a movement to a gun.

use robosurf_aim::power::EnemyGun;
use robosurf_api::BotId;
use robosurf_physics::{Point, Tank};
use robosurf_waves::Trajectory;

/// What a [`Movement`](crate::Movement) has decided on this tick, as far as a [`LinkedGun`](crate::LinkedGun) can use it.
///
/// Each method has a default that knows nothing.
pub trait Plan {
    /// What has been seen of an opponent's gun, which bears on the best power for ours.
    fn enemy_gun(&self, _enemy: BotId) -> EnemyGun {
        EnemyGun::default()
    }

    /// The danger, in energy, that the shadows of `bullet` would take off our path, if we fire it as the tank `next`.
    fn cover(&self, _bullet: &Trajectory, _next: Tank) -> f64 {
        0.0
    }

    /// Where we mean to be on this tick and the next ones.
    fn course(&self) -> Vec<Point> {
        Vec::new()
    }
}

/// The plan of a movement that shares none.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoPlan;

impl Plan for NoPlan {}
