//! All that a bot has worked out about the round so far.

use std::ops::Deref;

use robosurf_api::{
    BotId, Briefing, Command, Event, Observation, Outbox, SeenBullet, Status, Unsent,
};
use robosurf_physics::{Bullet, Drive, Tank};
use robosurf_predict::Predictor;
use robosurf_track::{Record, Side, SpentBullet};
use robosurf_waves::Trajectory;

use crate::effort::Effort;
use crate::report::Report;
use crate::shots::ShotWatch;

/// The round as a bot knows it, shared by its radar, movement and gun.
///
/// It writes a [`Record`] from the bot's observations, and can be used wherever one is wanted.
///
/// Each tick, call [`World::observe`] first and [`World::commit`] last. [`Assembly`](crate::Assembly) does both.
///
/// In a team it shares all that it sees through [`World::tell_team`], and takes in what its teammates' worlds share.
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
    /// The round and tick of each teammate's latest report. While one skips turns, the game repeats it.
    last_heard: Vec<Option<(u32, u32)>>,
    /// What teammates saw of the ticks that have not been searched for shots yet.
    team_views: Vec<Observation>,
    /// Whether the search of `seen` waits for those.
    awaits_team: bool,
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
            } else if briefing.is_teammate(id) {
                Side::Teammate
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
            last_heard: vec![None; briefing.bots],
            team_views: Vec::new(),
            awaits_team: false,
        }
    }

    /// Takes in one tick.
    pub fn observe(&mut self, seen: &Observation) {
        self.firing = None;
        self.effort.observe(seen);
        self.record.start_tick(seen.round, seen.tick);
        self.hear_team(seen);
        self.record_own_view(seen);
        self.find_shots(seen);
        self.copy(seen);
    }

    fn hear_team(&mut self, seen: &Observation) {
        let bots = self.briefing.bots;
        let reports = seen.messages.iter().filter_map(|it| Report::read(it, bots));
        let mut reports = Vec::from_iter(reports);
        reports.retain(|it| it.seen.round == seen.round && it.seen.tick < seen.tick);
        // The games keep no order, and after a skipped turn several ticks come at once.
        reports.sort_by_key(|report| (report.seen.tick, report.from));
        for report in reports {
            let when = Some((report.seen.round, report.seen.tick));
            if self.last_heard[report.from] < when {
                self.last_heard[report.from] = when;
                record_report(&mut self.record, &report);
                self.team_views.push(report.seen);
            }
        }
    }

    fn record_own_view(&mut self, seen: &Observation) {
        let record = &mut self.record;
        // A gun that is still cool has not fired.
        if let Some(bullet) = self.ordered.take()
            && !record.is_new_round()
            && seen.me.gun_heat > 0.0
        {
            record.we_fired(bullet);
        }
        record.saw_tank(self.briefing.me, seen.me.tank, seen.me.energy);
        for scan in seen.scans.iter().chain(&seen.teammate_scans) {
            record.saw_tank(scan.id, scan.tank, scan.energy);
        }
        for event in &seen.events {
            record_event(record, self.briefing.me, event);
        }
        record.set_enemies_left(seen.enemies_left);
        record.set_teammates_left(seen.teammates_left);
    }

    /// A teammate's hit is news only on the next tick, so while one lives, each tick is searched a tick late.
    fn find_shots(&mut self, seen: &Observation) {
        let record = &mut self.record;
        let mut search = |ours: &Observation| {
            let is_due = |view: &Observation| view.round == ours.round && view.tick <= ours.tick;
            let theirs = self.team_views.iter().filter(|view| is_due(view));
            for &shot in self.watch.observe_with_team(ours, theirs) {
                record.saw_shot(shot);
            }
            (self.team_views).retain(|view| view.round == ours.round && !is_due(view));
        };
        if self.awaits_team && self.seen.round == seen.round {
            search(&self.seen);
        }
        self.awaits_team = seen.teammates_left > 0;
        if !self.awaits_team {
            search(seen);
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

    /// Tells our teammates' worlds all that we saw of this tick, and the bullet that we fire. Call it after
    /// [`commit`](Self::commit), from [`Bot::tell_team`](robosurf_api::Bot::tell_team). It takes one message.
    pub fn tell_team(&self, outbox: &mut Outbox) -> Result<(), Unsent> {
        if self.teammates_left() == 0 {
            return Ok(());
        }
        let fired = self.ordered.as_ref().map(Trajectory::bullet);
        outbox.broadcast(Report::write(&self.seen, fired))
    }

    /// Whether a shot with that `power`, fired now, could hit a teammate that has no time to dodge it.
    pub fn is_teammate_in_the_way(&self, power: f64) -> bool {
        let me = self.me();
        self.endangers_teammate(&Bullet::new(me.tank.position, me.turret.gun, power))
    }

    /// The bullet that our gun fires on this tick, if it has said so. A movement can count on its shadows at once.
    pub fn firing(&self) -> Option<Trajectory> {
        self.firing
    }

    /// Says with what power our gun fires on this tick, for [`firing`](Self::firing). An [`Assembly`](crate::Assembly)
    /// does this for you. In a tick loop of your own, call it before the movement drives.
    pub fn announce_shot(&mut self, power: Option<f64>) {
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
        self.seen.teammates_left = seen.teammates_left;
        self.seen.teammate_scans.clone_from(&seen.teammate_scans);
        self.seen.messages.clone_from(&seen.messages);
    }
}

fn record_report(record: &mut Record, Report { from, seen, fired }: &Report) {
    record.heard_of_tank(*from, seen.tick, seen.me.tank, seen.me.energy);
    for scan in &seen.scans {
        record.heard_of_tank(scan.id, seen.tick, scan.tank, scan.energy);
    }
    if let Some(bullet) = *fired {
        record.teammate_fired(Trajectory::new(
            record.rules(),
            record.field(),
            bullet,
            seen.tick,
        ));
    }
    let me = record.my_id();
    let was_with_us = |event: &&Event| match event {
        Event::HitByBullet(theirs) | Event::BulletHitBullet { theirs, .. } => theirs.owner == me,
        Event::BulletHit { victim, .. } => *victim == me,
        _ => false,
    };
    // What happened between it and us, we have seen for ourselves.
    for event in seen.events.iter().filter(|event| !was_with_us(event)) {
        record_event(record, *from, event);
    }
}

/// An event of the bot `whose`.
fn record_event(record: &mut Record, whose: BotId, event: &Event) {
    let spent = |seen: &SeenBullet, target: BotId, hit: bool| SpentBullet {
        shooter: seen.owner,
        target,
        bullet: Bullet::new(seen.position, seen.heading, seen.power),
        hit,
    };
    match event {
        Event::EnemyDied(id) | Event::TeammateDied(id) => record.saw_death(*id),
        Event::HitByBullet(bullet) => record.saw_bullet(spent(bullet, whose, true)),
        Event::BulletHit { bullet, victim, .. } => record.saw_bullet(spent(bullet, *victim, true)),
        Event::BulletHitBullet { ours, theirs } => {
            record.saw_bullet(spent(ours, theirs.owner, false));
            record.saw_bullet(spent(theirs, ours.owner, false));
        }
        _ => {}
    }
}
