//! What a [`World`](crate::World) tells its teammates on each tick: all that it saw, and the bullet that it fires.

use robosurf_api::{BotId, Event, Message, Observation, Scan, SeenBullet};
use robosurf_physics::{Bullet, Heading, Point, Tank};
use serde::{Deserialize, Serialize};

/// The first bytes of a report, which tell it from a bot's own messages.
const MARK: &[u8] = b"\xffrobosurf";

/// A teammate's view of one tick.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Report {
    pub from: BotId,
    /// Its tank and energy, its scans of opponents, and the events that touched another bot.
    pub seen: Observation,
    /// The bullet that leaves with this report.
    pub fired: Option<Bullet>,
}

#[derive(Serialize, Deserialize)]
struct Wire {
    round: u32,
    tick: u32,
    me: Body,
    scans: Vec<(BotId, Body)>,
    contacts: Vec<Contact>,
    fired: Option<Ray>,
}

/// X, y, heading, velocity and energy.
type Body = [f64; 5];
/// X, y, heading and power.
type Ray = [f64; 4];

#[derive(Serialize, Deserialize)]
enum Contact {
    Dealt {
        victim: BotId,
        bullet: Ray,
    },
    Taken {
        shooter: BotId,
        bullet: Ray,
    },
    ShotDown {
        ours: Ray,
        shooter: BotId,
        theirs: Ray,
    },
    Ram {
        other: BotId,
    },
}

impl Report {
    /// The report of a bot that has `seen` that, and now fires that bullet.
    pub fn write(seen: &Observation, fired: Option<&Bullet>) -> Vec<u8> {
        let scan = |scan: &Scan| (scan.id, body(scan.tank, scan.energy));
        let wire = Wire {
            round: seen.round,
            tick: seen.tick,
            me: body(seen.me.tank, seen.me.energy),
            scans: seen.scans.iter().map(scan).collect(),
            contacts: seen.events.iter().filter_map(Contact::of).collect(),
            fired: fired.map(|it| ray(it.position(), it.heading(), it.power())),
        };
        postcard::to_extend(&wire, MARK.to_vec()).expect("numbers can be written")
    }

    /// None if `message` is no report of a battle of that many `bots`.
    pub fn read(message: &Message, bots: usize) -> Option<Self> {
        let wire: Wire = postcard::from_bytes(message.bytes.strip_prefix(MARK)?).ok()?;
        let reader = Reader {
            from: message.from,
            bots,
        };
        let mut seen = Observation::default();
        (seen.round, seen.tick) = (wire.round, wire.tick);
        let me = reader.scan(message.from, wire.me)?;
        (seen.me.tank, seen.me.energy) = (me.tank, me.energy);
        for (id, body) in wire.scans {
            seen.scans.push(reader.scan(id, body)?);
        }
        for contact in wire.contacts {
            seen.events.push(reader.event(contact)?);
        }
        let fired = wire.fired.and_then(|it| reader.bullet(message.from, it));
        Some(Self {
            from: message.from,
            seen,
            fired: fired.map(|it| Bullet::new(it.position, it.heading, it.power)),
        })
    }
}

impl Contact {
    fn of(event: &Event) -> Option<Self> {
        let ray = |bullet: SeenBullet| ray(bullet.position, bullet.heading, bullet.power);
        Some(match *event {
            Event::BulletHit { bullet, victim, .. } => Self::Dealt {
                victim,
                bullet: ray(bullet),
            },
            Event::HitByBullet(bullet) => Self::Taken {
                shooter: bullet.owner,
                bullet: ray(bullet),
            },
            Event::BulletHitBullet { ours, theirs } => Self::ShotDown {
                ours: ray(ours),
                shooter: theirs.owner,
                theirs: ray(theirs),
            },
            Event::Collision { other, .. } => Self::Ram { other },
            _ => return None,
        })
    }
}

fn body(tank: Tank, energy: f64) -> Body {
    let place = tank.position;
    [
        place.x,
        place.y,
        tank.heading.radians(),
        tank.velocity,
        energy,
    ]
}

fn ray(position: Point, heading: Heading, power: f64) -> Ray {
    [position.x, position.y, heading.radians(), power]
}

/// Refuses what is not a number, or not in the battle.
struct Reader {
    from: BotId,
    bots: usize,
}

impl Reader {
    fn is_sound(&self, id: BotId, numbers: &[f64]) -> bool {
        id < self.bots && numbers.iter().all(|number| number.is_finite())
    }

    fn scan(&self, id: BotId, body: Body) -> Option<Scan> {
        let [x, y, heading, velocity, energy] = body;
        let tank = Tank::new(Point::new(x, y), Heading::from_radians(heading), velocity);
        (self.is_sound(id, &body)).then(|| Scan::new(id, tank, energy))
    }

    fn bullet(&self, owner: BotId, ray: Ray) -> Option<SeenBullet> {
        let [x, y, heading, power] = ray;
        let (position, heading) = (Point::new(x, y), Heading::from_radians(heading));
        (self.is_sound(owner, &ray)).then(|| SeenBullet::new(owner, position, heading, power))
    }

    /// No part asks for the energy that a hit left, or for whose fault a ram was, so those are not sent.
    fn event(&self, contact: Contact) -> Option<Event> {
        let known = |id: BotId| (id < self.bots).then_some(id);
        Some(match contact {
            Contact::Dealt { victim, bullet } => Event::BulletHit {
                bullet: self.bullet(self.from, bullet)?,
                victim: known(victim)?,
                energy: 0.0,
            },
            Contact::Taken { shooter, bullet } => Event::HitByBullet(self.bullet(shooter, bullet)?),
            Contact::ShotDown {
                ours,
                shooter,
                theirs,
            } => Event::BulletHitBullet {
                ours: self.bullet(self.from, ours)?,
                theirs: self.bullet(shooter, theirs)?,
            },
            Contact::Ram { other } => Event::Collision {
                other: known(other)?,
                energy: 0.0,
                our_fault: false,
            },
        })
    }
}
