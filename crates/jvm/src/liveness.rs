//! Which variables hold a value that may still be read.

use std::collections::HashMap;

use fixedbitset::FixedBitSet;

use crate::code::{Function, Label, Statement};

/// Where each label stands in `body`.
pub(crate) fn places(body: &[Statement]) -> HashMap<Label, usize> {
    let place_of = |(place, statement): (usize, &Statement)| match statement {
        Statement::Label(label) => Some((*label, place)),
        _ => None,
    };
    body.iter().enumerate().filter_map(place_of).collect()
}

pub(crate) struct Liveness {
    /// The ids of the live variables, at each label.
    pub at_label: HashMap<Label, FixedBitSet>,
    /// How many are live before each statement.
    pub counts: Vec<usize>,
    /// Whether each statement assigns a value that is never read.
    pub is_wasted: Vec<bool>,
}

impl Liveness {
    /// Walks backwards through the body until nothing changes: once more than its loops are deep.
    pub(crate) fn of(function: &Function) -> Self {
        let mut liveness = Self {
            at_label: HashMap::new(),
            counts: vec![0; function.body.len()],
            is_wasted: vec![false; function.body.len()],
        };
        while liveness.walk_backwards(function) {}
        liveness
    }

    /// Says whether anything changed.
    fn walk_backwards(&mut self, function: &Function) -> bool {
        let mut changed = false;
        let mut live = FixedBitSet::with_capacity(function.variable_count());
        for (place, statement) in function.body.iter().enumerate().rev() {
            if !statement.falls_through() {
                live.clear();
            }
            for target in statement.targets() {
                if let Some(live_there) = self.at_label.get(&target) {
                    live.union_with(live_there);
                }
            }
            if let Some(assigned) = statement.assigned() {
                self.is_wasted[place] = !live.contains(assigned.id);
                live.remove(assigned.id);
            }
            statement.for_each_read(|variable| live.insert(variable.id));
            self.counts[place] = live.count_ones(..);
            if let Statement::Label(label) = statement {
                let before = self.at_label.insert(*label, live.clone());
                changed |= before.as_ref() != Some(&live);
            }
        }
        changed
    }
}
