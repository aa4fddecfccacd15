//! What is known of one opponent's gun, and its gun-heat wave.

use robosurf_aim::power::EnemyGun;
use robosurf_aim::{Aiming, PerEnemy, ShotLog};
use robosurf_physics::constants::MIN_POWER;
use robosurf_stats::Profile;
use robosurf_track::{Enemy, Record, Situation};

use crate::models::DangerModel;

/// A gun that has been cool and silent for longer than this is no longer expected to fire at once.
const MAX_SILENT_TICKS: u32 = 4;

/// An [`Opponent`] for each enemy, or one for them all.
#[derive(Debug)]
pub(super) struct Opponents<M> {
    each: PerEnemy<Opponent<M>>,
    pub are_pooled: bool,
}

impl<M: DangerModel> Opponents<M> {
    pub fn new(fresh: Opponent<M>) -> Self {
        Self {
            each: PerEnemy::new(fresh),
            are_pooled: false,
        }
    }

    pub fn get(&self, enemy: usize) -> &Opponent<M> {
        self.each.get(self.place_of(enemy))
    }

    pub fn get_mut(&mut self, enemy: usize) -> &mut Opponent<M> {
        self.each.get_mut(self.place_of(enemy))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Opponent<M>> {
        self.each.iter_mut()
    }

    fn place_of(&self, enemy: usize) -> usize {
        if self.are_pooled { 0 } else { enemy }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Opponent<M> {
    pub model: M,
    pub log: ShotLog,
    pub gun: EnemyGun,
    /// Whether the model has seen a bullet since the last update.
    pub just_learned: bool,
    /// The ticks for which its gun has been cool.
    silent_ticks: u32,
}

impl<M: DangerModel> Opponent<M> {
    pub fn new(model: M, log: ShotLog) -> Self {
        Self {
            model,
            log,
            gun: EnemyGun::default(),
            just_learned: false,
            silent_ticks: 0,
        }
    }

    pub fn profile(&self, guess: &M::Guess) -> Profile {
        self.model.profile(guess, self.gun.hit_rate.skill())
    }

    pub fn count_shot(&mut self, aiming: &Aiming, hit: bool) {
        self.gun
            .hit_rate
            .note(aiming.wave.power(), aiming.situation.distance, hit);
    }

    pub fn has_just_cooled(&self) -> bool {
        self.silent_ticks == 1
    }

    /// The wave that it fires if it fires as soon as it can, once that aim is settled: two ticks before the drop shows.
    pub fn gun_heat_wave(&mut self, record: &Record, enemy: Enemy) -> Option<Aiming> {
        let wait = record.ticks_to_fire(enemy.id);
        self.silent_ticks = if wait == 0 { self.silent_ticks + 1 } else { 0 };
        let now = enemy.latest;
        if wait > 1 || self.silent_ticks > MAX_SILENT_TICKS || now.energy < MIN_POWER {
            return None;
        }
        let aimed = (record.tick() + wait).checked_sub(1)?;
        let aimed_from = enemy.track.at(aimed)?.tank.position;
        let situation = Situation::new(record.field(), aimed_from, record.my_track().at(aimed)?);
        let origin = now.tank.position + now.tank.motion() * f64::from(wait);
        let wave = situation.wave(origin, record.last_power(enemy.id).min(now.energy));
        Some(self.log.describe(&situation, record.my_track(), &wave))
    }
}
