//! Sorting with few branches: a candidate's place is the number of those that are nearer.
//!
//! Distances are first cut to 16 bits, so that twice as many fit in a register. The few that then tie are sorted after.

use fearless_simd::{i16x16, prelude::*};

use crate::key::Key;

/// Past this many, counting ranks is slower than sorting.
pub(crate) const MAX_RANKED: usize = 512;
/// The low bits of a distance that ranks leave out. The rest tell apart distances down to a sixteenth of the farthest.
const DROPPED_BITS: u32 = 10;
const LANES: usize = 16;
/// Ranks are counted for this many vectors at once.
const VECTORS: usize = 4;
const BATCH: usize = VECTORS * LANES;

/// Room to rank in.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ranking {
    /// How much nearer each candidate is than the farthest.
    leads: Vec<i16>,
    /// For each rank, how many candidates have been given it.
    taken: Vec<u16>,
    /// The ranks that more than one candidate has.
    tied: Vec<usize>,
}

impl Ranking {
    /// Writes the keys of at most [`MAX_RANKED`] candidates, none beyond `farthest`, in order into `keys`.
    #[inline(always)]
    pub fn sort<S: Simd>(
        &mut self,
        simd: S,
        distances: &[f32],
        ages: &[u32],
        farthest: f32,
        keys: &mut [Key],
    ) {
        let len = distances.len();
        self.leads.resize(MAX_RANKED, 0);
        self.taken.resize(MAX_RANKED, 0);
        self.taken[..len].fill(0);
        self.tied.clear();
        self.tied.reserve(MAX_RANKED / 2);
        for (lead, distance) in self.leads.iter_mut().zip(distances) {
            let steps = (farthest.to_bits() - distance.to_bits()) >> DROPPED_BITS;
            *lead = steps.min(i16::MAX as u32) as i16;
        }

        let batches = distances.chunks(BATCH).zip(ages.chunks(BATCH));
        for ((distances, ages), leads) in batches.zip(self.leads.as_chunks::<BATCH>().0) {
            let ranks = count_greater(simd, leads, &self.leads[..len]);
            for ((&distance, &age), &rank) in distances.iter().zip(ages).zip(ranks.as_flattened()) {
                let rank = rank as usize;
                let earlier = usize::from(self.taken[rank]);
                self.taken[rank] += 1;
                keys[rank + earlier] = Key::new(distance, age);
                if earlier == 1 {
                    self.tied.push(rank);
                }
            }
        }
        for &rank in &self.tied {
            keys[rank..][..usize::from(self.taken[rank])].sort_unstable();
        }
    }
}

/// For each of `batch`, how many of `all` are greater.
#[inline(always)]
fn count_greater<S: Simd>(simd: S, batch: &[i16; BATCH], all: &[i16]) -> [[i16; LANES]; VECTORS] {
    let mut counts = [i16x16::splat(simd, 0); VECTORS];
    let mut vectors = counts;
    for (vector, &values) in vectors.iter_mut().zip(batch.as_chunks::<LANES>().0) {
        *vector = i16x16::load_array(simd, values);
    }
    for &other in all {
        let other = i16x16::splat(simd, other);
        for (count, vector) in counts.iter_mut().zip(vectors) {
            // A true lane is -1.
            *count -= other.simd_gt(vector).to_vector();
        }
    }
    let mut arrays = [[0; LANES]; VECTORS];
    for (array, count) in arrays.iter_mut().zip(counts) {
        *array = count.to_array();
    }
    arrays
}
