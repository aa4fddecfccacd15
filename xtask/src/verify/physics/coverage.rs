//! How often an engine's frames show each rule at work.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};
use std::fmt;

use robosurf_api::{Battle, BotId, BulletFrame, BulletState, Event, Frame, TankFrame};
use robosurf_physics::constants::{INACTIVITY_DRAIN, RADAR_RANGE, TANK_RADIUS};
use robosurf_physics::{Bullet, Heading, Rules, Segment, Sweep};

use super::team_coverage;

const SHALLOW: f64 = 5f64.to_radians();
const REVERSALS: [&str; 8] = [
    "reversing through zero from speed 1",
    "reversing through zero from speed 2",
    "reversing through zero from speed 3",
    "reversing through zero from speed 4",
    "reversing through zero from speed 5",
    "reversing through zero from speed 6",
    "reversing through zero from speed 7",
    "reversing through zero from speed 8",
];
const INTERVALS: [(f64, &str); 3] = [
    (0.5, "gun interval at power 0.5"),
    (1.0, "gun interval at power 1"),
    (1.5, "gun interval at power 1.5"),
];

/// A count for each rule. Every tick asks after every rule, so one that never applies is listed with 0.
#[derive(Debug, Default)]
pub struct Coverage {
    counts: Vec<(&'static str, u64)>,
}

/// One bot over one tick.
struct Moment<'a> {
    battle: &'a Battle,
    id: BotId,
    before: &'a Frame,
    now: &'a Frame,
    old: &'a TankFrame,
    new: &'a TankFrame,
}

/// What has to be remembered of a bot for longer than a tick.
#[derive(Clone, Default)]
struct Memory {
    /// The velocity at which it was first told to go the other way.
    reversing_from: Option<f64>,
    /// The power of its last shot, if it has asked to fire ever since.
    reloading: Option<f64>,
}

impl Coverage {
    /// Counts what happens in the `frames` of `battle`.
    pub fn add(&mut self, battle: &Battle, frames: &[Frame]) {
        for round in frames.chunk_by(|a, b| a.round == b.round) {
            if battle.has_teams() {
                self.teams(battle, round);
                continue;
            }
            let mut memories = vec![Memory::default(); battle.bots().count()];
            for (before, now) in round.iter().zip(&round[1..]) {
                for (id, memory) in memories
                    .iter_mut()
                    .enumerate()
                    .filter(|(id, _)| before.tanks[*id].alive)
                {
                    let moment = Moment {
                        battle,
                        id,
                        before,
                        now,
                        old: &before.tanks[id],
                        new: &now.tanks[id],
                    };
                    self.driving(&moment, memory);
                    self.walls(&moment);
                    self.rams(&moment);
                    self.energy(&moment, memory);
                    self.radar(&moment);
                }
                self.bullets(battle, before, now);
                self.note(
                    "mutual kill",
                    now.tanks.iter().all(|tank| !tank.alive) && hits(now).count() > 1,
                );
                self.note("tick of a duel", now.tanks.len() == 2);
                self.note("tick of a ten-bot melee", battle.roster.len() == 10);
            }
        }
    }

    /// The rules that never applied.
    pub fn gaps(&self) -> Vec<&'static str> {
        self.counts
            .iter()
            .filter(|(_, count)| *count == 0)
            .map(|(rule, _)| *rule)
            .collect()
    }

    fn note(&mut self, rule: &'static str, applies: bool) {
        match self.counts.iter_mut().find(|(name, _)| *name == rule) {
            Some((_, count)) => *count += u64::from(applies),
            None => self.counts.push((rule, applies.into())),
        }
    }

    fn teams(&mut self, battle: &Battle, round: &[Frame]) {
        for (before, now) in round.iter().zip(&round[1..]) {
            for (rule, applies) in team_coverage::rules(battle, before, now) {
                self.note(rule, applies);
            }
        }
    }

    fn driving(&mut self, it: &Moment<'_>, memory: &mut Memory) {
        let (old, new, target) = (it.old.status.tank, it.new.status.tank, it.target_speed());
        let from = memory.reversing_from.take().unwrap_or(old.velocity);
        let reversing = from * target < 0.0 && it.events().next().is_none();
        let through = reversing && from * new.velocity < 0.0;
        memory.reversing_from = (reversing && !through).then_some(from);
        for (speed, rule) in (1..).zip(REVERSALS) {
            self.note(rule, through && from.abs().ceil() == f64::from(speed));
        }
        self.note(
            "lowering the target speed while reversing",
            old.velocity < target && target < 0.0,
        );
        self.note(
            "turning while driving backwards",
            new.velocity < 0.0 && new.heading != old.heading,
        );
        if it.battle.rules == Rules::Classic {
            let asked = it
                .old
                .turn
                .as_ref()
                .map_or(0.0, |turn| turn.command.drive.turn);
            let shift = (old.heading + asked - new.heading).abs();
            self.note(
                "a turn snapping to a right angle",
                is_square(new.heading) && (1e-9..1e-5).contains(&shift),
            );
        }
        self.note("a skipped turn", it.old.turn.is_none());
    }

    fn walls(&mut self, it: &Moment<'_>) {
        let Battle { rules, field, .. } = *it.battle;
        let hit = it.events().any(|event| *event == Event::HitWall);
        let heading = if rules.turns_before_moving() {
            it.new
        } else {
            it.old
        }
        .status
        .tank
        .heading;
        let velocity = rules.next_velocity(it.old.status.tank.velocity, it.target_speed());
        let beyond = heading.project(it.old.status.tank.position, velocity);
        let inward = field.clamp(beyond, TANK_RADIUS) - beyond;
        let steepness = heading.unit().dot(&inward.normalize()).abs();
        self.note("a wall at a shallow angle", hit && steepness < SHALLOW);
        self.note("a wall at an exact right angle", hit && is_square(heading));
        self.note(
            "two walls in one tick",
            hit && inward.x != 0.0 && inward.y != 0.0,
        );
    }

    fn rams(&mut self, it: &Moment<'_>) {
        let victim = rammed_by(it.new);
        let facing = victim.map(|victim| {
            let victim = it.now.tanks[victim].status.tank;
            (Heading::between(victim.position, it.new.status.tank.position) - victim.heading).abs()
        });
        self.note(
            "a ram head on",
            facing.is_some_and(|angle| angle < FRAC_PI_4),
        );
        self.note(
            "a ram from behind",
            facing.is_some_and(|angle| angle > 3.0 * FRAC_PI_4),
        );
        self.note(
            "a mutual ram",
            victim.is_some_and(|victim| rammed_by(&it.now.tanks[victim]) == Some(it.id)),
        );
        self.note(
            "a kill by ramming",
            it.new.score.ram_kill_bonus > it.old.score.ram_kill_bonus,
        );
        self.note(
            "a bullet just after a ram",
            rammed_by(it.old).is_some() && hits(it.now).any(|hit| hit.1 == it.id),
        );
    }

    fn energy(&mut self, it: &Moment<'_>, memory: &mut Memory) {
        let (old, new) = (it.old.status.energy, it.new.status.energy);
        let is_new = |shot: &&BulletFrame| !it.before.bullets.iter().any(|old| same(old, shot));
        let fired = it
            .now
            .bullets
            .iter()
            .filter(|shot| shot.bullet.owner == it.id)
            .find(is_new);
        let fired = fired.map(|shot| shot.bullet.power);
        let asked = it
            .old
            .turn
            .as_ref()
            .is_some_and(|turn| turn.command.fire.is_some_and(|power| power > 0.0));
        for (power, rule) in INTERVALS {
            self.note(rule, fired.is_some() && memory.reloading == Some(power));
        }
        memory.reloading = fired.or(memory.reloading.filter(|_| asked));
        let quiet = fired.is_none() && it.events().all(|event| matches!(event, Event::Died));
        if it.battle.rules == Rules::Classic {
            self.note("firing on the last energy", fired == Some(old));
            self.note(
                "a disabled bot revived by its hit",
                old == 0.0 && new > 0.0 && it.new.alive,
            );
        }
        let drained = quiet && (old - new - INACTIVITY_DRAIN).abs() < 1e-9;
        self.note("the inactivity drain", drained);
        // Classic's drain kills at 0 and takes nothing more, so only the victim's own events rule out other causes.
        let fatal = if it.battle.rules == Rules::Classic {
            quiet && it.new.turn.is_some()
        } else {
            drained
        };
        self.note("death by the drain", fatal && !it.new.alive);
    }

    fn radar(&mut self, it: &Moment<'_>) {
        let (old, new) = (it.old.status, it.new.status);
        let mut scans = it.new.turn.iter().flat_map(|turn| &turn.observation.scans);
        let ray = Sweep::new(new.tank.position, new.turret.radar, new.turret.radar);
        let mut others = it
            .now
            .tanks
            .iter()
            .enumerate()
            .filter(|(id, tank)| *id != it.id && tank.alive);
        let faces_one =
            others.any(|(_, tank)| ray.sees(&it.battle.rules.hit_shape(tank.status.tank.position)));
        self.note(
            "a scan by a sweep of no width",
            old.turret.radar == new.turret.radar && scans.clone().count() > 0,
        );
        self.note(
            "standing wholly still, facing a bot",
            old.tank == new.tank && old.turret == new.turret && faces_one,
        );
        let at_the_limit =
            scans.any(|scan| (scan.tank.position - new.tank.position).norm() > RADAR_RANGE - 50.0);
        self.note("a scan near the radar's range", at_the_limit);
    }

    fn bullets(&mut self, battle: &Battle, before: &Frame, now: &Frame) {
        let flying = || {
            now.bullets
                .iter()
                .filter(|shot| shot.state == BulletState::Flying)
        };
        let crossing = flying().any(|a| {
            flying().any(|b| {
                a.id < b.id && a.bullet.owner == b.bullet.owner && flown(a).crosses(&flown(b))
            })
        });
        let grazing = now
            .bullets
            .iter()
            .filter(|shot| shot.state == BulletState::HitWall)
            .any(|shot| {
                let mut others = before
                    .tanks
                    .iter()
                    .enumerate()
                    .filter(|(id, tank)| *id != shot.bullet.owner && tank.alive);
                others.any(|(_, tank)| {
                    battle
                        .rules
                        .hit_shape(tank.status.tank.position)
                        .touches(&flown(shot))
                })
            });
        self.note("a bullet hitting a tank", hits(now).count() > 0);
        self.note(
            "bullets colliding",
            now.bullets
                .iter()
                .any(|shot| shot.state == BulletState::HitBullet),
        );
        if battle.rules == Rules::Royale {
            let mut events = now
                .tanks
                .iter()
                .flat_map(|tank| &tank.turn)
                .flat_map(|turn| &turn.observation.events);
            let own = |event: &Event| matches!(event, Event::BulletHitBullet { ours, theirs } if ours.owner == theirs.owner);
            self.note("one bot's bullets colliding", events.any(own));
        } else {
            self.note("one bot's bullets crossing", crossing);
            self.note("a bullet passing a tank and the wall margin", grazing);
        }
    }
}

impl Moment<'_> {
    fn events(&self) -> impl Iterator<Item = &Event> {
        self.new
            .turn
            .iter()
            .flat_map(|turn| &turn.observation.events)
    }

    fn target_speed(&self) -> f64 {
        self.old
            .turn
            .as_ref()
            .filter(|_| self.old.status.energy > 0.0)
            .map_or(0.0, |turn| turn.command.drive.speed)
    }
}

fn is_square(heading: Heading) -> bool {
    heading.radians() % FRAC_PI_2 == 0.0
}

fn same(a: &BulletFrame, b: &BulletFrame) -> bool {
    (a.id, a.bullet.owner) == (b.id, b.bullet.owner)
}

fn flown(shot: &BulletFrame) -> Segment {
    let bullet = Bullet::new(shot.bullet.position, shot.bullet.heading, shot.bullet.power);
    Segment::new(bullet.position() - bullet.motion(), bullet.position())
}

/// The shooter and the victim of each hit.
fn hits(frame: &Frame) -> impl Iterator<Item = (BotId, BotId)> {
    frame.bullets.iter().filter_map(|shot| match shot.state {
        BulletState::HitTank(victim) => Some((shot.bullet.owner, victim)),
        _ => None,
    })
}

fn rammed_by(tank: &TankFrame) -> Option<BotId> {
    tank.turn
        .iter()
        .flat_map(|turn| &turn.observation.events)
        .find_map(|event| match *event {
            Event::Collision {
                other,
                our_fault: true,
                ..
            } => Some(other),
            _ => None,
        })
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.counts
            .iter()
            .try_for_each(|(rule, count)| writeln!(f, "{count:9}  {rule}"))
    }
}
