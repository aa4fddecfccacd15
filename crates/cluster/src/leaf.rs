//! A bucket of points.

use ordered_float::OrderedFloat;

use crate::router::Plane;
use crate::rows::{Cell, Column, Rows, Vector, WIDTH};
use crate::slot::Slot;

/// Up to [`WIDTH`] points, in the first lanes of its rows.
#[derive(Clone, Debug)]
pub(crate) struct Leaf {
    pub points: Rows<Vector>,
    /// Each point's serial number, which wraps. Boxed, so that the list of leaves stays in the cache.
    pub stamps: Box<[u32; WIDTH]>,
    pub len: usize,
    pub slot: Slot,
}

impl Leaf {
    pub fn new(dimensions: usize) -> Self {
        Self {
            points: Rows::new(dimensions, Vector::VACANT),
            stamps: Box::new([0; WIDTH]),
            len: 0,
            slot: Slot::default(),
        }
    }

    #[inline]
    pub fn push(&mut self, point: &[f32], stamp: u32) {
        let lane = self.len;
        self.stamps[lane] = stamp;
        for (vector, &value) in self.points.row_mut(lane).iter_mut().zip(point) {
            vector.set(lane, value);
        }
        self.len += 1;
    }

    /// Moves the point in `lane` out into `point`, fills the gap with the last one, and returns its stamp.
    #[inline]
    pub fn take(&mut self, lane: usize, point: &mut [f32]) -> u32 {
        for (vector, value) in self.points.row(lane).iter().zip(point) {
            *value = vector.get(lane);
        }
        self.remove(lane)
    }

    #[inline]
    pub fn column(&self, axis: usize) -> Column<'_> {
        Column(self.points.along(axis))
    }

    /// Divides a full leaf at the mean of its most spread axis, and moves the upper part into the empty `upper`.
    pub fn split(&mut self, upper: &mut Self, newest: u32) -> Plane {
        let mut plane = self.widest_plane();
        let column = self.column(plane.axis as usize);
        let values = column.to_array();
        let mut going_up = lanes_where(|lane| values[lane] >= plane.value);
        if going_up == 0 || going_up == u32::MAX {
            // No plane parts identical points. Parted by age, the older ones can be skipped when they tie.
            let ages = self.stamps.map(|stamp| newest.wrapping_sub(stamp));
            let median = *ages.clone().select_nth_unstable(WIDTH / 2).1;
            going_up = lanes_where(|lane| ages[lane] < median);
            plane.value = column.least();
        }
        // From the last lane down, so that the point that fills a gap is one that stays.
        while let Some(lane) = going_up.checked_ilog2() {
            self.hand_over(lane as usize, upper);
            going_up ^= 1 << lane;
        }
        plane
    }

    fn widest_plane(&self) -> Plane {
        let axes = (0..self.points.dimensions() as u32).map(|axis| {
            let (mean, spread) = self.column(axis as usize).mean_and_spread();
            (Plane { axis, value: mean }, spread)
        });
        let widest = axes.max_by_key(|&(_, spread)| OrderedFloat(spread));
        widest.expect("there is an axis").0
    }

    /// Moves the point in `lane` to `other`, and fills the gap with the last one.
    fn hand_over(&mut self, lane: usize, other: &mut Self) {
        let free = other.len;
        for (vector, other) in self.points.row(lane).iter().zip(other.points.row_mut(free)) {
            other.set(free, vector.get(lane));
        }
        other.stamps[free] = self.remove(lane);
        other.len += 1;
    }

    /// Puts the last point in the place of the one in `lane`, whose stamp it returns.
    #[inline]
    fn remove(&mut self, lane: usize) -> u32 {
        self.len -= 1;
        let last = self.len;
        self.points.shift(last, lane, Vector::VACANT);
        self.stamps.swap(lane, last);
        self.stamps[last]
    }
}

/// A bit for each lane that passes `test`.
fn lanes_where(test: impl Fn(usize) -> bool) -> u32 {
    (0..WIDTH).fold(0, |bits, lane| bits | u32::from(test(lane)) << lane)
}
