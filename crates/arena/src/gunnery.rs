//! A gun's practice against recorded movement. The idea is from Voidious's WaveSim.

use std::ops::AddAssign;

use robosurf_api::{
    Blueprint, BotId, Briefing, BulletState, Canvas, Command, Event, Frame, Observation, Observer,
    Panic, Player, Scan, SeenBullet, Status, TankFrame,
};
use robosurf_physics::{Bullet, Sweep, bullet_damage};

/// An observer that lets a bot ride in one tank of a battle, and counts what its gun would have hit.
///
/// All tanks drive, gain and lose energy and die as the frames show. The bot turns that tank's gun and radar, and fires
/// bullets of its own, which change nothing and pass through other bullets. It needs every tick's frame.
#[derive(Debug)]
pub struct Gunnery {
    player: Player,
    briefing: Briefing,
    seen: Observation,
    orders: Command,
    bullets: Vec<Bullet>,
    /// The tanks of the tick before, in this round.
    before: Vec<TankFrame>,
    is_decided: bool,
    tally: Marksmanship,
    panic: Option<Panic>,
}

/// What a gun has done so far. Bullets that are in the air at a round's end have missed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Marksmanship {
    /// The bullets fired.
    pub shots: u64,
    /// Those that hit a tank.
    pub hits: u64,
    /// The sum of their powers.
    pub power: f64,
    /// The damage of the hits.
    pub damage: f64,
}

impl Marksmanship {
    /// Its hits as a percentage of its shots, if it fired.
    pub fn hit_rate(&self) -> Option<f64> {
        (self.shots > 0).then(|| 100.0 * self.hits as f64 / self.shots as f64)
    }

    /// The mean power of its shots.
    pub fn mean_power(&self) -> Option<f64> {
        (self.shots > 0).then(|| self.power / self.shots as f64)
    }
}

impl AddAssign for Marksmanship {
    fn add_assign(&mut self, other: Self) {
        self.shots += other.shots;
        self.hits += other.hits;
        self.power += other.power;
        self.damage += other.damage;
    }
}

impl Gunnery {
    /// The bot rides in the tank `briefing.me`. It hears no names, and has no saved data.
    pub fn new(bot: Blueprint, mut briefing: Briefing) -> Self {
        briefing.is_passenger = true;
        Self {
            player: Player::new(bot, briefing),
            briefing,
            seen: Observation::default(),
            orders: Command::default(),
            bullets: Vec::new(),
            before: Vec::new(),
            is_decided: false,
            tally: Marksmanship::default(),
            panic: None,
        }
    }

    /// Its shots and hits, or the panic that ended them.
    pub fn result(&self) -> Result<Marksmanship, Panic> {
        self.panic.clone().map_or(Ok(self.tally), Err)
    }

    fn play_tick(&mut self, frame: &Frame) {
        let fired = self.fire();
        self.fly(frame);
        let (rules, was) = (self.briefing.rules, self.seen.me);
        let now = frame.tanks[self.briefing.me].status;
        let Command {
            gun_turn,
            radar_turn,
            ..
        } = std::mem::take(&mut self.orders);
        let body_turn = now.tank.heading - was.tank.heading;
        let turret = rules.turn_turret(was.turret, body_turn, gun_turn, radar_turn);
        let gun_heat = rules.next_gun_heat(was.gun_heat, fired, self.briefing.gun_cooling);
        self.seen.me = Status::new(now.tank, turret, now.energy, gun_heat);
        self.scan(
            frame,
            &Sweep::new(now.tank.position, was.turret.radar, turret.radar),
        );
        self.hear(frame);
    }

    fn fire(&mut self) -> Option<f64> {
        let (rules, me) = (self.briefing.rules, self.seen.me);
        let power = rules.shot_power(self.orders.fire?, me.energy, me.gun_heat)?;
        (self.bullets).push(Bullet::new(me.tank.position, me.turret.gun, power));
        self.tally.shots += 1;
        self.tally.power += power;
        Some(power)
    }

    fn fly(&mut self, frame: &Frame) {
        let Briefing {
            rules, field, me, ..
        } = self.briefing;
        self.bullets.retain_mut(|bullet| {
            let flown = bullet.advance();
            let seen = SeenBullet::new(me, bullet.position(), bullet.heading(), bullet.power());
            if rules.bullet_is_out(field, bullet.position()) {
                self.seen.events.push(Event::BulletMissed(seen));
                return false;
            }
            let (stretch, tanks) = match rules.hit_lead() {
                0 => (flown, &self.before),
                _ => (bullet.ahead(), &frame.tanks),
            };
            let is_hit = |&id: &BotId| {
                let shape = rules.hit_shape(tanks[id].status.tank.position);
                id != me && self.before[id].alive && shape.touches(&stretch)
            };
            let Some(victim) = (0..tanks.len()).find(is_hit) else {
                return true;
            };
            self.tally.hits += 1;
            self.tally.damage += bullet_damage(bullet.power());
            self.seen.events.push(Event::BulletHit {
                bullet: seen,
                victim,
                energy: frame.tanks[victim].status.energy,
            });
            false
        });
    }

    fn scan(&mut self, frame: &Frame, sweep: &Sweep) {
        for (id, TankFrame { status, alive, .. }) in frame.tanks.iter().enumerate() {
            let shape = self.briefing.rules.hit_shape(status.tank.position);
            if id != self.briefing.me && *alive && sweep.sees(&shape) {
                (self.seen.scans).push(Scan::new(id, status.tank, status.energy));
            }
        }
    }

    /// Passes on the hits on our tank, and the deaths.
    fn hear(&mut self, frame: &Frame) {
        let (me, events) = (self.briefing.me, &mut self.seen.events);
        let on_us = (frame.bullets.iter()).filter(|it| it.state == BulletState::HitTank(me));
        events.extend(on_us.map(|hit| Event::HitByBullet(hit.bullet)));
        for (id, (was, is)) in self.before.iter().zip(&frame.tanks).enumerate() {
            if was.alive && !is.alive {
                events.push(if id == me {
                    Event::Died
                } else {
                    Event::EnemyDied(id)
                });
            }
        }
    }

    fn take_turn(&mut self) {
        match self.player.tick(&self.seen, &mut Canvas::default()) {
            Ok(orders) if !self.seen.events.contains(&Event::Died) => self.orders = orders,
            Ok(_) => {}
            Err(panic) => self.panic = Some(panic),
        }
    }
}

impl Observer for Gunnery {
    fn wants_frames(&self) -> bool {
        true
    }

    fn frame(&mut self, frame: &Frame) {
        if self.is_decided || self.panic.is_some() {
            return;
        }
        let me = self.briefing.me;
        self.seen.clear_news();
        if self.before.is_empty() {
            self.seen.me = frame.tanks[me].status;
        } else {
            self.play_tick(frame);
        }
        let living = frame.tanks.iter().filter(|tank| tank.alive).count();
        let lives = frame.tanks[me].alive;
        self.is_decided = living <= 1;
        (self.seen.events).extend((self.is_decided && lives).then_some(Event::RoundEnded));
        (self.seen.round, self.seen.tick) = (frame.round, frame.tick);
        self.seen.enemies_left = living - usize::from(lives);

        let is_shown = frame.tick >= self.briefing.rules.first_tick();
        if is_shown && (lives || self.seen.events.contains(&Event::Died)) {
            self.take_turn();
        }
        self.before.resize_with(frame.tanks.len(), Default::default);
        for (kept, tank) in self.before.iter_mut().zip(&frame.tanks) {
            (kept.status, kept.alive) = (tank.status, tank.alive);
        }
    }

    fn round_ended(&mut self, _round: u32) {
        self.bullets.clear();
        self.before.clear();
        self.orders = Command::default();
        self.is_decided = false;
    }
}
