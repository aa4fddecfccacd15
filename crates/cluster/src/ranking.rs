//! Sorting with few branches. Candidates are dealt into bins by distance, which leaves few of them out of order.

use crate::candidates::range;
use crate::key::Key;
use crate::lanes::{Lanes, vectorised};

const BINS_FOR_EACH: usize = 2;
const MOST_BINS: usize = 1 << 16;
/// Adding this leaves the nearest whole number in the low bits of a float.
const ROUNDER: f32 = (1 << 23) as f32;
/// Sorting by insertion is given up after this many moves for each key.
const MOVES_FOR_EACH: usize = 8;

/// Room to rank in.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ranking {
    /// The bin of each candidate, and its place when the bins are put end to end.
    bins: Vec<u32>,
    places: Vec<u32>,
    /// For each bin, first how many it has, and then the place at which it starts.
    starts: Vec<u32>,
}

impl Ranking {
    pub fn make_room(&mut self, candidates: usize) {
        self.bins.resize(candidates, 0);
        self.places.resize(candidates, 0);
        self.starts.resize(BINS_FOR_EACH * candidates, 0);
    }

    /// Writes the keys of some candidates in order.
    #[inline(never)]
    pub fn sort(&mut self, lanes: Lanes, distances: &[f32], ages: &[u32], keys: &mut [Key]) {
        let (bins, places) = (&mut self.bins[..keys.len()], &mut self.places[..]);
        let starts = &mut self.starts[..MOST_BINS.min(BINS_FOR_EACH * keys.len())];
        vectorised!(lanes, choose_bins(distances, starts.len() as u32 - 1, bins));
        find_places(bins, starts, places);
        for ((&distance, &age), &place) in distances.iter().zip(ages).zip(&*places) {
            keys[place as usize] = Key::new(distance, age);
        }
        sort_by_insertion(keys);
    }
}

/// Most neighbours are nearly as far as the farthest, and squaring spreads those out.
#[inline(always)]
fn choose_bins(distances: &[f32], last: u32, bins: &mut [u32]) {
    let (nearest, farthest) = range(distances);
    let scale = (last as f32).sqrt() / (farthest - nearest);
    for (bin, distance) in bins.iter_mut().zip(distances) {
        let root = (distance - nearest) * scale;
        // Ties and infinities can make any bin of this, which only costs time.
        *bin = last.min((root * root + ROUNDER).to_bits() % MOST_BINS as u32);
    }
}

#[inline(never)]
fn find_places(bins: &[u32], starts: &mut [u32], places: &mut [u32]) {
    starts.fill(0);
    for (&bin, place) in bins.iter().zip(&mut *places) {
        *place = starts[bin as usize];
        starts[bin as usize] += 1;
    }
    let mut next = 0;
    for start in &mut *starts {
        next += std::mem::replace(start, next);
    }
    for (&bin, place) in bins.iter().zip(places) {
        *place += starts[bin as usize];
    }
}

/// The quickest sort for keys that are all close to their places. It gives way to a general one if they are not.
#[inline(never)]
fn sort_by_insertion(keys: &mut [Key]) {
    let (mut moves, mut greatest) = (0, keys[0]);
    for next in 1..keys.len() {
        // The first move is made without a branch, and is mostly the only one.
        let key = greatest.min(keys[next]);
        greatest = greatest.max(keys[next]);
        keys[next - 1] = key;
        if next > 1 && key < keys[next - 2] {
            let mut place = next - 1;
            while place > 0 && key < keys[place - 1] {
                keys[place] = keys[place - 1];
                place -= 1;
            }
            keys[place] = key;
            moves += next - place;
            if moves > MOVES_FOR_EACH * keys.len() {
                keys[next] = greatest;
                return keys.sort_unstable();
            }
        }
    }
    keys[keys.len() - 1] = greatest;
}
