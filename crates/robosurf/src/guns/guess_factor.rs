//! A segmented guess-factor gun.

use robosurf_aim::power::killing_power;
use robosurf_aim::{
    CrowdAims, FeatureSet, Features, HitRate, PerEnemy, ShotLog, VisitCountTargeting,
};
use robosurf_api::{Briefing, Canvas};
use robosurf_physics::Tank;
use robosurf_physics::constants::{MAX_POWER, MIN_POWER};

use super::trigger::{self, LEAD_TICKS, Trigger};
use crate::{Aim, Enemy, Gun, Lesson, Outgoing, Situation, World};

/// It fires at full power within this range, or with this chance to hit.
const POINT_BLANK: f64 = 150.0;
const GOOD_CHANCE: f64 = 0.33;

robosurf_api::parameters! {
    /// The numbers of a [`GuessFactorGun`].
    pub struct GuessFactors {
        /// Its usual power.
        power: f64 = 1.95, MIN_POWER..=MAX_POWER;
        /// Below this energy, its power shrinks in proportion.
        low_energy: f64 = 30.0, 1.0..=100.0;
        /// What a wave without a bullet counts for, against one with.
        virtual_weight: f64 = 0.2, 0.0..=1.0;
        /// The visits over which the buffers for dodging targets roll.
        quick_depth: f64 = 3.0, 0.0..=100.0;
    }
}

#[derive(Clone, Copy, Debug)]
struct Notes {
    features: Features,
    distance: f64,
    /// Only a real wave has them.
    aims: Option<CrowdAims>,
}

/// What is known of one opponent's movement.
#[derive(Clone, Debug)]
struct Target {
    targeting: VisitCountTargeting,
    log: ShotLog,
    hit_rate: HitRate,
}

/// Fires at the closest opponent, at the guess factor that it has visited most in the same segments.
#[derive(Debug)]
pub struct GuessFactorGun {
    p: GuessFactors,
    outgoing: Outgoing<Notes>,
    targets: PerEnemy<Target>,
    trigger: Trigger,
    power: f64,
}

impl GuessFactorGun {
    /// A gun that has learned nothing yet.
    ///
    /// # Panics
    /// If the depth is negative.
    pub fn new(briefing: &Briefing, p: GuessFactors) -> Self {
        let target = Target {
            targeting: VisitCountTargeting::new(p.quick_depth).expect("the depth is in range"),
            log: ShotLog::new(FeatureSet::standard(), briefing.field, briefing.gun_cooling),
            hit_rate: HitRate::default(),
        };
        Self {
            p,
            outgoing: Outgoing::new(briefing.rules, briefing.bots),
            targets: PerEnemy::new(target),
            trigger: Trigger::default(),
            power: p.power,
        }
    }

    fn launch_waves(&mut self, world: &World) {
        if world.is_new_round() {
            self.targets
                .iter_mut()
                .for_each(|target| target.log.start_round());
        }
        self.outgoing.launch(world, self.power, |launch| {
            let target = self.targets.get_mut(launch.enemy);
            let situation = &launch.situation;
            let wave = situation.within_walls(world.field(), launch.wave);
            let features = target
                .log
                .launch(situation, world.track(launch.enemy), &wave, launch.real)
                .features;
            let aims = launch
                .real
                .then(|| target.targeting.virtual_shots(&features));
            (
                wave,
                Notes {
                    features,
                    distance: situation.distance,
                    aims,
                },
            )
        });
    }

    fn learn(&mut self, world: &World) {
        self.outgoing.settle(world, |enemy, lesson| {
            let Lesson::Passed(flight) = lesson else {
                return;
            };
            let Some(visit) = flight.visit else {
                return;
            };
            let target = self.targets.get_mut(enemy);
            let notes = &flight.data;
            let factor = flight.wave.factor(visit.middle());
            if let Some(aims) = notes.aims {
                target.targeting.learn_real(&notes.features, factor);
                let hit = target.targeting.rate(aims, &flight.wave, visit);
                target
                    .hit_rate
                    .note(flight.wave.power(), notes.distance, hit);
            } else {
                target
                    .targeting
                    .learn_virtual(&notes.features, factor, self.p.virtual_weight);
            }
        });
    }

    fn choose_power(&self, world: &World, enemy: Enemy, distance: f64) -> f64 {
        let energy = world.me().energy;
        let chance = self
            .targets
            .get(enemy.id)
            .hit_rate
            .chance(MAX_POWER, distance);
        let wanted = if distance < POINT_BLANK || chance > GOOD_CHANCE {
            MAX_POWER
        } else {
            self.p.power * (energy / self.p.low_energy).min(1.0)
        };
        wanted
            .min(killing_power(enemy.latest.energy))
            .min(energy - MIN_POWER)
            .max(MIN_POWER)
    }
}

impl Gun for GuessFactorGun {
    fn observe(&mut self, world: &World) {
        self.launch_waves(world);
        self.learn(world);
    }

    fn aim(&mut self, world: &World, next: Tank, canvas: &mut Canvas) -> Aim {
        let fire = self.trigger.pull(world);
        let Some(enemy) = world.closest() else {
            return Aim::new(0.0, fire);
        };
        let situation = Situation::new(world.field(), next.position, enemy.latest);
        self.power = self.choose_power(world, enemy, situation.distance);
        if trigger::wait(world, fire) > LEAD_TICKS {
            return Aim::new(situation.bearing - world.me().turret.gun, fire);
        }

        let wave = situation.wave_at(next.position, world.tick() + 1, self.power);
        let wave = situation.within_walls(world.field(), wave);
        let target = self.targets.get_mut(enemy.id);
        let aiming = target.log.describe(&situation, enemy.track, &wave);
        let visits = target.targeting.aim(&aiming.features);
        let is_disabled = enemy.latest.energy <= 0.0;
        let heading = wave.heading(if is_disabled { 0.0 } else { visits.peak() });

        let heat = visits.bins().iter().map(|&bin| bin.into());
        trigger::draw(&wave, situation.distance, heat, heading, canvas);
        Aim::new(
            self.trigger.aim(world, &wave, heading, situation.distance),
            fire,
        )
    }
}
