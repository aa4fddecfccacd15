//! What every surfer shares: the waves with their dangers, and the plan that it shows the gun.

use robosurf_aim::power::EnemyGun;
use robosurf_api::{BotId, Briefing, Canvas};
use robosurf_physics::{Drive, Point, Tank};
use robosurf_surf::{DangerModel, Threat, ThreatSettings};
use robosurf_waves::Trajectory;

use crate::{Movement, Plan, ThreatWatch, World};

/// A movement that is handed the waves to dodge. Several in a [`Switch`](crate::Switch) share one danger model.
pub trait Dodger {
    /// Takes in one tick. It is called on every tick, in charge or not.
    fn observe(&mut self, _world: &World) {}

    /// The body's orders. `threats` come soonest first, and none has changed for `calm` ticks.
    fn dodge(&mut self, world: &World, threats: &[Threat], calm: u32, canvas: &mut Canvas)
    -> Drive;

    /// The danger that the shadows of our `bullet` would take off the path just chosen, for a tank now at `place`.
    fn cover(&self, threats: &[Threat], bullet: &Trajectory, place: Point) -> f64;

    /// Where that path puts the tank on this tick and the next ones.
    fn course(&self) -> Vec<Point> {
        Vec::new()
    }
}

/// Makes a movement of a [`DangerModel`], which says where the bullets are, and a [`Dodger`], which keeps out of their way.
#[derive(Debug)]
pub struct Surfer<M: DangerModel, D> {
    watch: ThreatWatch<M>,
    dodger: D,
    /// The ticks since a danger changed.
    calm: u32,
}

impl<M: DangerModel, D: Dodger> Surfer<M, D> {
    /// A surfer of any two parts.
    pub fn with_dodger(briefing: &Briefing, threats: ThreatSettings, model: M, dodger: D) -> Self {
        Self {
            watch: ThreatWatch::new(briefing, threats, model),
            dodger,
            calm: 0,
        }
    }

    /// What it has learned of how an opponent aims.
    pub fn model(&self, enemy: BotId) -> &M {
        self.watch.threats().model(enemy)
    }

    /// The same, to tell it what is [remembered](crate::memory).
    pub fn model_mut(&mut self, enemy: BotId) -> &mut M {
        self.watch.threats_mut().model_mut(enemy)
    }
}

impl<M: DangerModel, D: Dodger> Movement for Surfer<M, D> {
    fn observe(&mut self, world: &World) {
        self.watch.observe(world);
        self.dodger.observe(world);
    }

    fn drive(&mut self, world: &World, canvas: &mut Canvas) -> Drive {
        let dangers_changed = self.watch.update(world, world.firing());
        self.calm = if dangers_changed { 0 } else { self.calm + 1 };
        self.watch.draw(world, canvas);
        self.dodger
            .dodge(world, self.watch.list(), self.calm, canvas)
    }

    fn plan(&self) -> &dyn Plan {
        self
    }
}

impl<M: DangerModel, D: Dodger> Plan for Surfer<M, D> {
    fn enemy_gun(&self, enemy: BotId) -> EnemyGun {
        self.watch.threats().enemy_gun(enemy)
    }

    fn cover(&self, bullet: &Trajectory, next: Tank) -> f64 {
        if !self.watch.threats().settings().shadows {
            return 0.0;
        }
        self.dodger.cover(self.watch.list(), bullet, next.position)
    }

    fn course(&self) -> Vec<Point> {
        self.dodger.course()
    }
}
