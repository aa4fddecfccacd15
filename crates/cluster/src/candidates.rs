//! The best points so far.
//!
//! A heap pays a mispredicted branch or several for every point that it takes in. Here, points within the bound are
//! appended with no branch at all, and now and then the list is cut back to about `k`, which tightens the bound.

use std::hint::select_unpredictable;

use fearless_simd::{f32x8, i32x8, prelude::*, u32x8};

use crate::key::Key;
use crate::probe::Distances;
use crate::ranking::{MAX_RANKED, Ranking};
use crate::rows::{LANES, ROWS, WIDTH};

/// Guesses at a cut before ties are blamed and it is made exactly.
const MAX_GUESSES: usize = 10;

#[derive(Clone, Debug, Default)]
pub(crate) struct Candidates {
    distances: Vec<f32>,
    ages: Vec<u32>,
    len: usize,
    k: usize,
    /// The length at which to cut.
    limit: usize,
    /// At least `k` candidates are this near or nearer, unless it is infinite. If `k` is 1, it is the only candidate.
    bound: Key,
    keys: Vec<Key>,
    ranking: Ranking,
}

/// A distance, and how many candidates are within it.
#[derive(Clone, Copy)]
struct Count {
    distance: f32,
    within: usize,
}

impl Candidates {
    pub fn reset(&mut self, k: usize) {
        self.len = 0;
        self.k = k;
        self.limit = 2 * k + 4;
        self.bound = Key::FARTHEST;
        let room = self.limit + WIDTH + LANES;
        if self.distances.len() < room {
            self.distances.resize(room, 0.0);
            self.ages.resize(room, 0);
            self.keys.resize(room, Key::default());
        }
    }

    #[inline(always)]
    pub fn bound(&self) -> Key {
        self.bound
    }

    /// Takes in those of a block of points that are within the bound.
    #[inline(always)]
    pub fn offer<S: Simd>(
        &mut self,
        simd: S,
        distances: Distances<S>,
        stamps: &[u32; WIDTH],
        newest: u32,
    ) {
        // As bits, the NaN of a vacant lane is beyond every distance.
        let [a, b, c, d] = distances;
        let least = a
            .to_bits()
            .min(b.to_bits())
            .min(c.to_bits().min(d.to_bits()));
        let bound = self.bound.distance();
        if !f32x8::from_bits(least).simd_le(bound).any_true() {
            return;
        }
        let mut ages = [u32x8::splat(simd, newest); ROWS];
        for (ages, &stamps) in ages.iter_mut().zip(stamps.as_chunks::<LANES>().0) {
            *ages -= u32x8::load_array(simd, stamps);
        }
        if self.k == 1 {
            return self.keep_nearest(simd, distances, ages, f32::from_bits(least.reduce_min()));
        }

        let free_distances = &mut self.distances[self.len..][..WIDTH];
        let free_ages = &mut self.ages[self.len..][..WIDTH];
        let mut added = 0;
        for vector in 0..ROWS {
            let within = distances[vector].simd_le(bound);
            let (distances, ages) = (
                distances[vector].compress(within),
                ages[vector].compress(within),
            );
            distances.store_slice(&mut free_distances[added..][..LANES]);
            ages.store_slice(&mut free_ages[added..][..LANES]);
            added += (within.to_bitmask() as u8).count_ones() as usize;
        }
        self.len += added;
        if self.len >= self.limit {
            self.cut(simd);
        }
    }

    /// A single neighbour needs no list: it is the newest of the points at the `least` distance.
    #[inline(always)]
    fn keep_nearest<S: Simd>(
        &mut self,
        simd: S,
        distances: Distances<S>,
        ages: [u32x8<S>; ROWS],
        least: f32,
    ) {
        let mut youngest = u32x8::splat(simd, u32::MAX);
        for vector in 0..ROWS {
            let is_nearest = distances[vector].simd_eq(least);
            youngest = youngest.min(is_nearest.select(ages[vector], youngest));
        }
        self.bound = self.bound.min(Key::new(least, youngest.reduce_min()));
    }

    /// Cuts now, unless that would gain little.
    #[inline(always)]
    pub fn tighten<S: Simd>(&mut self, simd: S) {
        if self.len > self.k + 2 * self.slack() {
            self.cut(simd);
        }
    }

    /// Keeps the nearest `k` and at most a few more.
    #[inline(always)]
    fn cut<S: Simd>(&mut self, simd: S) {
        // NaN fills the last vector.
        self.distances[self.len..][..LANES].fill(f32::NAN);
        let end = self.len.next_multiple_of(LANES);
        let Some(bound) = self.guess_cut(simd, end) else {
            return self.cut_exactly();
        };
        self.bound = self.bound.min(Key::new(bound, u32::MAX));

        let (all_distances, all_ages) = (&mut self.distances[..end], &mut self.ages[..end]);
        let mut kept = 0;
        for at in (0..end).step_by(LANES) {
            let distances = f32x8::from_slice(simd, &all_distances[at..at + LANES]);
            let ages = u32x8::from_slice(simd, &all_ages[at..at + LANES]);
            let within = distances.simd_le(bound);
            distances
                .compress(within)
                .store_slice(&mut all_distances[kept..kept + LANES]);
            ages.compress(within)
                .store_slice(&mut all_ages[kept..kept + LANES]);
            kept += within.to_bitmask().count_ones() as usize;
        }
        self.len = kept;
    }

    /// Looks for a distance with `k` or a few more candidates within it, by counting and interpolating.
    #[inline(always)]
    fn guess_cut<S: Simd>(&self, simd: S, end: usize) -> Option<f32> {
        let vectors = self.distances[..end].as_chunks::<LANES>().0;
        let mut least = u32x8::splat(simd, u32::MAX);
        for &vector in vectors {
            least = least.min(f32x8::load_array(simd, vector).to_bits());
        }
        let mut low = Count {
            distance: f32::from_bits(least.reduce_min()),
            within: 0,
        };
        let mut high = Count {
            distance: self.farthest(),
            within: self.len,
        };
        let wanted = self.k + self.slack().div_ceil(2);
        for _ in 0..MAX_GUESSES {
            let share = (wanted - low.within) as f32 / (high.within - low.within) as f32;
            let distance = low.distance + (high.distance - low.distance) * share;
            let mut counts = i32x8::splat(simd, 0);
            for &vector in vectors {
                // A true lane is -1.
                counts -= f32x8::load_array(simd, vector)
                    .simd_le(distance)
                    .to_vector();
            }
            let within = counts.reduce_sum() as usize;
            if (self.k..=self.k + self.slack()).contains(&within) {
                return Some(distance);
            }
            let count = Count { distance, within };
            low = select_unpredictable(within < self.k, count, low);
            high = select_unpredictable(within < self.k, high, count);
        }
        None
    }

    /// How many more than `k` a cut may keep.
    #[inline(always)]
    fn slack(&self) -> usize {
        self.k / 8 + 1
    }

    /// No candidate is beyond this distance.
    #[inline(always)]
    fn farthest(&self) -> f32 {
        if self.bound < Key::FARTHEST {
            return self.bound.distance();
        }
        let mut farthest = 0;
        for distance in &self.distances[..self.len] {
            farthest = distance.to_bits().max(farthest);
        }
        f32::from_bits(farthest)
    }

    fn cut_exactly(&mut self) {
        let k = self.k;
        self.bound = *self.pack().select_nth_unstable(k - 1).1;
        for (at, key) in self.keys[..k].iter().enumerate() {
            self.distances[at] = key.distance();
            self.ages[at] = key.age();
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

    /// Puts the answer in order.
    #[inline(always)]
    pub fn finish<S: Simd>(&mut self, simd: S) {
        if self.k == 1 {
            self.keys[0] = self.bound;
            return;
        }
        self.tighten(simd);
        if self.len > MAX_RANKED {
            return self.pack().sort_unstable();
        }
        let farthest = self.farthest();
        let (distances, ages) = (&self.distances[..self.len], &self.ages[..self.len]);
        self.ranking
            .sort(simd, distances, ages, farthest, &mut self.keys);
    }

    /// After [`Self::finish`], it begins with the `k` nearest.
    #[inline]
    pub fn answer(&self) -> &[Key] {
        &self.keys
    }
}
