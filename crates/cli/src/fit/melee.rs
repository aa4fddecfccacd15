//! `robosurf fit --only melee`.

use std::path::PathBuf;

use anyhow::Result;
use robosurf::aim::fit::{MeleeFit, Moves};
use robosurf::aim::{Surroundings, Track};
use robosurf_api::{Frame, Observer};

use crate::failure::usage;
use crate::output::count;
use crate::recording::Recording;

/// A radar in a melee passes over each opponent about this often.
const TICKS_BETWEEN_SCANS: u32 = 5;

/// The weights as Rust source, and a report.
pub(super) fn fit(recordings: &[PathBuf], steps: u32, seed: u64) -> Result<(String, String)> {
    let mut opponents = Vec::new();
    for path in recordings {
        let recording = Recording::read(path)?;
        if recording.briefing.bots < 3 {
            let why = "is of a duel; the melee fit needs a recording of three tanks or more";
            return Err(usage(format!("{} {why}", path.display())));
        }
        let blank = (Track::default(), Moves::new(recording.briefing.field));
        let mut radar = Radar(vec![blank; recording.briefing.bots]);
        recording.show(&mut radar);
        opponents.extend(radar.0.into_iter().skip(1).map(|(_, moves)| moves));
    }
    let fit = MeleeFit::new(&opponents, steps, seed)
        .ok_or_else(|| usage("no battle is long enough for the melee fit; record more rounds"))?;
    let judges = match fit.held_out {
        0 => "the same, for lack of others".into(),
        others => count(others as u64, "other"),
    };
    let report = format!(
        "melee: fitted to {}. On {judges}, {:.3} nats better than equal weights",
        count(fit.fitted as u64, "opponent"),
        fit.after - fit.before
    );
    Ok((fit.source(), report))
}

/// Scans every tank of a recording, for as long as the round is a melee.
struct Radar(Vec<(Track, Moves)>);

impl Observer for Radar {
    fn frame(&mut self, frame: &Frame) {
        let living = || frame.tanks.iter().enumerate().filter(|(_, it)| it.alive);
        let enemies_left = living().count().saturating_sub(1);
        if enemies_left < 2 || !frame.tick.is_multiple_of(TICKS_BETWEEN_SCANS) {
            return;
        }
        for (id, tank) in living() {
            let (track, moves) = &mut self.0[id];
            track.record(frame.tick, tank.status.tank, tank.status.energy);
            let others = living().filter(|(other, _)| *other != id);
            let places = others.map(|(_, other)| other.status.tank.position);
            if let Some(around) =
                Surroundings::among(tank.status.tank.position, places, enemies_left)
            {
                moves.record(frame.round, track, around);
            }
        }
    }

    fn round_ended(&mut self, _round: u32) {
        self.0.iter_mut().for_each(|(track, _)| track.clear());
    }
}
