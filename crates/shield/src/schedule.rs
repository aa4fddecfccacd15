//! When to fire at each wave. A late shot forgives more error, and an early one keeps the gun free for the next.

use std::ops::RangeInclusive;

use robosurf_physics::{Point, bullet_damage};
use robosurf_track::Record;
use robosurf_waves::Wave;

use crate::intercept::{Interceptor, POWER, deadline, reload};
use crate::known_gun::KnownGun;

/// The chance that a shot at its very deadline leaves the gun too hot for a wave that is yet to come.
const OVERRUN_RISK: f64 = 0.15;
/// That risk halves with this many ticks in hand.
const HALVING_TICKS: f64 = 4.0;
/// Each tick by which the enemy reloads more slowly than we do is as good as this many in hand.
const TICKS_PER_SPARE_TICK: f64 = 3.0;
/// A sidestep shows in our place, speed or acceleration for this many ticks after the shot's.
const SIDESTEP_SHOWS: u32 = 2;
/// What is left of a shot's worth if the enemy sees its sidestep while aiming.
const SEEN_MOVING: f64 = 0.75;
/// A shot is never planned for longer than this before its deadline.
const WINDOW: u32 = 44;

/// What limits the ticks at which we can fire.
#[derive(Clone, Debug)]
pub(crate) struct Schedule<'a> {
    record: &'a Record,
    place: Point,
    /// The ticks from one of our shots to the next.
    reload: u32,
    /// The shots whose sidestep the enemy would see when it next aims.
    watched: RangeInclusive<u32>,
}

/// A wave to be stopped.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Task {
    pub wave: Wave,
    /// The chance that it comes, which is 1 once it has been fired.
    pub chance: f64,
    /// The error that its forecast is expected to have, in sidesteps.
    pub error: f64,
    /// Whether its bullet comes so straight at us that we have to step aside to cross it.
    pub needs_sidestep: bool,
}

/// A shot at one wave, as the first of the best shots at that and all later waves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlannedShot {
    pub wave: Wave,
    pub tick: u32,
    /// Roughly, the damage that all those shots save.
    pub worth: f64,
}

impl<'a> Schedule<'a> {
    /// For a tank at `place`, whose enemy can next fire at tick `enemy_fires`.
    pub fn new(record: &'a Record, place: Point, enemy_fires: u32, gun: &KnownGun) -> Self {
        let enemy_aims = enemy_fires.saturating_sub(1);
        Self {
            record,
            place,
            reload: reload(record, POWER),
            watched: enemy_aims.saturating_sub(SIDESTEP_SHOWS)..=enemy_aims + gun.delay(),
        }
    }

    /// The next shot of a gun that is `ready` at that tick. The `tasks` come soonest first.
    pub fn next_shot(&self, tasks: &[Task], ready: u32) -> Option<PlannedShot> {
        let mut shots: Vec<PlannedShot> = Vec::new();
        for task in tasks.iter().rev() {
            let later_waves = shots.len();
            let deadline = deadline(self.record.rules(), &task.wave, self.place);
            let its_reload = reload(self.record, task.wave.power());
            let spare_ticks = f64::from(its_reload.saturating_sub(self.reload));
            let earliest = ready.max(deadline.saturating_sub(WINDOW));
            for tick in earliest..deadline {
                let worth = self.worth(task, tick, deadline, spare_ticks);
                if worth > 0.0 {
                    let rest = best_from(&shots[..later_waves], tick + self.reload);
                    shots.push(PlannedShot {
                        wave: task.wave,
                        tick,
                        worth: worth + rest.map_or(0.0, |rest| rest.worth),
                    });
                }
            }
        }
        best_from(&shots, 0)
    }

    /// Roughly, the damage that a shot at `tick` saves. The enemy reloads `spare_ticks` more slowly than we do.
    fn worth(&self, task: &Task, tick: u32, deadline: u32, spare_ticks: f64) -> f64 {
        let wave = &task.wave;
        // A wave shows a tick after it is fired, and the gun needs another to turn.
        if tick < wave.fired() + 2 {
            return 0.0;
        }
        let shot = Interceptor {
            record: self.record,
            place: self.place,
            from: self.place,
            fired: tick,
        };
        let tolerance = shot.tolerance(wave);
        let stops_it = tolerance / (tolerance + task.error);

        let in_hand = f64::from(deadline - tick) + TICKS_PER_SPARE_TICK * spare_ticks;
        let overrun = OVERRUN_RISK * libm::exp2(-in_hand / HALVING_TICKS);

        let worth = task.chance * bullet_damage(wave.power()) * (stops_it - overrun);
        if task.needs_sidestep && self.watched.contains(&tick) {
            worth * SEEN_MOVING
        } else {
            worth
        }
    }
}

fn best_from(shots: &[PlannedShot], tick: u32) -> Option<PlannedShot> {
    let in_time = shots.iter().filter(|shot| shot.tick >= tick);
    in_time.max_by(|a, b| a.worth.total_cmp(&b.worth)).copied()
}
