//! Shot detection, fed from observations.

use std::iter::once;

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
        self.observe_with_team(seen, [])
    }

    /// The same, with what `teammates` saw of that tick, and of any that we skipped before it.
    ///
    /// Without their hits the energies make no sense. So in a team, wait a tick for their news before you call this.
    pub fn observe_with_team<'a>(
        &mut self,
        seen: &'a Observation,
        teammates: impl IntoIterator<Item = &'a Observation, IntoIter: Clone>,
    ) -> &[Shot] {
        if self.round.enter(seen.round) {
            self.detector.start_round();
        }
        self.detector.advance(
            seen.tick,
            seen.me.energy,
            seen.me.gun_heat,
            seen.events.iter().filter_map(impact),
        );
        let teammates = teammates.into_iter();
        for impact in teammates
            .clone()
            .flat_map(|view| &view.events)
            .filter_map(impact)
        {
            self.detector.book_teammates(impact);
        }
        let views = once(seen).chain(teammates.filter(|view| view.tick == seen.tick));
        self.shots.clear();
        for scan in views.flat_map(|view| &view.scans) {
            // A second scan of one tank in one tick shows no shot.
            let shot = self.detector.scan(scan.id, scan.tank, scan.energy);
            self.shots.extend(shot);
        }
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
