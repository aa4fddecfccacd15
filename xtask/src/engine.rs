//! The Robocode that the checks run on.

use anyhow::Result;
use robosurf_classic::Robocode;

/// Maven's Robocode, fetched unless it has been already.
pub fn resolve() -> Result<Robocode> {
    let trying = |version: &str| eprintln!("Asking Maven for Robocode {version}");
    Ok(Robocode::maven().or_else(|_| Robocode::fetch(trying))?)
}
