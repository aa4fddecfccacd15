//! The parts of a bot. Each has one method that observes and one that decides.

use robosurf_api::Canvas;
use robosurf_physics::{Drive, Tank};

use crate::plan::{NoPlan, Plan};
use crate::world::World;

/// Decides where to look.
pub trait Radar {
    /// Takes in one tick. It is called on every tick, in charge or not.
    fn observe(&mut self, _world: &World) {}

    /// The wanted change of the radar's heading.
    fn turn(&mut self, world: &World) -> f64;
}

/// Decides where to drive.
pub trait Movement {
    /// Takes in one tick. It is called on every tick, in charge or not.
    fn observe(&mut self, _world: &World) {}

    /// The body's orders. It is called while the movement is in charge, also when no opponent is known.
    fn drive(&mut self, world: &World, canvas: &mut Canvas) -> Drive;

    /// What it has just decided, for the gun.
    fn plan(&self) -> &dyn Plan {
        &NoPlan
    }
}

/// Decides where to aim and when to fire, by itself.
pub trait Gun {
    /// Takes in one tick. It is called on every tick, in charge or not.
    fn observe(&mut self, _world: &World) {}

    /// The gun's orders. It is called while the gun is in charge, also when no opponent is known.
    ///
    /// `next` is our tank after this tick's drive, which is where a shot that is aimed now leaves from.
    fn aim(&mut self, world: &World, next: Tank, canvas: &mut Canvas) -> Aim;
}

/// A gun that works with the movement: it tells of each shot beforehand, and aims by the movement's [`Plan`].
///
/// Every [`Gun`] is one that does neither. For your own way of aiming, a [`TargetModel`](crate::aim::TargetModel) in a
/// [`Shooter`](crate::guns::Shooter) is less work.
pub trait LinkedGun {
    /// Takes in one tick. It is called on every tick, in charge or not.
    fn observe(&mut self, world: &World);

    /// The power that it will fire with on this tick. The movement finds the bullet in [`World::firing`].
    fn firing(&self) -> Option<f64>;

    /// The gun's orders, as from [`Gun::aim`], now that the movement has made its `plan`.
    fn aim(&mut self, world: &World, next: Tank, plan: &dyn Plan, canvas: &mut Canvas) -> Aim;
}

impl<G: Gun> LinkedGun for G {
    fn observe(&mut self, world: &World) {
        Gun::observe(self, world);
    }

    fn firing(&self) -> Option<f64> {
        None
    }

    fn aim(&mut self, world: &World, next: Tank, _: &dyn Plan, canvas: &mut Canvas) -> Aim {
        Gun::aim(self, world, next, canvas)
    }
}

/// A way of fighting that needs body and gun together, such as a bullet shield. It is in charge whenever it gives orders.
pub trait Takeover {
    /// Takes in one tick. It is called on every tick, in charge or not.
    fn observe(&mut self, _world: &World) {}

    /// The body's orders and the gun's. None leaves this tick to the other parts, and no [`Aim`] leaves them the gun.
    fn orders(&mut self, world: &World, canvas: &mut Canvas) -> Option<(Drive, Option<Aim>)>;

    /// What it has just decided, for a gun that it leaves free.
    fn plan(&self) -> &dyn Plan {
        &NoPlan
    }
}

/// A gun's orders for one tick. The default does nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Aim {
    /// The wanted change of the gun's heading.
    pub turn: f64,
    /// The power to fire with, along the heading that the gun has before it turns.
    pub fire: Option<f64>,
}

impl Aim {
    /// The orders to fire, if there is a power, and then turn.
    pub fn new(turn: f64, fire: Option<f64>) -> Self {
        Self { turn, fire }
    }
}
