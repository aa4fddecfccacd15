//! A rough made-up battle. A throwaway bot plays it before round 1, so that the JVM compiles the bot's code then.

use std::f64::consts::{FRAC_PI_2, TAU};

use robosurf_api::{
    BotId, Briefing, Command, Event, Message, Observation, Scan, SeenBullet, Status,
};
use robosurf_physics::constants::{START_ENERGY, TANK_RADIUS};
use robosurf_physics::{Bullet, Drive, Heading, Tank, Turret, bullet_damage, bullet_refund};

const ME: BotId = 0;
/// In a team. It drives and fires as the enemies do, and tells the bot what the bot has told it.
const TEAMMATE: BotId = 1;
/// More would only repeat the same code.
const MOST_ENEMIES: usize = 3;
/// Near, so that waves break soon and the bot's learning runs too.
const ENEMY_DISTANCE: f64 = 150.0;
/// Strong, so that a bot which starts behind a bullet shield soon drops it, and its surfing runs too.
const ENEMY_POWER: f64 = 2.9;
const TICKS_BETWEEN_REVERSALS: u32 = 17;
/// Bots know that guns are hot until then, and would take an earlier shot for none.
const FIRST_TICK: u32 = 30;
/// A melee ends in a duel, for which a bot may have other code.
const DUEL_TICK: u32 = FIRST_TICK + 80;

pub(super) struct Rehearsal {
    briefing: Briefing,
    /// By bot id. No bullet kills.
    tanks: Vec<Status>,
    bullets: Vec<(BotId, Bullet)>,
    seen: Observation,
}

impl Rehearsal {
    /// What the throwaway bot is told, for a battle like that `real` one.
    pub(super) fn briefing(mut real: Briefing) -> Briefing {
        let last_member = if real.has_team() { TEAMMATE } else { ME };
        real.me = ME;
        real.in_team(ME..last_member + 1)
    }

    pub(super) fn new(briefing: &Briefing) -> Self {
        let enemies = (briefing.bots - 1).clamp(1, MOST_ENEMIES);
        let centre = briefing.field.centre();
        let status = |id: BotId| {
            let heading = Heading::from_radians(TAU * id as f64 / enemies as f64);
            let distance = if id == ME { 0.0 } else { ENEMY_DISTANCE };
            let tank = Tank::new(heading.project(centre, distance), heading, 0.0);
            Status::new(tank, Turret::new(heading, heading), START_ENERGY, 0.0)
        };
        let mut rehearsal = Self {
            briefing: *briefing,
            tanks: (0..=enemies).map(status).collect(),
            bullets: Vec::new(),
            seen: Observation::default(),
        };
        rehearsal.seen.teammates_left = briefing.teammates().count();
        rehearsal.seen.enemies_left = enemies - rehearsal.seen.teammates_left;
        rehearsal.seen.tick = FIRST_TICK;
        rehearsal.look();
        rehearsal
    }

    pub(super) fn observation(&self) -> &Observation {
        &self.seen
    }

    pub(super) fn step(&mut self, command: &Command, sent: &[Message]) {
        self.seen.tick += 1;
        self.seen.events.clear();
        let echo = |message: &Message| Message::new(TEAMMATE, None, message.bytes.clone());
        self.seen.messages = sent.iter().map(echo).collect();
        // A team's battle seldom comes down to a duel.
        if self.seen.tick == DUEL_TICK && !self.briefing.has_team() {
            self.leave_one_enemy();
        }
        for id in 0..self.tanks.len() {
            let orders = if id == ME {
                *command
            } else {
                self.enemy_orders(id)
            };
            self.obey(id, &orders);
        }
        for (owner, mut bullet) in std::mem::take(&mut self.bullets) {
            bullet.advance();
            if !self.ends(owner, &bullet) {
                self.bullets.push((owner, bullet));
            }
        }
        self.look();
    }

    fn leave_one_enemy(&mut self) {
        const DUELLISTS: usize = 2;
        let dead = DUELLISTS..self.tanks.len();
        self.seen.events.extend(dead.map(Event::EnemyDied));
        self.seen.enemies_left = 1;
        self.tanks.truncate(DUELLISTS);
        self.bullets.retain(|(owner, _)| *owner < DUELLISTS);
    }

    /// Orbits us back and forth, and fires head-on.
    fn enemy_orders(&self, id: BotId) -> Command {
        let enemy = &self.tanks[id];
        let towards_us = Heading::between(enemy.tank.position, self.tanks[ME].tank.position);
        let reverses = (self.seen.tick / TICKS_BETWEEN_REVERSALS).is_multiple_of(2);
        let speed = if reverses {
            f64::NEG_INFINITY
        } else {
            f64::INFINITY
        };
        Command::default()
            .driving(Drive::new(
                towards_us + FRAC_PI_2 - enemy.tank.heading,
                speed,
            ))
            .turning_gun(towards_us - enemy.turret.gun)
            .firing(ENEMY_POWER)
    }

    fn obey(&mut self, id: BotId, orders: &Command) {
        let Briefing {
            rules,
            field,
            gun_cooling,
            ..
        } = self.briefing;
        let status = &mut self.tanks[id];
        let wanted = orders.fire;
        let fired =
            wanted.and_then(|power| rules.shot_power(power, status.energy, status.gun_heat));
        if let Some(power) = fired {
            status.energy -= power;
            self.bullets.push((
                id,
                Bullet::new(status.tank.position, status.turret.gun, power),
            ));
        }
        status.gun_heat = rules.next_gun_heat(status.gun_heat, fired, gun_cooling);
        let step = rules.step(field, status.tank, orders.drive);
        status.tank = step.tank;
        status.turret =
            rules.turn_turret(status.turret, step.turn, orders.gun_turn, orders.radar_turn);
    }

    /// Says whether the bullet has hit a tank or a wall, and tells the bot what concerns it.
    fn ends(&mut self, owner: BotId, bullet: &Bullet) -> bool {
        let (position, power) = (bullet.position(), bullet.power());
        let seen = SeenBullet::new(owner, position, bullet.heading(), power);
        let is_hit = |id: &BotId| {
            *id != owner && (self.tanks[*id].tank.position - position).norm() < TANK_RADIUS
        };
        let Some(victim) = (0..self.tanks.len()).find(is_hit) else {
            let is_out = self
                .briefing
                .rules
                .bullet_is_out(self.briefing.field, position);
            if is_out && owner == ME {
                self.seen.events.push(Event::BulletMissed(seen));
            }
            return is_out;
        };
        self.tanks[owner].energy += bullet_refund(power);
        let energy = (self.tanks[victim].energy - bullet_damage(power)).max(START_ENERGY / 10.0);
        self.tanks[victim].energy = energy;
        if victim == ME {
            self.seen.events.push(Event::HitByBullet(seen));
        } else if owner == ME {
            self.seen.events.push(Event::BulletHit {
                bullet: seen,
                victim,
                energy,
            });
        }
        true
    }

    /// The radar sees everyone, wherever it points.
    fn look(&mut self) {
        self.seen.me = self.tanks[ME];
        let others = self.tanks.iter().enumerate().skip(1);
        (self.seen.teammate_scans, self.seen.scans) = others
            .map(|(id, it)| Scan::new(id, it.tank, it.energy))
            .partition(|scan| self.briefing.is_teammate(scan.id));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bot_is_shot_at_and_can_hit_back() {
        let mut rehearsal = Rehearsal::new(&Briefing::default());
        let mut events = Vec::new();
        for _ in 0..200 {
            let seen = rehearsal.observation();
            let bearing = Heading::between(seen.me.tank.position, seen.scans[0].tank.position);
            let aim = Command::default().turning_gun(bearing - seen.me.turret.gun);
            rehearsal.step(&aim.firing(1.0), &[]);
            events.extend(rehearsal.observation().events.iter().copied());
        }
        assert!(events.iter().any(|it| matches!(it, Event::HitByBullet(_))));
        assert!(
            events
                .iter()
                .any(|it| matches!(it, Event::BulletHit { .. }))
        );
        assert!(events.iter().any(|it| matches!(it, Event::BulletMissed(_))));
    }
}
