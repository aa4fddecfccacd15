//! Aiming at an opponent that copies our movement. No model of its past can foretell it, but our own plan does.

use robosurf_aim::{Mirror, Reflection};
use robosurf_physics::Field;
use robosurf_stats::Profile;
use robosurf_waves::Wave;

use crate::{Plan, World};

/// A slower tank than this gives a mirror nothing to copy.
const MOVING: f64 = 1.0;
/// The belief in the reflection, against the target model, and its blur in guess factors. Our plan can still change.
const BELIEF: f32 = 0.7;
const WIDTH: f32 = 0.1;

#[derive(Debug)]
pub(super) struct AntiMirror {
    mirror: Mirror,
    /// None unless the opponent mirrors us.
    reflection: Option<Reflection>,
}

impl AntiMirror {
    pub fn new(field: Field) -> Self {
        Self {
            mirror: Mirror::new(field),
            reflection: None,
        }
    }

    pub fn observe(&mut self, world: &World) {
        if let Some(enemy) = world.last_enemy()
            && world.me().tank.velocity.abs() > MOVING
        {
            self.reflection = self.mirror.watch(world.my_track(), enemy.latest);
        }
    }

    /// Adds the reflection of `plan`, which starts at `tick`, to where the `model` expects the target on `wave`.
    pub fn correct(&self, model: Profile, wave: &Wave, tick: u32, plan: &dyn Plan) -> Profile {
        let meets = |reflection: Reflection| reflection.meets(wave, tick, plan.course());
        let Some(place) = self.reflection.and_then(meets) else {
            return model;
        };
        let mut both = Profile::default();
        both.mix(&model, 1.0 - BELIEF);
        both.mix(&Profile::peak(wave.factor_to(place) as f32, WIDTH), BELIEF);
        both
    }
}
