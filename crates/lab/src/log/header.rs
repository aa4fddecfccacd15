//! A log's first line.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use robosurf_physics::Rules;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::EngineName;
use crate::builds::Program;
use crate::text::quoted;

const FORMAT: &str = "robosurf-log";
const VERSION: u32 = 3;

/// The one setting that says how the battles were played, and not which.
pub(crate) const ENGINE_VERSION: &str = "engine_version";

/// What a log is of.
///
/// Version 1 has the settings alone, without the rules. Version 2 lacks the conditions and the program.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Header {
    format: String,
    version: u32,
    /// What decides the battles. A run resumes only a log of its own settings.
    #[serde(default)]
    pub(crate) settings: BTreeMap<String, Value>,
    /// The engine's [conditions](robosurf_api::Engine::conditions).
    #[serde(default)]
    pub(crate) conditions: BTreeMap<String, String>,
    /// The build of the Rust bots, if any play. A Java robot's is on each of its battles' lines.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) program: Option<Program>,
    /// The full name of each robot that was named otherwise.
    #[serde(default)]
    pub(crate) versions: BTreeMap<String, String>,
    #[serde(default)]
    pub(crate) title: String,
    /// Each group's name, and how many entries it has.
    #[serde(default)]
    pub(crate) groups: Vec<(String, usize)>,
}

impl Header {
    /// The header of a run with those settings. The lab adds its seed, its engine and the builds.
    pub(crate) fn new(
        settings: BTreeMap<String, Value>,
        title: String,
        groups: Vec<(String, usize)>,
    ) -> Self {
        Self {
            format: FORMAT.into(),
            version: VERSION,
            settings,
            conditions: BTreeMap::new(),
            program: None,
            versions: BTreeMap::new(),
            title,
            groups,
        }
    }

    pub(super) fn parse(line: &[u8]) -> Result<Self, String> {
        let damaged = |error| format!("its first line is damaged: {error}");
        // A later version may have changed any other field.
        let value: Value = match serde_json::from_slice(line) {
            Err(error) if line.starts_with(header_start().as_bytes()) => {
                return Err(damaged(error));
            }
            parsed => parsed.unwrap_or_default(),
        };
        if value["format"] != FORMAT {
            return Err("it is not a robosurf log; name another file".into());
        }
        if !(1..=VERSION).any(|known| value["version"] == known) {
            return Err(format!(
                "it is a log of version {}, and this program reads versions 1 to {VERSION}",
                value["version"]
            ));
        }
        let mut header: Self = serde_json::from_value(value).map_err(damaged)?;
        if header.is_version_1() {
            header.settings.insert("rules".into(), "classic".into());
        }
        Ok(header)
    }

    pub(crate) fn is_version_1(&self) -> bool {
        self.version == 1
    }

    /// Why it does not say which builds played, if it does not.
    pub(crate) fn lacks_builds(&self) -> Option<String> {
        let version = self.version;
        (version < 3).then(|| {
            format!(
                "it began as a log of version {version}, which does not record which builds played"
            )
        })
    }

    pub(crate) fn setting(&self, key: &str) -> &Value {
        self.settings.get(key).unwrap_or(&Value::Null)
    }

    /// The rules of its battles, unless that setting is damaged.
    pub(crate) fn rules(&self) -> Option<Rules> {
        let mut all = [Rules::Classic, Rules::Royale].into_iter();
        all.find(|rules| *self.setting("rules") == rules.to_string())
    }

    pub(crate) fn engine(&self) -> EngineName {
        let text = |key| self.setting(key).as_str().map(String::from);
        EngineName {
            name: text("engine").unwrap_or_default(),
            version: text(ENGINE_VERSION),
        }
    }

    /// The first of those settings in which the two differ.
    pub(crate) fn difference<'a>(
        &self,
        other: &Self,
        keys: impl IntoIterator<Item = &'a str>,
    ) -> Option<Difference> {
        let shown = |header: &Self, key| match header.setting(key) {
            Value::Null => None,
            Value::String(text) => Some(text.clone()),
            value => Some(value.to_string()),
        };
        let mut keys = keys.into_iter();
        keys.find_map(|key| Difference::between(key, shown(self, key), shown(other, key)))
    }

    /// How the two engines and their conditions differ, as far as both headers say.
    pub(crate) fn other_conditions(&self, other: &Self) -> Vec<Difference> {
        if let Some(engine) = self.difference(other, ["engine"]) {
            return vec![engine];
        }
        let both_say = [self, other].iter().all(|it| it.lacks_builds().is_none());
        let has_version = |header: &Self| !header.setting(ENGINE_VERSION).is_null();
        let version = self.difference(other, [ENGINE_VERSION]);
        let version = version.filter(|_| both_say || has_version(self) && has_version(other));
        let keys = BTreeSet::from_iter(self.conditions.keys().chain(other.conditions.keys()));
        let conditions = keys.into_iter().filter(|_| both_say).filter_map(|key| {
            Difference::between(key, self.conditions.get(key), other.conditions.get(key))
        });
        version.into_iter().chain(conditions).collect()
    }

    /// How the two weigh their entries differently, if they do. Version 1 does not say.
    pub(crate) fn other_groups(&self, other: &Self) -> Option<Difference> {
        let sizes = |header: &Self| {
            let sizes = Vec::from_iter(header.groups.iter().map(|(_, size)| size));
            (!header.is_version_1()).then(|| format!("{sizes:?}"))
        };
        Difference::between("the groups' sizes", Some(sizes(self)?), Some(sizes(other)?))
    }

    /// Those of the names that stand for two versions of a robot.
    pub(crate) fn other_versions<'a>(
        &self,
        other: &Self,
        names: impl IntoIterator<Item = &'a String>,
    ) -> Vec<Difference> {
        let differ = |name: &String| {
            let (ours, theirs) = (self.full_name(name)?, other.full_name(name)?);
            Difference::between(&quoted(name), Some(ours), Some(theirs))
        };
        let names = BTreeSet::from_iter(names);
        names.into_iter().filter_map(differ).collect()
    }

    /// What played under that name. Version 1 does not say.
    pub(crate) fn full_name<'a>(&'a self, name: &'a String) -> Option<&'a String> {
        (!self.is_version_1()).then(|| self.versions.get(name).unwrap_or(name))
    }

    /// Says why this log's battles are not those of a run with the header `run`.
    pub(super) fn check(&self, run: &Self) -> Result<(), String> {
        let keys = run.settings.keys().chain(self.settings.keys());
        let keys = ["command"].into_iter().chain(keys.map(String::as_str));
        match self.difference(run, keys.filter(|&key| key != ENGINE_VERSION)) {
            Some(difference) => Err(format!(
                "it is a log of other settings: {}; name another file",
                difference.told("it", "this run")
            )),
            None => Ok(()),
        }
    }

    /// The reasons why a run with the header `run` might score the same battles otherwise.
    pub(super) fn doubts(&self, run: &Self) -> Vec<String> {
        let names = run.versions.keys().chain(self.versions.keys());
        let differences = (self.other_conditions(run).into_iter())
            .chain(self.other_groups(run))
            .chain(self.other_versions(run, names));
        let programs = self.program.as_ref().zip(run.program.as_ref());
        (self.lacks_builds().into_iter())
            .chain(programs.and_then(|(logged, ours)| ours.change_since(logged)))
            .chain(differences.map(|it| it.told("the log", "the run")))
            .collect()
    }
}

/// Something that has one value in one header, and another in a second.
pub(crate) struct Difference {
    what: String,
    values: [String; 2],
}

impl Difference {
    fn between<T: AsRef<str> + PartialEq>(
        what: &str,
        first: Option<T>,
        second: Option<T>,
    ) -> Option<Self> {
        let shown = |value: Option<T>| value.map_or("nothing".into(), |it| quoted(it.as_ref()));
        (first != second).then(|| Self {
            what: what.into(),
            values: [first, second].map(shown),
        })
    }

    /// In words, given what to call the two headers.
    pub(crate) fn told(&self, first: impl Display, second: impl Display) -> String {
        let (what, [ours, theirs]) = (&self.what, &self.values);
        format!("for {what}, {first} has {ours} and {second} has {theirs}")
    }
}

/// How every header begins.
pub(super) fn header_start() -> String {
    format!(r#"{{"format":"{FORMAT}""#)
}
