//! Robocode's `.battle` files.

use std::collections::BTreeMap;
use std::path::Path;

use java_properties::PropertiesIter;
use robosurf_api::{Battle, Entrant, Start};
use robosurf_physics::{Field, Heading};

use crate::text::{self, quoted, whole};
use crate::{Error, Resolve};

const WIDTH: &str = "robocode.battleField.width";
const HEIGHT: &str = "robocode.battleField.height";
const ROUNDS: &str = "robocode.battle.numRounds";
const GUN_COOLING: &str = "robocode.battle.gunCoolingRate";
const INACTIVITY: &str = "robocode.battle.rules.inactivityTime";
const ROBOTS: &str = "robocode.battle.selectedRobots";
const POSITIONS: &str = "robocode.battle.initialPositions";
const HIDE_NAMES: &str = "robocode.battle.hideEnemyNames";
/// Robocode writes this into every file.
const SENTRY_BORDER: &str = "robocode.battle.sentryBorderSize";

/// Reads a `.battle` file. `warn` is told of each setting that has no effect.
pub fn read_battle(
    path: &Path,
    resolve: &mut Resolve,
    warn: &mut dyn FnMut(&str),
) -> Result<Battle, Error> {
    text::read(path, |text| {
        let mut keys = Keys::parse(text)?;
        let battle = keys.take_battle(resolve)?;
        for (key, value) in keys.0 {
            warn(&format!(
                "{}: {} has no effect",
                path.display(),
                quoted(&format!("{key}={value}"))
            ));
        }
        Ok(battle)
    })
}

/// The properties that have not been used yet.
struct Keys(BTreeMap<String, String>);

impl Keys {
    fn parse(text: &str) -> Result<Self, String> {
        // Blanks after a backslash would otherwise end the value that it continues.
        let text: String = text.lines().flat_map(|line| [line.trim(), "\n"]).collect();
        let mut keys = BTreeMap::new();
        PropertiesIter::new_with_encoding(text.as_bytes(), encoding_rs::UTF_8)
            .read_into(|key, value| drop(keys.insert(key, value)))
            .map_err(|error| format!("it is not a Java properties file: {error}"))?;
        Ok(Self(keys))
    }

    fn take<T>(
        &mut self,
        key: &str,
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<Option<T>, String> {
        self.0
            .remove(key)
            .map(|value| parse(value.trim()).map_err(|fault| format!("{key}: {fault}")))
            .transpose()
    }

    fn take_battle(&mut self, resolve: &mut Resolve) -> Result<Battle, String> {
        let mut battle = Battle::new(Vec::<Entrant>::new());
        let width = self
            .take(WIDTH, |value| whole(value, Field::SIDES))?
            .unwrap_or(800);
        let height = self
            .take(HEIGHT, |value| whole(value, Field::SIDES))?
            .unwrap_or(600);
        battle.field = Field::new(width, height).map_err(|error| error.to_string())?;
        battle.rounds = self
            .take(ROUNDS, |value| whole(value, 1..=Battle::MAX_ROUNDS))?
            .unwrap_or(battle.rounds);
        battle.gun_cooling = self
            .take(GUN_COOLING, cooling)?
            .unwrap_or(battle.gun_cooling);
        let inactivity = self.take(INACTIVITY, |value| {
            whole(value, 0..=Battle::MAX_INACTIVITY_TICKS)
        })?;
        battle.inactivity_ticks = inactivity.unwrap_or(battle.inactivity_ticks);
        battle.hides_names = self.take(HIDE_NAMES, switch)?.unwrap_or_default();
        // Its default is what is played; any other value stays, to be warned of.
        if let Some(size) = self
            .take(SENTRY_BORDER, |value| whole(value, 0..=u32::MAX))?
            .filter(|&size| size != 100)
        {
            self.0.insert(SENTRY_BORDER.into(), size.to_string());
        }
        let robots = self.take(ROBOTS, |list| {
            battle.roster =
                text::resolve_all(&text::names(list)?, resolve).map_err(|all| all.join("; "))?;
            battle
                .check()
                .map_err(|error| format!("{error}, in {}", quoted(list)))
        })?;
        robots.ok_or(format!("{ROBOTS} is missing"))?;
        self.take(POSITIONS, |list| {
            battle.starts = starts(list)?;
            // A Java name may stand for a whole team, with a position for each member. Its engine checks the count.
            let mut widest = battle.clone();
            let names_java = |entrant: &&Entrant| matches!(entrant, Entrant::Java(_));
            if let Some(java) = battle.roster.iter().find(names_java) {
                let unplaced = battle.starts.len().saturating_sub(battle.bots().count());
                widest.roster.extend(vec![java.clone(); unplaced]);
            }
            widest.check().map_err(|error| error.to_string())
        })?;
        Ok(battle)
    }
}

fn cooling(value: &str) -> Result<f64, String> {
    let rate = value
        .parse()
        .ok()
        .filter(|rate: &f64| *rate > 0.0 && rate.is_finite());
    rate.ok_or_else(|| format!("must be a number above 0, not {}", quoted(value)))
}

fn switch(value: &str) -> Result<bool, String> {
    value
        .to_lowercase()
        .parse()
        .map_err(|_| format!("must be true or false, not {}", quoted(value)))
}

/// Reads `(50,50,0),(?,?,?)`.
fn starts(list: &str) -> Result<Vec<Start>, String> {
    let places = list
        .split_inclusive(')')
        .map(|place| place.trim_matches(|c: char| c == ',' || c.is_whitespace()));
    places
        .filter(|place| !place.is_empty())
        .map(start)
        .collect()
}

fn start(place: &str) -> Result<Start, String> {
    let malformed = || {
        format!(
            "{} is not of the form (x,y,heading), each a number or ?",
            quoted(place)
        )
    };
    let inside = place
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'))
        .ok_or_else(malformed)?;
    let mut fields = inside.split(',').map(str::trim);
    let mut next = || match fields.next() {
        None | Some("" | "?") => Ok(None),
        Some(field) => field
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite())
            .map(Some)
            .ok_or_else(malformed),
    };
    let start = Start {
        x: next()?,
        y: next()?,
        heading: next()?.map(Heading::from_degrees),
    };
    if fields.next().is_some() {
        Err(malformed())
    } else {
        Ok(start)
    }
}
