//! A bullet shield, kept up to date from the [`World`].

use robosurf_aim::power::EnemyGun;
use robosurf_api::{BotId, Briefing, Canvas, Colour, Symbol};
use robosurf_physics::Drive;
use robosurf_shield::{Duellist, Shield, ShieldSettings};

use crate::{Aim, Plan, Takeover, World};

robosurf_api::parameters! {
    /// When a [`BulletShield`] is held.
    pub struct Shielding {
        /// Whether it tries to stand still and shoot down every bullet, in a duel.
        shield: bool = true, false..=true;
        /// The points that it may concede in finding out whether a gun can be predicted.
        shield_stake: f64 = 25.0, 0.0..=10000.0;
        /// The share of the score that fighting is expected to take. A shield that takes less is given up.
        fighting_share: f64 = 0.93, 0.5..=1.0;
        /// The pixels by which it steps out of a bullet's line before firing at it.
        sidestep: f64 = 0.1, 0.01..=0.66;
    }
}

/// A [`Shield`] that reads the [`World`]. While it is up it takes the place of both movement and gun.
///
/// It is up only in a duel. Give it to [`Assembly::with_takeover`](crate::Assembly::with_takeover).
#[derive(Clone, Debug)]
pub struct BulletShield(Shield);

impl BulletShield {
    /// A shield that knows nothing of the opponent yet.
    pub fn new(briefing: &Briefing, p: Shielding) -> Self {
        let mut settings = ShieldSettings::default();
        settings.stake = if p.shield { p.shield_stake } else { 0.0 };
        settings.fighting_share = p.fighting_share;
        settings.sidestep = p.sidestep;
        Self(Shield::new(
            briefing.rules,
            briefing.field,
            briefing.gun_cooling,
            settings,
        ))
    }

    fn draw(&self, tick: u32, canvas: &mut Canvas) {
        for (wave, expected) in self.0.waves() {
            let radius = wave.radius(tick);
            canvas
                .layer("shield")
                .key(
                    Symbol::Ring(Colour::GREY),
                    "a wave that it stands still for",
                )
                .key(
                    Symbol::Line(Colour::RED),
                    "where it expects the bullet, to shoot it down",
                )
                .circle(wave.origin(), radius, Colour::GREY);
            if let Some(heading) = expected {
                canvas.line(
                    wave.origin(),
                    heading.project(wave.origin(), radius),
                    Colour::RED,
                );
            }
        }
    }
}

impl Takeover for BulletShield {
    fn observe(&mut self, world: &World) {
        let Self(shield) = self;
        shield.set_round(world.seen().round);
        for shot in world.shots() {
            shield.fired(shot, world.track(shot.shooter), world.my_track());
        }
        for spent in world.enemy_bullets() {
            shield.saw_bullet(&spent.bullet, world.tick(), spent.hit);
        }
    }

    fn orders(&mut self, world: &World, canvas: &mut Canvas) -> Option<(Drive, Option<Aim>)> {
        let enemy = world.last_enemy().filter(|_| world.is_duel())?;
        let guard = self.0.guard(
            world.my_track().latest()?,
            world.ticks_to_fire(world.my_id()),
            &Duellist::new(enemy.track, world.ticks_to_fire(enemy.id)),
        )?;
        if canvas.is_on() {
            self.draw(world.tick(), canvas);
        }
        let turn_to = |heading| Aim::new(heading - world.me().turret.gun, guard.fire);
        Some((guard.drive, guard.gun.map(turn_to)))
    }

    fn plan(&self) -> &dyn Plan {
        self
    }
}

/// A gun that knows how seldom the shield is hit can afford strong shots.
impl Plan for BulletShield {
    fn enemy_gun(&self, _enemy: BotId) -> EnemyGun {
        self.0.enemy_gun()
    }
}
