//! A way through the next waves.

use arrayvec::ArrayVec;
use robosurf_physics::{Point, Tank};
use robosurf_predict::{Orbit, Predictor};
use robosurf_waves::Span;

pub(super) const MAX_LEGS: usize = 3;

pub(super) type LegList = ArrayVec<Leg, MAX_LEGS>;

/// The part of a plan that takes it through one wave.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    pub orbit: Orbit,
    pub start: u32,
    /// When its wave was fired, by which the next search knows the leg again.
    pub wave: Option<u32>,
    /// The offsets at which that wave hits.
    pub span: Option<Span>,
}

#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub legs: LegList,
    /// The energy expected to be lost to its waves.
    pub danger: f64,
    /// The same, and what its crashes and places cost.
    pub cost: f64,
    /// Its last tick, and the tank then.
    pub end: u32,
    pub tank: Tank,
}

impl Plan {
    /// The plan that has gone nowhere yet.
    pub fn starting(tank: Tank, tick: u32) -> Self {
        Self {
            legs: LegList::new(),
            danger: 0.0,
            cost: 0.0,
            end: tick,
            tank,
        }
    }

    /// Its exact path, for a tank that is `start` at `tick`.
    pub fn places(
        &self,
        predictor: Predictor,
        start: Tank,
        tick: u32,
    ) -> impl Iterator<Item = Point> {
        (tick..=self.end).scan(start, move |tank, tick| {
            let place = tank.position;
            let leg = self.legs.iter().rfind(|leg| leg.start <= tick)?;
            let orbit = leg.orbit.after(tick - leg.start);
            *tank = predictor.path(*tank, orbit).next()?.tank;
            Some(place)
        })
    }
}
