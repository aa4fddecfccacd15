//! Raising and lowering the shield.

use robosurf_physics::constants::MIN_POWER;
use robosurf_physics::{Drive, Heading, bullet_damage};
use robosurf_track::{Moment, Record};

use crate::intercept::TOO_CLOSE;
use crate::known_gun::KnownGun;
use crate::stand::Stand;
use crate::verdict::{Experience, Tactic, Verdict};
use crate::{Breach, Defence, Guard, Shielding};

/// An enemy that starts a round close by has until this tick to move off. Our own moving would spoil its aim for long.
const SETTLING_TICK: u32 = 22;
/// An enemy is taken to be as close as it will be after this many ticks.
const LOOKAHEAD: f64 = 5.0;
/// For this many ticks after the shield is lowered, hits still count against it: they come of having stood still.
const GETAWAY_TICKS: u32 = 40;
/// With less energy than this, it shields only while it leads by [`SAFE_LEAD`].
const LOW_ENERGY: f64 = 40.0;
const SAFE_LEAD: f64 = 5.0;

/// A bullet shield for a duel, which finds out by trying whether the opponent's gun can be predicted.
///
/// It keeps one score for shielding and one for fighting, and is up while shielding has the greater share. Once
/// lowered it stays down for the round, as it does when the opponent comes close or our energy runs low.
///
/// Call [`observe`](Self::observe) on every tick, also while the bot fights, and then [`guard`](Self::guard).
#[derive(Clone, Debug)]
pub struct Shield {
    settings: Shielding,
    state: State,
    verdict: Verdict,
    gun: KnownGun,
    /// None unless the shield is up, and the tank has come to rest.
    stand: Option<Stand>,
    /// It outlasts the stand, since a hit often lowers the shield.
    breach: Option<Breach>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    /// It has not been up in this round.
    Down,
    Up,
    LoweredAt(u32),
}

impl Shield {
    /// A shield that knows nothing of the opponent yet.
    pub fn new(settings: Shielding) -> Self {
        Self {
            settings,
            state: State::Down,
            verdict: Verdict::new(settings.free_hits, settings.fighting_share),
            gun: KnownGun::default(),
            stand: None,
            breach: None,
        }
    }

    /// Whether it wants to be in charge of the tank.
    pub fn is_up(&self) -> bool {
        self.state == State::Up
    }

    /// What it has found out, for [`recall`](Self::recall) in the next battle with this opponent.
    pub fn experience(&self) -> Experience {
        self.verdict.experience()
    }

    /// Starts from what an earlier battle showed, so that a try which failed then is not paid for again.
    pub fn recall(&mut self, experience: Experience) {
        self.verdict.recall(experience);
        if !self.verdict.favours_shield() {
            (self.state, self.stand) = (State::Down, None);
        }
    }

    /// What it means to do about each wave in the air, after this tick's [`guard`](Self::guard).
    pub fn defences(&self, record: &Record) -> impl Iterator<Item = Defence> {
        let tick = record.tick();
        self.stand
            .iter()
            .flat_map(move |stand| stand.defences(tick))
    }

    /// The bullet that got through in this tick, even if that has lowered the shield.
    pub fn breach(&self) -> Option<&Breach> {
        self.breach.as_ref()
    }

    /// Takes in one tick.
    pub fn observe(&mut self, record: &Record) {
        self.breach = None;
        if !self.settings.shield || !record.is_duel() {
            return;
        }
        if record.is_new_round() {
            self.start_round();
        }
        self.study_gun(record);
        self.keep_score(record);
        if self.is_up()
            && let Some((me, enemy)) = record.my_track().latest().zip(record.last_enemy())
        {
            self.lower_if_needed(me, enemy.latest);
        }
    }

    /// This tick's orders. None if the bot should fight, or the opponent has not been seen.
    pub fn guard(&mut self, record: &Record) -> Option<Guard> {
        let enemy = record.last_enemy().filter(|_| self.is_up())?;
        let me = record.my_track().latest()?;
        self.stand.take_if(|stand| stand.is_left(me));
        if self.stand.is_none() && me.tank.velocity != 0.0 {
            let bearing = Heading::between(me.tank.position, enemy.latest.tank.position);
            return Some(Guard {
                drive: Drive::STOP,
                gun: Some(bearing),
                fire: None,
            });
        }
        let new_stand = || Stand::new(record, me, self.settings.sidestep);
        let stand = self.stand.get_or_insert_with(new_stand);
        Some(stand.guard(record, me, enemy, &self.gun))
    }

    fn start_round(&mut self) {
        self.verdict.reconsider(self.settings.free_hits);
        self.state = if self.verdict.favours_shield() {
            State::Up
        } else {
            State::Down
        };
        self.gun.start_round();
        self.stand = None;
    }

    fn keep_score(&mut self, record: &Record) {
        let (in_charge, to_blame) = match self.state {
            State::Up => (Tactic::Shield, Tactic::Shield),
            State::LoweredAt(tick) if record.tick() < tick + GETAWAY_TICKS => {
                (Tactic::Fight, Tactic::Shield)
            }
            State::LoweredAt(_) | State::Down => (Tactic::Fight, Tactic::Fight),
        };
        for shot in record.shots() {
            self.verdict.enemy_fired(in_charge, shot.power);
        }
        for ours in record.our_spent_bullets().filter(|it| it.hit) {
            let damage = bullet_damage(ours.bullet.power());
            self.verdict.dealt(in_charge, damage);
        }
        for theirs in record.enemy_bullets().filter(|it| it.hit) {
            let damage = bullet_damage(theirs.bullet.power());
            if self.breach.is_some_and(|it| it.is_from_skipping) {
                self.verdict.took_by_skipping(damage);
            } else {
                self.verdict.took(to_blame, damage);
            }
        }
        if self.is_up()
            && record
                .my_track()
                .has_gap_since(record.tick().saturating_sub(1))
        {
            self.verdict.skipped_behind_shield();
        }
    }

    /// Only shots at a tank that stands tell how the gun aims at one.
    fn study_gun(&mut self, record: &Record) {
        let Some(stand) = &mut self.stand else {
            return;
        };
        for shot in record.shots() {
            stand.saw_shot(record, shot, &mut self.gun);
        }
        for spent in record.enemy_bullets() {
            let breach = stand.learn(record, spent, &mut self.gun);
            self.breach = breach.or(self.breach);
        }
        stand.advance(record.tick());
    }

    fn lower_if_needed(&mut self, me: &Moment, enemy: &Moment) {
        let can_fire = enemy.energy >= MIN_POWER;
        let soon = enemy.tank.position + enemy.tank.motion() * LOOKAHEAD;
        let is_close = (soon - me.tank.position).norm() < TOO_CLOSE;
        let is_driven_off = can_fire && is_close && me.tick >= SETTLING_TICK;
        let is_weak = can_fire && me.energy < LOW_ENERGY.min(enemy.energy + SAFE_LEAD);
        if is_driven_off || is_weak || !self.verdict.favours_shield() {
            self.state = State::LoweredAt(me.tick);
            self.stand = None;
        }
    }
}
