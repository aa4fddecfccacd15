//! Counting each bot's shots and hits, and where its energy went.

use std::f64::consts::PI;
use std::ops::AddAssign;

use robosurf_api::{Battle, BotId, BulletState, Frame, Observer, SeenBullet};
use robosurf_physics::constants::{RAM_DAMAGE, TANK_RADIUS};
use robosurf_physics::{
    Rules, bullet_damage, bullet_refund, bullet_speed, simple_escape_angle, turn_between,
};

/// One bot's shooting and energy, over a round or a battle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Account {
    /// The bullets that it fired.
    pub shots: u64,
    /// Those that hit an opponent.
    pub hits: u64,
    /// Those that hit a teammate.
    pub friendly_hits: u64,
    /// Those that hit another bullet.
    pub shot_down: u64,
    /// The sum of their powers, which is the energy that they cost.
    pub power: f64,
    /// The hits that a gun aiming at random within the escape angle could expect of the same shots.
    pub lucky_hits: f64,
    /// The energy that its hits won back.
    pub refunds: f64,
    /// The energy that bullets took from it.
    pub lost_to_bullets: f64,
    /// The energy that walls took.
    pub lost_to_walls: f64,
    /// The energy that collisions with tanks took.
    pub lost_to_rams: f64,
    /// The energy that the engine took, for inactivity, a fault or its leader's death.
    pub lost_to_drain: f64,
}

impl Account {
    /// Its hits as a percentage of its shots, if it fired.
    pub fn hit_rate(&self) -> Option<f64> {
        self.per_shot(100.0 * self.hits as f64)
    }

    /// The hit rate that random aim could expect.
    pub fn luck(&self) -> Option<f64> {
        self.per_shot(100.0 * self.lucky_hits)
    }

    /// The mean power of its shots.
    pub fn mean_power(&self) -> Option<f64> {
        self.per_shot(self.power)
    }

    fn per_shot(&self, sum: f64) -> Option<f64> {
        (self.shots > 0).then(|| sum / self.shots as f64)
    }
}

impl AddAssign for Account {
    fn add_assign(&mut self, other: Self) {
        self.shots += other.shots;
        self.hits += other.hits;
        self.friendly_hits += other.friendly_hits;
        self.shot_down += other.shot_down;
        self.power += other.power;
        self.lucky_hits += other.lucky_hits;
        self.refunds += other.refunds;
        self.lost_to_bullets += other.lost_to_bullets;
        self.lost_to_walls += other.lost_to_walls;
        self.lost_to_rams += other.lost_to_rams;
        self.lost_to_drain += other.lost_to_drain;
    }
}

/// An observer that keeps an [`Account`] for each bot, alike in every engine.
///
/// A round counts up to the tick that leaves one side or none.
#[derive(Clone, Debug)]
pub struct Ledger {
    rules: Rules,
    /// Each bot's place in the roster, which teammates share.
    sides: Vec<usize>,
    is_full: bool,
    rounds_to_keep: usize,
    totals: Vec<Account>,
    rounds: Vec<Vec<Account>>,
    this_round: Vec<Account>,
    is_decided: bool,
    /// The owners and ids of the bullets that have been counted and still fly, in order.
    flying: Vec<(BotId, u64)>,
    /// Each tank's energy in the frame before, while it lives.
    energies: Vec<Option<f64>>,
    /// What this tick's bullets did to each tank.
    this_tick: Vec<Account>,
}

impl Ledger {
    /// A ledger that fills in the whole of each account.
    pub fn new(battle: &Battle) -> Self {
        let blank = vec![Account::default(); battle.bots().count()];
        Self {
            rules: battle.rules,
            sides: battle.side_of_each(),
            is_full: true,
            rounds_to_keep: 0,
            totals: blank.clone(),
            rounds: Vec::new(),
            this_round: blank.clone(),
            is_decided: false,
            flying: Vec::new(),
            energies: vec![None; blank.len()],
            this_tick: blank,
        }
    }

    /// A ledger of `shots`, `hits`, `friendly_hits`, `shot_down` and `power` alone, which costs the engine far less.
    pub fn of_shots(battle: &Battle) -> Self {
        Self {
            is_full: false,
            ..Self::new(battle)
        }
    }

    /// Also keeps the accounts of each of the first `rounds` rounds.
    #[must_use]
    pub fn with_rounds(self, rounds: u32) -> Self {
        Self {
            rounds_to_keep: rounds as usize,
            ..self
        }
    }

    /// The accounts over all finished rounds, by [`BotId`].
    pub fn totals(&self) -> &[Account] {
        &self.totals
    }

    /// The accounts of each round that is kept.
    pub fn rounds(&self) -> impl ExactSizeIterator<Item = &[Account]> {
        self.rounds.iter().map(Vec::as_slice)
    }

    /// The bots' `accounts` as one for each entrant, in roster order. A team's is the sum of its members'.
    pub(crate) fn by_entrant(&self, accounts: &[Account]) -> Vec<Account> {
        let mut sums = vec![Account::default(); self.sides.last().map_or(0, |last| last + 1)];
        for (&side, &account) in self.sides.iter().zip(accounts) {
            sums[side] += account;
        }
        sums
    }

    fn count_bullets(&mut self, frame: &Frame) {
        for seen in &frame.bullets {
            let SeenBullet { owner, power, .. } = seen.bullet;
            let place = self.flying.binary_search(&(owner, seen.id));
            match (place, seen.state == BulletState::Flying) {
                (Err(gap), true) => self.flying.insert(gap, (owner, seen.id)),
                (Ok(place), false) => drop(self.flying.remove(place)),
                _ => {}
            }
            if place.is_err() {
                self.this_round[owner].shots += 1;
                self.this_round[owner].power += power;
                if self.is_full {
                    self.this_round[owner].lucky_hits += self.luck(frame, &seen.bullet);
                    self.this_tick[owner].power += power;
                }
            }
            if seen.state == BulletState::HitBullet {
                self.this_round[owner].shot_down += 1;
            }
            if let BulletState::HitTank(victim) = seen.state {
                if self.sides[victim] == self.sides[owner] {
                    self.this_round[owner].friendly_hits += 1;
                } else {
                    self.this_round[owner].hits += 1;
                }
                if self.is_full {
                    self.this_tick[owner].refunds += bullet_refund(power);
                    self.this_tick[victim].lost_to_bullets += bullet_damage(power);
                }
            }
        }
    }

    /// The part of the escape angle that the shot's target covers. That is the opponent most nearly in its line.
    fn luck(&self, frame: &Frame, bullet: &SeenBullet) -> f64 {
        let origin = frame.tanks[bullet.owner].status.tank.position;
        let tanks = frame.tanks.iter().enumerate();
        let is_opponent = |id: BotId| self.sides[id] != self.sides[bullet.owner];
        let targets = tanks.filter(|&(id, _)| is_opponent(id) && self.energies[id].is_some());
        let off_line = |way| turn_between(bullet.heading.unit(), way).abs();
        let way = targets
            .map(|(_, tank)| tank.status.tank.position - origin)
            .min_by(|a, b| off_line(*a).total_cmp(&off_line(*b)));
        // Averaged over all directions, a square looks 4/π times as wide as its side.
        let half_width = match self.rules {
            Rules::Classic => TANK_RADIUS * 4.0 / PI,
            _ => TANK_RADIUS,
        };
        let escape_angle = simple_escape_angle(bullet_speed(bullet.power));
        way.map_or(0.0, |way| {
            (libm::atan2(half_width, way.norm()) / escape_angle).min(1.0)
        })
    }

    /// Shares each tank's loss among its causes. A killing blow takes only what was left.
    fn count_energy(&mut self, frame: &Frame) {
        for (id, tank) in frame.tanks.iter().enumerate() {
            let energy = tank.alive.then_some(tank.status.energy.max(0.0));
            let bullets = std::mem::take(&mut self.this_tick[id]);
            let Some(before) = std::mem::replace(&mut self.energies[id], energy) else {
                continue;
            };
            let mut unexplained = before + bullets.refunds - bullets.power - energy.unwrap_or(0.0);
            let mut explain = |most: f64| {
                let part = unexplained.clamp(0.0, most);
                unexplained -= part;
                part
            };
            let account = &mut self.this_round[id];
            account.refunds += bullets.refunds;
            account.lost_to_rams += explain(RAM_DAMAGE * f64::from(tank.collisions));
            account.lost_to_bullets += explain(bullets.lost_to_bullets);
            if tank.hit_wall {
                account.lost_to_walls += explain(f64::INFINITY);
            } else {
                account.lost_to_drain += explain(f64::INFINITY);
            }
        }
    }
}

impl Observer for Ledger {
    fn wants_frames(&self) -> bool {
        true
    }

    fn wants_every_frame(&self) -> bool {
        self.is_full
    }

    fn frame(&mut self, frame: &Frame) {
        // Real Robocode plays on for a while, and the arena does not.
        if self.is_decided {
            return;
        }
        self.count_bullets(frame);
        if self.is_full {
            self.count_energy(frame);
        }
        self.is_decided = frame.is_decided(&self.sides);
    }

    fn round_ended(&mut self, _round: u32) {
        if self.rounds.len() < self.rounds_to_keep {
            self.rounds.push(self.this_round.clone());
        }
        for (total, round) in self.totals.iter_mut().zip(&mut self.this_round) {
            *total += std::mem::take(round);
        }
        self.flying.clear();
        self.energies.fill(None);
        self.is_decided = false;
    }
}
