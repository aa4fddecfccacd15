//! A rumble's report from its logs, without playing.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use robosurf_physics::Rules;

use super::report::Contender;
use super::{COMMAND, Game, Lineup, RumbleReport};
use crate::log::{Contents, ENGINE_VERSION, Header};
use crate::text::listed;
use crate::{Error, Record, builds};

/// The first line of a rumble's log is far shorter than this.
const MAX_HEADER: u64 = 1 << 20;

/// The settings that make two logs of one rumble. A report names one engine.
const SAME_RUMBLE: [&str; 4] = ["game", "rules", "engine", ENGINE_VERSION];

/// One log of a rumble.
struct Source<'a> {
    path: &'a Path,
    header: Header,
    game: Game,
    rules: Rules,
    lineup: Lineup,
    records: Vec<Record>,
    is_mixed: bool,
}

/// The battles of one build of a bot, under one set of conditions.
struct Build<'a> {
    name: String,
    fingerprint: String,
    /// The first log that holds it.
    source: &'a Source<'a>,
    records: Vec<&'a Record>,
}

impl RumbleReport {
    /// Whether the file is the log of a rumble, and not of a challenge.
    pub fn is_in(path: &Path) -> bool {
        let mut lines = File::open(path).into_iter().flat_map(|file| {
            let start = file.take(MAX_HEADER);
            BufReader::new(start).lines().map_while(Result::ok)
        });
        let first = lines
            .find(|line| !line.trim().is_empty())
            .unwrap_or_default();
        let header = Contents::read(first.as_bytes())
            .ok()
            .and_then(|it| it.header);
        header.is_some_and(|header| header.setting("command") == COMMAND)
    }

    /// Reads logs of one rumble, and changes none. The logs of one build merge, and two builds are compared.
    ///
    /// One build under other conditions, such as a shorter time for each turn, counts as another.
    pub fn read(paths: &[impl AsRef<Path>], warn: &mut dyn FnMut(&str)) -> Result<Self, Error> {
        Self::read_with(paths, false, warn)
    }

    /// As [`Self::read`], but the logs of one name merge even if their builds or conditions differ.
    pub fn read_on_trust(
        paths: &[impl AsRef<Path>],
        warn: &mut dyn FnMut(&str),
    ) -> Result<Self, Error> {
        Self::read_with(paths, true, warn)
    }

    fn read_with(
        paths: &[impl AsRef<Path>],
        is_trusted: bool,
        warn: &mut dyn FnMut(&str),
    ) -> Result<Self, Error> {
        let sources = paths.iter().map(|path| Source::read(path.as_ref(), warn));
        let sources = sources.collect::<Result<Vec<_>, _>>()?;
        let model = (sources.first()).ok_or(Error::Input("name at least one log".into()))?;
        sources.iter().try_for_each(|it| it.check_against(model))?;
        check_opponents(&sources)?;
        for source in &sources {
            for difference in source.header.other_conditions(&model.header) {
                warn(&difference.told(source.path.display(), model.path.display()));
            }
        }

        let mut lineup = model.lineup.clone();
        (lineup.missing).extend(sources.iter().flat_map(|it| it.lineup.missing.clone()));
        let builds = gather(&sources, is_trusted);
        let names = Vec::from_iter(builds.iter().map(|it| it.name.clone()));
        let label = |build: &Build| match names.iter().filter(|it| **it == build.name).count() {
            1 => build.name.clone(),
            _ => format!("{} of {}", build.name, build.source.path.display()),
        };
        let labels = Vec::from_iter(builds.iter().map(label));
        if builds.len() > 2 {
            let all = listed(&labels, "and");
            let why = format!("a report is of one bot or two, and the logs hold {all}");
            return Err(Error::Input(why));
        }
        let contenders = builds.into_iter().zip(labels);
        let contenders =
            contenders.map(|(Build { records, .. }, label)| Contender { label, records });
        let contenders = Vec::from_iter(contenders);
        Ok(Self::new(
            model.game,
            model.rules,
            model.header.engine(),
            &lineup,
            &names,
            &contenders,
        ))
    }
}

impl<'a> Source<'a> {
    fn read(path: &'a Path, warn: &mut dyn FnMut(&str)) -> Result<Self, Error> {
        let refuse = |fault: &dyn Display| Error::Input(format!("{}: {fault}", path.display()));
        let (header, contents) = Contents::to_report_on(path, warn).map_err(|it| refuse(&it))?;
        if header.setting("command") != COMMAND {
            return Err(refuse(&"it is not the log of a rumble, as the others are"));
        }
        let game = header.setting("game").as_str().and_then(Game::named);
        let (game, rules) = (game.zip(header.rules()))
            .ok_or_else(|| refuse(&"the settings in its first line are damaged"))?;
        let lineup = (contents.lineup.filter(|it| it.table.is_sound()))
            .ok_or_else(|| refuse(&"its table is damaged; run `rumble` with this log again"))?;
        let fits = |record: &&Record| {
            let bot = header.setting(["bot", "second_bot"][record.battle as usize % 2]);
            [record.roster.len(), record.results.len()] == [1 + game.opponents(); 2]
                && bot == record.roster[0].as_str()
        };
        if let Some(stray) = contents.records.values().find(|it| !fits(it)) {
            let number = stray.battle;
            return Err(refuse(&format!(
                "its battle {number} is not of this rumble"
            )));
        }
        Ok(Self {
            path,
            header,
            game,
            rules,
            lineup,
            records: contents.records.into_values().collect(),
            is_mixed: contents.is_mixed,
        })
    }

    fn check_against(&self, model: &Self) -> Result<(), Error> {
        let (path, other) = (self.path.display(), model.path.display());
        let why = match self.header.difference(&model.header, SAME_RUMBLE) {
            Some(difference) => difference.told(path, other),
            None if self.lineup.table != model.lineup.table => format!(
                "{path} and {other} were played by other tables; run `rumble` with each log and one table"
            ),
            None => return Ok(()),
        };
        Err(Error::Input(format!(
            "the logs are of different rumbles: {why}"
        )))
    }

    /// The build that played that battle. A log that may hold several is like no other.
    fn build_of(&'a self, record: &Record) -> Build<'a> {
        let bot = &record.roster[0];
        let program = self.header.program.as_ref().map(|it| &it.fingerprint);
        let known = record
            .builds
            .get(bot)
            .or(program)
            .filter(|_| !self.is_mixed);
        Build {
            name: self.header.full_name(bot).unwrap_or(bot).clone(),
            fingerprint: known.map_or_else(|| self.path.display().to_string(), String::clone),
            source: self,
            records: Vec::new(),
        }
    }
}

impl Build<'_> {
    /// Whether their battles can be taken for those of one bot, given that their names agree.
    fn plays_like(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.source.header, &other.source.header);
        self.fingerprint == other.fingerprint && ours.other_conditions(theirs).is_empty()
    }
}

/// Refuses logs in which one name stands for two builds of an opponent.
fn check_opponents(sources: &[Source]) -> Result<(), Error> {
    let records = || {
        sources
            .iter()
            .filter(|it| !it.is_mixed)
            .flat_map(|it| &it.records)
    };
    let opponents = BTreeSet::from_iter(records().flat_map(|record| &record.roster[1..]));
    let mut robots = builds::in_records(records()).into_iter();
    match robots.find(|(name, builds)| builds.len() > 1 && opponents.contains(name)) {
        Some((name, _)) => Err(Error::Input(format!(
            "the logs are of different rumbles: they hold two builds of `{name}`"
        ))),
        None => Ok(()),
    }
}

/// Sorts the battles by build. One that two logs hold counts once.
fn gather<'a>(sources: &'a [Source], is_trusted: bool) -> Vec<Build<'a>> {
    let mut builds = Vec::<Build>::new();
    for source in sources {
        let mut taken = None;
        for side in 0..2 {
            let records = source.records.iter().filter(|it| it.battle % 2 == side);
            let Some(build) = records.clone().next().map(|it| source.build_of(it)) else {
                continue;
            };
            let is_same =
                |it: &Build| it.name == build.name && (is_trusted || it.plays_like(&build));
            let known = builds
                .iter()
                .position(is_same)
                .filter(|&it| Some(it) != taken);
            let place = *taken.insert(known.unwrap_or(builds.len()));
            builds.extend(known.is_none().then_some(build));
            builds[place].records.extend(records);
        }
    }
    for Build { records, .. } in &mut builds {
        records.sort_by_key(|&it| (it.seed, &it.roster, &it.results));
        records.dedup_by_key(|&mut it| (it.seed, &it.roster, &it.results));
    }
    builds
}
