//! Splits a function that is too large for HotSpot to compile.
//!
//! Its statements are cut into pieces, and each piece becomes a method. A small driver takes the function's place,
//! and calls one piece after another. A piece returns which piece comes next, and at which of its entries. Variables
//! that cross a cut wait in a `long[]`, the frame, which each call of the function makes anew.

mod cuts;
mod pieces;

use crate::class::ClassWriter;
use crate::code::Function;
use crate::error::Result;
use crate::polish::polished;

/// Adds `function` to `class`, as methods of at most `limit` bytes where its statements allow that.
pub(crate) fn add_within(class: &mut ClassWriter, function: &Function, limit: usize) -> Result<()> {
    let whole = polished(function);
    if class.measure(&whole).total <= limit {
        return class.add_method(&whole);
    }
    let size = class.measure(function);
    let costs = cuts::costs(function);
    // A piece also loads and saves variables. How many shows only once the cuts are chosen.
    let mut budget = limit;
    loop {
        budget = budget * 7 / 8;
        let starts = cuts::cheapest(&size.statements, &costs, budget);
        let (driver, pieces) = pieces::cut(class.name(), function, &starts);
        let pieces: Vec<Function> = pieces.iter().map(polished).collect();
        let all_fit = pieces.iter().all(|it| class.measure(it).total <= limit);
        if all_fit || budget < limit / 4 {
            class.add_method(&driver)?;
            return pieces.iter().try_for_each(|it| class.add_method(it));
        }
    }
}
