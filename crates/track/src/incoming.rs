//! The opponents' waves at us.

use robosurf_physics::Rules;
use robosurf_waves::{Shot, Wave, Waves};

use crate::{Launch, Lesson, Record};

/// The opponents' waves at us, each with the notes `T` that a movement keeps on it.
#[derive(Clone, Debug)]
pub struct Incoming<T> {
    waves: Waves<T>,
    virtual_waves: bool,
}

impl<T> Incoming<T> {
    /// Keeps only the waves that carry a bullet.
    pub fn real(rules: Rules) -> Self {
        Self {
            waves: Waves::new(rules),
            virtual_waves: false,
        }
    }

    /// Says whether, from now on, each scan that shows no shot launches a virtual wave.
    pub fn set_virtual_waves(&mut self, wanted: bool) {
        self.virtual_waves = wanted;
    }

    /// The waves in the air.
    pub fn waves(&self) -> &Waves<T> {
        &self.waves
    }

    /// The waves in the air, to change their notes.
    pub fn waves_mut(&mut self) -> &mut Waves<T> {
        &mut self.waves
    }

    /// Adds this tick's waves. `describe` gives each its notes, and may change its escape angles.
    ///
    /// Call it once a tick, before [`Incoming::settle`].
    pub fn launch(&mut self, record: &Record, mut describe: impl FnMut(Launch) -> (Wave, T)) {
        if record.is_new_round() {
            self.waves.clear();
        }
        for shot in record.shots() {
            if let Some(launch) = Launch::of_shot(record, shot, record.my_id()) {
                let (wave, notes) = describe(launch);
                self.waves.confirm(launch.enemy, wave, notes);
            }
        }
        if !self.virtual_waves {
            return;
        }
        for &enemy in record.scanned() {
            if let Some(launch) = virtual_launch(record, enemy) {
                let (wave, notes) = describe(launch);
                self.waves.launch(enemy, wave, notes);
            }
        }
    }

    /// Matches this tick's bullets to their waves, and drops the waves that have passed us.
    pub fn settle(&mut self, record: &Record, mut learn: impl FnMut(Lesson<T>)) {
        let tick = record.tick();
        for spent in record.enemy_bullets() {
            if let Some(flight) = self.waves.match_bullet(spent.shooter, &spent.bullet, tick) {
                learn(Lesson::Bullet {
                    flight,
                    heading: spent.bullet.heading(),
                    hit: spent.hit,
                });
            }
        }
        if let Some(us) = record.my_track().latest() {
            self.waves.advance(tick, us.tank.position, |flight| {
                learn(Lesson::Passed(&flight))
            });
        }
    }
}

/// The wave that `enemy` could have fired on the tick before, unless it did fire.
fn virtual_launch(record: &Record, enemy: usize) -> Option<Launch> {
    if record.shots().iter().any(|shot| shot.shooter == enemy) {
        return None;
    }
    let from = record.track(enemy).at(record.tick().saturating_sub(1))?;
    let shot = Shot::new(
        enemy,
        from.tick,
        from.tank.position,
        record.last_power(enemy),
    );
    let launch = Launch::of_shot(record, &shot, record.my_id())?;
    Some(Launch {
        real: false,
        ..launch
    })
}
