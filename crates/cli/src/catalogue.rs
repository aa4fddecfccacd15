//! The bots that this binary knows, and the meaning of a `BOT` argument.

use anyhow::Result;
use robosurf::aim::FeatureSet;
use robosurf_api::{Blueprint, Entrant, Team};

use crate::failure::usage;
use crate::team_argument::{self, Part};

/// How alike a known name must be to be suggested.
const LIKENESS: f64 = 0.5;
/// Longer text is no misspelling of anything.
const LONGEST_NAME: usize = 200;

/// The user's bots, then the built-in ones.
pub(crate) struct Catalogue {
    bots: Vec<Blueprint>,
    /// What a dataset records.
    pub(crate) features: FeatureSet,
}

impl Catalogue {
    pub(crate) fn new(
        own: impl IntoIterator<Item = Blueprint>,
        features: FeatureSet,
    ) -> Result<Self> {
        let mut catalogue = Self {
            bots: Vec::new(),
            features,
        };
        for bot in own {
            let name = bot.name();
            let plain = name
                .chars()
                .all(|c| c.is_alphanumeric() || "-_".contains(c));
            if !plain || !name.starts_with(char::is_alphabetic) {
                return Err(usage(format!(
                    "`{name}` cannot name a bot: start with a letter, and use only letters, digits, - and _"
                )));
            }
            if catalogue.named(name).is_some() {
                return Err(usage(format!("two bots are named `{name}`")));
            }
            check_parameters(&bot)?;
            catalogue.bots.push(bot);
        }
        for bot in robosurf::bots::all() {
            if catalogue.named(bot.name()).is_none() {
                catalogue.bots.push(bot);
            }
        }
        Ok(catalogue)
    }

    pub(crate) fn all(&self) -> &[Blueprint] {
        &self.bots
    }

    /// Reads a `BOT` argument, which may be a team.
    pub(crate) fn entrant(&self, argument: &str) -> Result<Entrant> {
        let parts = team_argument::parts(argument, |name| self.named(name).is_some());
        if let [Part { count: None, .. }] = parts[..] {
            return self.single(argument);
        }
        let mut members = Vec::new();
        for Part { count, bot } in parts {
            let copies = count.unwrap_or(1).min(Team::MAX_MEMBERS + 1);
            if team_argument::parts(bot, |_| false)[0].count.is_some() {
                return Err(usage("a team cannot be a member of another team"));
            }
            if copies == 0 {
                return Err(usage(format!("a team cannot have 0 copies of `{bot}`")));
            }
            members.extend(vec![self.single(bot)?; copies]);
        }
        Ok(Team::new(members).map_err(usage)?.into())
    }

    /// Any name with a dot, a version or a star is taken for Java's.
    fn single(&self, argument: &str) -> Result<Entrant> {
        let (name, settings) = argument.split_once(':').unwrap_or((argument, ""));
        let name = name.trim();
        if name.len() > LONGEST_NAME {
            let start: String = name.chars().take(40).collect();
            return Err(usage(format!(
                "`{start}…` is too long for a bot's name: the limit is {LONGEST_NAME} bytes"
            )));
        }
        match self.named(name) {
            Some(bot) => Ok(bot.clone().with_settings(settings).map_err(usage)?.into()),
            None if name.contains(['.', ' ', '*']) && !self.starts_like_a_bot(name) => {
                Ok(Entrant::Java(argument.trim().into()))
            }
            None => Err(self.unknown(name)),
        }
    }

    /// Reads a `BOT` argument that must be a Rust bot.
    pub(crate) fn blueprint(&self, argument: &str) -> Result<Blueprint> {
        match self.entrant(argument)? {
            Entrant::Native(bot) => Ok(bot),
            Entrant::Team(team) => Err(usage(format!(
                "`{team}` is a team, and this command takes one Rust bot"
            ))),
            java => Err(usage(format!(
                "`{java}` names a Java robot, and this command takes a Rust bot"
            ))),
        }
    }

    /// Reads a `BOT` argument that must be a Rust bot or a team of its copies, and counts them.
    pub(crate) fn copies(&self, argument: &str) -> Result<(Blueprint, usize)> {
        let Entrant::Team(team) = self.entrant(argument)? else {
            return Ok((self.blueprint(argument)?, 1));
        };
        let first = team.members()[0].to_string();
        if team.members().iter().any(|it| it.to_string() != first) {
            return Err(usage(format!(
                "`{team}` is a mixed team, and this command takes copies of one Rust bot"
            )));
        }
        Ok((self.blueprint(&first)?, team.members().len()))
    }

    /// Whether a blank stands where the colon before a bot's parameters should.
    fn starts_like_a_bot(&self, name: &str) -> bool {
        let parts = name.split_once(' ');
        parts.is_some_and(|(first, rest)| self.named(first).is_some() && rest.contains('='))
    }

    fn named(&self, name: &str) -> Option<&Blueprint> {
        self.bots.iter().find(|bot| bot.name() == name)
    }

    fn unknown(&self, name: &str) -> anyhow::Error {
        let names = || self.bots.iter().map(Blueprint::name);
        let likeness = |known: &str| {
            strsim::normalized_damerau_levenshtein(&known.to_lowercase(), &name.to_lowercase())
        };
        let nearest = names().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        usage(
            match nearest.filter(|nearest| likeness(nearest) >= LIKENESS) {
                Some(nearest) => format!("there is no bot `{name}`; did you mean `{nearest}`?"),
                None => format!(
                    "there is no bot `{name}`; the bots are {}, and a Java robot is named with its package, version or star",
                    names().collect::<Vec<_>>().join(", ")
                ),
            },
        )
    }
}

/// Refuses parameters that could not be set or tuned.
fn check_parameters(bot: &Blueprint) -> Result<()> {
    for (place, parameter) in bot.parameters().iter().enumerate() {
        let (name, range) = (parameter.name(), parameter.range());
        if bot.parameters()[..place]
            .iter()
            .any(|earlier| earlier.name() == name)
        {
            return Err(usage(format!(
                "{} has two parameters named `{name}`",
                bot.name()
            )));
        }
        if !range.contains(&parameter.value()) {
            return Err(usage(format!(
                "{}'s default {parameter} is outside its range, {range:?}",
                bot.name()
            )));
        }
    }
    Ok(())
}
