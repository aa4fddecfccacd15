//! Playing a chase forward: both tanks tick by tick, and the shots that the pursuer fires on the way.

use arrayvec::ArrayVec;
use robosurf_physics::constants::RAM_DAMAGE;
use robosurf_physics::{Drive, Point, Tank, bullet_swing};
use robosurf_predict::Predictor;
use robosurf_track::Moment;
use robosurf_waves::{Span, Wave};

use super::close_gun::{CloseGun, Sight, chance_by_luck};
use super::escape::{Escape, TICKS};
use super::pursuer::Style;
use crate::distancing::PlaceCost;
use crate::scorer::span_standing_at;
use crate::threat::Threat;

/// A ram costs us its damage, and scores the rammer twice that.
const RAM_COST: f64 = 3.0 * RAM_DAMAGE;
/// A shot matters less by this factor for each tick until it is fired, since the pursuer may not drive as foreseen.
const TRUST: f64 = 0.985;
/// The part of the place cost that is paid at each of the ticks that are looked at.
const PLACE_SHARES: [(usize, f64); 3] = [(TICKS / 3, 0.25), (2 * TICKS / 3, 0.25), (TICKS, 0.5)];

/// All that a rollout starts from.
pub(super) struct Scene<'a> {
    pub predictor: Predictor,
    pub me: &'a Moment,
    pub enemy: &'a Moment,
    pub style: Style,
    pub gun: &'a CloseGun,
    pub power: f64,
    /// The ticks from now to the first shot that is not among the threats, and from one shot to the next.
    pub first_shot: usize,
    pub reload: usize,
    pub threats: &'a [Threat],
    pub places: &'a PlaceCost,
}

/// Both tanks, now and after each tick.
#[derive(Clone, Debug, Default)]
pub(super) struct Rollout {
    start: u32,
    ours: ArrayVec<Tank, { TICKS + 1 }>,
    theirs: ArrayVec<Tank, { TICKS + 1 }>,
    /// What walls and rams take.
    crashes: f64,
}

impl Rollout {
    pub fn play(&mut self, scene: &Scene, escape: &Escape) {
        let (mut us, mut them) = (scene.me.tank, scene.enemy.tank);
        self.start = scene.me.tick;
        self.crashes = 0.0;
        self.ours.clear();
        self.theirs.clear();
        self.ours.push(us);
        self.theirs.push(them);
        for tick in (self.start..).take(TICKS) {
            let our_drive = scene
                .predictor
                .drive(us, &escape.orbit(tick, them.position));
            let their_drive = scene.style.drive(&them, &us);
            self.crashes += advance(scene.predictor, &mut us, our_drive, them.position).total();
            self.crashes += advance(scene.predictor, &mut them, their_drive, us.position).ram;
            self.ours.push(us);
            self.theirs.push(them);
        }
    }

    pub fn cost(&self, scene: &Scene) -> f64 {
        let mut cost = self.crashes;
        for threat in scene.threats {
            let span = self.span(scene.predictor, threat.wave());
            cost += span.map_or(0.0, |span| threat.danger(span));
        }
        for fired in (scene.first_shot..TICKS).step_by(scene.reload) {
            cost += self.cost_of_shot(scene, fired);
        }
        for (tick, share) in PLACE_SHARES {
            let places = scene.places.around(self.theirs[tick].position);
            cost += share * places.at(self.ours[tick].position);
        }
        cost
    }

    /// Where we are now, and after each tick.
    pub fn places(&self) -> impl Iterator<Item = Point> {
        self.ours.iter().map(|tank| tank.position)
    }

    /// The offsets at which `wave` hits us.
    pub fn span(&self, predictor: Predictor, wave: &Wave) -> Option<Span> {
        let first = wave.fired().max(self.start + 1);
        let path = self.places().skip((first - self.start) as usize);
        wave.intersect(predictor.rules(), first, path)
    }

    fn cost_of_shot(&self, scene: &Scene, fired: usize) -> f64 {
        let aimed = fired - 1;
        let sight = Sight {
            from: self.theirs[aimed].position,
            target: self.ours[aimed],
            turn_rate: match aimed {
                0 => scene.me.turn_rate,
                _ => self.ours[aimed].heading - self.ours[aimed - 1].heading,
            },
        };
        let origin = self.theirs[fired].position;
        let wave = sight.wave(origin, self.start + fired as u32, scene.power);
        let end = self.ours[TICKS].position;
        let chance = if wave.ticks_to(end, self.start + TICKS as u32) > 0.0 {
            // It has not arrived, and there will be time to dodge it as well as luck does.
            chance_by_luck(&wave, span_standing_at(&wave, end))
        } else {
            let aims = sight.aims(scene.predictor.field(), &wave);
            let span = self.span(scene.predictor, &wave);
            span.map_or(1.0, |span| scene.gun.chance_within(&wave, &aims, span))
        };
        let swing = bullet_swing(scene.power);
        swing * chance * libm::pow(TRUST, fired as f64)
    }
}

struct Crash {
    wall: f64,
    ram: f64,
}

impl Crash {
    fn total(&self) -> f64 {
        self.wall + self.ram
    }
}

/// One tick of `tank`. If it drives into the tank at `other`, it stays where it was.
#[inline]
fn advance(predictor: Predictor, tank: &mut Tank, drive: Drive, other: Point) -> Crash {
    let rules = predictor.rules();
    let step = rules.step(predictor.field(), *tank, drive);
    let touches = rules
        .hit_shape(step.tank.position)
        .overlaps(&rules.hit_shape(other));
    let rams = touches && step.tank.drives_towards(other);
    *tank = if rams {
        Tank::new(tank.position, step.tank.heading, 0.0)
    } else {
        step.tank
    };
    Crash {
        wall: step.wall.map_or(0.0, |wall| wall.damage()),
        ram: if rams { RAM_COST } else { 0.0 },
    }
}
