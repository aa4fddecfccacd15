//! The waves of a duel as rows to [fit](robosurf_aim::fit) to.

use robosurf_aim::fit::Sample;
use robosurf_aim::simple_guns::simple_guns;
use robosurf_aim::{FeatureSet, ShotLog};
use robosurf_api::{BotId, Briefing, BulletFrame, BulletState, Frame, Observer, TankFrame};
use robosurf_track::{RoundWatch, Situation, Track, USUAL_POWER};
use robosurf_waves::{Wave, Waves};

/// Watches a duel in any engine, and hands over a [`Sample`] for each side's wave of each tick as it passes.
///
/// It works from the engine's frames, so it knows every bullet's true heading, and either side can be a Java robot.
#[derive(Debug)]
pub struct Sampler<F> {
    briefing: Briefing,
    /// The ticks of the whole battle.
    clock: u64,
    round: RoundWatch,
    tracks: [Track; 2],
    sides: [Side; 2],
    emit: F,
}

#[derive(Debug)]
struct Side {
    waves: Waves<Notes>,
    log: ShotLog,
    power: f64,
    /// The ids of its bullets in the frame before.
    flying: Vec<u64>,
}

#[derive(Debug)]
struct Notes {
    sample: Sample,
    bullet: Option<u64>,
    /// The same wave as a gun sees it, with the escape angles that the walls leave.
    escape_wave: Wave,
}

impl<F: FnMut(Sample)> Sampler<F> {
    /// Watches the battle that `briefing` describes, or returns `None` if that is no duel.
    pub fn new(briefing: &Briefing, emit: F) -> Option<Self> {
        Self::with_features(briefing, &FeatureSet::standard(), emit)
    }

    /// The same, with features of your own.
    pub fn with_features(briefing: &Briefing, features: &FeatureSet, emit: F) -> Option<Self> {
        let side = || Side {
            waves: Waves::new(briefing.rules),
            log: ShotLog::new(features.clone(), briefing.field, briefing.gun_cooling),
            power: USUAL_POWER,
            flying: Vec::new(),
        };
        (briefing.bots == 2).then(|| Self {
            briefing: *briefing,
            clock: 0,
            round: RoundWatch::default(),
            tracks: Default::default(),
            sides: [side(), side()],
            emit,
        })
    }

    /// Adds the wave that left `shooter` on the tick before `frame`, and was aimed on the tick before that.
    fn launch(&mut self, frame: &Frame, shooter: BotId) -> Option<()> {
        let side = &mut self.sides[shooter];
        let shot = bullets_of(frame, shooter).find(|it| !side.flying.contains(&it.id));
        side.flying.clear();
        side.flying
            .extend(bullets_of(frame, shooter).map(|it| it.id));
        if let Some(shot) = shot {
            side.power = shot.bullet.power;
        }

        let field = self.briefing.field;
        let aimed = frame.tick.checked_sub(2)?;
        let aimed_from = self.tracks[shooter].at(aimed)?.tank.position;
        let origin = self.tracks[shooter].at(aimed + 1)?.tank.position;
        let target = &self.tracks[1 - shooter];
        let situation = Situation::new(field, aimed_from, target.at(aimed)?);
        let wave = situation.wave(origin, side.power);

        let mut sample = Sample::default();
        sample.shooter = shooter;
        sample.fired = self.clock - 1;
        sample.bullet = shot.map(|shot| wave.factor_of(shot.bullet.heading) as f32);
        sample.simple_guns = simple_guns(field, &situation, &wave);
        sample.features = side
            .log
            .launch(&situation, target, &wave, shot.is_some())
            .features;

        let from_origin = Situation::new(field, origin, &situation.target);
        let escape_wave = from_origin.within_walls(field, from_origin.wave(origin, side.power));
        let bullet = shot.map(|shot| shot.id);
        side.waves.launch(
            shooter,
            wave,
            Notes {
                sample,
                bullet,
                escape_wave,
            },
        );
        Some(())
    }

    fn settle(&mut self, frame: &Frame, shooter: BotId) {
        let waves = &mut self.sides[shooter].waves;
        for bullet in bullets_of(frame, shooter) {
            if matches!(
                bullet.state,
                BulletState::HitTank(_) | BulletState::HitBullet
            ) && let Some(flight) = waves
                .iter_mut()
                .find(|it| it.data.bullet == Some(bullet.id))
            {
                flight.data.sample.seen = true;
            }
        }
        let target = frame.tanks[1 - shooter].status.tank.position;
        waves.advance(frame.tick, target, |flight| {
            let Some(visit) = flight.visit else {
                return;
            };
            let heading = flight.wave.bearing() + visit.middle();
            let mut sample = flight.data.sample;
            sample.passed = self.clock;
            sample.visit = flight.wave.factor(visit.middle()) as f32;
            sample.escape_visit = flight.data.escape_wave.factor_of(heading) as f32;
            (self.emit)(sample);
        });
    }
}

fn bullets_of(frame: &Frame, shooter: BotId) -> impl Iterator<Item = &BulletFrame> {
    frame
        .bullets
        .iter()
        .filter(move |it| it.bullet.owner == shooter)
}

impl<F: FnMut(Sample)> Observer for Sampler<F> {
    fn wants_frames(&self) -> bool {
        true
    }

    fn frame(&mut self, frame: &Frame) {
        self.clock += 1;
        if self.round.enter(frame.round) {
            self.tracks.iter_mut().for_each(Track::clear);
            for side in &mut self.sides {
                side.waves.clear();
                side.log.start_round();
            }
        }
        for (track, tank) in self.tracks.iter_mut().zip(&frame.tanks) {
            track.record(frame.tick, tank.status.tank, tank.status.energy);
        }
        // A disabled tank stands still, which says nothing of how it moves.
        let can_move = |tank: &TankFrame| tank.alive && tank.status.energy > 0.0;
        if frame.tanks.iter().all(can_move) {
            for shooter in 0..2 {
                self.launch(frame, shooter);
                self.settle(frame, shooter);
            }
        }
    }
}
