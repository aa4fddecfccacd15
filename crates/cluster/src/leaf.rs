//! A bucket of points, with their box and their sketches.

use std::array::from_fn;
use std::hint::select_unpredictable;

use crate::boxes::Bounds;
use crate::router::Plane;
use crate::rows::{greater, lesser};
use crate::sketch::{STRIP, Sketch};
use crate::stamp;

/// The strips in a leaf. A box costs more than a sketch does, so leaves are large.
pub(crate) const STRIPS: usize = 4;
pub(crate) const CAPACITY: usize = STRIPS * STRIP;

/// Its points are in its first lanes, and it is never full between inserts.
#[derive(Clone, Debug)]
pub(crate) struct Leaf<const D: usize> {
    pub len: usize,
    /// The steps in a unit with which its sketches are drawn.
    pub scale: f32,
    /// The points that have left since its box was fitted.
    pub removed: u32,
    low: [f32; D],
    high: [f32; D],
    /// Boxed, so that the list of leaves stays in the cache.
    pub contents: Box<Contents<D>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Contents<const D: usize> {
    pub sketches: [Sketch<D>; STRIPS],
    pub stamps: [u32; CAPACITY],
    pub points: [[f32; D]; CAPACITY],
}

impl<const D: usize> Leaf<D> {
    pub fn new() -> Self {
        Self {
            len: 0,
            scale: 0.0,
            removed: 0,
            low: [f32::INFINITY; D],
            high: [f32::NEG_INFINITY; D],
            contents: Box::new(Contents {
                sketches: [Sketch::BLANK; STRIPS],
                stamps: [0; CAPACITY],
                points: [[0.0; D]; CAPACITY],
            }),
        }
    }

    /// The point in a lane, and its stamp.
    pub fn point(&self, lane: usize) -> ([f32; D], u32) {
        (self.contents.points[lane], self.contents.stamps[lane])
    }

    pub fn bounds(&self) -> Bounds<'_> {
        Bounds {
            low: &self.low,
            high: &self.high,
            newest: stamp::newest(&self.contents.stamps[..self.len]),
        }
    }

    /// The sum of its box's sides.
    pub fn size(&self) -> f32 {
        (0..D).map(|axis| self.high[axis] - self.low[axis]).sum()
    }

    pub fn centre(&self, axis: usize) -> f32 {
        (self.low[axis] + self.high[axis]) / 2.0
    }

    #[inline(always)]
    fn put(&mut self, lane: usize, point: &[f32; D], stamp: u32) {
        (self.contents.points[lane], self.contents.stamps[lane]) = (*point, stamp);
        self.contents.sketches[lane / STRIP].draw(lane, point, self.scale);
    }

    /// Adds a point, and says whether that stretched the box.
    #[inline]
    pub fn push(&mut self, point: &[f32; D], stamp: u32) -> bool {
        self.put(self.len, point, stamp);
        self.len += 1;
        // Signs tell without a branch. A -0 stretches a box for nothing, which does no harm.
        let signs = |axis: usize| {
            (point[axis] - self.low[axis]).to_bits() | (self.high[axis] - point[axis]).to_bits()
        };
        let stretches = (0..D).fold(0, |all, axis| all | signs(axis)).cast_signed() < 0;
        if stretches {
            stretch(&mut self.low, &mut self.high, point);
        }
        stretches
    }

    /// Takes a point out, and fills the gap with the last one. A box that is too large is still right.
    pub fn remove(&mut self, stamp: u32) {
        let lane = self.contents.stamps.iter().position(|&it| it == stamp);
        self.len -= 1;
        self.removed += 1;
        let (point, stamp) = self.point(self.len);
        self.put(lane.expect("a point is in its home"), &point, stamp);
    }

    /// Makes the box the tightest around the points.
    #[inline(never)]
    pub fn fit(&mut self) {
        let (mut low, mut high) = ([f32::INFINITY; D], [f32::NEG_INFINITY; D]);
        for point in &self.contents.points[..self.len] {
            stretch(&mut low, &mut high, point);
        }
        (self.low, self.high, self.removed) = (low, high, 0);
    }

    /// Draws the sketches again, unless they have this scale already.
    #[inline(never)]
    pub fn redraw(&mut self, scale: f32) {
        if std::mem::replace(&mut self.scale, scale) == scale {
            return;
        }
        for (lane, point) in self.contents.points[..self.len].iter().enumerate() {
            self.contents.sketches[lane / STRIP].draw(lane, point, scale);
        }
    }

    /// Divides a full leaf at the mean of its most spread axis, and moves the upper part into `upper`. Fit both after.
    #[inline(never)]
    pub fn split(&mut self, upper: &mut Self, newest: u32) -> Plane {
        let mut plane = self.widest_plane();
        let axis = plane.axis as usize;
        let mut goes_up: [bool; CAPACITY] =
            from_fn(|lane| self.contents.points[lane][axis] >= plane.value);
        if !goes_up.contains(&!goes_up[0]) {
            goes_up = self.newer_half(newest);
            plane.value = self.low[axis];
        }
        let old = self.contents.clone();
        (self.len, upper.len, upper.scale) = (0, 0, self.scale);
        for (lane, &goes_up) in goes_up.iter().enumerate() {
            select_unpredictable(goes_up, &mut *upper, &mut *self).copy_from(&old, lane);
        }
        plane
    }

    #[cfg_attr(target_arch = "wasm32", inline(never))]
    fn copy_from(&mut self, old: &Contents<D>, lane: usize) {
        let (to, new) = (self.len, &mut *self.contents);
        (new.points[to], new.stamps[to]) = (old.points[lane], old.stamps[lane]);
        new.sketches[to / STRIP].copy(to, &old.sketches[lane / STRIP], lane);
        self.len += 1;
    }

    /// No plane parts identical points. Parted by age, the older ones can be skipped when they tie.
    #[cold]
    fn newer_half(&self, newest: u32) -> [bool; CAPACITY] {
        let ages = self.contents.stamps.map(|stamp| newest.wrapping_sub(stamp));
        let median = *ages.clone().select_nth_unstable(CAPACITY / 2).1;
        ages.map(|age| age < median)
    }

    fn widest_plane(&self) -> Plane {
        let (points, mut sums, mut spreads) = (&self.contents.points, [0.0; D], [0.0; D]);
        points.iter().for_each(|point| add(&mut sums, point));
        let means = sums.map(|sum| sum / CAPACITY as f32);
        (points.iter()).for_each(|point| add_squares(&mut spreads, point, &means));
        let widest = (0..D).max_by_key(|&axis| spreads[axis].to_bits());
        let axis = widest.expect("there is an axis");
        let (axis, value) = (axis as u32, means[axis]);
        Plane { axis, value }
    }
}

// A JVM compiles a function once it has been called often, which a split is not. So the work on each point stays apart.

#[cfg_attr(target_arch = "wasm32", inline(never))]
fn stretch<const D: usize>(low: &mut [f32; D], high: &mut [f32; D], point: &[f32; D]) {
    (0..D).for_each(|axis| low[axis] = lesser(low[axis], point[axis]));
    (0..D).for_each(|axis| high[axis] = greater(high[axis], point[axis]));
}

#[cfg_attr(target_arch = "wasm32", inline(never))]
fn add<const D: usize>(sums: &mut [f32; D], point: &[f32; D]) {
    (0..D).for_each(|axis| sums[axis] += point[axis]);
}

#[cfg_attr(target_arch = "wasm32", inline(never))]
fn add_squares<const D: usize>(sums: &mut [f32; D], point: &[f32; D], means: &[f32; D]) {
    (0..D).for_each(|axis| sums[axis] += (point[axis] - means[axis]) * (point[axis] - means[axis]));
}
