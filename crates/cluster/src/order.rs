//! The children of a group, nearest first.
//!
//! A search stops after a few of them, so they are not sorted. Each is picked as the least of the sort keys that are left.

use std::hint::select_unpredictable;

use fearless_simd::{f32x8, i32x8, prelude::*, u32x8};

use crate::blocks::LANE_STAMPS;
use crate::index::Group;
use crate::key::Key;
use crate::probe::Probe;
use crate::rows::{LANES, ROWS, WIDTH};

// A sort key is the high bits of a box's distance, then the rough logarithm of its age, then its lane.
const LANE_BITS: u32 = WIDTH.ilog2();
const AGE_BITS: u32 = 8;
const DISTANCE_MASK: u32 = u32::MAX << (AGE_BITS + LANE_BITS);
/// Shifts a float down to the low five bits of its exponent, and three of its fraction.
const LOGARITHM_SHIFT: u32 = 20;
/// The sort key of an unused lane, which is beyond every bound. A group always has one.
const VACANT: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(crate) struct Order {
    sort_keys: [[u32; LANES]; ROWS],
    distances: [[f32; LANES]; ROWS],
    /// The age of the newest point in each box.
    ages: [[u32; LANES]; ROWS],
    /// The least sort key that is left.
    first: u32,
}

impl Order {
    /// Measures the boxes of `group`.
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, group: &Group, probe: &Probe) -> Self {
        let mut order = Self {
            sort_keys: Default::default(),
            distances: Default::default(),
            ages: Default::default(),
            first: 0,
        };
        let distances = probe.distances(simd, group.boxes.sides.cells(), group.len, None);
        let stamps = group.boxes.newest.as_chunks::<LANES>().0;
        let lanes = LANE_STAMPS.as_chunks::<LANES>().0;
        for vector in 0..ROWS {
            let lanes = u32x8::load_array(simd, lanes[vector]);
            let ages = u32x8::splat(simd, probe.newest) - u32x8::load_array(simd, stamps[vector]);
            let sort_keys = (distances[vector].to_bits() & DISTANCE_MASK)
                | (logarithm(ages) << LANE_BITS)
                | lanes;
            let in_use = lanes.simd_lt(group.len as u32);
            order.sort_keys[vector] = in_use
                .select(sort_keys, u32x8::splat(simd, VACANT))
                .to_array();
            order.distances[vector] = distances[vector].to_array();
            order.ages[vector] = ages.to_array();
        }
        order.first = order.least_from(simd, 0);
        order
    }

    /// The lane of the next child that may hold a point within `bound`, unless it is beyond a `share` of that.
    #[inline(always)]
    pub fn next<S: Simd>(&mut self, simd: S, bound: Key, share: f32) -> Option<usize> {
        while self.first_is_within(bound.distance() * share) {
            let lane = self.first as usize % WIDTH;
            self.first = self.least_from(simd, self.first + 1);
            if self.key(lane) <= bound {
                return Some(lane);
            }
        }
        None
    }

    /// Takes all the children that are left within about `distance`, and returns a bit for each one's lane.
    #[inline(always)]
    pub fn take_within<S: Simd>(&mut self, simd: S, distance: f32) -> u32 {
        if !self.first_is_within(distance) {
            return 0;
        }
        let last = distance.to_bits() | !DISTANCE_MASK;
        let mut lanes = 0;
        for (vector, sort_keys) in self.sort_keys.into_iter().enumerate() {
            // Subtracting wraps those that were taken before round to the top.
            let taken =
                (u32x8::load_array(simd, sort_keys) - self.first).simd_le(last - self.first);
            lanes |= (taken.to_bitmask() as u32) << (vector * LANES);
        }
        self.first = self.least_from(simd, last + 1);
        lanes
    }

    /// The best key that a point under the child in `lane` could have.
    #[inline(always)]
    pub fn key(&self, lane: usize) -> Key {
        Key::new(
            self.distances.as_flattened()[lane],
            self.ages.as_flattened()[lane],
        )
    }

    /// The lane that [`Self::next`] is likely to give, or else `otherwise`.
    #[inline(always)]
    pub fn peek(&self, bound: Key, share: f32, otherwise: usize) -> usize {
        let lane = self.first as usize % WIDTH;
        select_unpredictable(
            self.first_is_within(bound.distance() * share),
            lane,
            otherwise,
        )
    }

    #[inline(always)]
    fn first_is_within(&self, distance: f32) -> bool {
        self.first & DISTANCE_MASK <= distance.to_bits()
    }

    /// The least sort key that is at least `floor`. Subtracting wraps the lesser ones round to the top.
    #[inline(always)]
    fn least_from<S: Simd>(&self, simd: S, floor: u32) -> u32 {
        let mut least = u32x8::splat(simd, u32::MAX);
        for sort_keys in self.sort_keys {
            least = least.min(u32x8::load_array(simd, sort_keys) - floor);
        }
        least.reduce_min() + floor
    }
}

/// Eight steps for each doubling of an age, in [`AGE_BITS`] bits.
#[inline(always)]
fn logarithm<S: Simd>(ages: u32x8<S>) -> u32x8<S> {
    // The exponent of 2 has its low bits clear.
    let ages: i32x8<S> = (ages | 2).bitcast();
    (ages.to_float::<f32x8<S>>().to_bits() >> LOGARITHM_SHIFT) & ((1 << AGE_BITS) - 1)
}
