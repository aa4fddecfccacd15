//! What the shield means to do about each wave, and what came of it, for those who watch.

use robosurf_physics::{Heading, Point};
use robosurf_track::Record;
use robosurf_waves::{Span, Wave};

use crate::intercept::Interceptor;

/// How a [`Shield`](crate::Shield) means to stop one wave's bullet.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Defence {
    /// The wave.
    pub wave: Wave,
    /// The bullet's likeliest heading, once the gun has been turned for it.
    pub expected: Option<Heading>,
    /// The shot that the gun is being turned for, or has fired.
    pub shot: Option<CounterShot>,
}

/// A shot at a bullet, as it was planned.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CounterShot {
    /// The tick at which it is fired.
    pub tick: u32,
    /// Where it is fired from.
    pub from: Point,
    /// Where the two bullets should meet.
    pub meeting: Point,
    /// Where the tank stands between sidesteps.
    pub(crate) place: Point,
}

/// A bullet that got through.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Breach {
    /// What was done about it.
    pub defence: Defence,
    /// The heading that it really had.
    pub heading: Heading,
    /// Whether a turn that we skipped let it through, and not the gun's aim.
    pub(crate) is_from_skipping: bool,
}

impl Defence {
    /// The offsets from the wave's bearing at which the shot is sure to stop the bullet in time.
    pub fn covered(&self, record: &Record) -> Option<Span> {
        let shot = self.shot?;
        let interceptor = Interceptor {
            record,
            place: shot.place,
            from: shot.from,
            fired: shot.tick,
        };
        let mut covered: Option<Span> = None;
        interceptor.sure_shadows(&self.wave, shot.heading(), |span| {
            covered = Some(covered.map_or(span, |covered| covered.hull(span)));
        });
        covered
    }
}

impl CounterShot {
    /// Where the gun points for it.
    pub fn heading(&self) -> Heading {
        Heading::between(self.from, self.meeting)
    }
}
