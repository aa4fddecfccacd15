//! The logs of a review, each with the challenge and the bots that its header describes.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::path::Path;

use robosurf_api::Entrant;
use robosurf_physics::Field;
use serde::Deserialize;

use crate::compare::{self, Judge, Length};
use crate::log::{Contents, Header};
use crate::tune::Schedule;
use crate::{Challenge, Comparison, Error, Record, Style, builds};

/// The settings that make two logs of one challenge.
const SAME_CHALLENGE: [&str; 5] = ["style", "rounds", "field", "rules", "entries"];

/// Reads logs of one challenge, and puts them in an order that does not depend on the one given.
pub(super) fn read_all<'a>(
    paths: &'a [impl AsRef<Path>],
    warn: &mut dyn FnMut(&str),
) -> Result<Vec<Source<'a>>, Error> {
    let read = |(place, path): (_, &'a _)| Source::read(AsRef::as_ref(path), place, warn);
    let sources = paths.iter().enumerate().map(read);
    let mut sources = sources.collect::<Result<Vec<_>, _>>()?;
    // By seed, so that two bots' battles on the same seeds come in pairs.
    sources.sort_by_key(|it| (it.header.setting("seed").as_u64(), it.path));
    for (count, source) in sources.iter().enumerate() {
        (sources[..count].iter()).try_for_each(|other| other.check_beside(source))?;
    }
    Ok(sources)
}

pub(super) struct Source<'a> {
    pub(super) path: &'a Path,
    /// Where it stood among the logs as they were named.
    pub(super) place: usize,
    pub(super) header: Header,
    pub(super) challenge: Challenge,
    command: Command,
    records: BTreeMap<u64, Record>,
    /// The fingerprint of each Java robot. A log whose builds are unknown or mixed has no such map.
    robots: Option<BTreeMap<String, String>>,
}

/// What wrote a log, which decides what the numbers of its battles mean.
#[derive(Clone, Copy)]
enum Command {
    Challenge,
    Compare(Length),
    Tune(Schedule),
}

/// One bot's battles in a log, each with its entry.
pub(super) struct Side<'a> {
    pub(super) source: &'a Source<'a>,
    /// As it was given.
    pub(super) name: String,
    /// With its version, if the log says.
    pub(super) full_name: Option<String>,
    /// Its fingerprint, if one known build played them all.
    pub(super) build: Option<&'a String>,
    pub(super) battles: Vec<(usize, &'a Record)>,
}

impl<'a> Source<'a> {
    fn read(path: &'a Path, place: usize, warn: &mut dyn FnMut(&str)) -> Result<Self, Error> {
        let refuse = |fault: &dyn Display| Error::Input(format!("{}: {fault}", path.display()));
        let (header, contents) = Contents::to_report_on(path, warn).map_err(|it| refuse(&it))?;
        let (challenge, command) = (challenge(&header).zip(command(&header)))
            .ok_or_else(|| refuse(&"the settings in its first line are damaged"))?;
        let robots = contents.records.values().flat_map(|it| it.builds.clone());
        let knows_builds = header.lacks_builds().is_none() && !contents.is_mixed;
        let source = Self {
            path,
            place,
            robots: knows_builds.then(|| robots.collect()),
            header,
            challenge,
            command,
            records: contents.records,
        };
        if let Some(stray) = source.records.values().find(|it| !source.fits(it)) {
            let number = stray.battle;
            return Err(refuse(&format!(
                "its battle {number} is not of the challenge in its first line"
            )));
        }
        Ok(source)
    }

    /// Refuses a log that cannot be set beside this one.
    fn check_beside(&self, other: &Self) -> Result<(), Error> {
        if let Some(tuning) = [self, other].iter().find(|it| it.is_tuning()) {
            let path = tuning.path.display();
            return Err(Error::Input(format!(
                "{path} is the log of a tuning run, which is reported on its own"
            )));
        }
        let (first, second) = (self.path.display(), other.path.display());
        let (ours, theirs) = (&self.header, &other.header);
        let entries = 0..self.challenge.entries.len();
        let opponents = BTreeSet::from_iter(entries.flat_map(|it| self.challenge.opponents(it)));
        let difference = (ours.difference(theirs, SAME_CHALLENGE))
            .or_else(|| ours.other_groups(theirs))
            .or_else(|| ours.other_versions(theirs, &opponents).pop());
        let rebuilt = opponents
            .iter()
            .filter(|it| self.has_other_build(it, other));
        let fault = match (difference, builds::have_changed(rebuilt)) {
            (Some(difference), _) => difference.told(first, second),
            (None, Some(change)) => format!("between {first} and {second}, {change}"),
            (None, None) => return Ok(()),
        };
        Err(Error::Input(format!(
            "the logs are of different challenges: {fault}"
        )))
    }

    /// Whether that opponent is known to be another build in `other`.
    fn has_other_build(&self, opponent: &String, other: &Self) -> bool {
        // Two builds of a challenger are two programs, so only its trial can tell of a Rust opponent.
        let evidence = |log: &Self| match log.robots.as_ref()?.get(opponent) {
            Some(fingerprint) => Some(fingerprint.clone()),
            None => log.header.program.as_ref()?.bots.get(opponent)?.clone(),
        };
        (evidence(self).zip(evidence(other))).is_some_and(|(ours, theirs)| ours != theirs)
    }

    /// The fingerprint of the bot of that name, if one known build played all its battles.
    fn build_of(&self, bot: &String) -> Option<&String> {
        let program = self.header.program.as_ref();
        let program = program.filter(|it| it.bots.contains_key(bot));
        let robot = self.robots.as_ref()?.get(bot);
        robot.or(program.map(|it| &it.fingerprint))
    }

    /// Whether both were played in one engine, under the same conditions and with one build of any Rust bots.
    pub(super) fn plays_like(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|it| Some(&it.header.program.as_ref()?.fingerprint));
        ours == theirs && self.header.other_conditions(&other.header).is_empty()
    }

    pub(super) fn is_native(&self) -> bool {
        self.header.setting("engine") == "native"
    }

    pub(super) fn is_tuning(&self) -> bool {
        matches!(self.command, Command::Tune(_))
    }

    /// The bots that it scores. Those of a tuning run are its result and its start, or until then its probes.
    pub(super) fn sides(&self) -> Vec<Side<'_>> {
        let mut sides: [Vec<(usize, &Record)>; 2] = Default::default();
        for record in self.scored() {
            let (bot, entry) = self.bot_and_entry(record.battle);
            sides[bot].push((entry, record));
        }
        let sides = sides.into_iter().filter_map(|battles| {
            let name = battles.first()?.1.roster[0].clone();
            let full_name = self.header.full_name(&name).cloned();
            Some(Side {
                source: self,
                build: self.build_of(&name),
                name,
                full_name,
                battles,
            })
        });
        let sides: Vec<_> = sides.collect();
        if !sides.is_empty() {
            return sides;
        }
        let bot = self.header.setting("bot").as_str().unwrap_or_default();
        let battles = self.records.values();
        vec![Side {
            source: self,
            build: None,
            name: format!("the search from {bot}"),
            full_name: None,
            battles: battles
                .map(|it| (self.bot_and_entry(it.battle).1, it))
                .collect(),
        }]
    }

    /// What `compare` or `tune` found, or had found so far.
    pub(super) fn comparison(&self) -> Option<Comparison> {
        let length = match self.command {
            Command::Challenge => return None,
            Command::Compare(length) => length,
            Command::Tune(_) => Length::UntilDecided,
        };
        let mut judge = Judge::new(&self.challenge, length);
        let mut unbroken = (self.searched()..).map_while(|number| self.records.get(&number));
        let _ = unbroken.try_for_each(|record| judge.hear(record));
        judge
            .comparison()
            .ok()
            .filter(|it| it.seasons >= length.least_seasons())
    }

    /// The probes' mean score in each finished step of a tuning run. One that had a fault scores nothing.
    pub(super) fn search(&self) -> Vec<f64> {
        let Command::Tune(schedule) = self.command else {
            return Vec::new();
        };
        let weights = self.challenge.weights();
        let mean = |step| {
            let (mut sum, mut total_weight) = (0.0, 0.0);
            for number in schedule.battles_of(step) {
                let weight = weights[self.bot_and_entry(number).1];
                let record = self.records.get(&number)?;
                if !record.has_challengers_fault() {
                    sum += weight * self.challenge.score(record);
                }
                total_weight += weight;
            }
            Some(sum / total_weight)
        };
        (0..schedule.steps).map_while(mean).collect()
    }

    /// The battles of a search, which come before those that are scored.
    fn searched(&self) -> u64 {
        match self.command {
            Command::Tune(schedule) => schedule.battles(),
            _ => 0,
        }
    }

    fn scored(&self) -> impl Iterator<Item = &Record> {
        self.records.range(self.searched()..).map(|(_, it)| it)
    }

    /// Which bot plays that battle, and against which entry.
    fn bot_and_entry(&self, number: u64) -> (usize, usize) {
        match self.command {
            Command::Challenge => (0, (number % self.challenge.entries.len() as u64) as usize),
            _ if number < self.searched() => compare::place(&self.challenge, number),
            _ => compare::place_from(self.searched(), &self.challenge, number),
        }
    }

    fn fits(&self, record: &Record) -> bool {
        let (bot, entry) = self.bot_and_entry(record.battle);
        let challenger = self.header.setting(["bot", "second_bot"][bot]);
        record.results.len() == record.roster.len()
            && record.roster.split_first().is_some_and(|(first, others)| {
                (self.is_tuning() || challenger == first.as_str())
                    && others == self.challenge.opponents(entry)
            })
    }
}

fn command(header: &Header) -> Option<Command> {
    match header.setting("command").as_str()? {
        "challenge" => Some(Command::Challenge),
        "compare" if header.setting("fixed") == true => Some(Command::Compare(Length::Fixed)),
        "compare" => Some(Command::Compare(Length::UntilDecided)),
        "tune" => Schedule::new(header.setting("budget").as_u64()?)
            .ok()
            .map(Command::Tune),
        _ => None,
    }
}

/// The challenge as far as scoring needs it. Every opponent is a mere name.
fn challenge(header: &Header) -> Option<Challenge> {
    let entries = Vec::<Vec<String>>::deserialize(header.setting("entries")).ok()?;
    let (width, height) = header.setting("field").as_str()?.split_once('x')?;
    let rounds = u32::deserialize(header.setting("rounds")).ok()?;
    let mut sizes = header.groups.clone();
    if header.is_version_1() {
        // Only `tune` kept the groups.
        let known = Vec::deserialize(header.setting("group_sizes"));
        let known = known.unwrap_or_else(|_| vec![entries.len()]);
        sizes = known.into_iter().map(|it| (String::new(), it)).collect();
    }
    let (mut groups, mut end) = (Vec::new(), 0usize);
    for (name, size) in sizes {
        if size == 0 {
            return None;
        }
        let start = end;
        end = end.checked_add(size)?;
        groups.push((name, start..end));
    }
    let is_whole = end > 0 && end == entries.len() && !entries.iter().any(Vec::is_empty);
    let named = |names: Vec<String>| names.into_iter().map(Entrant::Java).collect();
    (is_whole && rounds > 0).then_some(Challenge {
        title: header.title.clone(),
        style: Style::within(header.setting("style").as_str()?)?,
        rounds,
        field: Field::new(width.parse().ok()?, height.parse().ok()?).ok()?,
        rules: header.rules()?,
        entries: entries.into_iter().map(named).collect(),
        groups,
        origins: Vec::new(),
        is_drawn: header.setting("drawn") == true,
    })
}
