//! Standing in one place for a round: the waves that come at it, and each tick's orders.

use std::f64::consts::FRAC_PI_2;

use ordered_float::OrderedFloat;
use robosurf_physics::constants::{MAX_POWER, MAX_SPEED};
use robosurf_physics::{Drive, Heading, Point, Tank};
use robosurf_track::{Enemy, Moment, Record, SpentBullet};
use robosurf_waves::{Flight, Shot, Wave, Waves};

use crate::intercept::{Interceptor, POWER, deadline, reload};
use crate::known_gun::KnownGun;
use crate::schedule::{PlannedShot, Schedule, Task};
use crate::sighting::Sighting;
use crate::{Breach, CounterShot, Defence, Guard};

/// An enemy that has not fired for this many ticks is no longer expected to.
const SILENCE: u32 = 50;
/// The shots to come that our gun is kept free for. Those of an enemy that closes in arrive faster than we reload.
const SHOTS_FORESEEN: u32 = 2;
/// Such a shot counts for less than one in the air, so that no real bullet is let through for its sake.
const FORESEEN_CHANCE: f64 = 0.7;
/// The damage that is risked to free the gun for an attack. A hit of ours is worth far less than one of theirs.
const ATTACK_RISK: f64 = 0.003;
/// With more energy than this it attacks even when it is behind.
const ENERGY_TO_SPARE: f64 = 70.0;
/// A sidestep must raise the chance of stopping a bullet by this much, since a gun may react to it.
const SIDESTEP_COST: f64 = 0.08;
/// A bullet that will pass this many sidesteps from our centre can be crossed from where we stand.
const SIDESTEPS_TO_CROSS: f64 = 3.0;
/// The gun starts to turn this many ticks before a shot.
const AIMING_TICKS: u32 = 3;
/// An opponent's aim rests on what it saw in this many ticks before its shot.
const SIGHTING_TICKS: u32 = 2;

#[derive(Clone, Debug)]
pub(crate) struct Stand {
    /// Where we are between sidesteps.
    place: Point,
    sidestep: f64,
    since: u32,
    waves: Waves<Notes>,
    /// The shot that the gun has been turned for.
    aimed: Option<PlannedShot>,
}

/// What is known of one wave.
#[derive(Clone, Debug)]
struct Notes {
    sighting: Sighting,
    /// Whether we skipped a turn while it was aimed or fired, so that the sighting may be wrong.
    is_blurred: bool,
    /// Whether its bullet was first expected so near to our centre that we cannot cross it from there.
    needs_sidestep: bool,
    /// The heading that was likeliest when we last aimed at it.
    expected: Option<Heading>,
    /// The shot that we last aimed at it. No order depends on this.
    shot: Option<CounterShot>,
    /// Whether we have fired at it.
    is_answered: bool,
}

fn defence(flight: &Flight<Notes>, tick: u32) -> Defence {
    let notes = &flight.data;
    // A shot whose tick has come without its being fired was given up.
    let stands = |shot: &CounterShot| notes.is_answered || shot.tick > tick;
    Defence {
        wave: flight.wave,
        expected: notes.expected,
        shot: notes.shot.filter(stands),
    }
}

/// Watching.
impl Stand {
    pub fn new(record: &Record, me: &Moment, sidestep: f64) -> Self {
        Self {
            place: me.tank.position,
            sidestep,
            since: me.tick,
            waves: Waves::new(record.rules()),
            aimed: None,
        }
    }

    pub fn defences(&self, tick: u32) -> impl Iterator<Item = Defence> {
        self.waves
            .surfable()
            .map(move |flight| defence(flight, tick))
    }

    pub fn saw_shot(&mut self, record: &Record, shot: &Shot, gun: &mut KnownGun) {
        let shot = &gun.timed(record, shot);
        gun.saw_shot(record, shot);
        let wave = self.wave(shot.origin, shot.tick, shot.power);
        let Some(sighting) = Sighting::new(record, shot, self.place) else {
            return;
        };
        let wide_by = sighting.pixels(gun.forecast(&sighting).likeliest()).abs();
        let notes = Notes {
            sighting,
            is_blurred: (record.my_track()).has_gap_since(shot.tick.saturating_sub(SIGHTING_TICKS)),
            needs_sidestep: wide_by < SIDESTEPS_TO_CROSS * self.sidestep,
            expected: None,
            shot: None,
            is_answered: false,
        };
        self.waves.confirm(shot.shooter, wave, notes);
    }

    /// Teaches `gun`, and says how the bullet got through if it did, on a wave that we stood for.
    pub fn learn(
        &mut self,
        record: &Record,
        spent: &SpentBullet,
        gun: &mut KnownGun,
    ) -> Option<Breach> {
        let flight = (self.waves).match_bullet(spent.shooter, &spent.bullet, record.tick())?;
        let (notes, heading) = (&flight.data, spent.bullet.heading());
        let offset = heading - flight.wave.bearing();
        let sidesteps = |radians: f64| notes.sighting.pixels(radians).abs() / self.sidestep;

        let was_foreseen = || sidesteps(offset - gun.forecast(&notes.sighting).likeliest()) < 1.0;
        let was_interrupted = || record.my_track().has_gap_since(flight.wave.fired());
        let breach = spent.hit.then(|| Breach {
            defence: defence(flight, record.tick()),
            heading,
            is_from_skipping: notes.is_blurred || (was_interrupted() && was_foreseen()),
        });
        if !notes.is_blurred {
            if let Some(expected) = notes.expected {
                gun.saw_error(sidesteps(heading - expected));
            }
            gun.learn(&notes.sighting, offset);
        }
        breach
    }

    /// Drops the waves that have passed.
    pub fn advance(&mut self, tick: u32) {
        self.waves.advance(tick, self.place, drop);
    }

    /// Whether the tank has been driven away, by orders other than ours.
    pub fn is_left(&self, me: &Moment) -> bool {
        (me.tank.position - self.place).norm() > MAX_SPEED
    }

    fn wave(&self, origin: Point, fired: u32, power: f64) -> Wave {
        let bearing = Heading::between(origin, self.place);
        Wave::new(origin, fired, power, bearing, 1.0)
    }
}

/// Giving orders.
impl Stand {
    pub fn guard(&mut self, record: &Record, me: &Moment, enemy: Enemy, gun: &KnownGun) -> Guard {
        let wait = record.ticks_to_fire(record.my_id());
        let fire = self.pull_trigger(me.tick, wait);

        let enemy_fires = me.tick + record.ticks_to_fire(enemy.id);
        let tasks = self.tasks(record, enemy, enemy_fires, gun);
        let schedule = Schedule::new(record, self.place, enemy_fires, gun);
        let shot_after = |wait: u32| schedule.next_shot(&tasks, me.tick + wait);
        let next_shot = shot_after(fire.map_or(wait.max(1), |power| reload(record, power)));

        let source = next_shot.map_or(enemy.latest.tank.position, |shot| shot.wave.origin());
        let bearing = Heading::between(self.place, source);
        let mut guard = Guard {
            drive: self.turn_side_on(me.tank, bearing),
            gun: Some(bearing),
            fire,
        };

        let is_nearly_cool = fire.is_none() && wait <= AIMING_TICKS;
        if is_nearly_cool && me.energy > enemy.latest.energy.min(ENERGY_TO_SPARE) {
            let after_attack = shot_after(wait + reload(record, MAX_POWER));
            let worth = |shot: Option<PlannedShot>| shot.map_or(0.0, |shot| shot.worth);
            if worth(next_shot) - worth(after_attack) <= ATTACK_RISK {
                return Guard { gun: None, ..guard };
            }
        }

        if let Some(shot) = next_shot
            && shot.tick <= me.tick + AIMING_TICKS
            && let Some((drive, heading)) = self.take_aim(record, me.tank, &shot, gun)
        {
            guard.gun = Some(heading);
            if shot.tick == me.tick + 1 {
                guard.drive = drive;
                self.aimed = Some(shot);
            }
        }
        guard
    }

    fn pull_trigger(&mut self, tick: u32, wait: u32) -> Option<f64> {
        let aimed = self.aimed.take()?;
        if aimed.tick != tick || wait > 0 {
            return None;
        }
        let flight = self.waves.iter_mut().find(|it| it.wave == aimed.wave)?;
        flight.data.is_answered = true;
        Some(POWER)
    }

    /// The waves that we have not fired at and the gun-heat waves, soonest first.
    fn tasks(&self, record: &Record, enemy: Enemy, enemy_fires: u32, gun: &KnownGun) -> Vec<Task> {
        let unanswered = self.waves.surfable().filter(|it| !it.data.is_answered);
        let mut tasks: Vec<Task> = unanswered
            .map(|flight| Task {
                wave: flight.wave,
                chance: 1.0,
                error: gun.error(flight.data.sighting.saw_us_move()),
                needs_sidestep: flight.data.needs_sidestep,
            })
            .collect();

        let (seen, power) = (enemy.latest, record.last_power(enemy.id));
        let silent_since = gun.last_fired().unwrap_or(self.since);
        if seen.energy > 0.0 && seen.tick <= silent_since + SILENCE {
            tasks.extend((0..SHOTS_FORESEEN).map(|shots| {
                let fired = enemy_fires + shots * reload(record, power);
                let driven = seen.tank.motion() * f64::from(fired.saturating_sub(seen.tick));
                Task {
                    wave: self.wave(seen.tank.position + driven, fired, power),
                    chance: FORESEEN_CHANCE,
                    error: gun.error(false),
                    needs_sidestep: false,
                }
            }));
        }
        tasks.sort_by_key(|task| deadline(record.rules(), &task.wave, self.place));
        tasks
    }

    /// The last drive before `shot`, which is a sidestep if that helps, and the gun's heading.
    fn take_aim(
        &mut self,
        record: &Record,
        me: Tank,
        shot: &PlannedShot,
        gun: &KnownGun,
    ) -> Option<(Drive, Heading)> {
        let stay = (self.way_back(me), 0.0);
        let flight = self.waves.iter_mut().find(|it| it.wave == shot.wave)?;
        let forecast = gun.forecast(&flight.data.sighting);
        flight.data.expected = Some(shot.wave.bearing() + forecast.likeliest());

        // It only ever steps one way, since many guns flip their offsets with the way that we last moved.
        let step = (Drive::new(0.0, self.sidestep), SIDESTEP_COST);
        let options = [stay, step].into_iter().filter_map(|(drive, cost)| {
            let interceptor = Interceptor {
                record,
                place: self.place,
                from: record.rules().step(record.field(), me, drive).tank.position,
                fired: shot.tick,
            };
            let (aimed, chance) = interceptor.best_shot(&shot.wave, &forecast)?;
            Some((drive, aimed, chance - cost))
        });
        let (drive, aimed, _) = options.max_by_key(|&(_, _, worth)| OrderedFloat(worth))?;
        flight.data.shot = Some(aimed);
        Some((drive, aimed.heading()))
    }

    /// Comes back from a sidestep, and then keeps its side to the `bearing` of the next bullet.
    fn turn_side_on(&self, tank: Tank, bearing: Heading) -> Drive {
        let back = self.way_back(tank);
        if back.speed.abs() > self.sidestep / 2.0 {
            return back;
        }
        Drive::new((bearing + FRAC_PI_2) - tank.heading, back.speed)
    }

    fn way_back(&self, tank: Tank) -> Drive {
        const ROUNDING: f64 = 1e-9;
        let distance = (self.place - tank.position).dot(&tank.heading.unit());
        if distance.abs() < ROUNDING {
            Drive::STOP
        } else {
            Drive::new(0.0, distance)
        }
    }
}
