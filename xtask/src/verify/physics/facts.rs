//! Frames and observations as lists of numbers, which can be compared and stored.

use std::borrow::Cow;

use robosurf_api::{BotId, BulletState, Event, Frame, Observation, Score, SeenBullet, Status};
use robosurf_physics::relative;
use serde::{Deserialize, Serialize};

/// The largest difference that counts as none, in pixels, radians, energy or points.
pub const TOLERANCE: f64 = 1e-9;
/// The name of the fact that a bot got a message.
pub const MESSAGE: &str = "message";

/// One thing that an engine shows: a tank, a score, a bullet, a scan or an event.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fact {
    pub name: Cow<'static, str>,
    pub bots: Vec<BotId>,
    pub numbers: Vec<f64>,
    pub headings: Vec<f64>,
}

impl Fact {
    pub fn new(name: &'static str, bots: &[BotId]) -> Self {
        Self {
            name: name.into(),
            bots: bots.to_vec(),
            numbers: Vec::new(),
            headings: Vec::new(),
        }
    }

    fn with(mut self, numbers: &[f64]) -> Self {
        self.numbers.extend(numbers);
        self
    }

    fn with_status(
        mut self,
        Status {
            tank,
            turret,
            energy,
            gun_heat,
            ..
        }: &Status,
    ) -> Self {
        self.headings
            .extend([tank.heading, turret.gun, turret.radar].map(|heading| heading.radians()));
        self.with(&[
            tank.position.x,
            tank.position.y,
            tank.velocity,
            *energy,
            *gun_heat,
        ])
    }

    fn with_bullet(mut self, bullet: &SeenBullet) -> Self {
        self.bots.push(bullet.owner);
        self.headings.push(bullet.heading.radians());
        self.with(&[bullet.power, bullet.position.x, bullet.position.y])
    }

    /// Of a fact about a tank's status.
    pub fn energy_and_heat(&self) -> (f64, f64) {
        (self.numbers[3], self.numbers[4])
    }

    /// The largest difference between the numbers of two facts about the same thing.
    fn error(&self, other: &Self) -> Option<f64> {
        let shape = |fact: &Self| (fact.numbers.len(), fact.headings.len());
        (self.bots == other.bots && self.name == other.name && shape(self) == shape(other)).then(
            || {
                let numbers = self.numbers.iter().zip(&other.numbers).map(|(a, b)| a - b);
                let headings = self
                    .headings
                    .iter()
                    .zip(&other.headings)
                    .map(|(a, b)| relative(a - b));
                numbers
                    .chain(headings)
                    .map(|error| {
                        if error.is_nan() {
                            f64::MAX
                        } else {
                            error.abs()
                        }
                    })
                    .fold(0.0, f64::max)
            },
        )
    }
}

/// All that a frame shows but its turns.
pub fn of_frame(frame: &Frame) -> Vec<Fact> {
    let tanks = frame.tanks.iter().enumerate().flat_map(|(id, tank)| {
        [
            Fact::new(if tank.alive { "tank" } else { "wreck" }, &[id]).with_status(&tank.status),
            score(id, &tank.score),
        ]
    });
    let bullets = frame.bullets.iter().map(|shown| match shown.state {
        BulletState::HitTank(victim) => {
            // The engine moves the bullet to where the explosion looks best. The events tell where it was.
            let mut fact = Fact::new("bullet in tank", &[victim]).with_bullet(&shown.bullet);
            fact.numbers.truncate(1);
            fact
        }
        BulletState::HitBullet => Fact::new("bullet in bullet", &[]).with_bullet(&shown.bullet),
        BulletState::HitWall => Fact::new("bullet in wall", &[]).with_bullet(&shown.bullet),
        _ => Fact::new("bullet", &[]).with_bullet(&shown.bullet),
    });
    tanks.chain(bullets).collect()
}

/// All that the bot `me` is shown, its own status first.
pub fn of_observation(me: BotId, seen: &Observation) -> Vec<Fact> {
    let own = Fact::new("own status", &[me])
        .with_status(&seen.me)
        .with(&[(seen.enemies_left + seen.teammates_left) as f64]);
    // Robocode does not tell the dead who died with them.
    let knows_team = seen.teammates_left > 0 && !seen.events.contains(&Event::Died);
    let team =
        knows_team.then(|| Fact::new("teammates left", &[me]).with(&[seen.teammates_left as f64]));
    let messages = seen.messages.iter().map(|message| {
        let bytes = Vec::from_iter(message.bytes.iter().copied().map(f64::from));
        Fact::new(MESSAGE, &[me, message.from]).with(&bytes)
    });
    let of_enemies = seen.scans.iter().map(|scan| ("scan", scan));
    let of_teammates = seen
        .teammate_scans
        .iter()
        .map(|scan| ("teammate scan", scan));
    let scans = of_enemies.chain(of_teammates).map(|(name, scan)| {
        let mut fact = Fact::new(name, &[me, scan.id]);
        fact.headings.push(scan.tank.heading.radians());
        fact.with(&[
            scan.tank.position.x,
            scan.tank.position.y,
            scan.tank.velocity,
            scan.energy,
        ])
    });
    [own]
        .into_iter()
        .chain(scans)
        .chain(team)
        .chain(messages)
        .chain(seen.events.iter().map(|it| event(me, it)))
        .collect()
}

fn score(id: BotId, score: &Score) -> Fact {
    Fact::new("score", &[id])
        .with(&[
            score.survival,
            score.last_survivor_bonus,
            score.bullet_damage,
            score.bullet_kill_bonus,
        ])
        .with(&[score.ram_damage, score.ram_kill_bonus])
        .with(&[score.firsts, score.seconds, score.thirds].map(f64::from))
}

/// Tank Royale shows scores only when a round `is_over`, and in whole points. So this gives the arena's points the
/// engine's value wherever the engine would show them so.
pub fn blur_scores(arena: &mut [Fact], engine: &[Fact], is_over: bool) {
    /// The one column that the server rounds down.
    const BULLET_KILL_BONUS: usize = 3;
    for ours in arena.iter_mut().filter(|fact| fact.name == "score") {
        let Some(theirs) = engine
            .iter()
            .find(|fact| fact.name == ours.name && fact.bots == ours.bots)
        else {
            continue;
        };
        for (column, (ours, &theirs)) in ours.numbers.iter_mut().zip(&theirs.numbers).enumerate() {
            let middle = if column == BULLET_KILL_BONUS {
                theirs + 0.5
            } else {
                theirs
            };
            if !is_over || (*ours - middle).abs() <= 0.5 + TOLERANCE {
                *ours = theirs;
            }
        }
    }
}

fn event(me: BotId, event: &Event) -> Fact {
    match *event {
        Event::HitByBullet(bullet) => Fact::new("hit by bullet", &[me]).with_bullet(&bullet),
        Event::BulletHit {
            bullet,
            victim,
            energy,
        } => Fact::new("bullet hit", &[me, victim])
            .with_bullet(&bullet)
            .with(&[energy]),
        Event::BulletHitBullet { ours, theirs } => Fact::new("bullet hit bullet", &[me])
            .with_bullet(&ours)
            .with_bullet(&theirs),
        Event::BulletMissed(bullet) => Fact::new("bullet missed", &[me]).with_bullet(&bullet),
        Event::HitWall => Fact::new("hit wall", &[me]),
        Event::Collision {
            other,
            energy,
            our_fault,
        } => Fact::new(
            if our_fault { "rammed" } else { "was rammed" },
            &[me, other],
        )
        .with(&[energy]),
        Event::EnemyDied(enemy) => Fact::new("enemy died", &[me, enemy]),
        Event::TeammateDied(teammate) => Fact::new("teammate died", &[me, teammate]),
        Event::Died => Fact::new("died", &[me]),
        Event::RoundEnded => Fact::new("round ended", &[me]),
        Event::SkippedTurn => Fact::new("skipped turn", &[me]),
        _ => Fact::new("unknown event", &[me]),
    }
}

/// How the arena's facts differ from the engine's.
#[derive(Debug, Default)]
pub struct Difference {
    /// The largest error between facts about the same thing.
    pub error: f64,
    /// The engine's facts that the arena does not match.
    pub engine: Vec<Fact>,
    /// The arena's facts that the engine does not match.
    pub arena: Vec<Fact>,
}

impl Difference {
    /// Pairs the facts off, in any order, and adds what is left over.
    pub fn add(&mut self, engine: &[Fact], mut arena: Vec<Fact>) {
        for fact in engine {
            let errors = arena
                .iter()
                .enumerate()
                .filter_map(|(index, other)| Some((index, fact.error(other)?)));
            let nearest = errors.min_by(|a, b| a.1.total_cmp(&b.1));
            self.error = self.error.max(nearest.map_or(0.0, |(_, error)| error));
            match nearest {
                Some((index, error)) if error <= TOLERANCE => drop(arena.swap_remove(index)),
                _ => self.engine.push(fact.clone()),
            }
        }
        self.arena.append(&mut arena);
    }

    /// How many facts are unmatched.
    pub fn size(&self) -> usize {
        self.engine.len() + self.arena.len()
    }
}

impl std::fmt::Display for Difference {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        for (side, facts) in [("engine", &self.engine), ("arena", &self.arena)] {
            for Fact {
                name,
                bots,
                numbers,
                headings,
            } in facts
            {
                write!(f, "\n  {side:6} {name} {bots:?}: {numbers:?} {headings:?}")?;
            }
        }
        Ok(())
    }
}
