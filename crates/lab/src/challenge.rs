//! A set of opponents, and how to score a bot against them.

use std::fmt;
use std::ops::Range;

use robosurf_api::{Battle, Entrant};
use robosurf_physics::{Field, Rules};

use crate::{Record, Style};

/// What a RoboRunner `.rrc` file holds. It has at least one entry.
#[derive(Clone)]
pub struct Challenge {
    pub(crate) title: String,
    pub(crate) style: Style,
    pub(crate) rounds: u32,
    pub(crate) field: Field,
    pub(crate) rules: Rules,
    /// Each entry is the opponents of one battle.
    pub(crate) entries: Vec<Vec<Entrant>>,
    /// Every entry is in one group, and no group is empty.
    pub(crate) groups: Vec<(String, Range<usize>)>,
    /// Each entry's file and line, for messages. A challenge out of a log has none.
    pub(crate) origins: Vec<String>,
    /// Its entries are a sample of a rumble's field. Each is then a season of its own, and stands for all.
    pub(crate) is_drawn: bool,
}

impl Challenge {
    /// The most entries in a challenge.
    pub const MAX_ENTRIES: usize = 10_000;

    pub(crate) fn drawn(
        title: String,
        rounds: u32,
        field: Field,
        entries: Vec<Vec<Entrant>>,
    ) -> Self {
        Self {
            title,
            style: Style::PercentScore,
            rounds,
            field,
            rules: Rules::Classic,
            groups: vec![(String::new(), 0..entries.len())],
            entries,
            origins: Vec::new(),
            is_drawn: true,
        }
    }

    /// Its first line.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// How it scores the challenger.
    pub fn style(&self) -> Style {
        self.style
    }

    /// The rounds in each battle.
    pub fn rounds(&self) -> u32 {
        self.rounds
    }

    /// Where the battles are fought.
    pub fn field(&self) -> Field {
        self.field
    }

    /// The game that is played. A file cannot say, so it is classic Robocode unless changed.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The same challenge in that game.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// The opponents of each battle in a season.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = &[Entrant]> {
        self.entries.iter().map(Vec::as_slice)
    }

    pub(crate) fn battle(&self, challenger: &Entrant, entry: usize, seed: u64) -> Battle {
        let mut battle = Battle::new(
            [challenger]
                .into_iter()
                .chain(&self.entries[entry])
                .cloned(),
        );
        (battle.field, battle.rounds, battle.seed) = (self.field, self.rounds, seed);
        battle.rules = self.rules;
        battle
    }

    pub(crate) fn opponents(&self, entry: usize) -> Vec<String> {
        self.entries[entry]
            .iter()
            .map(ToString::to_string)
            .collect()
    }

    /// The challenger's score in one battle.
    pub(crate) fn score(&self, record: &Record) -> f64 {
        self.style.score_battle(&record.results, self.rounds)
    }

    /// The groups that have entries for which `keep` holds, with those entries.
    pub(crate) fn groups_where(&self, keep: impl Fn(usize) -> bool) -> Vec<(&str, Vec<usize>)> {
        let groups = self.groups.iter().map(|(name, members)| {
            let kept: Vec<_> = members.clone().filter(|&entry| keep(entry)).collect();
            (name.as_str(), kept)
        });
        groups.filter(|(_, kept)| !kept.is_empty()).collect()
    }

    /// The entries that one season plays.
    pub(crate) fn season_length(&self) -> usize {
        if self.is_drawn { 1 } else { self.entries.len() }
    }

    /// Each entry's part in a season's score, which is the mean of the groups' means.
    pub(crate) fn weights(&self) -> Vec<f64> {
        if self.is_drawn {
            return vec![1.0; self.entries.len()];
        }
        let weight = |entries: &Range<usize>| 1.0 / (entries.len() * self.groups.len()) as f64;
        self.groups
            .iter()
            .flat_map(|(_, entries)| entries.clone().map(move |_| weight(entries)))
            .collect()
    }
}

impl fmt::Debug for Challenge {
    /// Writes what it is, and not where it was read from.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Challenge")
            .field("title", &self.title)
            .field("style", &self.style)
            .field("rounds", &self.rounds)
            .field("field", &self.field)
            .field("rules", &self.rules)
            .field("entries", &self.entries)
            .field("groups", &self.groups)
            .finish_non_exhaustive()
    }
}
