//! Bullet shielding: standing still, and shooting down every bullet of a gun that can be predicted exactly.

mod aims;
mod creep;
mod duellist;
mod forecast;
mod gun;
mod intercept;
mod post;
mod schedule;
mod site;
mod verdict;

use robosurf_aim::power::EnemyGun;
use robosurf_physics::constants::MIN_POWER;
use robosurf_physics::{Bullet, Drive, Field, Heading, Rules, bullet_damage};
use robosurf_predict::{GoTo, Predictor};
use robosurf_track::{Moment, RoundWatch, Track};
use robosurf_waves::{Shot, Wave};

pub use duellist::Duellist;
use gun::KnownGun;
use post::{Post, Setup};
use site::Siting;
use verdict::Verdict;

/// An enemy that starts a round close by has until this tick to move off. Our own moving would spoil its aim for long.
const SETTLING_TICK: u32 = 22;
/// A bullet from nearer than this arrives before one of ours can meet it.
const TOO_CLOSE: f64 = 90.0;
/// An enemy is taken to be as close as it will be after this many ticks.
const LOOKAHEAD: f64 = 5.0;
/// Being driven off is taken to cost these points, and the hits of that many ticks.
const ROUT_COST: f64 = 4.0;
const ROUT_TICKS: u32 = 40;
/// With less energy than this, it shields only while it leads by [`SAFE_LEAD`].
const LOW_ENERGY: f64 = 40.0;
const SAFE_LEAD: f64 = 5.0;

/// The numbers of a [`Shield`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShieldSettings {
    /// The points that it may concede in finding out whether a gun can be predicted. With 0 it never tries.
    pub stake: f64,
    /// The share of the score, from 0 to 1, that fighting is expected to take. A shield that takes less is given up.
    pub fighting_share: f64,
    /// The pixels by which it steps out of a bullet's line. A tank can come back in one tick from up to ⅔.
    pub sidestep: f64,
}

impl Default for ShieldSettings {
    fn default() -> Self {
        Self {
            stake: 25.0,
            fighting_share: 0.93,
            sidestep: 0.1,
        }
    }
}

/// What a [`Shield`] wants of the tank on one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Guard {
    /// The body's orders.
    pub drive: Drive,
    /// Where the gun should point. None if it has the time for a shot at the opponent.
    pub gun: Option<Heading>,
    /// The power to fire with, before the gun turns.
    pub fire: Option<f64>,
}

/// A bullet shield for a duel, which finds out by trying whether the opponent's gun can be predicted.
///
/// Most guns fire straight at a target that never moves, or off by an amount that repeats. The shield meets each such
/// bullet with one of the least power, until the opponent has no energy left. It is given up once the
/// hits cost more than fighting would, and tried a second time if fighting then goes badly. An opponent that comes close
/// ends it for the round, and it starts the next rounds by driving clear of the walls and the opponent.
///
/// On each tick, in this order: [`set_round`](Self::set_round), [`fired`](Self::fired) for a new shot,
/// [`saw_bullet`](Self::saw_bullet) for the bullets that hit something, then [`guard`](Self::guard).
#[derive(Clone, Debug)]
pub struct Shield {
    setup: Setup,
    gun: KnownGun,
    verdict: Verdict,
    round: RoundWatch,
    siting: Siting,
    /// None until the tank has come to rest in this round.
    post: Option<Post>,
    /// The tick at which it was lowered for this round.
    lowered: Option<u32>,
}

impl Shield {
    /// A shield that knows nothing of the opponent yet.
    pub fn new(rules: Rules, field: Field, gun_cooling: f64, settings: ShieldSettings) -> Self {
        Self {
            setup: Setup {
                rules,
                field,
                gun_cooling,
                sidestep: settings.sidestep,
            },
            gun: KnownGun::default(),
            verdict: Verdict::new(settings.stake, settings.fighting_share),
            round: RoundWatch::default(),
            siting: Siting::default(),
            post: None,
            lowered: None,
        }
    }

    /// Whether it has not been given up, for this round or for the battle.
    pub fn is_up(&self) -> bool {
        self.verdict.pays() && self.lowered.is_none()
    }

    /// What it has seen of the opponent's gun.
    pub fn enemy_gun(&self) -> EnemyGun {
        self.gun.record
    }

    /// The waves in the air, each with where its bullet is expected once the gun has been turned for it.
    pub fn waves(&self) -> impl Iterator<Item = (&Wave, Option<Heading>)> {
        self.post.iter().flat_map(Post::waves)
    }

    /// Says which round it is. A new one drops the waves.
    pub fn set_round(&mut self, round: u32) {
        if self.round.enter(round) {
            self.lowered = None;
            self.siting.start_round();
            self.verdict.start_round();
            self.post = None;
            self.gun.last_fired = None;
        }
    }

    /// The opponent has fired `shot`.
    pub fn fired(&mut self, shot: &Shot, enemy: &Track, ours: &Track) {
        if let Some(post) = &mut self.post {
            let pace = self.gun.fired(shot, self.setup.gun_cooling);
            post.fired(shot, pace, enemy, ours, &self.gun);
            self.verdict.fired_at(bullet_damage(shot.power));
        }
    }

    /// A bullet of the opponent's was reported at `tick`, having either `hit_us` or hit one of ours.
    pub fn saw_bullet(&mut self, bullet: &Bullet, tick: u32, hit_us: bool) {
        if let Some(post) = &mut self.post {
            let is_explained = post.saw_bullet(bullet, tick, hit_us, &mut self.gun);
            if hit_us && !is_explained {
                self.siting.surprised(tick);
            }
            let is_excused = match (hit_us, is_explained) {
                (false, _) => false,
                (true, true) => self.verdict.excuses_a_lesson(),
                (true, false) => self.gun.creep.reconsider() && self.verdict.allows_a_fresh_start(),
            };
            if is_excused {
                return;
            }
            self.verdict.count(hit_us);
        }
        let is_to_blame = self
            .lowered
            .is_none_or(|lowered| tick < lowered + ROUT_TICKS);
        if hit_us {
            self.verdict
                .concede(bullet_damage(bullet.power()), is_to_blame);
        }
    }

    /// The orders for a tank that is now as in `me`, and can fire in `ticks_to_cool`. None if it should fight.
    pub fn guard(&mut self, me: &Moment, ticks_to_cool: u32, enemy: &Duellist) -> Option<Guard> {
        let seen = enemy.track.latest()?;
        self.lower_if_pressed(me, seen);
        if !self.is_up() {
            self.post = None;
            return None;
        }
        if self.post.is_none()
            && let Some(drive) = self.settle(me, seen)
        {
            return Some(Guard {
                drive,
                gun: Some(Heading::between(me.tank.position, seen.tank.position)),
                fire: None,
            });
        }
        let post = self.post.get_or_insert_with(|| Post::new(self.setup, me));
        Some(post.guard(me, ticks_to_cool, enemy, seen, &self.gun))
    }

    /// The way to this round's site. None once the tank is at rest there.
    fn settle(&mut self, me: &Moment, enemy: &Moment) -> Option<Drive> {
        let Setup { rules, field, .. } = self.setup;
        match self.siting.destination(field, me, enemy.tank.position) {
            Some(site) => Some(Predictor::new(rules, field).drive(me.tank, &GoTo::new(site))),
            None => (me.tank.velocity != 0.0).then_some(Drive::STOP),
        }
    }

    fn lower_if_pressed(&mut self, me: &Moment, enemy: &Moment) {
        if !self.is_up() || enemy.energy < MIN_POWER {
            return;
        }
        let soon = enemy.tank.position + enemy.tank.motion() * LOOKAHEAD;
        let is_too_close = (soon - me.tank.position).norm() < TOO_CLOSE;
        if is_too_close && me.tick >= SETTLING_TICK {
            self.verdict.concede(ROUT_COST, true);
            self.siting.routed(me.tick);
            self.lowered = Some(me.tick);
        }
        if me.energy < LOW_ENERGY && me.energy < enemy.energy + SAFE_LEAD {
            self.lowered = Some(me.tick);
        }
    }
}
