//! The tanks and bullets of one round. `page/round.js` reads them.

use std::collections::BTreeMap;
use std::mem;

use robosurf_api::{BotId, BulletFrame, BulletState, Frame, TankFrame};
use robosurf_physics::bullet_speed;

use crate::tape::{PIXEL, RADIAN, Tape, deflate, steps};

/// Steps in a pixel of a bullet's motion per tick, whose error adds up over its flight.
const MOTION: f64 = 4096.0;
/// The bytes that a round takes in the page besides its tape.
const OVERHEAD: usize = 200;
const WINNER_BYTES: usize = 4;
const GAUGES: usize = 10;

/// A round that is being recorded.
#[derive(Clone, Debug)]
pub(crate) struct Motion {
    pub number: u32,
    frames: u32,
    cut: bool,
    /// Each bot's first places at the round's first frame, and at its latest.
    firsts: Vec<[u32; 2]>,
    tape: Tape,
    gauges: Vec<[i32; GAUGES]>,
    /// Each flying bullet's place in the order of firing, by its owner and id.
    flying: BTreeMap<(BotId, u64), usize>,
    fired: usize,
}

/// A round that has been recorded.
#[derive(Clone, Debug)]
pub(crate) struct Round {
    pub number: u32,
    pub frames: u32,
    /// Whether its end is missing.
    pub cut: bool,
    /// Those whom the engine gave a first place: several if the last die together.
    pub winners: Vec<BotId>,
    pub deflated: Box<[u8]>,
}

impl Round {
    /// The bytes that it takes in the page.
    pub fn size(&self) -> usize {
        self.deflated.len().div_ceil(3) * 4 + OVERHEAD + WINNER_BYTES * self.winners.len()
    }
}

impl Motion {
    pub fn new(number: u32, bots: usize) -> Self {
        let (tape, gauges, flying) = (Tape::default(), vec![[0; GAUGES]; bots], BTreeMap::new());
        Self {
            number,
            frames: 0,
            cut: false,
            firsts: Vec::new(),
            tape,
            gauges,
            flying,
            fired: 0,
        }
    }

    pub fn is_cut(&self) -> bool {
        self.cut
    }

    /// Appends `frame`, unless the tape has reached `limit` bytes.
    pub fn record(&mut self, frame: &Frame, limit: usize) {
        self.note_firsts(frame);
        self.cut |= self.tape.0.len() >= limit;
        if self.cut {
            return;
        }
        self.frames += 1;
        for (bot, last) in self.gauges.iter_mut().enumerate() {
            let now = frame.tanks.get(bot).map_or(*last, gauges);
            now.iter()
                .zip(&*last)
                .for_each(|(now, last)| self.tape.whole(now - last));
            *last = now;
        }
        self.bullets(&frame.bullets);
    }

    fn note_firsts(&mut self, frame: &Frame) {
        let now = frame
            .tanks
            .iter()
            .take(self.gauges.len())
            .map(|tank| tank.score.firsts);
        if self.firsts.is_empty() {
            self.firsts.extend(now.map(|firsts| [firsts; 2]));
        } else {
            for ([_, latest], firsts) in self.firsts.iter_mut().zip(now) {
                *latest = firsts;
            }
        }
    }

    /// Bullets fly straight, so only their starts and ends are told.
    fn bullets(&mut self, bullets: &[BulletFrame]) {
        let mut missing = mem::take(&mut self.flying);
        let (mut started, mut ended) = (Vec::new(), Vec::new());
        for seen in bullets {
            let key = (seen.bullet.owner, seen.id);
            let place = missing.remove(&key).unwrap_or_else(|| {
                started.push(seen.bullet);
                self.fired += 1;
                self.fired - 1
            });
            let fate = match seen.state {
                BulletState::Flying => {
                    self.flying.insert(key, place);
                    continue;
                }
                BulletState::HitTank(victim) => victim as i32,
                BulletState::HitBullet => -1,
                _ => -2,
            };
            ended.push((place, fate, seen.bullet.position));
        }
        self.tape.count(started.len());
        for bullet in started {
            let motion = bullet.heading.unit() * bullet_speed(bullet.power);
            self.tape.count(bullet.owner);
            self.tape.real(bullet.power, 100.0);
            self.tape.point(bullet.position);
            motion
                .iter()
                .for_each(|along| self.tape.real(*along, MOTION));
        }
        self.tape.count(ended.len() + missing.len());
        for (place, fate, position) in ended {
            self.tape.count(self.fired - place);
            self.tape.whole(fate);
            self.tape.point(position);
        }
        for place in missing.into_values() {
            self.tape.count(self.fired - place);
            self.tape.whole(-3);
        }
    }

    pub fn finish(self) -> Round {
        let Self {
            number,
            frames,
            cut,
            firsts,
            ..
        } = self;
        let has_won = |&bot: &BotId| firsts[bot][1] > firsts[bot][0];
        Round {
            number,
            frames,
            cut,
            winners: (0..firsts.len()).filter(has_won).collect(),
            deflated: deflate(&self.tape.0),
        }
    }
}

fn gauges(frame: &TankFrame) -> [i32; GAUGES] {
    let (tank, turret) = (frame.status.tank, frame.status.turret);
    [
        steps(tank.position.x, PIXEL),
        steps(tank.position.y, PIXEL),
        steps(tank.heading.radians(), RADIAN),
        steps(turret.gun.radians(), RADIAN),
        steps(turret.radar.radians(), RADIAN),
        steps(tank.velocity, 10.0),
        steps(frame.status.energy, 100.0),
        steps(frame.status.gun_heat, 100.0),
        steps(frame.score.total(), 1.0),
        frame.alive.into(),
    ]
}
