//! Who is in a rumble, and who of them cannot play.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::rankings::{Rankings, Row};

/// The table is cut into at most this many groups by strength, of at least ten robots each.
const MAX_GROUPS: usize = 5;
const LEAST_GROUP: usize = 10;
/// One robot in this many of each group must be there. Otherwise the estimate would be a guess about that group.
const ROBOTS_PER_PRESENT: usize = 4;

/// A table and its missing robots. A log holds one, so that a report needs nothing else.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lineup {
    pub(super) table: Rankings,
    /// Each name with its cause.
    pub(super) missing: BTreeMap<String, String>,
}

impl Lineup {
    /// The rows that those bots would meet. A new version of a robot takes the place of the old.
    pub(super) fn field_of(&self, bots: &[String]) -> Vec<Row> {
        let rows = self.table.rows.iter();
        let others = rows.filter(|row| !bots.iter().any(|bot| is_same_robot(bot, &row.name)));
        others.cloned().collect()
    }
}

/// Whether two full names differ in their versions at most.
pub(super) fn is_same_robot(first: &str, second: &str) -> bool {
    let ends_class = [' ', '*'];
    first.split(ends_class).next() == second.split(ends_class).next()
}

/// Why too little of `field` is there to estimate from, if that is so.
pub(super) fn shortage(field: &[Row], missing: &BTreeMap<String, String>) -> Option<String> {
    let groups = (field.len() / LEAST_GROUP).clamp(1, MAX_GROUPS);
    (0..groups).find_map(|group| {
        let (start, end) = (
            group * field.len() / groups,
            (group + 1) * field.len() / groups,
        );
        let is_present = |row: &&Row| !missing.contains_key(&row.name);
        let present = field[start..end].iter().filter(is_present).count();
        let needed = (end - start).div_ceil(ROBOTS_PER_PRESENT);
        (present < needed).then(|| {
            format!(
                "too little of the field is here to estimate from: of the places {} to {end}, \
                 {present} can play, and {needed} must",
                start + 1
            )
        })
    })
}
