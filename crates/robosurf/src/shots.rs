//! Shot detection, fed from observations.

use robosurf_api::{BotId, Briefing, Event, Observation};
use robosurf_track::RoundWatch;
use robosurf_waves::{Impact, Shot, ShotDetector};

/// Watches every opponent's energy for shots. It is a [`ShotDetector`] that reads [`Observation`]s.
#[derive(Clone, Debug)]
pub struct ShotWatch {
    detector: ShotDetector,
    round: RoundWatch,
    shots: Vec<Shot>,
}

impl ShotWatch {
    /// A watch for one battle.
    pub fn new(briefing: &Briefing) -> Self {
        let detector = ShotDetector::new(
            briefing.rules,
            briefing.field,
            briefing.gun_cooling,
            briefing.bots,
        );
        Self {
            detector,
            round: RoundWatch::default(),
            shots: Vec::new(),
        }
    }

    /// Takes in one tick, and returns the shots that came to light in it. Call it with every observation.
    pub fn observe(&mut self, seen: &Observation) -> &[Shot] {
        if self.round.enter(seen.round) {
            self.detector.start_round();
        }
        self.detector.advance(
            seen.tick,
            seen.me.energy,
            seen.me.gun_heat,
            seen.events.iter().filter_map(impact),
        );
        self.shots.clear();
        self.shots.extend(
            seen.scans
                .iter()
                .filter_map(|scan| self.detector.scan(scan.id, scan.tank, scan.energy)),
        );
        &self.shots
    }

    /// The least heat that an opponent's gun can have now.
    #[inline]
    pub fn gun_heat(&self, id: BotId) -> f64 {
        self.detector.gun_heat(id)
    }
}

fn impact(event: &Event) -> Option<Impact> {
    match *event {
        Event::BulletHit { bullet, victim, .. } => Some(Impact::Dealt {
            victim,
            power: bullet.power,
        }),
        Event::HitByBullet(bullet) => Some(Impact::Taken {
            shooter: bullet.owner,
            power: bullet.power,
        }),
        Event::Collision { other, .. } => Some(Impact::Ram { other }),
        Event::HitWall => Some(Impact::Wall),
        _ => None,
    }
}
