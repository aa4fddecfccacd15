//! Recordings: the CSV files that `battle --record` writes, with a row for each tank and bullet of each tick.

mod read;
mod row;
mod write;

pub(crate) use read::Recording;
pub(crate) use write::RecordingFile;

const VERSION: u32 = 1;

/// What the column `kind` holds.
const TANK: &str = "tank";
const BULLET: &str = "bullet";
/// What the column `state` holds for a tank, and for a bullet that has hit one.
const ALIVE: &str = "alive";
const DEAD: &str = "dead";
const SURVIVED: &str = "survived";
const HIT_TANK: &str = "hit_tank";
/// What the column `rules` holds.
const CLASSIC: &str = "classic";
const ROYALE: &str = "royale";
