//! One bullet against another.
//!
//! Two bullets collide if the stretches that they fly in one tick cross, and parallel stretches never do. So ours has to
//! start beside the other's line. The nearer to us they meet, the steeper they cross, and the more error is forgiven.

use robosurf_physics::constants::MIN_POWER;
use robosurf_physics::{Bullet, Heading, Point, Rules, bullet_speed};
use robosurf_track::Record;
use robosurf_waves::{Span, Trajectory, Wave};

use crate::CounterShot;
use crate::forecast::Forecast;

/// Any bullet stops any other, so the cheapest is fired.
pub(crate) const POWER: f64 = MIN_POWER;
/// A bullet from nearer than this arrives before one of ours can meet it.
pub(crate) const TOO_CLOSE: f64 = 90.0;
/// Our tank is this much larger than it is, to allow for its sidestep.
const MARGIN: f64 = 1.0;
/// The guesses that are tried as the line to cross.
const LINES_TRIED: usize = 5;

/// A bullet of ours that is yet to be aimed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Interceptor<'a> {
    pub record: &'a Record,
    /// Where we stand between sidesteps.
    pub place: Point,
    pub from: Point,
    pub fired: u32,
}

/// The part of a line from a wave's origin that both bullets pass in the same tick.
struct Meeting {
    /// The distance of its middle from the wave's origin.
    radius: f64,
    /// Its length over its distance from us, which is the shadow's width over our distance from the line.
    steepness: f64,
}

/// The first tick at which `wave` can hit a tank at `place`. Its bullet has to be stopped on an earlier one.
pub(crate) fn deadline(rules: Rules, wave: &Wave, place: Point) -> u32 {
    let nearest = rules.hit_shape(place).nearest(wave.origin());
    let distance = (nearest - wave.origin()).norm() - MARGIN;
    wave.fired() + (distance / wave.speed()) as u32
}

/// The ticks from a shot of that `power` to the same gun's next.
pub(crate) fn reload(record: &Record, power: f64) -> u32 {
    record.rules().ticks_to_reload(power, record.gun_cooling())
}

impl Interceptor<'_> {
    /// The error, in sidesteps, that a shot at this tick forgives, if the bullet came straight at us. 0 if they cannot meet.
    pub fn tolerance(&self, wave: &Wave) -> f64 {
        let distance = (self.from - wave.origin()).norm();
        let meeting = self.meeting(wave, distance, 0.0);
        meeting.map_or(0.0, |meeting| meeting.steepness)
    }

    /// The shot that is likeliest to stop the bullet, and that chance.
    pub fn best_shot(&self, wave: &Wave, forecast: &Forecast) -> Option<(CounterShot, f64)> {
        let mut best = None;
        for guess in forecast.guesses.iter().take(LINES_TRIED) {
            let Some(shot) = self.shot_across(wave, guess.offset) else {
                continue;
            };
            let chance = self.chance_to_stop(wave, forecast, shot.heading());
            if best.is_none_or(|(_, best)| chance > best) {
                best = Some((shot, chance));
            }
        }
        best
    }

    /// The shot that meets a bullet at `offset` in the middle of its shadow.
    fn shot_across(&self, wave: &Wave, offset: f64) -> Option<CounterShot> {
        let line = (wave.bearing() + offset).unit();
        let to_us = self.from - wave.origin();
        let meeting = self.meeting(wave, to_us.dot(&line), to_us.perp(&line))?;
        Some(CounterShot {
            tick: self.fired,
            from: self.from,
            meeting: wave.origin() + line * meeting.radius,
            place: self.place,
        })
    }

    /// The best meeting on a line from the wave's origin, when we are `along` it and `aside` from it.
    fn meeting(&self, wave: &Wave, along: f64, aside: f64) -> Option<Meeting> {
        // Where on the line our bullet can be at a tick.
        let reach = |tick: u32| {
            let flown = f64::from(tick - self.fired) * bullet_speed(POWER);
            along - (flown * flown - aside * aside).max(0.0).sqrt()
        };
        for tick in self.fired..deadline(self.record.rules(), wave, self.place) {
            let inner = wave.radius(tick).max(reach(tick + 1));
            let outer = wave.radius(tick + 1).min(reach(tick));
            if inner < outer {
                let radius = inner.midpoint(outer);
                let steepness = (outer - inner) / (along - radius);
                return Some(Meeting { radius, steepness });
            }
        }
        None
    }

    fn chance_to_stop(&self, wave: &Wave, forecast: &Forecast, heading: Heading) -> f64 {
        let mut chance = 0.0;
        self.sure_shadows(wave, heading, |span| chance += forecast.chance_within(span));
        chance
    }

    /// Calls `found` with the offsets at which a shot along `heading` stops the bullet in time.
    pub fn sure_shadows(&self, wave: &Wave, heading: Heading, mut found: impl FnMut(Span)) {
        let bullet = Bullet::new(self.from, heading, POWER);
        let deadline = deadline(self.record.rules(), wave, self.place);
        Trajectory::new(self.record.rules(), self.record.field(), bullet, self.fired).shadows(
            wave,
            |shadow| {
                // Half shadows overlap the sure one, and a shield cannot live on halves.
                if shadow.tick < deadline && shadow.certainty == 1.0 {
                    found(shadow.span);
                }
            },
        );
    }
}
