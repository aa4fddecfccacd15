//! A tick of the reference bots beside the same tick in the last release.

use std::path::{self, Path};

use anyhow::Result;

use crate::battles::{ROUNDS, SURFING};
use crate::headlines::Headlines;
use crate::programs::{Program, RELEASE};
use crate::report::spread;
use crate::timing::{Sample, Turns};

/// The JSON field of each duel, and its bots.
const DUELS: [(&str, [&str; 2]); 2] = [
    ("surfers_vs_release", ["butterfly", "drifter"]),
    ("riptide_vs_release", ["riptide", "butterfly"]),
];
const TURNS: Turns = Turns::new(3, 8);

/// Lets both programs play the same seeds in turns. The released one is `baseline`, or else is built.
pub fn measure(baseline: Option<&Path>, headlines: &mut Headlines) -> Result<()> {
    let released = match baseline {
        Some(file) => Program(path::absolute(file)?),
        None => match Program::released() {
            Ok(program) => program,
            Err(why) => {
                headlines.leave_out(RELEASE, why);
                return Ok(());
            }
        },
    };
    let current = Program::current()?;
    for (key, bots) in DUELS {
        let [mut now, mut then] = <[Sample; 2]>::default();
        let surfing = format!("riptide:{SURFING}");
        let played = bots.map(|bot| if bot == "riptide" { &surfing } else { bot });
        for turn in TURNS.count() {
            now.push(current.tick(played, ROUNDS, turn + 1)?);
            then.push(released.tick(played, ROUNDS, turn + 1)?);
        }
        let micros = |seconds: &Sample| spread(&seconds.times(1e6), " µs");
        let cells = [
            &format!("`{}` against `{}`, a tick", bots[0], bots[1]),
            &micros(&now),
            &format!("Release {RELEASE}"),
            &*micros(&then),
        ];
        headlines.row(key, cells, &then.over(&now));
    }
    Ok(())
}
