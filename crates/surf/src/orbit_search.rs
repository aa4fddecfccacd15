//! True surfing, after PEZ's Butterfly: on every tick, go forward, reverse or brake.

use ordered_float::OrderedFloat;
use robosurf_physics::constants::MAX_SPEED;
use robosurf_physics::{Point, Tank};
use robosurf_predict::{Batch, Orbit, Paths, Predictor};
use robosurf_waves::Trajectory;

use crate::scorer::PathScorer;
use crate::threat::Threat;

/// Parts of top speed.
const FORWARD: f64 = 1.0;
const REVERSE: f64 = -1.0;
const BRAKE: f64 = 0.0;

/// Each option, paired with what can follow once the closest wave has passed, so that it leaves a way out of the next.
/// Eight paths are one SIMD batch.
const OPTIONS: [(f64, f64); PATHS] = [
    (FORWARD, FORWARD),
    (FORWARD, REVERSE),
    (FORWARD, BRAKE),
    (REVERSE, FORWARD),
    (REVERSE, REVERSE),
    (REVERSE, BRAKE),
    (BRAKE, FORWARD),
    (BRAKE, REVERSE),
];
const PATHS: usize = 8;
/// The paths of an option stand together, this many at most.
const SEQUELS: usize = 3;

/// How far it looks while no wave is in the air.
const IDLE_TICKS: usize = 14;
const MAX_TICKS: usize = 50;
/// The speed at which an orbit is taken to draw away from a wave.
const RETREAT_SPEED: f64 = 1.0;
/// The sequel starts this many ticks before the wave has wholly passed, and prediction goes on this many after.
const OVERLAP: usize = 2;

/// Within this range the enemy itself is a greater danger than its wave, and is orbited in its place.
const CLOSE: f64 = 200.0;
/// Being further off than wanted counts only up to this part of the wanted range.
const MAX_SURPLUS: f64 = 0.3;
/// Every path has this danger, which keeps dive protection at work where no wave is dangerous.
const BASE_DANGER: f64 = 0.1;
const CRASH_DANGER: f64 = 0.2;

robosurf_api::parameters! {
    /// The distancing and dive protection of an [`OrbitSearch`].
    pub struct OrbitSettings {
        /// The range that it tries to hold.
        distance: f64 = 550.0, 100.0..=1000.0;
        /// The radians by which it would head outwards at no range at all.
        retreat: f64 = 1.0, 0.0..=1.5;
        /// The power of the range lost that multiplies a path's danger.
        dive_protection: f64 = 2.5, 0.0..=8.0;
    }
}

/// True surfing: orbits the closest wave's origin, and takes the least dangerous of forward, reverse and brake.
#[derive(Debug)]
pub struct OrbitSearch {
    settings: OrbitSettings,
    batch: Batch,
    paths: Paths,
    scorer: PathScorer,
    /// 1 while forward is clockwise.
    direction: f64,
    chosen: Option<usize>,
}

/// Three moments of the prediction, in ticks from now.
struct Horizon {
    /// When an option gives way to its sequel.
    switch: usize,
    /// When its place is judged for dives and crashes.
    judged: usize,
    end: usize,
}

impl OrbitSearch {
    /// A search that starts out clockwise.
    pub fn new(predictor: Predictor, settings: OrbitSettings) -> Self {
        Self {
            settings,
            batch: Batch::new(predictor),
            paths: Paths::default(),
            scorer: PathScorer::new(predictor.rules()),
            direction: 1.0,
            chosen: None,
        }
    }

    /// The safest orbit for `me` at `tick`, unless there is nothing to orbit. `threats` come soonest first.
    pub fn best(
        &mut self,
        me: Tank,
        tick: u32,
        threats: &[Threat],
        enemies: &[Point],
    ) -> Option<Orbit> {
        self.chosen = None;
        let orbit = self.orbit(me.position, threats.first(), enemies)?;
        let horizon = Horizon::new(me.position, tick, threats);
        let options = OPTIONS.map(|(option, sequel)| {
            let speeds = [option, option, sequel].map(|part| part * self.direction * MAX_SPEED);
            orbit.throttled(speeds, [0, horizon.switch as u32])
        });
        self.batch
            .orbits(&[me], &options, horizon.end, &mut self.paths);

        let mut dangers = [BASE_DANGER; PATHS];
        self.scorer
            .add_dangers(threats, &self.paths, tick, 1.0, &mut dangers);
        self.punish_dives_and_crashes(me.position, enemies, horizon.judged, &mut dangers);

        let best = (0..PATHS).min_by_key(|&path| OrderedFloat(dangers[path]))?;
        self.chosen = Some(best);
        self.direction = options[best].speed(0).signum();
        Some(options[best])
    }

    /// The paths of the last search.
    pub fn paths(&self) -> &Paths {
        &self.paths
    }

    /// Which of them it chose.
    pub fn chosen(&self) -> Option<usize> {
        self.chosen
    }

    /// The danger that the shadows of our `bullet` would take off the chosen path, for a tank now at `place`.
    pub fn cover(&self, threats: &[Threat], bullet: &Trajectory, place: Point) -> f64 {
        self.chosen
            .map_or(0.0, |path| self.scorer.cover(threats, path, bullet, place))
    }

    /// What to circle, and how far to head outwards to get back to the wanted range.
    fn orbit(&self, me: Point, closest_wave: Option<&Threat>, enemies: &[Point]) -> Option<Orbit> {
        let enemy = enemies
            .iter()
            .copied()
            .min_by_key(|enemy| OrderedFloat((enemy - me).norm_squared()));
        let origin = closest_wave.map(|threat| threat.wave().origin());
        let centre = match enemy {
            Some(enemy) if (enemy - me).norm() < CLOSE => enemy,
            _ => origin.or(enemy)?,
        };
        let range = (enemy.unwrap_or(centre) - me).norm();
        let shortfall = 1.0 - range / self.settings.distance;
        let urgency = shortfall.abs().sqrt().min(1.0);
        let outwards = self.settings.retreat * shortfall.max(-MAX_SURPLUS) * urgency;
        Some(Orbit::new(centre, 0.0).tilted(outwards))
    }

    /// An option's paths are the same up to `ticks`, so the first stands for them all.
    fn punish_dives_and_crashes(
        &self,
        me: Point,
        enemies: &[Point],
        ticks: usize,
        dangers: &mut [f64],
    ) {
        let crowding_now = crowding(me, enemies);
        for (option, dangers) in dangers.chunks_mut(SEQUELS).enumerate() {
            let path = option * SEQUELS;
            let crashes = self.paths.wall_hit(path).is_some_and(|tick| tick <= ticks);
            let crash = if crashes { CRASH_DANGER } else { 0.0 };
            // Against one enemy, this is (range now / range then) to the power of the dive protection.
            let growth = crowding(self.paths.position(path, ticks), enemies) / crowding_now;
            let dive = libm::exp(libm::log(growth) * self.settings.dive_protection / 2.0);
            for danger in dangers {
                *danger = (*danger + crash) * dive;
            }
        }
    }
}

impl Horizon {
    fn new(me: Point, tick: u32, threats: &[Threat]) -> Self {
        let passing =
            |threat: &Threat| threat.ticks_to_pass(me, tick, RETREAT_SPEED).min(MAX_TICKS);
        let first_wave = threats.first().map(passing);
        let second_wave = threats.get(1).map(passing);
        let switch = first_wave.map_or(IDLE_TICKS, |ticks| ticks.saturating_sub(OVERLAP).max(1));
        let judged = switch.max(IDLE_TICKS / 2);
        let last_wave = second_wave.or(first_wave).unwrap_or(0);
        Self {
            switch,
            judged,
            end: last_wave.max(judged) + OVERLAP,
        }
    }
}

/// The sum of 1 / distance² over the enemies, and never 0.
fn crowding(place: Point, enemies: &[Point]) -> f64 {
    let nearness = |enemy: &Point| 1.0 / (enemy - place).norm_squared().max(1.0);
    enemies.iter().map(nearness).sum::<f64>() + 1e-9
}
