//! A bullet shield, kept up to date from the [`World`].

use robosurf_aim::power::EnemyGun;
use robosurf_api::{BotId, Briefing, Canvas, Colour, Symbol};
use robosurf_physics::{Drive, Point};
use robosurf_shield::{Breach, Defence, Shield, Shielding};

use crate::{Aim, Plan, Takeover, World};

const MEETING_RADIUS: f64 = 5.0;
/// The reason for a hit stands this far below the tank, or above its name at the south wall.
const REASON_GAP: f64 = 44.0;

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

    /// The shield itself.
    pub fn shield(&self) -> &Shield {
        &self.shield
    }

    /// The same, to tell it what is [remembered](crate::memory).
    pub fn shield_mut(&mut self) -> &mut Shield {
        &mut self.shield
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

    fn draw(&self, world: &World, canvas: &mut Canvas) {
        for defence in self.shield.defences(world) {
            draw_defence(&defence, world.tick(), canvas);
        }
        if let Some(breach) = self.shield.breach() {
            draw_defence(&breach.defence, world.tick(), canvas);
            draw_breach(breach, world, canvas);
        }
    }
}

fn draw_defence(defence: &Defence, tick: u32, canvas: &mut Canvas) {
    let (origin, radius) = (defence.wave.origin(), defence.wave.radius(tick));
    canvas
        .layer("shield")
        .key(
            Symbol::Ring(Colour::GREY),
            "a wave that it stands still for",
        )
        .circle(origin, radius, Colour::GREY);
    if let Some(heading) = defence.expected {
        canvas
            .key(
                Symbol::Line(Colour::RED),
                "where it expects the bullet, to shoot it down",
            )
            .line(origin, heading.project(origin, radius), Colour::RED);
    }
    if let Some(shot) = defence.shot {
        canvas
            .key(Symbol::Line(Colour::GREEN), "the shot that it plans")
            .line(shot.from, shot.meeting, Colour::GREEN);
        canvas
            .key(Symbol::Ring(Colour::GREEN), "where the two should meet")
            .circle(shot.meeting, MEETING_RADIUS, Colour::GREEN);
    }
}

/// A shot misses by less than a pixel, which no line can show.
fn draw_breach(breach: &Breach, world: &World, canvas: &mut Canvas) {
    let (wave, me) = (breach.defence.wave, world.me().tank.position);
    let range = (me - wave.origin()).norm();
    let offset = breach.heading - wave.bearing();
    let reason = match breach.defence.covered(world) {
        None => "it had no shot at this bullet".into(),
        Some(span) if span.contains(offset) => "its shot did not fly as planned".into(),
        Some(span) => {
            let beside = range * (span.low - offset).max(offset - span.high);
            let width = range * span.width();
            format!("shot covered {width:.2} px, missed by {beside:.2} px")
        }
    };
    let side = if me.y > 2.0 * REASON_GAP { -1.0 } else { 1.5 };
    canvas
        .key(
            Symbol::Text(Colour::WHITE),
            "why a bullet got through, in pixels across its line at the tank",
        )
        .label(
            Point::new(me.x, me.y + side * REASON_GAP),
            reason,
            Colour::WHITE,
        );
}

impl Takeover for BulletShield {
    fn observe(&mut self, world: &World) {
        if self.shield.is_up() {
            self.rate_enemy_gun(world);
        }
        self.shield.observe(world);
    }

    fn orders(&mut self, world: &World, canvas: &mut Canvas) -> Option<(Drive, Option<Aim>)> {
        let guard = self.shield.guard(world);
        if canvas.is_on() {
            self.draw(world, canvas);
        }
        let guard = guard?;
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
