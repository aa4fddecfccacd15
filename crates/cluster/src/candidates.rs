//! The best points so far.
//!
//! A heap pays a mispredicted branch or several for every point that it takes in. Here, points within the bound are
//! appended with no branch at all, and now and then the list is cut back to about `k`, which tightens the bound.

use std::hint::select_unpredictable;

use fearless_simd::{dispatch, f32x8, prelude::*, u32x8};

use crate::key::Key;
use crate::lanes::{Lanes, vectorised};
use crate::ranking::Ranking;
use crate::rows::{LANES, ROWS, WIDTH};

/// The most points that are offered at once.
pub(crate) const MOST_OFFERED: usize = 128;
/// Guesses at a cut before ties are blamed and it is made exactly.
const MAX_GUESSES: usize = 10;

/// The distances and the ages of some points.
type Row<S> = (f32x8<S>, u32x8<S>);

#[derive(Clone, Debug, Default)]
pub(crate) struct Candidates {
    lanes: Lanes,
    distances: Vec<f32>,
    ages: Vec<u32>,
    len: usize,
    k: usize,
    /// The length at which to cut.
    limit: usize,
    /// At least `k` candidates are this near or nearer, unless it is infinite. If `k` is 1, a cut leaves only this.
    bound: Key,
    keys: Vec<Key>,
    ranking: Ranking,
}

impl Candidates {
    pub fn reset(&mut self, lanes: Lanes, k: usize) {
        (self.lanes, self.len, self.k, self.bound) = (lanes, 0, k, Key::FARTHEST);
        self.limit = 2 * k + 4;
        let room = self.limit + MOST_OFFERED + WIDTH;
        if self.distances.len() < room {
            self.distances.resize(room, 0.0);
            self.ages.resize(room, 0);
            self.keys.resize(room, Key::default());
            self.ranking.make_room(room);
        }
    }

    #[inline(always)]
    pub fn bound(&self) -> Key {
        self.bound
    }

    /// Takes in those of some rows of points that are within the bound. NaN is not.
    #[inline(always)]
    pub fn offer_rows<S: Simd, const N: usize>(&mut self, rows: [Row<S>; N]) {
        let (bound, room, mut added) = (self.bound.distance(), self.len..self.len + N * LANES, 0);
        let (distances, ages) = (&mut self.distances[room.clone()], &mut self.ages[room]);
        for row in rows {
            added += put_row(row, bound, &mut distances[added..], &mut ages[added..]);
        }
        self.grow_to(self.len + added);
    }

    /// The same for a block of a scan, in which there are seldom any.
    #[inline(always)]
    pub fn offer_block<S: Simd>(&mut self, rows: [Row<S>; ROWS]) {
        // As bits, NaN is beyond every distance.
        let bits = |row: usize| rows[row].0.to_bits();
        let least = bits(0).min(bits(1)).min(bits(2).min(bits(3)));
        if !least.simd_le(self.bound.distance().to_bits()).any_true() {
            return;
        }
        if self.k > 1 {
            return self.offer_rows(rows);
        }
        // A single neighbour needs no list: it is the newest of the points at the least distance.
        let (least, mut age) = (f32::from_bits(least.reduce_min()), rows[0].1 | u32::MAX);
        for (distances, ages) in rows {
            age = age.min(distances.simd_eq(least).select(ages, age));
        }
        self.bound = self.bound.min(Key::new(least, age.reduce_min()));
    }

    /// The same for up to [`MOST_OFFERED`] points, without SIMD.
    #[inline(always)]
    pub fn offer_each(&mut self, points: impl Iterator<Item = (f32, u32)>) {
        let (bound, mut len) = (self.bound.distance(), self.len);
        let distances = &mut self.distances[..];
        let ages = &mut self.ages[..distances.len()];
        for (distance, age) in points {
            (distances[len], ages[len]) = (distance, age);
            len += 1 - is_beyond(distance, bound);
        }
        self.grow_to(len);
    }

    #[inline(always)]
    fn grow_to(&mut self, len: usize) {
        self.len = len;
        if len >= self.limit {
            self.cut();
        }
    }

    /// Cuts now, unless that would gain little.
    #[inline(always)]
    pub fn tighten(&mut self) {
        let has_no_bound = self.bound == Key::FARTHEST;
        if self.len >= self.k + if has_no_bound { 0 } else { 2 * self.slack() } {
            self.cut();
        }
    }

    /// How many more than `k` a cut may keep.
    #[inline(always)]
    fn slack(&self) -> usize {
        (self.k + 6) / 8
    }

    /// Keeps the nearest `k` and at most a few more.
    #[inline(never)]
    fn cut(&mut self) {
        if self.k == 1 {
            let nearest = self.pack().iter().copied().min();
            self.bound = self.bound.min(nearest.unwrap_or(self.bound));
            self.len = 0;
            return;
        }
        // NaN fills the last vectors, so that no loop has a remainder.
        self.distances[self.len..][..WIDTH].fill(f32::NAN);
        match vectorised!(self.lanes, self.guess_cut()) {
            Some(distance) => self.keep_within(distance),
            None => self.cut_exactly(),
        }
    }

    /// Looks for a distance with `k` or a few more candidates within it, by counting and interpolating.
    #[inline(always)]
    fn guess_cut(&self) -> Option<f32> {
        let all = &self.distances[..self.len.next_multiple_of(WIDTH)];
        let (nearest, farthest) = range(&self.distances[..self.len]);
        if self.len <= self.k + self.slack() {
            return Some(farthest);
        }
        // Each is a distance, and how many candidates are within it.
        let (mut low, mut high) = ((nearest, 0), (farthest, self.len));
        let wanted = self.k + self.slack().div_ceil(2);
        for _ in 0..MAX_GUESSES {
            let share = (wanted - low.1) as f32 / (high.1 - low.1) as f32;
            // Infinite distances make NaN.
            let distance = farthest.min(low.0 + (high.0 - low.0) * share);
            let mut beyond = 0;
            for &other in all {
                beyond += is_beyond(other, distance) as u32;
            }
            let within = all.len() - beyond as usize;
            if (self.k..=self.k + self.slack()).contains(&within) {
                return Some(distance);
            }
            low = select_unpredictable(within < self.k, (distance, within), low);
            high = select_unpredictable(within < self.k, high, (distance, within));
        }
        None
    }

    #[inline(never)]
    fn keep_within(&mut self, distance: f32) {
        self.bound = self.bound.min(Key::new(distance, u32::MAX));
        let (end, mut kept) = (self.len.next_multiple_of(LANES), 0);
        let (distances, ages) = (&mut self.distances[..end], &mut self.ages[..end]);
        if let Some(level) = self.lanes.simd() {
            dispatch!(level, simd => for row in 0..end / LANES {
                let old = f32x8::load_array(simd, distances.as_chunks().0[row]);
                let row = (old, u32x8::load_array(simd, ages.as_chunks().0[row]));
                kept += put_row(row, distance, &mut distances[kept..], &mut ages[kept..]);
            });
        } else {
            for at in 0..end {
                let (old, age) = (distances[at], ages[at]);
                (distances[kept], ages[kept]) = (old, age);
                kept += 1 - is_beyond(old, distance);
            }
        }
        self.len = kept;
    }

    #[inline(never)]
    fn cut_exactly(&mut self) {
        let k = self.k;
        self.bound = *self.pack().select_nth_unstable(k - 1).1;
        for (at, key) in self.keys[..k].iter().enumerate() {
            (self.distances[at], self.ages[at]) = (key.distance(), key.age());
        }
        self.len = k;
    }

    fn pack(&mut self) -> &mut [Key] {
        let keys = &mut self.keys[..self.len];
        for ((key, &distance), &age) in keys.iter_mut().zip(&self.distances).zip(&self.ages) {
            *key = Key::new(distance, age);
        }
        keys
    }

    /// The `k` nearest, in order.
    #[inline(never)]
    pub fn finish(&mut self) -> &[Key] {
        if self.len >= self.k + 2 * self.slack() {
            self.cut();
        }
        if self.k == 1 {
            return std::slice::from_ref(&self.bound);
        }
        let (distances, ages) = (&self.distances[..self.len], &self.ages[..self.len]);
        (self.ranking).sort(self.lanes, distances, ages, &mut self.keys[..self.len]);
        &self.keys[..self.k]
    }
}

/// Writes those of a row that are within `bound` at the start of two lists, and counts them.
#[inline(always)]
fn put_row<S: Simd>(row: Row<S>, bound: f32, distances: &mut [f32], ages: &mut [u32]) -> usize {
    let within = row.0.simd_le(bound);
    row.0.compress(within).store_slice(&mut distances[..LANES]);
    row.1.compress(within).store_slice(&mut ages[..LANES]);
    (within.to_bitmask() as u8).count_ones() as usize
}

/// 1 or 0, with no branch. The bits of floats that are not negative sort as the floats do, with NaN last.
#[inline(always)]
pub(crate) fn is_beyond(distance: f32, bound: f32) -> usize {
    (bound.to_bits().wrapping_sub(distance.to_bits()) >> 31) as usize
}

/// The least and the greatest of some distances.
#[inline(always)]
pub(crate) fn range(distances: &[f32]) -> (f32, f32) {
    let (mut least, mut most) = (i32::MAX, 0);
    for distance in distances {
        least = least.min(distance.to_bits().cast_signed());
        most = most.max(distance.to_bits().cast_signed());
    }
    (f32::from_bits(least as u32), f32::from_bits(most as u32))
}
