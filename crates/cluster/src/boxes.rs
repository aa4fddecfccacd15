//! Bounding boxes, side by side so that one pass measures them all.

use ordered_float::OrderedFloat;

use crate::leaf::Leaf;
use crate::rows::{Cell, Column, LANES, Rows, Vector, WIDTH, greater, lesser};

/// [`WIDTH`] boxes. An empty one is inside out, and so infinitely far from everything.
#[derive(Clone, Debug)]
pub(crate) struct Boxes {
    /// The low and the high sides along each axis.
    pub sides: Rows<[Vector; 2]>,
    /// The stamp of the newest point in each box.
    pub newest: [u32; WIDTH],
}

const EMPTY: [Vector; 2] = [
    Vector([f32::INFINITY; LANES]),
    Vector([f32::NEG_INFINITY; LANES]),
];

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
    pub fn new(dimensions: usize) -> Self {
        Self {
            sides: Rows::new(dimensions, EMPTY),
            newest: [0; WIDTH],
        }
    }

    /// Stretches a box around a point, and says whether that changed it.
    #[inline]
    pub fn stretch(&mut self, lane: usize, point: &[f32]) -> bool {
        let mut was_outside = false;
        for (sides, &value) in self.sides.row_mut(lane).iter_mut().zip(point) {
            let (low, high) = sides.get(lane);
            was_outside |= (value < low) | (value > high);
            sides.set(lane, (lesser(value, low), greater(value, high)));
        }
        was_outside
    }

    /// Notes that a box holds the point with this stamp.
    #[inline]
    pub fn note_stamp(&mut self, lane: usize, stamp: u32) {
        self.newest[lane] = newer(self.newest[lane], stamp);
    }

    /// Makes a box the tightest around a leaf.
    pub fn fit_leaf(&mut self, lane: usize, leaf: &Leaf) {
        for (axis, sides) in self.sides.row_mut(lane).iter_mut().enumerate() {
            let column = leaf.column(axis);
            sides.set(lane, (column.least(), column.greatest()));
        }
        self.newest[lane] = newest(&leaf.stamps[..leaf.len]);
    }

    /// Makes a box the tightest around other boxes, of which the first `len` are in use.
    pub fn fit_boxes(&mut self, lane: usize, inner: &Self, len: usize) {
        for (axis, sides) in self.sides.row_mut(lane).iter_mut().enumerate() {
            let [lows, highs] = inner.columns(axis);
            sides.set(lane, (lows.least(), highs.greatest()));
        }
        self.newest[lane] = newest(&inner.newest[..len]);
    }

    /// Moves a box to another lane, and leaves an empty one behind.
    pub fn shift(&mut self, from: usize, to: usize) {
        self.sides.shift(from, to, EMPTY);
        self.newest[to] = self.newest[from];
    }

    /// The cut whose parts overlap least. A query then seldom has to open both.
    pub fn cleanest_cut(&self) -> Cut {
        let cuts = (0..self.sides.dimensions()).map(|axis| cleanest_cut_along(self.columns(axis)));
        cuts.min_by_key(|cut| cut.cost).expect("there is an axis")
    }

    pub fn centre(&self, lane: usize, axis: usize) -> f32 {
        let (low, high) = self.sides.row(lane)[axis].get(lane);
        (low + high) / 2.0
    }

    /// The low sides along an axis, and the high ones.
    #[inline(always)]
    fn columns(&self, axis: usize) -> [Column<'_>; 2] {
        let [a, b, c, d] = self.sides.along(axis);
        [0, 1].map(|side| Column([&a[side], &b[side], &c[side], &d[side]]))
    }
}

fn cleanest_cut_along([low, high]: [Column; 2]) -> Cut {
    let extent = high.greatest() - low.least();
    let [low, high] = [low, high].map(Column::to_array);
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
        let overlap = (top - bottoms[at]) / extent;
        let cost = OrderedFloat(overlap + IMBALANCE_COST * at.abs_diff(WIDTH / 2) as f32);
        if at >= LEAST_PART && cost < best.cost {
            best.at = at;
            best.cost = cost;
        }
    }
    best
}

fn newer(a: u32, b: u32) -> u32 {
    if a.wrapping_sub(b).cast_signed() > 0 {
        a
    } else {
        b
    }
}

fn newest(stamps: &[u32]) -> u32 {
    stamps.iter().copied().reduce(newer).unwrap_or(0)
}
