//! The children of a group, nearest first, and newest first among equals.
//!
//! A dive takes only a few of them, so they are not sorted.

use fearless_simd::{dispatch, prelude::*, u32x8};

use crate::candidates::is_beyond;
use crate::lanes::{Lanes, vectorised};
use crate::probe::prefetch;
use crate::rows::{LANES, WIDTH};
use crate::walk::View;

// A sort key is the high bits of a box's distance, then the rough logarithm of its age, then its lane.
const LANE_BITS: u32 = WIDTH.ilog2();
const AGE_BITS: u32 = 8;
const DISTANCE_MASK: u32 = u32::MAX << (AGE_BITS + LANE_BITS);
/// Shifts a float down to the low five bits of its exponent, and three of its fraction.
const LOGARITHM_SHIFT: u32 = 20;
/// The sort key of a lane that is unused. A group always has one.
const NONE: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(crate) struct Order {
    pub group: usize,
    pub distances: [f32; WIDTH],
    /// The sort key of the next child for a dive.
    pub least: u32,
    sort_keys: [u32; WIDTH],
    /// A bit for each child that has not been taken.
    left: u32,
}

impl Order {
    /// Measures the group `id`.
    #[inline(never)]
    pub fn new(view: &View, id: usize) -> Self {
        let (group, mut distances, mut sort_keys) =
            (&view.groups.all[id], [0.0; WIDTH], [0; WIDTH]);
        prefetch(group);
        (view.measure)(group, &mut distances);
        vectorised!(
            view.lanes,
            for lane in 0..WIDTH {
                let age = logarithm(view.newest.wrapping_sub(group.boxes.newest[lane]));
                let distance = distances[lane].to_bits() & DISTANCE_MASK;
                sort_keys[lane] = distance | age << LANE_BITS | lane as u32;
            }
        );
        sort_keys[group.len..].fill(NONE);
        Self {
            group: id,
            distances,
            least: least_from(view.lanes, &sort_keys, 0),
            sort_keys,
            left: (1 << group.len) - 1,
        }
    }

    /// Takes the lane of the nearest child that is left.
    #[inline(always)]
    pub fn take_nearest(&mut self, lanes: Lanes) -> Option<usize> {
        let lane = self.least as usize % WIDTH;
        self.least = least_from(lanes, &self.sort_keys, self.least.checked_add(1)?);
        self.left ^= 1 << lane;
        Some(lane)
    }

    /// Takes all children that are left within a distance, as a bit for each. That ends the dive.
    #[inline(always)]
    pub fn take_within(&mut self, distance: f32) -> u32 {
        let mut beyond = 0;
        for (lane, &other) in self.distances.iter().enumerate() {
            beyond |= (is_beyond(other, distance) as u32) << lane;
        }
        let lanes = self.left & !beyond;
        self.left ^= lanes;
        lanes
    }
}

/// The least sort key that is at least `floor`. Subtracting wraps the lesser ones round to the top.
#[inline(never)]
fn least_from(lanes: Lanes, sort_keys: &[u32; WIDTH], floor: u32) -> u32 {
    let Some(level) = lanes.simd() else {
        let in_use = sort_keys.iter().take_while(|&&it| it != NONE);
        return in_use.fold(NONE - floor, |least, it| least.min(it.wrapping_sub(floor))) + floor;
    };
    dispatch!(level, simd => {
        let mut least = u32x8::splat(simd, NONE);
        for &row in sort_keys.as_chunks::<LANES>().0 {
            least = least.min(u32x8::load_array(simd, row) - floor);
        }
        least.reduce_min() + floor
    })
}

/// Eight steps for each doubling of an age, in [`AGE_BITS`] bits.
#[inline(always)]
fn logarithm(age: u32) -> u32 {
    // The exponent of 2 has its low bits clear.
    (((age | 2).cast_signed() as f32).to_bits() >> LOGARITHM_SHIFT) & ((1 << AGE_BITS) - 1)
}
