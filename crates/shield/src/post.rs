//! Holding one place for a round: the waves that come at it, and each tick's orders.

use std::f64::consts::FRAC_PI_2;

use ordered_float::OrderedFloat;
use robosurf_physics::constants::MAX_POWER;
use robosurf_physics::{Bullet, Drive, Field, Heading, Point, Rules, Tank};
use robosurf_track::{Moment, Track};
use robosurf_waves::{Shot, Wave, Waves};

use super::Guard;
use super::aims::{aims, lag};
use super::creep;
use super::forecast::{Pace, Sighting};
use super::gun::{KnownGun, ticks_to_reload};
use super::intercept::{Interceptor, POWER, deadline};
use super::schedule::{Choice, Task, Timing};
use crate::Duellist;

/// The only shooter.
const ENEMY: usize = 0;
/// An enemy that has not fired for this many ticks is no longer expected to.
const SILENCE: u32 = 50;
/// The shots to come that our gun is kept free for. Those of an enemy that closes in arrive faster than we reload.
const SHOTS_FORESEEN: u32 = 2;
/// Such a shot counts for less than one in the air, so that no real bullet is let through for its sake.
const FORESEEN_CHANCE: f64 = 0.7;
/// The damage that is risked to free the gun for an attack. A hit of ours is worth far less than one of theirs.
const ATTACK_RISK: f64 = 0.003;
/// With more energy than this it attacks even when it is behind.
const RICH: f64 = 70.0;
/// A sidestep shows in our place, speed or acceleration for this many ticks after the shot's.
const SIDESTEP_SHOWS: u32 = 2;
/// A sidestep must raise the chance of stopping a bullet by this much, since a gun may react to it.
const SIDESTEP_COST: f64 = 0.08;
/// A bullet that will pass this many sidesteps from our centre can be crossed from where we stand.
const WIDE_SIDESTEPS: f64 = 3.0;
/// A pattern matcher can take too long over a record of nothing but standing, and then skips turns and aims wildly. A
/// step this long is rounded to a speed of 1, and so breaks the record up.
const BOLD_SIDESTEP: f64 = 0.6;
/// The gun starts to turn this many ticks before a shot.
const AIMING_TICKS: u32 = 3;
/// A tank this near to its post is on it.
const ROUNDING: f64 = 1e-9;

/// What stays the same for a battle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Setup {
    pub rules: Rules,
    pub field: Field,
    pub gun_cooling: f64,
    pub sidestep: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Post {
    setup: Setup,
    /// Where we stand between sidesteps.
    place: Point,
    taken_at: u32,
    waves: Waves<Incoming>,
    /// The shot that the gun has been turned for.
    aimed: Option<Choice>,
}

#[derive(Clone, Debug)]
struct Incoming {
    sighting: Sighting,
    /// The pixels by which its bullet was first expected to pass our centre.
    wide_by: f64,
    /// The heading that was likeliest when we last aimed at it.
    expected: Option<Heading>,
    /// Whether we have fired at it.
    answered: bool,
}

impl Post {
    pub fn new(setup: Setup, me: &Moment) -> Self {
        Self {
            setup,
            place: me.tank.position,
            taken_at: me.tick,
            waves: Waves::new(setup.rules),
            aimed: None,
        }
    }

    pub fn waves(&self) -> impl Iterator<Item = (&Wave, Option<Heading>)> {
        self.waves
            .surfable()
            .map(|flight| (&flight.wave, flight.data.expected))
    }

    pub fn fired(&mut self, shot: &Shot, pace: Pace, enemy: &Track, ours: &Track, gun: &KnownGun) {
        let Some(aims) = aims(shot, enemy, ours) else {
            return;
        };
        let wave = self.wave(shot.origin, shot.tick, shot.power);
        let lag = lag(shot, enemy, ours).unwrap_or(0.0);
        let sighting = Sighting::new(&wave, aims, lag, self.place, pace);
        let likeliest = gun.forecast(&sighting).guesses.first().copied();
        let incoming = Incoming {
            wide_by: likeliest.map_or(0.0, |guess| sighting.pixels(guess.offset).abs()),
            sighting,
            expected: None,
            answered: false,
        };
        self.waves.confirm(ENEMY, wave, incoming);
    }

    /// Teaches `gun`, and says whether the bullet was aimed in a known way.
    pub fn saw_bullet(
        &mut self,
        bullet: &Bullet,
        tick: u32,
        hit_us: bool,
        gun: &mut KnownGun,
    ) -> bool {
        let Some(flight) = self.waves.match_bullet(ENEMY, bullet, tick) else {
            return false;
        };
        let sighting = &flight.data.sighting;
        if let Some(expected) = flight.data.expected {
            let pixels = sighting.pixels(bullet.heading() - expected).abs();
            gun.note_error(pixels / self.setup.sidestep);
        }
        gun.learn(&flight.wave, sighting, bullet, hit_us)
    }

    pub fn guard(
        &mut self,
        me: &Moment,
        ticks_to_cool: u32,
        enemy: &Duellist,
        seen: &Moment,
        gun: &KnownGun,
    ) -> Guard {
        self.waves.advance(me.tick, self.place, drop);
        let fire = self.pull_trigger(me.tick, ticks_to_cool);
        if gun.has_skipped {
            self.setup.sidestep = self.setup.sidestep.max(BOLD_SIDESTEP);
        }
        if gun.creep.is_on() {
            self.place -= me.tank.heading.unit() * creep::SPEED;
        }
        let enemy_fires = me.tick + enemy.ticks_to_cool;
        let tasks = self.tasks(seen, enemy_fires, gun);
        let shot_after = |wait: u32| {
            self.timing(me.tick + wait, enemy_fires, gun)
                .next_shot(&tasks)
        };

        let next_shot = shot_after(match fire {
            Some(_) => self.reload(POWER),
            None => ticks_to_cool.max(1),
        });
        let source = next_shot.map_or(seen.tank.position, |shot| shot.wave.origin());
        let bearing = Heading::between(self.place, source);
        let mut guard = Guard {
            drive: self.stand(me.tank, bearing),
            gun: Some(bearing),
            fire,
        };

        let is_nearly_cool = fire.is_none() && ticks_to_cool <= AIMING_TICKS;
        if is_nearly_cool && me.energy > seen.energy.min(RICH) {
            let after_attack = shot_after(ticks_to_cool + self.reload(MAX_POWER));
            let worth = |shot: Option<Choice>| shot.map_or(0.0, |shot| shot.worth);
            if worth(next_shot) - worth(after_attack) <= ATTACK_RISK {
                guard.gun = None;
                return guard;
            }
        }

        if let Some(shot) = next_shot
            && shot.tick <= me.tick + AIMING_TICKS
            && let Some((drive, heading)) = self.take_aim(me.tank, &shot, gun)
        {
            guard.gun = Some(heading);
            if shot.tick == me.tick + 1 {
                guard.drive = drive;
                self.aimed = Some(shot);
            }
        }
        guard
    }

    fn pull_trigger(&mut self, tick: u32, ticks_to_cool: u32) -> Option<f64> {
        let aimed = self.aimed.take()?;
        if aimed.tick != tick || ticks_to_cool > 0 {
            return None;
        }
        let mut flights = self.waves.iter_mut();
        let flight = flights.find(|flight| flight.wave == aimed.wave)?;
        flight.data.answered = true;
        Some(POWER)
    }

    /// The waves that we have not fired at, soonest first.
    fn tasks(&self, enemy: &Moment, enemy_fires: u32, gun: &KnownGun) -> Vec<Task> {
        let unanswered = self.waves.surfable().filter(|it| !it.data.answered);
        let mut tasks: Vec<Task> = unanswered
            .map(|flight| Task {
                wave: flight.wave,
                chance: 1.0,
                needed_leeway: gun.needed_leeway(flight.data.sighting.saw_us_move()),
                needs_sidestep: flight.data.wide_by < WIDE_SIDESTEPS * self.setup.sidestep,
            })
            .collect();
        let silent_since = gun.last_fired.unwrap_or(self.taken_at);
        if enemy.energy > 0.0 && enemy.tick <= silent_since + SILENCE {
            let power = gun.record.power;
            for shots in 0..SHOTS_FORESEEN {
                let fired = enemy_fires + shots * self.reload(power);
                tasks.push(Task {
                    wave: self.gun_heat_wave(enemy, fired, power),
                    chance: FORESEEN_CHANCE,
                    needed_leeway: gun.needed_leeway(false),
                    needs_sidestep: false,
                });
            }
        }
        tasks.sort_by_key(|task| deadline(self.setup.rules, &task.wave, self.place));
        tasks
    }

    /// A coming shot of the enemy's, if it drives on as it does.
    fn gun_heat_wave(&self, enemy: &Moment, fired: u32, power: f64) -> Wave {
        let ticks = f64::from(fired.saturating_sub(enemy.tick));
        self.wave(
            enemy.tank.position + enemy.tank.motion() * ticks,
            fired,
            power,
        )
    }

    /// For a gun of ours that is `ready` at that tick.
    fn timing(&self, ready: u32, enemy_fires: u32, gun: &KnownGun) -> Timing {
        let enemy_aims = enemy_fires.saturating_sub(1);
        Timing {
            soonest: self.interceptor(self.place, ready),
            reload: self.reload(POWER),
            gun_cooling: self.setup.gun_cooling,
            trust: gun.trust(),
            watched: enemy_aims.saturating_sub(SIDESTEP_SHOWS)..=enemy_aims + gun.delay,
        }
    }

    /// The last drive before `shot`, which is a sidestep if that helps, and the gun's heading.
    fn take_aim(&mut self, me: Tank, shot: &Choice, gun: &KnownGun) -> Option<(Drive, Heading)> {
        let wave = &shot.wave;
        let flight = self.waves.iter_mut().find(|flight| flight.wave == *wave)?;
        let forecast = gun.forecast(&flight.data.sighting);
        flight.data.expected = Some(wave.bearing() + forecast.guesses.first()?.offset);

        let Setup {
            rules,
            field,
            sidestep,
            ..
        } = self.setup;
        let stay = (self.way_back(me), 0.0);
        // It only ever steps one way, since many guns flip their offsets with the way that we last moved.
        let step = (Drive::new(0.0, sidestep), SIDESTEP_COST);
        let options = [stay, step].into_iter().filter_map(|(drive, cost)| {
            let from = rules.step(field, me, drive).tank.position;
            let (heading, chance) = self
                .interceptor(from, shot.tick)
                .best_heading(wave, &forecast)?;
            Some((drive, heading, chance - cost))
        });
        let (drive, heading, _) = options.max_by_key(|&(_, _, worth)| OrderedFloat(worth))?;
        Some((drive, heading))
    }

    /// Comes back from a sidestep, and then keeps its side to the `bearing` of the next bullet.
    fn stand(&self, tank: Tank, bearing: Heading) -> Drive {
        let back = self.way_back(tank);
        if back.speed.abs() > self.setup.sidestep / 2.0 {
            return back;
        }
        Drive::new((bearing + FRAC_PI_2) - tank.heading, back.speed)
    }

    fn way_back(&self, tank: Tank) -> Drive {
        let distance = (self.place - tank.position).dot(&tank.heading.unit());
        if distance.abs() < ROUNDING {
            Drive::STOP
        } else {
            Drive::new(0.0, distance)
        }
    }

    fn wave(&self, origin: Point, fired: u32, power: f64) -> Wave {
        Wave::new(
            origin,
            fired,
            power,
            Heading::between(origin, self.place),
            1.0,
        )
    }

    fn reload(&self, power: f64) -> u32 {
        ticks_to_reload(power, self.setup.gun_cooling)
    }

    fn interceptor(&self, from: Point, fired: u32) -> Interceptor {
        Interceptor {
            rules: self.setup.rules,
            field: self.setup.field,
            post: self.place,
            from,
            fired,
        }
    }
}
