//! The robots that Robocode loads for an entrant, which may be a team.

use std::sync::Arc;

use robosurf_api::{EngineError, Entrant, Team};

use super::{Classic, hold};
use crate::robocode::numbers;
use crate::robots::Robot;

/// Older versions tell robots the wrong names of their teammates.
const FIRST_SOUND_VERSION: &str = "1.9.4.2";

/// Refuses a Robocode of that `version` if teams would mistake their members in it.
pub(super) fn check_engine(version: &str) -> Result<(), EngineError> {
    if numbers(version) >= numbers(FIRST_SOUND_VERSION) {
        return Ok(());
    }
    Err(EngineError::Unavailable(format!(
        "teams need Robocode {FIRST_SOUND_VERSION} or newer, since {version} gets teammates' names wrong: run `robosurf engine`"
    )))
}

/// One for each of its bots.
pub(super) fn robots_of(
    classic: &mut Classic,
    entrant: &Entrant,
) -> Result<Vec<Arc<Robot>>, EngineError> {
    if let Some(name) = java_name(entrant) {
        let robot = find(classic, name)?;
        return Ok(if robot.is_team() {
            robot.members.clone()
        } else {
            vec![robot]
        });
    }
    let mut robots = Vec::new();
    for bot in entrant.bots() {
        robots.push(match bot {
            Entrant::Java(name) => find(classic, name)?,
            _ => Arc::clone(classic.host()?.proxy(bot.is_droid())),
        });
    }
    if let Some(inner) = robots.iter().find(|robot| robot.is_team()) {
        let why = format!(
            "`{}` is a team, and cannot be a member of another",
            inner.name
        );
        return Err(EngineError::Setup(why));
    }
    // A team that comes as a file plays as it is: the TeamRumble has two of droids alone.
    if robots.len() > 1 && robots.iter().all(|robot| robot.is_droid()) {
        let why = format!(
            "`{entrant}` is a team of droids alone, which sees nothing: give it a member with a radar"
        );
        return Err(EngineError::Setup(why));
    }
    Ok(robots)
}

/// Its name, with the version of each Java robot or team in it.
pub(super) fn full_name(classic: &Classic, entrant: &Entrant) -> Result<String, EngineError> {
    if let Some(name) = java_name(entrant) {
        return Ok(find(classic, name)?.name.clone());
    }
    let mut members = entrant.bots().to_vec();
    for member in &mut members {
        if let Entrant::Java(name) = member {
            *name = find(classic, name)?.name.clone();
        }
    }
    Ok(Team::new(members)?.to_string())
}

/// The name of its file, if it is one Java robot or a Java team.
fn java_name(entrant: &Entrant) -> Option<&str> {
    match entrant {
        Entrant::Java(name) => Some(name),
        Entrant::Team(team) => team.java_name(),
        _ => None,
    }
}

fn find(classic: &Classic, name: &str) -> Result<Arc<Robot>, EngineError> {
    hold(&classic.shared.library).find(name)
}
