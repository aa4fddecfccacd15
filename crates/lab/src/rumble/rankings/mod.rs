//! A rumble's published table.

mod literumble;
mod spreadsheet;

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::text::{self, quoted};
use crate::{Challenge, Error};

/// The largest table, in bytes.
const MAX_TABLE_SIZE: usize = 16 << 20;
/// The most references. Each is one more number to fit.
const MAX_REFERENCES: usize = 8;

/// The robots of a rumble with their APS, strongest first, and what some reference bots score against each.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Rankings {
    pub(super) rows: Vec<Row>,
}

/// One robot of a table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Row {
    pub(super) name: String,
    pub(super) aps: f64,
    /// What each reference scores against it, where that is known.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) references: Vec<Option<f64>>,
}

/// Robots' names, each with a percentage.
type Figures = Vec<(String, f64)>;

/// What one file holds: the rankings, a reference's scores, or both.
#[derive(Default)]
struct Page {
    rankings: Option<Figures>,
    reference: Option<Figures>,
}

impl Rankings {
    /// Reads the rankings and any references, in any order.
    ///
    /// A file is a page saved from LiteRumble with `api=1`, which is its rankings or one bot's details, or a CSV or TSV
    /// file with the columns `name`, `aps` and optionally `leader`.
    pub fn read(paths: &[impl AsRef<Path>]) -> Result<Self, Error> {
        let (mut rankings, mut references) = (None::<(&Path, Figures)>, Vec::new());
        for path in paths.iter().map(AsRef::as_ref) {
            let page = text::read_at_most(path, MAX_TABLE_SIZE, parse)?;
            for figures in page.rankings.iter().chain(&page.reference) {
                check_percentages(path, figures)?;
            }
            if let Some(figures) = page.rankings
                && let Some((earlier, _)) = rankings.replace((path, figures))
            {
                return Err(Error::Input(format!(
                    "{} and {} are both rankings; give one, and beside it only bots' details",
                    earlier.display(),
                    path.display()
                )));
            }
            references.extend(page.reference.map(|scores| (path, scores)));
        }
        let refuse = |path: &Path, why| Error::Input(format!("{}: {why}", path.display()));
        let (path, figures) = rankings.ok_or(Error::Input(
            "a bot's details do not say how strong its opponents are; give the rankings too".into(),
        ))?;
        let mut rankings = Self::new(figures).map_err(|why| refuse(path, why))?;
        for (path, scores) in references {
            rankings = (rankings.with_reference(scores)).map_err(|why| refuse(path, why))?;
        }
        Ok(rankings)
    }

    /// Whether the file is meant as a table, and not as a challenge.
    pub fn is_table(path: &Path) -> bool {
        let looks_like = |text: &str| Ok(is_json(text) || spreadsheet::has_header(text));
        // A pipe cannot be read twice.
        path.is_file() && text::read_at_most(path, MAX_TABLE_SIZE, looks_like).unwrap_or(false)
    }

    /// A table of those robots, each with its APS.
    pub fn new(robots: impl IntoIterator<Item = (String, f64)>) -> Result<Self, Error> {
        let row = |(name, aps)| Row {
            name,
            aps,
            references: Vec::new(),
        };
        let mut rows: Vec<_> = checked(robots)?.into_iter().map(row).collect();
        if !(1..=Challenge::MAX_ENTRIES).contains(&rows.len()) {
            return Err(Error::Input(format!(
                "a table holds 1 to {} robots, not {}",
                Challenge::MAX_ENTRIES,
                rows.len()
            )));
        }
        rows.sort_by(strongest_first);
        Ok(Self { rows })
    }

    /// Lets `visit` change each robot's name. Also gives what it made of each, in the new order of the rows.
    pub(super) fn renamed<T>(self, mut visit: impl FnMut(&mut String) -> T) -> (Self, Vec<T>) {
        let visited = self
            .rows
            .into_iter()
            .map(|mut row| (visit(&mut row.name), row));
        let mut visited = Vec::from_iter(visited);
        visited.sort_by(|(_, a), (_, b)| strongest_first(a, b));
        let (results, rows) = visited.into_iter().unzip();
        (Self { rows }, results)
    }

    /// Adds what one more bot scores against the robots. Those that the table lacks are passed over.
    pub fn with_reference(
        mut self,
        scores: impl IntoIterator<Item = (String, f64)>,
    ) -> Result<Self, Error> {
        let scores: HashMap<_, _> = checked(scores)?.into_iter().collect();
        if !self.rows.iter().any(|row| scores.contains_key(&row.name)) {
            let why = "none of its opponents is in the rankings; is it of another game?";
            return Err(Error::Input(why.into()));
        }
        if self.rows[0].references.len() == MAX_REFERENCES {
            let why = format!("a table takes {MAX_REFERENCES} references at most");
            return Err(Error::Input(why));
        }
        for row in &mut self.rows {
            row.references.push(scores.get(&row.name).copied());
        }
        Ok(self)
    }

    /// Whether a table out of a log is one that could have been read.
    pub(super) fn is_sound(&self) -> bool {
        let robots = self.robots().map(|(name, aps)| (name.into(), aps));
        let is_sound = |row: &Row| {
            let mut known = row.references.iter().flatten();
            row.references.len() == self.rows[0].references.len().min(MAX_REFERENCES)
                && known.all(|score| (0.0..=100.0).contains(score))
        };
        Self::new(robots).is_ok_and(|anew| anew.robots().eq(self.robots()))
            && self.rows.iter().all(is_sound)
    }

    /// Each robot's name and APS, strongest first.
    pub fn robots(&self) -> impl ExactSizeIterator<Item = (&str, f64)> {
        self.rows.iter().map(|row| (row.name.as_str(), row.aps))
    }
}

fn strongest_first(a: &Row, b: &Row) -> Ordering {
    b.aps.total_cmp(&a.aps).then_with(|| a.name.cmp(&b.name))
}

/// Refuses what a spreadsheet's percent cells are saved as.
fn check_percentages(path: &Path, figures: &Figures) -> Result<(), Error> {
    if figures.len() > 1 && figures.iter().all(|&(_, figure)| figure <= 1.0) {
        return Err(Error::Input(format!(
            "{}: no figure is above 1; give percentages, such as 84.2 and not 0.842",
            path.display()
        )));
    }
    Ok(())
}

/// Tidies the names' blanks, and refuses a name that stands twice or a figure that is no percentage.
fn checked(figures: impl IntoIterator<Item = (String, f64)>) -> Result<Figures, Error> {
    let mut seen = HashSet::new();
    let check = |(name, figure): (String, f64)| {
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        let fault = if name.is_empty() {
            "a robot has no name".into()
        } else if !(0.0..=100.0).contains(&figure) {
            format!("{} has {figure}, which is not 0 to 100", quoted(&name))
        } else if !seen.insert(name.clone()) {
            format!("{} is listed twice", quoted(&name))
        } else {
            return Ok((name, figure));
        };
        Err(Error::Input(fault))
    };
    figures.into_iter().map(check).collect()
}

fn is_json(text: &str) -> bool {
    let mut marks = text.chars().filter(|mark| !mark.is_whitespace());
    matches!(
        (marks.next(), marks.next()),
        (Some('['), Some('{' | ']')) | (Some('{'), Some('"'))
    )
}

fn parse(text: &str) -> Result<Page, String> {
    if is_json(text) {
        literumble::parse(text)
    } else if text.trim_start().starts_with('<') {
        Err("it is a web page; add `&api=1` to its address, and save that as plain text".into())
    } else {
        spreadsheet::parse(text)
    }
}
