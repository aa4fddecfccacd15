//! Bullet shadows: the parts of an enemy's wave that our bullets sweep clean.

use std::f64::consts::PI;

use robosurf_physics::{Bullet, Field, Point, Rules, Segment, Vector};

use crate::{Span, Wave};

/// The whole flight of a bullet whose heading is known.
///
/// Its stretch of a tick runs from where it is at that tick to where it is at the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trajectory {
    rules: Rules,
    bullet: Bullet,
    fired: u32,
    /// The first tick whose stretch stops no other bullet.
    end: u32,
}

/// Offsets of a wave at which its bullet meets one of ours.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shadow {
    /// The offsets.
    pub span: Span,
    /// The chance that the two destroy each other: 1, or ½ where it depends on which the engine moves first.
    pub certainty: f64,
    /// When they meet. It protects a tank's places at later ticks only.
    pub tick: u32,
}

impl Trajectory {
    /// The flight, as far as the wall, of a bullet that is at its shooter's centre at tick `fired`.
    pub fn new(rules: Rules, field: Field, bullet: Bullet, fired: u32) -> Self {
        // It is still on the field wherever a tank could be, which leaves only the last few stretches to try.
        let sure = field.room_along(bullet.position(), bullet.motion()).min(field.width() + field.height()) as u32;
        let flies = |stretches: &u32| {
            !rules.bullet_is_out(field, bullet.position() + bullet.motion() * f64::from(stretches + 1))
        };
        // A bullet that is not a number never reaches a wall, so the field's size bounds the count too.
        let last = (sure..(field.width() + field.height()) as u32).take_while(flies).count();
        Self { rules, bullet, fired, end: fired + sure + last as u32 }
    }

    /// The bullet as it was fired.
    pub fn bullet(&self) -> &Bullet {
        &self.bullet
    }

    /// The tick at which it was at its shooter's centre.
    pub fn fired(&self) -> u32 {
        self.fired
    }

    /// Where it is at `tick`, if it flies that long.
    #[inline]
    pub fn position(&self, tick: u32) -> Point {
        self.bullet.position() + self.bullet.motion() * (f64::from(tick) - f64::from(self.fired))
    }

    /// Whether it has flown its last stretch by `tick`.
    pub fn is_over(&self, tick: u32) -> bool {
        tick >= self.end
    }

    /// Cuts it short, because a hit was reported at `tick`. The shadows that it has already cast stay.
    pub fn stop(&mut self, tick: u32) {
        self.end = self.end.min((tick + self.rules.hit_lead()).saturating_sub(1));
    }

    /// Calls `found` with each shadow that it casts on `wave`.
    pub fn shadows(&self, wave: &Wave, mut found: impl FnMut(Shadow)) {
        let lead = self.rules.hit_lead();
        let first_ring = wave.fired() + lead;
        let lag = u32::from(self.rules.shuffles_bullets());
        let mut ticks = (self.fired + lead).max(first_ring.saturating_sub(lag))..self.end;
        while let Some(tick) = ticks.next() {
            let stretch = Segment::new(self.position(tick), self.position(tick + 1));
            let distance = (stretch.start - wave.origin()).norm();
            // No bullet flies 20 pixels in a tick, so most stretches are plainly clear of all three rings.
            let clearance = (distance - wave.radius(tick)).abs() - 60.0;
            if clearance > 0.0 {
                ticks.start = ticks.start.saturating_add((clearance / 40.0) as u32);
                continue;
            }
            for ring in tick.saturating_sub(lag).max(first_ring)..=tick + lag {
                let certainty = if ring == tick { 1.0 } else { 0.5 };
                within_ring(wave, ring, stretch, |span| found(Shadow { span, certainty, tick: tick.max(ring) }));
            }
        }
    }
}

/// The offsets of the parts of `stretch` that lie in the wave's ring of that tick. A chord has two.
fn within_ring(wave: &Wave, tick: u32, stretch: Segment, mut found: impl FnMut(Span)) {
    let (start, along) = (stretch.start - wave.origin(), stretch.end - stretch.start);
    let Some((enters, leaves)) = within_circle(start, along, wave.radius(tick + 1)) else { return };
    let (hole_start, hole_end) = within_circle(start, along, wave.radius(tick)).unwrap_or((leaves, leaves));
    for (from, to) in [(enters, hole_start), (hole_end, leaves)] {
        let (from, to) = (from.max(0.0), to.min(1.0));
        if from < to {
            let span = Span::new(wave.offset_along(start + along * from), wave.offset_along(start + along * to));
            if span.width() < PI {
                found(span);
            } else {
                // It passes behind the shooter, where offsets wrap around.
                found(Span::new(-PI, span.low));
                found(Span::new(span.high, PI));
            }
        }
    }
}

/// The multiples of `along` between which the line through `start` is inside a circle around the origin.
fn within_circle(start: Vector, along: Vector, radius: f64) -> Option<(f64, f64)> {
    let nearest = -start.dot(&along) / along.norm_squared();
    let half = ((radius * radius - (start + along * nearest).norm_squared()) / along.norm_squared()).sqrt();
    (half > 0.0).then_some((nearest - half, nearest + half))
}
