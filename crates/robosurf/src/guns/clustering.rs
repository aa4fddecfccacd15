//! A dynamic-clustering guess-factor gun, after Tim Foden's Drifter.

use robosurf_aim::power::killing_power;
use robosurf_aim::{ClusterTargeting, PerEnemy};
use robosurf_api::{Briefing, Canvas};
use robosurf_physics::Tank;
use robosurf_physics::constants::{MAX_POWER, MIN_POWER};
use robosurf_stats::Histogram;

use super::trigger::{self, LEAD_TICKS, Trigger};
use crate::{Aim, Enemy, Gun, Lesson, Outgoing, Situation, World};

const SECTORS: usize = 31;
/// It fires at full power within this range.
const POINT_BLANK: f64 = 100.0;

robosurf_api::parameters! {
    /// The numbers of a [`ClusteringGun`].
    pub struct Clustering {
        /// Its power beyond point-blank range.
        power: f64 = 2.5, MIN_POWER..=MAX_POWER;
        /// It never fires more than its energy divided by this.
        reserve: f64 = 20.0, 1.0..=100.0;
        /// How many neighbours vote.
        neighbours: usize = 60, 1..=500;
    }
}

/// Fires at the closest opponent, at the sector in which the most similar situations ended.
#[derive(Debug)]
pub struct ClusteringGun {
    p: Clustering,
    outgoing: Outgoing<Situation>,
    targets: PerEnemy<ClusterTargeting>,
    sectors: Histogram,
    trigger: Trigger,
    power: f64,
}

impl ClusteringGun {
    /// A gun that has learned nothing yet.
    pub fn new(briefing: &Briefing, p: Clustering) -> Self {
        Self {
            p,
            outgoing: Outgoing::new(briefing.rules, briefing.bots),
            targets: PerEnemy::new(ClusterTargeting::default()),
            sectors: Histogram::new(SECTORS).expect("there are enough sectors"),
            trigger: Trigger::default(),
            power: p.power,
        }
    }

    fn learn(&mut self, world: &World) {
        self.outgoing.launch(world, self.power, |launch| {
            let wave = launch
                .situation
                .by_lateral_acceleration(world.rules(), launch.wave);
            (wave, launch.situation)
        });
        self.outgoing.settle(world, |enemy, lesson| {
            if let Lesson::Passed(flight) = lesson
                && let Some(visit) = flight.visit
            {
                let factor = flight.wave.factor(visit.middle());
                self.targets
                    .get_mut(enemy)
                    .learn(&flight.data, flight.real, factor);
            }
        });
    }

    fn choose_power(&self, world: &World, enemy: Enemy, distance: f64) -> f64 {
        let wanted = if distance <= POINT_BLANK {
            MAX_POWER
        } else {
            self.p.power
        };
        wanted
            .min(world.me().energy / self.p.reserve)
            .min(killing_power(enemy.latest.energy))
            .max(MIN_POWER)
    }
}

impl Gun for ClusteringGun {
    fn observe(&mut self, world: &World) {
        self.learn(world);
    }

    fn aim(&mut self, world: &World, next: Tank, canvas: &mut Canvas) -> Aim {
        let fire = self.trigger.pull(world);
        let Some(enemy) = world.closest() else {
            return Aim::new(0.0, fire);
        };
        let situation = Situation::new(world.field(), next.position, enemy.latest);
        self.power = self.choose_power(world, enemy, situation.distance);
        let wait = trigger::wait(world, fire);
        if wait > LEAD_TICKS {
            return Aim::new(situation.bearing - world.me().turret.gun, fire);
        }

        let wave = situation.wave_at(next.position, world.tick() + 1, self.power);
        let wave = situation.by_lateral_acceleration(world.rules(), wave);
        let factor = if wait > 1 {
            // Until the last tick, half the previous shot's lead is near enough to swing the gun by.
            self.sectors.peak() / 2.0
        } else {
            let target = self.targets.get_mut(enemy.id);
            target.vote(&situation, self.p.neighbours, &mut self.sectors);
            self.sectors.peak()
        };
        let is_disabled = enemy.latest.energy <= 0.0;
        let heading = wave.heading(if is_disabled { 0.0 } else { factor });

        let heat = self.sectors.bins().iter().map(|&bin| bin.into());
        trigger::draw(&wave, situation.distance, heat, heading, canvas);
        Aim::new(
            self.trigger.aim(world, &wave, heading, situation.distance),
            fire,
        )
    }
}
