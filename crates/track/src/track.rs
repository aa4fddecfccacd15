//! One tank's movement through a round.

use robosurf_physics::{Heading, Tank, Vector};

/// A tank at one tick, with what its recent past adds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Moment {
    /// The tick.
    pub tick: u32,
    /// Whether the tank was seen at this tick. If not, it is interpolated between scans.
    pub seen: bool,
    /// Its body.
    pub tank: Tank,
    /// Its energy.
    pub energy: f64,
    /// The unit vector of its travel. A standing tank keeps the end that it last drove with.
    pub course: Vector,
    /// The speed that it gained in this tick; negative when braking.
    pub acceleration: f64,
    /// How far it turned in this tick.
    pub turn_rate: f64,
    /// The ticks since its velocity last changed.
    pub since_change: u32,
    /// The ticks since it last braked.
    pub since_braking: u32,
    /// The ticks since it last swapped forwards for backwards.
    pub since_reversal: u32,
    /// 1 if it last drove forwards, -1 if backwards.
    direction: f64,
}

impl Moment {
    /// A tank that is seen for the first time, and so has no past.
    pub fn new(tick: u32, tank: Tank, energy: f64) -> Self {
        let direction = 1f64.copysign(tank.velocity);
        Self {
            tick,
            seen: true,
            tank,
            energy,
            course: tank.heading.unit() * direction,
            acceleration: 0.0,
            turn_rate: 0.0,
            since_change: 0,
            since_braking: 0,
            since_reversal: 0,
            direction,
        }
    }

    /// The moment one tick later, when the tank has become `tank`.
    #[must_use]
    pub fn followed_by(&self, tank: Tank, energy: f64) -> Self {
        // Speeds that differ by rounding alone are the same speed.
        const NOISE: f64 = 1e-6;
        let direction = if tank.velocity.abs() < NOISE {
            self.direction
        } else {
            tank.velocity.signum()
        };
        let acceleration = (tank.velocity - self.tank.velocity) * direction;
        let count = |since: u32, happened: bool| if happened { 0 } else { since + 1 };
        Self {
            tick: self.tick + 1,
            seen: true,
            tank,
            energy,
            course: tank.heading.unit() * direction,
            acceleration,
            turn_rate: tank.heading - self.tank.heading,
            since_change: count(self.since_change, acceleration.abs() > NOISE),
            since_braking: count(self.since_braking, acceleration < -NOISE),
            since_reversal: count(self.since_reversal, direction != self.direction),
            direction,
        }
    }
}

/// A tank's moments in this round, one for each tick from its first scan to its latest.
///
/// ```
/// use robosurf_track::Track;
/// use robosurf_physics::{Heading, Point, Tank};
///
/// let mut track = Track::default();
/// track.record(0, Tank::new(Point::new(100.0, 100.0), Heading::NORTH, 8.0), 100.0);
/// track.record(4, Tank::new(Point::new(100.0, 132.0), Heading::NORTH, 8.0), 100.0);
/// let between = track.at(2).unwrap();
/// assert_eq!((between.tank.position.y, between.seen), (116.0, false));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Track {
    moments: Vec<Moment>,
}

impl Track {
    /// Its latest moment, unless it has not been seen in this round.
    #[inline]
    pub fn latest(&self) -> Option<&Moment> {
        self.moments.last()
    }

    /// Its moment at `tick`, or the nearest that there is.
    #[inline]
    pub fn at(&self, tick: u32) -> Option<&Moment> {
        let index = tick.saturating_sub(self.moments.first()?.tick);
        self.moments.get(index as usize).or(self.latest())
    }

    /// The tank at `tick`. Where a single tick went unseen, this is exact and not interpolated: a scan's velocity
    /// tells the step that led to it. That holds in classic Robocode, unless the tank ran into something.
    pub fn retraced(&self, tick: u32) -> Option<Tank> {
        /// A shorter step tells no heading.
        const STILL: f64 = 1e-6;
        let moment = self.at(tick)?;
        let mut tank = moment.tank;
        if moment.seen {
            return Some(tank);
        }
        let (before, after) = (self.at(tick - 1)?, self.at(tick + 1)?);
        if after.seen {
            tank.position = after.tank.position - after.tank.motion();
        }
        if after.seen && before.seen {
            let step = tank.position - before.tank.position;
            tank.velocity = step.norm().copysign(step.dot(&tank.heading.unit()));
            if step.norm() > STILL {
                tank.heading = Heading::of(step / tank.velocity);
            }
        }
        Some(tank)
    }

    /// Whether any tick from `tick` on went unseen. In our own track, that is a skipped turn.
    pub fn has_gap_since(&self, tick: u32) -> bool {
        let mut recent = self.moments.iter().rev().take_while(|it| it.tick >= tick);
        recent.any(|moment| !moment.seen)
    }

    /// All its moments, oldest first.
    #[inline]
    pub fn moments(&self) -> &[Moment] {
        &self.moments
    }

    /// How far it got, as the crow flies, in the `ticks` before `tick`.
    #[inline]
    pub fn displacement(&self, tick: u32, ticks: u32) -> Vector {
        let ends = self.at(tick).zip(self.at(tick.saturating_sub(ticks)));
        ends.map_or(Vector::zeros(), |(now, then)| {
            now.tank.position - then.tank.position
        })
    }

    /// Forgets every moment, as at the start of a round.
    pub fn clear(&mut self) {
        self.moments.clear();
    }

    /// Adds a scan, and interpolates the ticks since the one before. A scan that is no later than that is ignored.
    pub fn record(&mut self, tick: u32, tank: Tank, energy: f64) {
        let Some(&last) = self.latest() else {
            self.moments.push(Moment::new(tick, tank, energy));
            return;
        };
        if tick <= last.tick {
            return;
        }
        let mut moment = last;
        for unseen in last.tick + 1..tick {
            let part = f64::from(unseen - last.tick) / f64::from(tick - last.tick);
            moment = moment.followed_by(interpolate(last.tank, tank, part), last.energy);
            moment.seen = false;
            self.moments.push(moment);
        }
        self.moments.push(moment.followed_by(tank, energy));
    }
}

fn interpolate(from: Tank, to: Tank, part: f64) -> Tank {
    Tank::new(
        from.position + (to.position - from.position) * part,
        from.heading + (to.heading - from.heading) * part,
        from.velocity + (to.velocity - from.velocity) * part,
    )
}
