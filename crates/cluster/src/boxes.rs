//! Bounding boxes, side by side so that one pass measures them all.

use std::ops::Range;

use bytemuck::cast;
use fearless_simd::{Level, dispatch, prelude::*};
use ordered_float::OrderedFloat;

use crate::probe::Probe;
use crate::rows::{Column, WIDTH, greater, lesser};
use crate::stamp;

/// [`WIDTH`] boxes.
#[derive(Clone, Debug)]
pub(crate) struct Boxes {
    /// The low and the high sides along each axis.
    pub sides: Box<[[Column; 2]]>,
    /// The stamp of the newest point in each box.
    pub newest: [u32; WIDTH],
}

/// One box, and the stamp of the newest point in it.
pub(crate) struct Bounds<'a> {
    pub low: &'a [f32],
    pub high: &'a [f32],
    pub newest: u32,
}

/// The fewest boxes that a cut leaves on either side.
const LEAST_PART: usize = 3;
/// What each box by which a cut misses the middle costs, as a share of overlap.
const IMBALANCE_COST: f32 = 0.0005;

/// A way to part a full set of boxes in two.
pub(crate) struct Cut {
    /// The lanes in order along an axis.
    pub lanes: [usize; WIDTH],
    /// How many of them are in the lower part.
    pub at: usize,
    cost: OrderedFloat<f32>,
}

impl Boxes {
    /// All are empty, which is inside out.
    pub fn new(dimensions: usize) -> Self {
        let empty = [f32::INFINITY, f32::NEG_INFINITY].map(|side| Column([side; WIDTH]));
        Self {
            sides: vec![empty; dimensions].into(),
            newest: [stamp::BEFORE_THE_FIRST; WIDTH],
        }
    }

    /// Writes the distance to each box.
    pub fn measure(&self, level: Level, probe: &Probe, distances: &mut [f32; WIDTH]) {
        dispatch!(level, simd => *distances = cast(probe.distances(simd, &self.sides).map(|row| row.to_array())));
    }

    /// Stretches a box around a point.
    #[inline]
    pub fn stretch(&mut self, lane: usize, point: &[f32]) {
        for ([low, high], &value) in self.sides.iter_mut().zip(point) {
            (low.0[lane], high.0[lane]) =
                (lesser(low.0[lane], value), greater(high.0[lane], value));
        }
    }

    /// Notes that a box holds the point with this stamp.
    #[inline]
    pub fn note_stamp(&mut self, lane: usize, stamp: u32) {
        self.newest[lane] = stamp::newer(self.newest[lane], stamp);
    }

    /// Makes a box that of a leaf.
    pub fn fit_leaf(&mut self, lane: usize, leaf: Bounds) {
        for (axis, [low, high]) in self.sides.iter_mut().enumerate() {
            (low.0[lane], high.0[lane]) = (leaf.low[axis], leaf.high[axis]);
        }
        self.newest[lane] = leaf.newest;
    }

    /// Makes a box the tightest around some `lanes` of other boxes.
    pub fn fit_boxes(&mut self, lane: usize, inner: &Self, lanes: Range<usize>) {
        for ([low, high], sides) in self.sides.iter_mut().zip(&inner.sides) {
            (low.0[lane], high.0[lane]) = span(sides, lanes.clone());
        }
        self.newest[lane] = stamp::newest(&inner.newest[lanes]);
    }

    /// Moves a box to another lane.
    pub fn shift(&mut self, from: usize, to: usize) {
        for column in self.sides.as_flattened_mut() {
            column.0[to] = column.0[from];
        }
        self.newest[to] = self.newest[from];
    }

    /// The cut whose parts overlap least. A query then seldom has to open both.
    pub fn cleanest_cut(&self) -> Cut {
        let cuts = self.sides.iter().map(cleanest_cut_along);
        cuts.min_by_key(|cut| cut.cost).expect("there is an axis")
    }
}

/// The lowest and the highest side of some boxes along one axis.
#[inline(never)]
fn span([low, high]: &[Column; 2], lanes: Range<usize>) -> (f32, f32) {
    let least = (low.0[lanes.clone()].iter().copied()).fold(f32::INFINITY, lesser);
    (least, high.0[lanes].iter().copied().fold(least, greater))
}

fn cleanest_cut_along(sides: &[Column; 2]) -> Cut {
    let ([Column(low), Column(high)], (least, greatest)) = (sides, span(sides, 0..WIDTH));
    let mut lanes: [usize; WIDTH] = std::array::from_fn(|lane| lane);
    lanes.sort_unstable_by_key(|&lane| (OrderedFloat(low[lane] + high[lane]), lane));

    // For each place, the lowest side of the boxes from there on.
    let mut bottoms = [f32::INFINITY; WIDTH + 1];
    for at in (0..WIDTH).rev() {
        bottoms[at] = lesser(low[lanes[at]], bottoms[at + 1]);
    }

    let mut best = Cut {
        lanes,
        at: WIDTH / 2,
        cost: OrderedFloat(f32::INFINITY),
    };
    let mut top = f32::NEG_INFINITY;
    for at in 1..=WIDTH - LEAST_PART {
        top = greater(high[lanes[at - 1]], top);
        // An axis with no extent gives NaN, which is ordered after every other cost.
        let overlap = (top - bottoms[at]) / (greatest - least);
        let cost = OrderedFloat(overlap + IMBALANCE_COST * at.abs_diff(WIDTH / 2) as f32);
        if at >= LEAST_PART && cost < best.cost {
            best.at = at;
            best.cost = cost;
        }
    }
    best
}
