//! A bullet shield, kept up to date from the [`World`].

use robosurf_aim::power::EnemyGun;
use robosurf_api::{BotId, Briefing, Canvas, Colour, Symbol};
use robosurf_physics::Drive;
use robosurf_shield::{Shield, Shielding};

use crate::{Aim, Plan, Takeover, World};

/// A [`Shield`] that reads the [`World`]. While it is up it takes the place of both movement and gun.
///
/// It is up only in a duel. Give it to [`Assembly::with_takeover`](crate::Assembly::with_takeover).
#[derive(Clone, Debug)]
pub struct BulletShield {
    shield: Shield,
    /// How the opponent's gun does against the shield.
    enemy_gun: EnemyGun,
}

impl BulletShield {
    /// A shield that knows nothing of the opponent yet.
    pub fn new(_briefing: &Briefing, settings: Shielding) -> Self {
        Self {
            shield: Shield::new(settings),
            enemy_gun: EnemyGun::default(),
        }
    }

    fn rate_enemy_gun(&mut self, world: &World) {
        let Some(enemy) = world.last_enemy() else {
            return;
        };
        self.enemy_gun.power = world.last_power(enemy.id);
        let distance = (enemy.latest.tank.position - world.me().tank.position).norm();
        for spent in world.enemy_bullets() {
            let power = spent.bullet.power();
            self.enemy_gun.hit_rate.note(power, distance, spent.hit);
        }
    }

    fn draw(&self, tick: u32, canvas: &mut Canvas) {
        for (wave, expected) in self.shield.waves() {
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
        if self.shield.is_up() {
            self.rate_enemy_gun(world);
        }
        self.shield.observe(world);
    }

    fn orders(&mut self, world: &World, canvas: &mut Canvas) -> Option<(Drive, Option<Aim>)> {
        let guard = self.shield.guard(world)?;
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
        self.enemy_gun
    }
}
