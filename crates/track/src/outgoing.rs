//! Our waves at the opponents.

use robosurf_physics::Rules;
use robosurf_waves::{Wave, Waves};

use crate::{Launch, Lesson, Record, Situation};

/// Our waves at each opponent, real and virtual, each with the notes `T` that a gun keeps on it.
#[derive(Clone, Debug)]
pub struct Outgoing<T> {
    waves: Vec<Waves<T>>,
}

impl<T> Outgoing<T> {
    /// No waves yet, in a battle of that many bots.
    pub fn new(rules: Rules, bots: usize) -> Self {
        Self {
            waves: (0..bots).map(|_| Waves::new(rules)).collect(),
        }
    }

    /// Drops every wave. [`Outgoing::launch`] does so at the start of a round.
    pub fn clear(&mut self) {
        self.waves.iter_mut().for_each(Waves::clear);
    }

    /// Adds the waves that left us on the tick before: a real one at every opponent if we fired, and otherwise a
    /// virtual one of `power` at each that had just been scanned. `describe` gives each its notes, and may change its
    /// escape angles.
    ///
    /// Call it once a tick, before [`Outgoing::settle`].
    pub fn launch(
        &mut self,
        record: &Record,
        power: f64,
        mut describe: impl FnMut(Launch) -> (Wave, T),
    ) {
        if record.is_new_round() {
            self.clear();
        }
        let shot = record.just_fired();
        let fired = shot.map_or(record.tick().saturating_sub(1), |shot| shot.fired());
        let real = shot.is_some();
        let power = shot.map_or(power, |shot| shot.bullet().power());
        let (Some(from), Some(aimed)) = (record.my_track().at(fired), fired.checked_sub(1)) else {
            return;
        };
        for enemy in record.enemies() {
            let Some(target) = enemy.track.at(aimed) else {
                continue;
            };
            let was_scanned = target.seen && target.tick == aimed;
            if !real && !was_scanned {
                continue;
            }
            let situation = Situation::new(record.field(), from.tank.position, target);
            let (wave, notes) = describe(Launch {
                enemy: enemy.id,
                situation,
                wave: situation.wave_at(from.tank.position, fired, power),
                real,
            });
            self.waves[enemy.id]
                .launch(record.my_id(), wave, notes)
                .real = real;
        }
    }

    /// Matches this tick's bullets to their waves, and drops the waves that have passed the opponents just scanned.
    pub fn settle(&mut self, record: &Record, mut learn: impl FnMut(usize, Lesson<T>)) {
        let tick = record.tick();
        for spent in record.our_spent_bullets() {
            let waves = &mut self.waves[spent.target];
            if let Some(flight) = waves.match_bullet(spent.shooter, &spent.bullet, tick) {
                let lesson = Lesson::Bullet {
                    flight,
                    heading: spent.bullet.heading(),
                    hit: spent.hit,
                };
                learn(spent.target, lesson);
            }
        }
        for &enemy in record.scanned() {
            if let Some(now) = record.track(enemy).latest() {
                self.waves[enemy].advance(now.tick, now.tank.position, |flight| {
                    learn(enemy, Lesson::Passed(&flight))
                });
            }
        }
    }
}
