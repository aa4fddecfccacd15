//! Fleeing a rammer. Its place and its shots depend on how we drive, so waves alone cannot say which way is safe.

mod close_gun;
mod escape;
mod pursuer;
mod rollout;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use robosurf_physics::constants::{MAX_POWER, MIN_POWER};
use robosurf_physics::{Drive, Point};
use robosurf_predict::Predictor;
use robosurf_track::{Record, Track};
use robosurf_waves::{Shot, Trajectory, Waves};

use crate::distancing::PlaceCost;
use crate::threat::{Threat, timely_shadows};
use close_gun::{AIMS, CloseGun, Sight};
use escape::{Escape, TICKS};
use pursuer::Pursuer;
use rollout::{Rollout, Scene};

/// An opponent is studied within this range.
const WATCHED_RANGE: f64 = 350.0;
/// Each tick moves its mean closing speed by this part.
const CLOSING_RATE: f64 = 0.01;
/// It is a pursuer if that mean is above this, in pixels a tick.
const PURSUIT_SPEED: f64 = 3.0;
/// The escapes that are tried on a tick. One in so many owes nothing to the best so far.
const TRIES: f64 = 32.0;
const TRIES_PER_FRESH_START: u32 = 4;

/// A search for the way to flee an opponent that keeps driving at us.
///
/// It learns how the opponent steers and which simple gun it has. Each way that it tries is then played forward for both
/// tanks, with the rams, and with the shots that the pursuer would fire at that very path.
///
/// Call [`observe`](Self::observe) on every tick, and [`flee`](Self::flee) while a pursuer is near. It heeds only the
/// last opponent of a round.
#[derive(Clone, Debug)]
pub struct Chase {
    predictor: Predictor,
    closing_speed: f64,
    /// How far away the last opponent is on this tick, if it is a pursuer.
    pursuer_range: Option<f64>,
    pursuer: Pursuer,
    gun: CloseGun,
    power: f64,
    /// The waves in the air, each with where the simple guns would have aimed.
    waves: Waves<[f64; AIMS]>,
    rng: Xoshiro256PlusPlus,
    best: Option<Escape>,
    rollout: Rollout,
}

impl Chase {
    /// A search that knows nothing of the opponent yet, and whose random choices follow from `seed`.
    pub fn new(predictor: Predictor, seed: u64) -> Self {
        Self {
            predictor,
            closing_speed: 0.0,
            pursuer_range: None,
            pursuer: Pursuer::default(),
            gun: CloseGun::default(),
            power: MAX_POWER,
            waves: Waves::new(predictor.rules()),
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            best: None,
            rollout: Rollout::default(),
        }
    }

    /// Takes in one tick.
    pub fn observe(&mut self, record: &Record) {
        if record.is_new_round() {
            self.waves.clear();
            self.best = None;
        }
        self.pursuer_range = None;
        let Some(enemy) = record.last_enemy() else {
            return;
        };
        for shot in record.shots() {
            self.add_wave(shot, record.track(shot.shooter), record.my_track());
        }
        for spent in record.enemy_bullets() {
            let bullet = &spent.bullet;
            if let Some(flight) = self
                .waves
                .match_bullet(spent.shooter, bullet, record.tick())
            {
                let offset = bullet.heading() - flight.wave.bearing();
                self.gun.learn(&flight.wave, &flight.data, offset);
            }
        }
        self.study_steering(record.my_track(), enemy.track);
    }

    /// Whether an opponent that keeps driving at us is now within `range`.
    pub fn is_pursued_within(&self, range: f64) -> bool {
        self.pursuer_range.is_some_and(|distance| distance < range)
    }

    fn add_wave(&mut self, shot: &Shot, enemy: &Track, ours: &Track) {
        let aimed = shot.tick.saturating_sub(1);
        let (Some(shooter), Some(target)) = (enemy.at(aimed), ours.at(aimed)) else {
            return;
        };
        if (shot.origin - target.tank.position).norm() > WATCHED_RANGE {
            return;
        }
        let sight = Sight {
            from: shooter.tank.position,
            target: target.tank,
            turn_rate: target.turn_rate,
        };
        let wave = sight.wave(shot.origin, shot.tick, shot.power);
        self.waves.confirm(
            shot.shooter,
            wave,
            sight.aims(self.predictor.field(), &wave),
        );
        self.power = shot.power;
    }

    fn study_steering(&mut self, ours: &Track, enemy: &Track) {
        let ([.., we_were, me], [.., it_was, it]) = (ours.moments(), enemy.moments()) else {
            return;
        };
        self.waves.advance(me.tick, me.tank.position, drop);
        if it.tick != me.tick || it.energy < MIN_POWER {
            return;
        }
        let line = me.tank.position - it.tank.position;
        let distance = line.norm();
        let closing_speed = it.course.dot(&line) / distance.max(1.0) * it.tank.velocity.abs();
        self.closing_speed += CLOSING_RATE * (closing_speed - self.closing_speed);
        let is_pursuer = self.closing_speed > PURSUIT_SPEED;
        if is_pursuer && distance < WATCHED_RANGE && it_was.seen {
            self.pursuer
                .learn(self.predictor, it_was.tank, we_were.tank, it.tank);
        }
        self.pursuer_range = is_pursuer.then_some(distance);
    }

    /// The order for this tick, or None without an opponent. `effort`, from 0 to 1, is the part of its tries that it makes.
    pub fn flee(
        &mut self,
        record: &Record,
        threats: &[Threat],
        places: &PlaceCost,
        effort: f64,
    ) -> Option<Drive> {
        let enemy = record.last_enemy()?;
        let (me, it) = (record.my_track().latest()?, enemy.latest);
        let reload = record
            .rules()
            .ticks_to_reload(self.power, record.gun_cooling());
        let reload = (reload as usize).min(TICKS);
        // A shot that is aimed already is a gun-heat wave.
        let is_foreseen = threats.iter().any(|it| it.wave().fired() >= me.tick);
        let cool = record.ticks_to_fire(enemy.id) as usize;
        let scene = Scene {
            predictor: self.predictor,
            me,
            enemy: it,
            style: self.pursuer.likeliest(),
            gun: &self.gun,
            power: self.power.min(it.energy),
            first_shot: if is_foreseen {
                cool + reload
            } else {
                cool.max(1)
            },
            reload,
            threats,
            places,
        };

        let rng = &mut self.rng;
        let mut best = self.best.unwrap_or_else(|| Escape::random(me.tick, rng));
        let mut cost_of = |escape: &Escape| {
            self.rollout.play(&scene, escape);
            self.rollout.cost(&scene)
        };
        let mut least = cost_of(&best);
        for attempt in 0..(TRIES * effort.min(1.0)) as u32 {
            let escape = if attempt.is_multiple_of(TRIES_PER_FRESH_START) {
                Escape::random(me.tick, rng)
            } else {
                best.varied(me.tick, rng)
            };
            let cost = cost_of(&escape);
            if cost < least {
                (best, least) = (escape, cost);
            }
        }
        self.best = Some(best);
        self.rollout.play(&scene, &best);
        let orbit = best.orbit(me.tick, it.tank.position);
        Some(self.predictor.drive(me.tank, &orbit))
    }

    /// Where the last plan puts the tank on that tick and the next ones.
    pub fn course(&self) -> impl Iterator<Item = Point> {
        self.rollout.places()
    }

    /// The danger that the shadows of our `bullet` would take off the last plan, for a tank now at `place`.
    pub fn cover(&self, threats: &[Threat], bullet: &Trajectory, place: Point) -> f64 {
        let mut spared = 0.0;
        for threat in threats {
            timely_shadows(threat.wave(), bullet, place, |shadow| {
                if let Some(span) = self.rollout.span(self.predictor, threat.wave()) {
                    spared += threat.spared(span, &shadow);
                }
            });
        }
        spared
    }
}
