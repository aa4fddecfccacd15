//! All that a bot has worked out about the round so far.

use std::ops::Deref;

use robosurf_api::{BotId, Briefing, Command, Event, Observation, SeenBullet, Status};
use robosurf_physics::{Bullet, Drive, Tank};
use robosurf_predict::Predictor;
use robosurf_track::{Record, Side, SpentBullet};
use robosurf_waves::Trajectory;

use crate::effort::Effort;
use crate::shots::ShotWatch;

/// The round as a bot knows it, shared by its radar, movement and gun.
///
/// It writes a [`Record`] from the bot's observations, and can be used wherever one is wanted.
///
/// Each tick, call [`World::observe`] first and [`World::commit`] last. [`Assembly`](crate::Assembly) does both.
#[derive(Debug)]
pub struct World {
    briefing: Briefing,
    seen: Observation,
    record: Record,
    effort: Effort,
    watch: ShotWatch,
    /// The bullet that the last command asked for.
    ordered: Option<Trajectory>,
    firing: Option<Trajectory>,
    names: Vec<Option<String>>,
}

impl Deref for World {
    type Target = Record;

    #[inline]
    fn deref(&self) -> &Record {
        &self.record
    }
}

impl World {
    /// The world before a battle's first tick.
    pub fn new(briefing: &Briefing) -> Self {
        let side = |id| {
            if id == briefing.me {
                Side::Us
            } else {
                Side::Enemy
            }
        };
        let sides = (0..briefing.bots).map(side);
        Self {
            briefing: *briefing,
            seen: Observation::default(),
            record: Record::new(briefing.rules, briefing.field, briefing.gun_cooling, sides),
            effort: Effort::default(),
            watch: ShotWatch::new(briefing),
            ordered: None,
            firing: None,
            names: vec![None; briefing.bots],
        }
    }

    /// Takes in one tick.
    pub fn observe(&mut self, seen: &Observation) {
        self.copy(seen);
        self.firing = None;
        self.effort.observe(seen);
        let record = &mut self.record;
        record.start_tick(seen.round, seen.tick);
        // A gun that is still cool has not fired.
        if let Some(bullet) = self.ordered.take()
            && !record.is_new_round()
            && seen.me.gun_heat > 0.0
        {
            record.we_fired(bullet);
        }
        record.saw_tank(self.briefing.me, seen.me.tank, seen.me.energy);
        for scan in &seen.scans {
            record.saw_tank(scan.id, scan.tank, scan.energy);
        }
        for event in &seen.events {
            record_event(record, event);
        }
        record.set_enemies_left(seen.enemies_left);
        for &shot in self.watch.observe(seen) {
            record.saw_shot(shot);
        }
        for id in 0..self.briefing.bots {
            record.set_gun_heat(id, self.watch.gun_heat(id));
        }
        record.set_gun_heat(self.briefing.me, seen.me.gun_heat);
    }

    /// Notes a name that [`Bot::meet`](robosurf_api::Bot::meet) has told.
    pub fn meet(&mut self, opponent: BotId, name: &str) {
        self.names[opponent] = Some(name.into());
    }

    /// An opponent's name, once it has been scanned, unless the battle hides names.
    pub fn name(&self, opponent: BotId) -> Option<&str> {
        self.names.get(opponent)?.as_deref()
    }

    /// Notes the orders that the bot gives in answer to this tick.
    pub fn commit(&mut self, command: &Command) {
        self.ordered = command.fire.and_then(|power| self.shot_now(power));
    }

    /// The bullet that our gun fires on this tick, if it has said so. A movement can count on its shadows at once.
    pub fn firing(&self) -> Option<Trajectory> {
        self.firing
    }

    pub(crate) fn announce_shot(&mut self, power: Option<f64>) {
        self.firing = power.and_then(|power| self.shot_now(power));
    }

    /// The bullet that asking for `power` on this tick fires, unless the gun would refuse.
    fn shot_now(&self, power: f64) -> Option<Trajectory> {
        let (me, rules) = (self.me(), self.rules());
        let power = rules.shot_power(power, me.energy, me.gun_heat)?;
        let bullet = Bullet::new(me.tank.position, me.turret.gun, power);
        Some(Trajectory::new(rules, self.field(), bullet, self.tick()))
    }

    /// What the bot was told before the battle.
    #[inline]
    pub fn briefing(&self) -> &Briefing {
        &self.briefing
    }

    /// The exact predictor for this battle.
    #[inline]
    pub fn predictor(&self) -> Predictor {
        Predictor::new(self.rules(), self.field())
    }

    /// This tick's observation, with its round and events.
    #[inline]
    pub fn seen(&self) -> &Observation {
        &self.seen
    }

    /// The part of its usual search that a bot can afford now: 1, or less for a while after each skipped turn.
    #[inline]
    pub fn effort(&self) -> f64 {
        self.effort.part()
    }

    /// Our own state.
    #[inline]
    pub fn me(&self) -> &Status {
        &self.seen.me
    }

    /// Our tank after this tick's `drive`, unless it meets another.
    #[inline]
    pub fn after(&self, drive: Drive) -> Tank {
        self.rules().step(self.field(), self.me().tank, drive).tank
    }

    /// Field by field, because a derived `clone_from` allocates.
    fn copy(&mut self, seen: &Observation) {
        self.seen.round = seen.round;
        self.seen.tick = seen.tick;
        self.seen.me = seen.me;
        self.seen.enemies_left = seen.enemies_left;
        self.seen.scans.clone_from(&seen.scans);
        self.seen.events.clone_from(&seen.events);
    }
}

fn record_event(record: &mut Record, event: &Event) {
    let spent = |seen: &SeenBullet, target: BotId, hit: bool| SpentBullet {
        shooter: seen.owner,
        target,
        bullet: Bullet::new(seen.position, seen.heading, seen.power),
        hit,
    };
    match event {
        Event::EnemyDied(id) => record.saw_death(*id),
        Event::HitByBullet(bullet) => record.saw_bullet(spent(bullet, record.my_id(), true)),
        Event::BulletHit { bullet, victim, .. } => record.saw_bullet(spent(bullet, *victim, true)),
        Event::BulletHitBullet { ours, theirs } => {
            record.saw_bullet(spent(ours, theirs.owner, false));
            record.saw_bullet(spent(theirs, ours.owner, false));
        }
        _ => {}
    }
}
