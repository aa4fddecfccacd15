//! Sorting the battles of some logs by the build that played them.

use std::collections::HashMap;

use super::source::{Side, Source};
use crate::report::Scoreboard;
use crate::{Challenge, Culprits, Error, Record};

/// One build's battles, from all the logs.
pub(super) struct Bot<'a> {
    /// Its name, or what tells it from another bot of that name.
    pub(super) label: String,
    /// Its part in each log that holds it. There is at least one.
    pub(super) sides: Vec<Side<'a>>,
    /// Each with its entry, and none twice.
    battles: Vec<(usize, &'a Record)>,
    by_seed: HashMap<(usize, u64), Vec<&'a Record>>,
}

impl<'a> Bot<'a> {
    fn new(label: String) -> Self {
        Self {
            label,
            sides: Vec::new(),
            battles: Vec::new(),
            by_seed: HashMap::new(),
        }
    }

    /// The name that it was given.
    pub(super) fn name(&self) -> &String {
        &self.sides[0].name
    }

    pub(super) fn scoreboard<'c>(&self, challenge: &'c Challenge) -> Scoreboard<'c> {
        let mut scoreboard = Scoreboard::new(challenge);
        for &(entry, record) in &self.battles {
            scoreboard.add(entry, record);
        }
        scoreboard
    }

    pub(super) fn add_faults_to(&self, culprits: &mut Culprits) {
        (self.battles.iter()).for_each(|(_, record)| culprits.add(record));
    }

    /// Its own first fault, in words.
    pub(super) fn fault(&self) -> Option<String> {
        let mut culprits = Culprits::default();
        self.add_faults_to(&mut culprits);
        culprits.fault_of(self.name(), &self.label)
    }

    /// Whether `side` could be its own, by name. The two bots of one log never are one.
    fn is_named_like(&self, side: &Side) -> bool {
        let is_alike = |ours: &Side| match (&ours.full_name, &side.full_name) {
            (Some(ours), Some(its)) => ours == its,
            _ => ours.name == side.name,
        };
        (self.sides.iter()).all(|ours| is_alike(ours) && ours.source.place != side.source.place)
    }

    fn is_build_of(&self, side: &Side) -> bool {
        let ours = &self.sides[0];
        // A seed fixes a native battle, so another ending shows a change that no fingerprint does.
        let mut likeness = side.battles.iter().flat_map(|it| self.likeness(it));
        if side.source.is_native() && likeness.any(|alike| !alike) {
            return false;
        }
        match (ours.build, side.build) {
            (Some(known), Some(its)) => known == its && ours.source.plays_like(side.source),
            // Nothing is mixed if one holds all the battles of the other.
            _ => {
                let shared = side.battles.iter().filter(|it| self.holds(it)).count();
                shared >= side.battles.len().min(self.battles.len())
            }
        }
    }

    /// For each of its battles on the same entry and seed, whether it ended like this one.
    fn likeness(&self, &(entry, record): &(usize, &Record)) -> impl Iterator<Item = bool> {
        let same_seed = self.by_seed.get(&(entry, record.seed)).into_iter();
        same_seed.flatten().map(|other| other.ends_like(record))
    }

    fn holds(&self, battle: &(usize, &Record)) -> bool {
        self.likeness(battle).any(|alike| alike)
    }

    /// Adds the battles that it does not have yet, and counts the others.
    fn merge(&mut self, side: Side<'a>) -> usize {
        let new = Vec::from_iter(side.battles.iter().copied().filter(|it| !self.holds(it)));
        let repeats = side.battles.len() - new.len();
        for &(entry, record) in &new {
            let same_seed = self.by_seed.entry((entry, record.seed)).or_default();
            same_seed.push(record);
        }
        self.battles.extend(new);
        self.sides.push(side);
        repeats
    }
}

/// The one or two bots of the logs, in the order in which they were named. On trust, a name is one build.
pub(super) fn gather<'a>(
    sources: &'a [Source],
    on_trust: bool,
    warn: &mut dyn FnMut(&str),
) -> Result<Vec<Bot<'a>>, Error> {
    let mut bots: Vec<Bot> = Vec::new();
    for side in sources.iter().flat_map(Source::sides) {
        let is_its = |bot: &Bot| bot.is_named_like(&side) && (on_trust || bot.is_build_of(&side));
        let place = bots.iter().position(is_its).unwrap_or(bots.len());
        if place == bots.len() {
            bots.push(Bot::new(side.name.clone()));
        }
        let path = side.source.path.display();
        let repeats = bots[place].merge(side);
        if repeats > 0 {
            warn(&format!(
                "{path}: another log holds {repeats} of its battles too, and each counts once; \
                 another --seed gives other battles"
            ));
        }
    }
    bots.sort_by_key(|bot| bot.sides.iter().map(|side| side.source.place).min());
    let labels = Vec::from_iter(bots.iter().map(|bot| label(bot, &bots)));
    (bots.iter_mut().zip(labels)).for_each(|(bot, label)| bot.label = label);

    let advice = "give --trust-log to take the logs of one name for one build";
    let has_namesakes = bots.iter().any(|bot| bot.label != *bot.name());
    match &bots[..] {
        [first, second, third, ..] => {
            let (first, second, third) = (&first.label, &second.label, &third.label);
            let fault = "a report is of one bot or two, and the logs hold";
            let mut message = format!("{fault} {first}, {second} and {third}");
            message.extend((has_namesakes && !on_trust).then(|| format!("\n{advice}")));
            return Err(Error::Input(message));
        }
        [first, second] if first.is_named_like(&second.sides[0]) => warn(&format!(
            "{} and {} are compared, since their builds or conditions differ or are unknown; {advice}",
            first.label, second.label
        )),
        _ => {}
    }
    Ok(bots)
}

/// A bot's name. Namesakes are told apart by version, or else by file.
fn label(bot: &Bot, all: &[Bot]) -> String {
    let side = &bot.sides[0];
    let namesakes = all.iter().map(|it| &it.sides[0]);
    let namesakes = Vec::from_iter(namesakes.filter(|it| it.name == side.name));
    let of_its_version = namesakes.iter().filter(|it| it.full_name == side.full_name);
    match &side.full_name {
        _ if namesakes.len() == 1 => side.name.clone(),
        Some(full_name) if *full_name != side.name && of_its_version.count() == 1 => {
            full_name.clone()
        }
        _ if namesakes
            .iter()
            .all(|it| it.source.path == side.source.path) =>
        {
            side.name.clone()
        }
        _ => format!("{} of {}", side.name, side.source.path.display()),
    }
}
