//! Everything of a gun but its model: waves, power, the firing angle with its active shadows, and the trigger.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use robosurf_aim::power::{Duel, killing_power};
use robosurf_aim::{Aiming, DuelScore, FiringAngles, HitRate, PerEnemy, ShotLog, TargetModel};
use robosurf_api::{Briefing, Canvas, Event};
use robosurf_physics::constants::{MAX_BODY_TURN, MAX_GUN_TURN, MAX_POWER};
use robosurf_physics::{Bullet, Tank, bullet_damage, bullet_swing};
use robosurf_stats::Profile;
use robosurf_waves::{Flight, Trajectory, Wave};

use super::anti_mirror::AntiMirror;
use super::trigger::{self, LEAD_TICKS, Trigger};
use crate::{Aim, Enemy, Lesson, LinkedGun, Outgoing, Plan, Situation, World};

/// The power of the virtual waves before the first shot.
const FIRST_POWER: f64 = 2.0;
/// The place of a disabled target outweighs the model this many times, and is blurred by this width.
const DISABLED_WEIGHT: f32 = 2.0;
const DISABLED_WIDTH: f32 = 0.05;
/// With less effort to spare, after several skipped turns, even the last aim is rough.
const FULL_AIM_EFFORT: f64 = 0.4;
/// What the gun can swing in a tick, although the body turns against it half the time.
const SURE_SWING: f64 = MAX_GUN_TURN - MAX_BODY_TURN / 2.0;

robosurf_api::parameters! {
    /// The numbers of a [`Shooter`].
    pub struct Targeting {
        /// What danger shaded by a shot is worth, against the same energy expected from hitting.
        cover: f64 = 5.0, 0.0..=20.0;
        /// The most by which leading the battle multiplies that, since the enemy's points then cost more than ours earn.
        max_odds: f64 = 1.7, 1.0..=20.0;
        /// The part of an enemy's hit that a shot on target is expected to spare, by shading waves that are yet to be fired.
        later_cover: f64 = 0.14, 0.0..=1.0;
        /// The widest angle from head-on, in radians, at which it fires for cover alone.
        wide_cover: f64 = 1.1, 0.0..=1.5;
        /// The energy that it gives up to save each radian that the gun cannot swing in time.
        swing_cost: f64 = 1.5, 0.0..=100.0;
        /// The most that aim strays at random, in half widths of the target. It defeats a bullet shield.
        jitter: f64 = 0.1, 0.0..=1.0;
        /// The shots over which the gun judges its models.
        gun_memory: f64 = 200.0, 10.0..=1000.0;
        /// Whether it has a model for targets that surf.
        anti_surfer: bool = true, false..=true;
        /// Whether it aims at the reflection of our own plan when the opponent mirrors us.
        anti_mirror: bool = true, false..=true;
        /// A power for every shot, in place of the one with the best expected score; 0 for none.
        fixed_power: f64 = 0.0, 0.0..=MAX_POWER;
    }
}

#[derive(Debug)]
struct Notes<G> {
    aiming: Aiming,
    /// What the model said when a real shot was aimed. Boxed, because most waves are virtual.
    guess: Option<Box<G>>,
}

/// What is known of one opponent's movement.
#[derive(Clone, Debug)]
struct Target<M> {
    model: M,
    log: ShotLog,
    hit_rate: HitRate,
}

/// Makes a gun of any [`TargetModel`]. It fires at the closest opponent.
///
/// It picks its power by expected score, and its angle by the chance of a hit and the shadow that it casts on the
/// movement's [`Plan`]. That plan also tells where an opponent that mirrors us will go. It strays a little to defeat a
/// bullet shield, and fires only once the gun has got there.
#[derive(Debug)]
pub struct Shooter<M: TargetModel> {
    p: Targeting,
    outgoing: Outgoing<Notes<M::Guess>>,
    targets: PerEnemy<Target<M>>,
    anti_mirror: AntiMirror,
    score: DuelScore,
    trigger: Trigger,
    /// The power that it fires with on this tick.
    firing: Option<f64>,
    /// The power of its latest aim, which its virtual waves get.
    power: f64,
    /// That of its latest aim, until it is fired.
    guess: Option<Box<M::Guess>>,
    rng: Xoshiro256PlusPlus,
}

impl<M: TargetModel> Shooter<M> {
    /// A gun with any target model, which takes the place of `gun_memory` and `anti_surfer`.
    pub fn with_model(briefing: &Briefing, p: Targeting, model: M) -> Self {
        let target = Target {
            log: ShotLog::new(model.features(), briefing.field, briefing.gun_cooling),
            model,
            hit_rate: HitRate::default(),
        };
        Self {
            p,
            outgoing: Outgoing::new(briefing.rules, briefing.bots),
            targets: PerEnemy::new(target),
            anti_mirror: AntiMirror::new(briefing.field),
            score: DuelScore::default(),
            trigger: Trigger::default(),
            firing: None,
            power: FIRST_POWER,
            guess: None,
            // A movement takes the seed itself.
            rng: Xoshiro256PlusPlus::seed_from_u64(!briefing.seed),
        }
    }

    /// The gun's turn for a shot from `next` that can be fired in `wait` ticks.
    fn turn(
        &mut self,
        world: &World,
        next: Tank,
        wait: u32,
        plan: &dyn Plan,
        canvas: &mut Canvas,
    ) -> f64 {
        let Some(enemy) = world.closest() else {
            return 0.0;
        };
        let situation = Situation::new(world.field(), next.position, enemy.latest);
        let head_on = situation.bearing - world.me().turret.gun;
        if wait > LEAD_TICKS {
            return head_on;
        }
        let Some(power) = self.choose_power(world, enemy, situation.distance, plan) else {
            return head_on;
        };
        self.power = power;
        let wave = situation.wave_at(next.position, world.tick() + 1, power);
        let wave = situation.within_walls(world.field(), wave);

        let target = self.predict(enemy, &situation, &wave);
        let target = self.anti_mirror.correct(target, &wave, world.tick(), plan);
        let mut angles =
            FiringAngles::new(&wave, situation.distance, &target).widened(self.p.wide_cover);
        if wait > 1 || world.effort() < FULL_AIM_EFFORT {
            angles = angles.rough();
        }
        let weight = self.weight_of_shadows();
        let later_cover = self.later_cover(world, enemy);
        let best = angles.best(|offset| {
            let chance = angles.chance(offset);
            let hitting = bullet_swing(wave.power()) * chance;
            let covering =
                self.present_cover(world, next, &wave, offset, plan) + later_cover * chance;
            hitting + weight * covering - self.cost_of_swing(world, &wave, offset, wait)
        });
        let jitter = self.p.jitter * angles.half_width() * self.rng.random_range(-1.0..1.0);
        let heading = wave.bearing() + best + jitter;

        let heat = angles
            .within_reach()
            .map(|offset| angles.expected_energy(offset));
        trigger::draw(&wave, situation.distance, heat, heading, canvas);
        self.trigger.aim(world, &wave, heading, situation.distance)
    }

    fn choose_power(
        &self,
        world: &World,
        enemy: Enemy,
        distance: f64,
        plan: &dyn Plan,
    ) -> Option<f64> {
        if self.p.fixed_power > 0.0 {
            return Some(self.p.fixed_power.min(killing_power(enemy.latest.energy)));
        }
        Duel::new(distance, &self.score)
            .us(world.me().energy, self.targets.get(enemy.id).hit_rate)
            .them(enemy.latest.energy, plan.enemy_gun(enemy.id))
            .best_power()
    }

    /// Where on `wave` the enemy's centre will be.
    fn predict(&mut self, enemy: Enemy, situation: &Situation, wave: &Wave) -> Profile {
        let Target { model, log, .. } = self.targets.get_mut(enemy.id);
        let guess = model.guess(&log.describe(situation, enemy.track, wave));
        let mut profile = model.profile(&guess);
        self.guess = Some(Box::new(guess));

        let is_disabled = enemy.latest.energy <= 0.0;
        if is_disabled {
            let factor = wave.factor_to(enemy.latest.tank.position) as f32;
            profile.mix(&Profile::peak(factor, DISABLED_WIDTH), DISABLED_WEIGHT);
        }
        profile
    }

    /// What a unit of danger that is shaded is worth, in energy expected from hitting.
    fn weight_of_shadows(&self) -> f64 {
        self.p.cover * self.score.odds().clamp(1.0, self.p.max_odds)
    }

    /// The danger that a shot is expected to take off the waves that have yet to be fired, if it gets to the `enemy`.
    /// It crosses those close to their origin, where a short stretch of its line covers a wide angle.
    fn later_cover(&self, world: &World, enemy: Enemy) -> f64 {
        self.p.later_cover * bullet_swing(world.last_power(enemy.id))
    }

    /// Active shadows: the danger that a shot at `offset` takes off our own path through the waves in the air.
    fn present_cover(
        &self,
        world: &World,
        next: Tank,
        wave: &Wave,
        offset: f64,
        plan: &dyn Plan,
    ) -> f64 {
        if self.p.cover <= 0.0 {
            return 0.0;
        }
        let bullet = Bullet::new(next.position, wave.bearing() + offset, wave.power());
        let trajectory = Trajectory::new(world.rules(), world.field(), bullet, wave.fired());
        plan.cover(&trajectory, next)
    }

    /// An angle that the gun cannot get to by the next tick delays the shot.
    fn cost_of_swing(&self, world: &World, wave: &Wave, offset: f64, wait: u32) -> f64 {
        if wait > 1 {
            return 0.0;
        }
        let swing = ((wave.bearing() + offset) - world.me().turret.gun).abs();
        (swing - SURE_SWING).max(0.0) * self.p.swing_cost
    }

    fn keep_score(&mut self, world: &World) {
        for event in &world.seen().events {
            match event {
                Event::BulletHit { bullet, .. } => self.score.dealt += bullet_damage(bullet.power),
                Event::HitByBullet(bullet) => self.score.taken += bullet_damage(bullet.power),
                Event::RoundEnded => self.score.end_round(true),
                Event::Died => self.score.end_round(false),
                _ => {}
            }
        }
    }

    fn learn(&mut self, world: &World) {
        self.keep_score(world);
        self.outgoing.launch(world, self.power, |launch| {
            let log = &mut self.targets.get_mut(launch.enemy).log;
            let situation = &launch.situation;
            let wave = situation.within_walls(world.field(), launch.wave);
            let aiming = log.launch(situation, world.track(launch.enemy), &wave, launch.real);
            let guess = self.guess.take_if(|_| launch.real);
            (wave, Notes { aiming, guess })
        });
        self.outgoing.settle(world, |enemy, lesson| {
            let target = self.targets.get_mut(enemy);
            match lesson {
                Lesson::Bullet { flight, hit, .. } => target.count_shot(flight, hit),
                Lesson::Passed(flight) => target.learn(flight),
            }
        });
    }
}

impl<M: TargetModel> Target<M> {
    /// Only a shot that this gun aimed counts towards its hit rate.
    fn count_shot(&mut self, flight: &Flight<Notes<M::Guess>>, hit: bool) {
        if flight.data.guess.is_some() {
            let distance = flight.data.aiming.situation.distance;
            self.hit_rate.note(flight.wave.power(), distance, hit);
        }
    }

    fn learn(&mut self, flight: &Flight<Notes<M::Guess>>) {
        let Some(visit) = flight.visit else {
            return;
        };
        let factor = flight.wave.factor(visit.middle());
        if let Some(guess) = &flight.data.guess {
            self.model.judge(guess, factor);
        }
        if !flight.spent {
            self.count_shot(flight, false);
        }
        self.model
            .visited(&flight.data.aiming, factor, flight.spent);
    }
}

// How a tank moves in a melee says little of how it duels, and a wave at every opponent takes time. So it learns from
// every tick of a duel, and from a melee only while it is in charge.
impl<M: TargetModel> LinkedGun for Shooter<M> {
    fn observe(&mut self, world: &World) {
        if world.is_new_round() {
            self.outgoing.clear();
            self.score.start_round();
            for target in self.targets.iter_mut() {
                target.log.start_round();
            }
        }
        if !world.is_melee() {
            self.learn(world);
        }
        if self.p.anti_mirror && world.is_duel() {
            self.anti_mirror.observe(world);
        }
        self.firing = self.trigger.pull(world);
    }

    fn firing(&self) -> Option<f64> {
        self.firing
    }

    fn aim(&mut self, world: &World, next: Tank, plan: &dyn Plan, canvas: &mut Canvas) -> Aim {
        if world.is_melee() {
            self.learn(world);
        }
        let wait = trigger::wait(world, self.firing);
        Aim::new(self.turn(world, next, wait, plan, canvas), self.firing)
    }
}
