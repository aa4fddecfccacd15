//! A named recipe for a bot.

use std::fmt;
use std::sync::Arc;

use crate::parameters::{declare, instantiate};
use crate::{Bot, Briefing, Parameter, ParameterError, Parameters};

type Build = dyn Fn(&Briefing, &[Parameter]) -> Box<dyn Bot> + Send + Sync;

/// A bot's name, its parameters, and the way to build a fresh one for each battle.
#[derive(Clone)]
pub struct Blueprint {
    name: String,
    about: String,
    parameters: Vec<Parameter>,
    is_droid: bool,
    build: Arc<Build>,
}

impl Blueprint {
    /// A bot without parameters. `about` is its line in the list of bots.
    pub fn new<B: Bot + 'static>(
        name: impl Into<String>,
        about: impl Into<String>,
        build: impl Fn(&Briefing) -> B + Send + Sync + 'static,
    ) -> Self {
        let build: Arc<Build> = Arc::new(move |briefing, _| Box::new(build(briefing)));
        Self {
            name: name.into(),
            about: about.into(),
            parameters: Vec::new(),
            is_droid: false,
            build,
        }
    }

    /// A bot that is built from a struct of [`Parameters`], or from a tuple with one for each of its parts.
    pub fn tunable<B: Bot + 'static, P: Parameters>(
        name: impl Into<String>,
        about: impl Into<String>,
        build: impl Fn(&Briefing, P) -> B + Send + Sync + 'static,
    ) -> Self {
        let build: Arc<Build> =
            Arc::new(move |briefing, values| Box::new(build(briefing, instantiate(values))));
        Self {
            name: name.into(),
            about: about.into(),
            parameters: declare::<P>(),
            is_droid: false,
            build,
        }
    }

    /// The same bot as a droid, which has more energy and no radar. It can only play in a team.
    #[must_use]
    pub fn droid(self) -> Self {
        Self {
            is_droid: true,
            ..self
        }
    }

    /// Whether it is a droid.
    pub fn is_droid(&self) -> bool {
        self.is_droid
    }

    /// Its name, without parameters.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its one-line description.
    pub fn about(&self) -> &str {
        &self.about
    }

    /// Its parameters, with their values.
    pub fn parameters(&self) -> &[Parameter] {
        &self.parameters
    }

    /// The same bot with one parameter changed. A field that several parts have, named without a namespace, changes in
    /// them all.
    pub fn with(mut self, name: &str, value: f64) -> Result<Self, ParameterError> {
        self.change(name, |parameter| parameter.set(value))?;
        Ok(self)
    }

    /// The same bot with the parameters of a list such as `distance=500,shadows=false`.
    pub fn with_settings(mut self, settings: &str) -> Result<Self, ParameterError> {
        for setting in settings
            .split(',')
            .map(str::trim)
            .filter(|setting| !setting.is_empty())
        {
            let malformed = || ParameterError(format!("`{setting}` is not of the form name=value"));
            let (name, value) = setting.split_once('=').ok_or_else(malformed)?;
            self.change(name.trim(), |parameter| parameter.parse(value.trim()))?;
        }
        Ok(self)
    }

    /// A fresh bot for one battle.
    pub fn build(&self, briefing: &Briefing) -> Box<dyn Bot> {
        (self.build)(briefing, &self.parameters)
    }

    fn change(
        &mut self,
        name: &str,
        change: impl Fn(&mut Parameter) -> Result<(), ParameterError>,
    ) -> Result<(), ParameterError> {
        if !self.parameters.iter().any(|it| it.is_called(name)) {
            return Err(self.unknown(name));
        }
        self.parameters
            .iter_mut()
            .filter(|it| it.is_called(name))
            .try_for_each(change)
    }

    fn unknown(&self, name: &str) -> ParameterError {
        let has_namespace = name.contains('.');
        let known = self.parameters.iter().map(|it| {
            if has_namespace {
                it.full_name()
            } else {
                it.name()
            }
        });
        let likeness = |known: &str| strsim::jaro_winkler(known, name);
        let bot = &self.name;
        ParameterError(
            match known.max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
                Some(nearest) => {
                    format!("{bot} has no parameter `{name}`; the nearest is `{nearest}`")
                }
                None => format!("{bot} has no parameters, so `{name}` cannot be set"),
            },
        )
    }
}

impl fmt::Display for Blueprint {
    /// Writes it as a `BOT` argument: its name, and the parameters that differ from their defaults.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        let changed = self
            .parameters
            .iter()
            .filter(|parameter| parameter.value() != parameter.default_value());
        for (index, parameter) in changed.enumerate() {
            write!(f, "{}{parameter}", if index == 0 { ':' } else { ',' })?;
        }
        Ok(())
    }
}

impl fmt::Debug for Blueprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Blueprint({self})")
    }
}
