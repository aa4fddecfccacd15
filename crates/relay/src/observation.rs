//! An observation, as the relay writes it: a header, then tagged events to the end, all big-endian.

use robosurf_api::{BotId, Event, Message, Observation, Scan, SeenBullet, Status};
use robosurf_physics::{Heading, Point, Tank, Turret};

use crate::{Garbled, take};

const SCAN: u8 = 1;
const HIT_BY_BULLET: u8 = 2;
const BULLET_HIT: u8 = 3;
const BULLET_HIT_BULLET: u8 = 4;
const BULLET_MISSED: u8 = 5;
const HIT_WALL: u8 = 6;
const COLLISION: u8 = 7;
const ENEMY_DIED: u8 = 8;
const DIED: u8 = 9;
const ROUND_ENDED: u8 = 10;
const SKIPPED_TURN: u8 = 11;
const TEAMMATE_SCAN: u8 = 12;
const TEAMMATE_DIED: u8 = 13;
const TEAMMATES_LEFT: u8 = 14;
const MESSAGE: u8 = 15;

/// Overwrites `seen` with what the relay wrote in a battle of that many bots. It reuses the room in `seen`.
pub fn read_observation(bytes: &[u8], bots: usize, seen: &mut Observation) -> Result<(), Garbled> {
    let mut reader = Reader { bytes, bots };
    seen.round = reader.whole()?;
    seen.tick = reader.whole()?;
    seen.enemies_left = reader.whole()? as usize;
    seen.me = reader.status()?;
    seen.teammates_left = 0;
    seen.clear_news();
    while !reader.bytes.is_empty() {
        match reader.byte()? {
            SCAN => seen.scans.push(reader.scan(&seen.me.tank)?),
            TEAMMATE_SCAN => seen.teammate_scans.push(reader.scan(&seen.me.tank)?),
            TEAMMATES_LEFT => seen.teammates_left = reader.whole()? as usize,
            MESSAGE => seen.messages.push(reader.message()?),
            tag => seen.events.push(reader.event(tag)?),
        }
    }
    // Robocode tells the dead, too, that the round has ended.
    if seen.events.contains(&Event::Died) {
        seen.events.retain(|event| *event != Event::RoundEnded);
    }
    Ok(())
}

/// The bytes that the relay would write for `seen`, to feed a bot without Robocode.
///
/// Robocode gives a scan as a bearing and a distance, so its position reads back with a rounding error.
pub fn write_observation(seen: &Observation) -> Vec<u8> {
    let mut writer = Writer(Vec::new());
    writer.whole(seen.round).whole(seen.tick);
    writer.whole(seen.enemies_left as u32).status(&seen.me);
    for scan in &seen.scans {
        writer.byte(SCAN).scan(scan, &seen.me.tank);
    }
    for event in &seen.events {
        writer.event(event);
    }
    for scan in &seen.teammate_scans {
        writer.byte(TEAMMATE_SCAN).scan(scan, &seen.me.tank);
    }
    for Message { from, bytes, .. } in &seen.messages {
        writer.byte(MESSAGE).bot(*from).whole(bytes.len() as u32);
        writer.0.extend(bytes);
    }
    if seen.teammates_left > 0 {
        writer
            .byte(TEAMMATES_LEFT)
            .whole(seen.teammates_left as u32);
    }
    writer.0
}

struct Reader<'a> {
    bytes: &'a [u8],
    bots: usize,
}

impl Reader<'_> {
    fn event(&mut self, tag: u8) -> Result<Event, Garbled> {
        Ok(match tag {
            HIT_BY_BULLET => Event::HitByBullet(self.bullet()?),
            BULLET_HIT => Event::BulletHit {
                bullet: self.bullet()?,
                victim: self.bot()?,
                energy: self.real()?,
            },
            BULLET_HIT_BULLET => Event::BulletHitBullet {
                ours: self.bullet()?,
                theirs: self.bullet()?,
            },
            BULLET_MISSED => Event::BulletMissed(self.bullet()?),
            HIT_WALL => Event::HitWall,
            COLLISION => Event::Collision {
                other: self.bot()?,
                energy: self.real()?,
                our_fault: self.byte()? != 0,
            },
            ENEMY_DIED => Event::EnemyDied(self.bot()?),
            TEAMMATE_DIED => Event::TeammateDied(self.bot()?),
            DIED => Event::Died,
            ROUND_ENDED => Event::RoundEnded,
            SKIPPED_TURN => Event::SkippedTurn,
            _ => return Err(Garbled),
        })
    }

    fn scan(&mut self, me: &Tank) -> Result<Scan, Garbled> {
        let (id, bearing, distance) = (self.bot()?, self.real()?, self.real()?);
        let position = (me.heading + bearing).project(me.position, distance);
        let tank = Tank::new(position, self.heading()?, self.real()?);
        Ok(Scan::new(id, tank, self.real()?))
    }

    fn message(&mut self) -> Result<Message, Garbled> {
        let (from, length) = (self.bot()?, self.whole()? as usize);
        let bytes = self.bytes.split_off(..length).ok_or(Garbled)?;
        Ok(Message::new(from, None, bytes.into()))
    }

    fn status(&mut self) -> Result<Status, Garbled> {
        let tank = Tank::new(self.point()?, self.heading()?, self.real()?);
        let turret = Turret::new(self.heading()?, self.heading()?);
        Ok(Status::new(tank, turret, self.real()?, self.real()?))
    }

    fn bullet(&mut self) -> Result<SeenBullet, Garbled> {
        let (owner, position) = (self.bot()?, self.point()?);
        Ok(SeenBullet::new(
            owner,
            position,
            self.heading()?,
            self.real()?,
        ))
    }

    fn bot(&mut self) -> Result<BotId, Garbled> {
        let bot = self.whole()? as BotId;
        (bot < self.bots).then_some(bot).ok_or(Garbled)
    }

    fn point(&mut self) -> Result<Point, Garbled> {
        Ok(Point::new(self.real()?, self.real()?))
    }

    fn heading(&mut self) -> Result<Heading, Garbled> {
        self.real().map(Heading::from_radians)
    }

    fn real(&mut self) -> Result<f64, Garbled> {
        take(&mut self.bytes).map(f64::from_be_bytes)
    }

    fn whole(&mut self) -> Result<u32, Garbled> {
        take(&mut self.bytes).map(u32::from_be_bytes)
    }

    fn byte(&mut self) -> Result<u8, Garbled> {
        take(&mut self.bytes).map(u8::from_be_bytes)
    }
}

struct Writer(Vec<u8>);

impl Writer {
    fn event(&mut self, event: &Event) -> &mut Self {
        match *event {
            Event::HitByBullet(bullet) => self.byte(HIT_BY_BULLET).bullet(bullet),
            Event::BulletHit {
                bullet,
                victim,
                energy,
            } => self
                .byte(BULLET_HIT)
                .bullet(bullet)
                .bot(victim)
                .reals([energy]),
            Event::BulletHitBullet { ours, theirs } => {
                self.byte(BULLET_HIT_BULLET).bullet(ours).bullet(theirs)
            }
            Event::BulletMissed(bullet) => self.byte(BULLET_MISSED).bullet(bullet),
            Event::HitWall => self.byte(HIT_WALL),
            Event::Collision {
                other,
                energy,
                our_fault,
            } => self
                .byte(COLLISION)
                .bot(other)
                .reals([energy])
                .byte(our_fault.into()),
            Event::EnemyDied(enemy) => self.byte(ENEMY_DIED).bot(enemy),
            Event::TeammateDied(teammate) => self.byte(TEAMMATE_DIED).bot(teammate),
            Event::Died => self.byte(DIED),
            Event::RoundEnded => self.byte(ROUND_ENDED),
            Event::SkippedTurn => self.byte(SKIPPED_TURN),
            // What classic Robocode never reports.
            _ => self,
        }
    }

    fn scan(&mut self, scan: &Scan, me: &Tank) -> &mut Self {
        let Tank {
            position,
            heading,
            velocity,
        } = scan.tank;
        let bearing = Heading::between(me.position, position) - me.heading;
        let distance = (position - me.position).norm();
        self.bot(scan.id)
            .reals([bearing, distance, heading.radians(), velocity, scan.energy])
    }

    fn status(&mut self, status: &Status) -> &mut Self {
        let Status { tank, turret, .. } = status;
        self.reals([
            tank.position.x,
            tank.position.y,
            tank.heading.radians(),
            tank.velocity,
        ])
        .reals([turret.gun.radians(), turret.radar.radians()])
        .reals([status.energy, status.gun_heat])
    }

    fn bullet(&mut self, bullet: SeenBullet) -> &mut Self {
        self.bot(bullet.owner)
            .reals([bullet.position.x, bullet.position.y])
            .reals([bullet.heading.radians(), bullet.power])
    }

    fn bot(&mut self, bot: BotId) -> &mut Self {
        self.whole(bot as u32)
    }

    fn reals(&mut self, reals: impl IntoIterator<Item = f64>) -> &mut Self {
        self.0.extend(reals.into_iter().flat_map(f64::to_be_bytes));
        self
    }

    fn whole(&mut self, whole: u32) -> &mut Self {
        self.0.extend(whole.to_be_bytes());
        self
    }

    fn byte(&mut self, byte: u8) -> &mut Self {
        self.0.push(byte);
        self
    }
}
