//! Finding each column by its name, and telling a feature from a stray column.

use anyhow::{Result, bail, ensure};
use csv::StringRecord;
use robosurf::aim::fit::{Columns, Sample};
use robosurf::aim::{FeatureSet, Features};

use super::cell::Cell;

/// A line that names columns, and what the rows under it have shown of the unknown ones.
pub(super) struct Header {
    /// Those of every dataset, and the program's own features that this one has.
    known: Columns,
    /// The name of each of those, and its place in a row.
    places: Vec<(String, usize)>,
    unknown: Vec<Unknown>,
    width: usize,
    rows: usize,
}

/// A column that the program has no name for: another program's feature, or something that the user added.
struct Unknown {
    name: String,
    place: usize,
    /// How many of its cells lie from 0 to 1, and how many of those are spelled as robosurf spells them.
    fractions: usize,
    as_recorded: usize,
}

/// A row, which holds its unknown cells until all rows have shown which of them are features.
pub(super) struct Row {
    pub(super) line: u64,
    pub(super) sample: Sample,
    unknown: Vec<f32>,
}

/// Whether `text` holds names that only a header has together.
pub(super) fn is_header(text: &str) -> bool {
    let text = text.to_lowercase();
    ["shooter", "visit", "lateral"]
        .iter()
        .all(|name| text.contains(name))
}

impl Header {
    pub(super) fn new(record: &StringRecord, features: &FeatureSet) -> Result<Self> {
        // Joining files leaves the second one's byte-order mark in the middle.
        let names: Vec<&str> = record
            .iter()
            .map(|it| it.trim_matches(['\u{feff}', '"']))
            .collect();
        let mut known = Columns::new(&FeatureSet::standard());
        for own in features.names().skip(FeatureSet::STANDARD) {
            if place_of(own, &names)?.is_some() {
                known.add_feature(own)?;
            }
        }
        let mut places = Vec::new();
        for name in known.names() {
            let Some(place) = place_of(name, &names)? else {
                bail!("there is no column `{name}`");
            };
            places.push((name.to_owned(), place));
        }
        let unknown = (0..names.len())
            .filter(|&place| places.iter().all(|known| known.1 != place))
            .map(|place| Unknown {
                name: names[place].into(),
                place,
                fractions: 0,
                as_recorded: 0,
            })
            .collect();
        Ok(Self {
            known,
            places,
            unknown,
            width: names.len(),
            rows: 0,
        })
    }

    pub(super) fn read(&mut self, record: &StringRecord, line: u64) -> Result<Row> {
        let lacks_cells = self.places.iter().any(|&(_, place)| place >= record.len());
        let has_spare_cells = record.iter().skip(self.width).any(|text| !text.is_empty());
        ensure!(
            !lacks_cells && !has_spare_cells,
            "it has {} cells, and the header has {}",
            record.len(),
            self.width
        );
        let cells: Vec<Cell> = (self.places.iter())
            .map(|(column, place)| Cell {
                column,
                text: &record[*place],
            })
            .collect();
        let sample = sample(&cells)?;
        self.rows += 1;
        let unknown = self
            .unknown
            .iter_mut()
            .map(|column| column.tally(record))
            .collect();
        Ok(Row {
            line,
            sample,
            unknown,
        })
    }

    /// Gives `rows` the unknown columns that proved to be features, and warns of the rest.
    pub(super) fn finish(self, rows: &mut [Row], warn: &mut dyn FnMut(&str)) -> Result<Columns> {
        let mut columns = self.known;
        for (index, column) in self.unknown.iter().enumerate() {
            let name = &column.name;
            // An unnamed one is a spreadsheet's empty column, or the row numbers of pandas or R.
            if name.is_empty() || self.rows == 0 {
                continue;
            }
            if 2 * column.fractions <= self.rows {
                warn(&format!(
                    "the column `{name}` is left out: it is no feature, which lies from 0 to 1"
                ));
                continue;
            }
            ensure!(
                column.as_recorded == self.rows,
                "cannot tell whether the column `{name}` is a feature. If it is, run `fit` from the program that \
                 records it. If not, delete the column"
            );
            warn(&format!(
                "the column `{name}` is fitted as a feature, though this program does not record it"
            ));
            columns.add_feature(name)?;
            for row in &mut *rows {
                let values = [row.sample.features.values(), &[row.unknown[index]]].concat();
                row.sample.features = Features::from_values(&values).expect("each was checked");
            }
        }
        Ok(columns)
    }
}

impl Unknown {
    /// Counts this column's cell of a row, and returns its value as a feature.
    fn tally(&mut self, record: &StringRecord) -> f32 {
        let cell = Cell {
            column: &self.name,
            text: record.get(self.place).unwrap_or_default(),
        };
        self.fractions += usize::from(cell.fraction().is_some());
        self.as_recorded += usize::from(cell.is_as_recorded());
        cell.fraction().unwrap_or_default()
    }
}

/// The exact name counts first, since a user's own feature may differ from another in its case alone.
fn place_of(wanted: &str, names: &[&str]) -> Result<Option<usize>> {
    let is_there = names.contains(&wanted);
    let fits = |name: &str| match is_there {
        true => name == wanted,
        false => name.replace(' ', "_").eq_ignore_ascii_case(wanted),
    };
    let mut places = (0..names.len()).filter(|&place| fits(names[place]));
    let place = places.next();
    ensure!(places.next().is_none(), "there are two columns `{wanted}`");
    Ok(place)
}

/// `cells` are in the order of [`Columns::names`].
fn sample(cells: &[Cell]) -> Result<Sample> {
    let (&[shooter, fired, passed, bullet, seen, visit, escape_visit], rest) =
        cells.split_first_chunk().expect("every dataset has these");
    let mut sample = Sample::default();
    sample.shooter = shooter.switch()?.into();
    sample.fired = fired.tick()?;
    sample.passed = passed.tick()?;
    sample.bullet = bullet.number_if_any()?;
    sample.seen = seen.switch()?;
    sample.visit = visit.number()?;
    sample.escape_visit = escape_visit.number()?;

    let (guns, features) = rest.split_at(sample.simple_guns.len());
    for (factor, cell) in sample.simple_guns.iter_mut().zip(guns) {
        *factor = cell.number()?;
    }
    let values: Result<Vec<f32>> = features.iter().map(|cell| cell.feature()).collect();
    sample.features = Features::from_values(&values?).expect("each was checked");

    // Otherwise a fit would guess at the wave from its own outcome.
    if sample.passed < sample.fired {
        return Err(passed.refusal("no earlier than `fired`"));
    }
    Ok(sample)
}
