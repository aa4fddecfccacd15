//! Chooses where to cut a function: outside its loops if that can be done, and where few variables are live.

use crate::code::{Function, Statement};
use crate::liveness::{Liveness, places};

/// The cost of passing a cut, beside that of one for each variable that is carried over it.
const CALL_COST: u64 = 10;
/// The guess at how often a loop runs.
const LOOP_RUNS: u64 = 8;
/// Keeps the costs from overflowing.
const DEEPEST_LOOP: u32 = 8;

/// The cost of a cut before each statement.
pub(super) fn costs(function: &Function) -> Vec<u64> {
    let live = Liveness::of(function).counts;
    let cost = |(live, depth): (usize, u32)| {
        (CALL_COST + live as u64) * LOOP_RUNS.pow(depth.min(DEEPEST_LOOP))
    };
    live.into_iter()
        .zip(loop_depths(&function.body))
        .map(cost)
        .collect()
}

/// How many loops a cut before each statement would part.
fn loop_depths(body: &[Statement]) -> Vec<u32> {
    let places = places(body);
    // A loop runs from a label to the last jump back to it.
    let mut loop_ends = vec![0; body.len()];
    for (place, statement) in body.iter().enumerate() {
        for target in statement.targets() {
            loop_ends[places[&target]] = place;
        }
    }
    let mut open_ends: Vec<usize> = Vec::new();
    let mut depths = Vec::new();
    for (place, end) in loop_ends.into_iter().enumerate() {
        open_ends.retain(|&end| end >= place);
        depths.push(open_ends.len() as u32);
        if end > place {
            open_ends.push(end);
        }
    }
    depths
}

/// The first statement of each piece, such that the cuts cost least and no piece of several is over `budget` bytes.
pub(super) fn cheapest(sizes: &[usize], costs: &[u64], budget: usize) -> Vec<usize> {
    // For the first `end` statements: the least cost of their cuts, and where their last piece then starts.
    let mut best = vec![(0, 0)];
    for end in 1..=sizes.len() {
        let mut choice = (u64::MAX, 0);
        let mut bytes = 0;
        for start in (0..end).rev() {
            bytes += sizes[start];
            if bytes > budget && start + 1 < end {
                break;
            }
            choice = choice.min((best[start].0 + costs[start], start));
        }
        best.push(choice);
    }
    let mut starts = Vec::new();
    let mut end = sizes.len();
    while end > 0 {
        end = best[end].1;
        starts.push(end);
    }
    starts.reverse();
    starts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::Label;

    #[test]
    fn cuts_fall_on_the_cheap_places_that_keep_the_budget() {
        let costs = [1, 9, 9, 1, 9, 9, 9, 1, 9];
        assert_eq!(cheapest(&[10; 9], &costs, 45), [0, 3, 7]);
        assert_eq!(cheapest(&[10; 9], &costs, 90), [0]);
        assert_eq!(cheapest(&[10; 3], &costs, 5), [0, 1, 2]);
    }

    #[test]
    fn a_loop_lasts_until_the_last_jump_back() {
        let (outer, inner) = (Label(0), Label(1));
        let body = [
            Statement::Label(outer),
            Statement::Label(inner),
            Statement::Goto(outer),
            Statement::Goto(inner),
            Statement::Goto(outer),
            Statement::Return(None),
        ];
        assert_eq!(loop_depths(&body), [0, 1, 2, 2, 1, 0]);
    }
}
