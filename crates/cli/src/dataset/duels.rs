//! Finding where one duel ends and the next starts, among rows with no header between them.
//!
//! In a duel each side has one wave for each tick, and the rows are recorded in the order in which the waves pass.

use std::collections::HashSet;

use anyhow::{Result, bail};

use super::header::Row;

/// A wave's shooter, and the tick at which it was fired.
type WaveId = (usize, u64);

/// Each duel's rows, in the order in which they were recorded.
pub(super) fn split(rows: &mut [Row]) -> Result<Vec<&[Row]>> {
    let Some(repeat) = first_repeat(rows) else {
        // One duel, which the user may have sorted in any way.
        rows.sort_by_key(|row| (row.sample.passed, id(row)));
        return Ok(vec![rows]);
    };
    let duels: Vec<&[Row]> = rows
        .chunk_by(|one, next| one.sample.passed <= next.sample.passed)
        .collect();
    let repeat_in_a_duel = duels.iter().find_map(|duel| first_repeat(duel));
    // All duels count their ticks from 0. Pieces with no tick in common come from sorting, not from joining.
    let are_whole = duels
        .windows(2)
        .all(|pair| !ids(pair[0]).is_disjoint(&ids(pair[1])));
    if repeat_in_a_duel.is_some() || !are_whole {
        bail!(
            "line {} has the `shooter` and `fired` of an earlier line, but no new duel starts there. Delete \
             repeated rows, and do not sort a file that holds several duels",
            repeat_in_a_duel.unwrap_or(repeat)
        );
    }
    Ok(duels)
}

/// The line of the first row whose wave came before.
fn first_repeat(rows: &[Row]) -> Option<u64> {
    let mut seen = HashSet::new();
    rows.iter()
        .find(|row| !seen.insert(id(row)))
        .map(|row| row.line)
}

fn ids(rows: &[Row]) -> HashSet<WaveId> {
    rows.iter().map(id).collect()
}

fn id(row: &Row) -> WaveId {
    (row.sample.shooter, row.sample.fired)
}
