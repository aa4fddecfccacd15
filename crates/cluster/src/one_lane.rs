//! The search for a processor without SIMD, such as WebAssembly that runs as JVM bytecode.
//!
//! There a load from memory costs more than arithmetic does. So the query stays in local variables, and a sum is given
//! up once it passes the bound. Sums run over the axes in the same order as in SIMD, and so have the same bits.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use crate::blocks::{Block, LANE_STAMPS, Newest};
use crate::index::{Group, Index};
use crate::key::Key;
use crate::metric::Metric;
use crate::probe::Probe;
use crate::rows::{Cell, LANES, ROWS, Vector, WIDTH};
use crate::savings::Work;

/// A sum is compared with the bound after each stage.
const AXES_IN_A_STAGE: usize = 4;

/// Groups or leaves yet to be visited, each with the best key that a point in it could have.
type Queue = BinaryHeap<Reverse<(Key, u32)>>;

/// Room for a search to work in.
#[derive(Clone, Debug, Default)]
pub(crate) struct OneLane {
    /// The nearest points so far, with the farthest of them on top.
    best: BinaryHeap<Key>,
    groups: Queue,
    leaves: Queue,
    answer: Vec<Key>,
}

impl OneLane {
    /// Finds the nearest among the points of `index` and of `blocks`.
    pub fn search<const D: usize>(
        &mut self,
        index: Option<&Index>,
        blocks: Newest,
        probe: &Probe,
    ) -> Work {
        let loops = Loops::new::<D>(probe);
        let work = index.map_or_else(Work::default, |index| self.walk(index, probe, &loops));
        blocks.for_each(|block| self.scan(&block, probe, &loops));
        self.finish();
        work
    }

    /// What the last search found.
    pub fn answer(&self) -> &[Key] {
        &self.answer
    }

    /// Visits groups and leaves nearest first, until the next is beyond the bound.
    fn walk(&mut self, index: &Index, probe: &Probe, loops: &Loops) -> Work {
        let mut work = Work::default();
        self.leaves.clear();
        self.groups.clear();
        self.groups.push(Reverse((Key::default(), index.root)));
        loop {
            let bound = bound(&self.best, probe.k);
            let is_leaf = self.leaves.peek() >= self.groups.peek();
            let id = match self.queue(is_leaf).pop() {
                Some(Reverse((key, id))) if key <= bound => id as usize,
                _ => return work,
            };
            if is_leaf {
                let leaf = &index.leaves[id];
                let points = Points {
                    cells: leaf.points.cells(),
                    lanes: 0..leaf.len,
                    stamps: &leaf.stamps,
                    newest: probe.newest,
                };
                (loops.points)(probe, points, &mut self.best);
                work.leaves += 1;
            } else {
                let group = &index.groups[id];
                (loops.boxes)(probe, group, bound, self.queue(group.holds_leaves));
                work.groups += 1;
            }
        }
    }

    fn queue(&mut self, of_leaves: bool) -> &mut Queue {
        if of_leaves {
            &mut self.leaves
        } else {
            &mut self.groups
        }
    }

    fn scan(&mut self, block: &Block, probe: &Probe, loops: &Loops) {
        let points = Points {
            cells: block.cells,
            lanes: block.too_old as usize..WIDTH.min(block.first_age as usize + 1),
            stamps: &LANE_STAMPS,
            newest: block.first_age,
        };
        (loops.points)(probe, points, &mut self.best);
    }

    fn finish(&mut self) {
        self.answer.clear();
        self.answer.extend(self.best.drain());
        self.answer.sort_unstable();
    }
}

/// The points in some lanes of a leaf or a block.
struct Points<'a> {
    cells: &'a [Vector],
    lanes: Range<usize>,
    stamps: &'a [u32; WIDTH],
    /// The stamp whose age is 0.
    newest: u32,
}

/// The key that a point must beat to be among the `k` best.
fn bound(best: &BinaryHeap<Key>, k: usize) -> Key {
    match best.peek() {
        Some(&farthest) if best.len() == k => farthest,
        _ => Key::FARTHEST,
    }
}

/// Out of line, so that the loop over points stays small.
#[inline(never)]
fn admit(best: &mut BinaryHeap<Key>, k: usize, key: Key) -> Key {
    if best.len() < k {
        best.push(key);
    } else if let Some(mut farthest) = best.peek_mut() {
        *farthest = key;
    }
    bound(best, k)
}

/// The two inner loops, compiled for one number of dimensions and one kind of distance.
struct Loops {
    points: fn(&Probe, Points, &mut BinaryHeap<Key>),
    boxes: fn(&Probe, &Group, Key, &mut Queue),
}

impl Loops {
    fn new<const D: usize>(probe: &Probe) -> Self {
        match (probe.metric, probe.weights) {
            (Metric::Manhattan, None) => Ruler::<D, false, false>::LOOPS,
            (Metric::Manhattan, Some(_)) => Ruler::<D, false, true>::LOOPS,
            (Metric::SquaredEuclidean, None) => Ruler::<D, true, false>::LOOPS,
            (Metric::SquaredEuclidean, Some(_)) => Ruler::<D, true, true>::LOOPS,
        }
    }
}

/// A copy of the query, which the compiler keeps in local variables.
struct Ruler<const D: usize, const SQUARED: bool, const WEIGHTED: bool> {
    point: [f32; D],
    weights: [f32; D],
}

impl<const D: usize, const SQUARED: bool, const WEIGHTED: bool> Ruler<D, SQUARED, WEIGHTED> {
    const LOOPS: Loops = Loops {
        points: Self::offer_points,
        boxes: Self::queue_boxes,
    };

    #[inline(always)]
    fn new(probe: &Probe) -> Self {
        let weights = probe.weights.unwrap_or(probe.point);
        Self {
            point: *probe.point.first_chunk().expect("a coordinate an axis"),
            weights: *weights.first_chunk().expect("a weight an axis"),
        }
    }

    /// The distance made of the `gap` along each axis, or `None` if it is beyond `limit`.
    #[inline(always)]
    fn distance(&self, limit: f32, gap: impl Fn(usize) -> f32) -> Option<f32> {
        let mut sum = 0.0;
        // The compiler would keep a long loop as a loop, and the query in memory with it.
        macro_rules! unrolled {
            ($($stage:literal)*) => {
                $(sum = self.add_stage(sum, $stage, limit, &gap)?;)*
            };
        }
        unrolled!(0 1 2 3 4 5 6 7);
        for stage in 8..D.div_ceil(AXES_IN_A_STAGE) {
            sum = self.add_stage(sum, stage, limit, &gap)?;
        }
        Some(sum)
    }

    #[inline(always)]
    fn add_stage(
        &self,
        mut sum: f32,
        stage: usize,
        limit: f32,
        gap: &impl Fn(usize) -> f32,
    ) -> Option<f32> {
        let first = stage * AXES_IN_A_STAGE;
        for axis in first..D.min(first + AXES_IN_A_STAGE) {
            let mut gap = gap(axis);
            if WEIGHTED {
                gap *= self.weights[axis];
            }
            sum += if SQUARED { gap * gap } else { gap.abs() };
        }
        (sum <= limit).then_some(sum)
    }

    /// Admits those of the points that beat the bound.
    #[inline(never)]
    fn offer_points(probe: &Probe, points: Points, best: &mut BinaryHeap<Key>) {
        let ruler = Self::new(probe);
        let rows = &points.cells.as_chunks::<D>().0[..ROWS];
        let mut bound = bound(best, probe.k);
        for lane in points.lanes.start..points.lanes.end.min(WIDTH) {
            let row = &rows[lane / LANES];
            let gap = |axis: usize| ruler.point[axis] - row[axis].get(lane);
            let Some(distance) = ruler.distance(bound.distance(), gap) else {
                continue;
            };
            let key = Key::new(distance, points.newest.wrapping_sub(points.stamps[lane]));
            if key < bound {
                bound = admit(best, probe.k, key);
            }
        }
    }

    /// Queues those of a group's children whose boxes are within `bound`.
    #[inline(never)]
    fn queue_boxes(probe: &Probe, group: &Group, bound: Key, queue: &mut Queue) {
        let ruler = Self::new(probe);
        let rows = &group.boxes.sides.cells().as_chunks::<D>().0[..ROWS];
        for lane in 0..group.len.min(WIDTH) {
            let row = &rows[lane / LANES];
            let gap = |axis: usize| {
                let (low, high) = row[axis].get(lane);
                gap_to_range(ruler.point[axis], low, high)
            };
            if let Some(distance) = ruler.distance(bound.distance(), gap) {
                let age = probe.newest.wrapping_sub(group.boxes.newest[lane]);
                queue.push(Reverse((Key::new(distance, age), group.children[lane])));
            }
        }
    }
}

/// How far `value` is outside a range. `x + |x|` is exactly twice `x` or zero, and needs no branch.
#[inline(always)]
fn gap_to_range(value: f32, low: f32, high: f32) -> f32 {
    let below = low - value;
    let above = value - high;
    0.5 * ((below + below.abs()) + (above + above.abs()))
}
