//! `robosurf engine`.

use anyhow::Result;
use robosurf_classic::Robocode;

use crate::output;

pub(crate) fn run() -> Result<()> {
    let trying = |version: &str| output::note(&format!("Asking Maven for Robocode {version}"));
    let fetched = Robocode::fetch(trying);
    // What is installed may be newer, or be all that there is.
    let plays = match (Robocode::find(None), fetched) {
        (Err(_), Err(error)) => return Err(error.into()),
        (Ok(installed), Err(error)) => {
            output::warn(&error.to_string());
            installed
        }
        (found, Ok(_)) => found?,
    };
    let (version, home) = (plays.version(), plays.home().display());
    output::print(&format!("Robocode {version}, in {home}"))
}
