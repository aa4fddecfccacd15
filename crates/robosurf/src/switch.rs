//! Two parts as one, with a rule for which is in charge.

use robosurf_api::Canvas;
use robosurf_physics::{Drive, Point, Tank};
use robosurf_surf::Threat;
use robosurf_waves::Trajectory;

use crate::movements::Dodger;
use crate::parts::{Aim, LinkedGun, Movement, Radar};
use crate::plan::Plan;
use crate::world::World;

/// Two radars, movements, dodgers or guns as one. Both observe every tick, and one decides. Nest it for more.
#[derive(Clone, Debug)]
pub struct Switch<A, B> {
    rule: fn(&A, &World) -> bool,
    first: A,
    second: B,
    first_is_in_charge: bool,
}

impl<A, B> Switch<A, B> {
    /// `first` is in charge whenever `rule` holds, which is asked after both have observed.
    pub fn new(rule: fn(&A, &World) -> bool, first: A, second: B) -> Self {
        Self {
            rule,
            first,
            second,
            first_is_in_charge: false,
        }
    }

    /// `melee` is in charge while more than one other tank is left.
    pub fn in_melee(melee: A, duel: B) -> Self {
        Self::new(|_, world| world.is_melee(), melee, duel)
    }
}

/// The method that observes, which is the same for every kind of part.
macro_rules! observe_with_both {
    () => {
        fn observe(&mut self, world: &World) {
            self.first.observe(world);
            self.second.observe(world);
            self.first_is_in_charge = (self.rule)(&self.first, world);
        }
    };
}

/// Calls a method of the part that is in charge.
macro_rules! in_charge {
    ($switch:ident.$($call:tt)+) => {
        if $switch.first_is_in_charge {
            $switch.first.$($call)+
        } else {
            $switch.second.$($call)+
        }
    };
}

impl<A: Radar, B: Radar> Radar for Switch<A, B> {
    observe_with_both!();

    fn turn(&mut self, world: &World) -> f64 {
        in_charge!(self.turn(world))
    }
}

impl<A: Movement, B: Movement> Movement for Switch<A, B> {
    observe_with_both!();

    fn drive(&mut self, world: &World, canvas: &mut Canvas) -> Drive {
        in_charge!(self.drive(world, canvas))
    }

    fn plan(&self) -> &dyn Plan {
        in_charge!(self.plan())
    }
}

impl<A: Dodger, B: Dodger> Dodger for Switch<A, B> {
    observe_with_both!();

    fn dodge(
        &mut self,
        world: &World,
        threats: &[Threat],
        calm: u32,
        canvas: &mut Canvas,
    ) -> Drive {
        in_charge!(self.dodge(world, threats, calm, canvas))
    }

    fn cover(&self, threats: &[Threat], bullet: &Trajectory, place: Point) -> f64 {
        in_charge!(self.cover(threats, bullet, place))
    }

    fn course(&self) -> Vec<Point> {
        in_charge!(self.course())
    }
}

impl<A: LinkedGun, B: LinkedGun> LinkedGun for Switch<A, B> {
    observe_with_both!();

    fn firing(&self) -> Option<f64> {
        in_charge!(self.firing())
    }

    fn aim(&mut self, world: &World, next: Tank, plan: &dyn Plan, canvas: &mut Canvas) -> Aim {
        in_charge!(self.aim(world, next, plan, canvas))
    }
}
