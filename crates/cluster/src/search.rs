//! The search for the nearest neighbours.

use fearless_simd::{Level, dispatch, prelude::*};

use crate::boxes::Boxes;
use crate::candidates::{Candidates, Key};
use crate::columns::{Column, LANES, Probe, WIDTH};
use crate::index::Index;

/// Room for a query to work in. Keep it, and queries stop allocating. One can serve any number of trees.
#[derive(Clone, Debug)]
pub struct Scratch {
    level: Level,
    candidates: Candidates,
    groups: Vec<(Key, u32)>,
    leaves: Vec<(Key, u32)>,
    pub(crate) leaves_measured: usize,
}

impl Scratch {
    /// Empty room, and the best SIMD instructions that this processor has.
    pub fn new() -> Self {
        Self::with_level(Level::new())
    }

    pub(crate) fn with_level(level: Level) -> Self {
        Self { level, candidates: Candidates::default(), groups: Vec::new(), leaves: Vec::new(), leaves_measured: 0 }
    }

    pub(crate) fn search_tree(&mut self, index: &Index, probe: &Probe) -> &[Key] {
        self.candidates.reset(probe.k);
        if probe.k > 0 {
            dispatch!(self.level, simd => self.walk(simd, index, probe));
        }
        self.candidates.answer()
    }

    /// Searches points that are stored in the order of their stamps, from 0.
    pub(crate) fn search_blocks(&mut self, columns: &[Column], probe: &Probe) -> &[Key] {
        self.candidates.reset(probe.k);
        if probe.k > 0 {
            dispatch!(self.level, simd => scan(simd, columns, probe, &mut self.candidates));
        }
        self.candidates.answer()
    }

    #[inline(always)]
    fn walk<S: Simd>(&mut self, simd: S, index: &Index, probe: &Probe) {
        let Self { candidates, groups, leaves, .. } = self;
        groups.clear();
        self.leaves_measured = 0;
        for (block, boxes) in index.group_boxes.iter().enumerate() {
            let keys = box_keys(simd, boxes, probe);
            groups.extend(keys.into_iter().zip((block * WIDTH) as u32..index.groups.len() as u32));
        }
        groups.sort_unstable();
        for &(key, group) in groups.iter() {
            if key > candidates.bound() {
                break;
            }
            let group = &index.groups[group as usize];
            let keys = box_keys(simd, &group.boxes, probe);
            leaves.clear();
            leaves.extend(keys.into_iter().zip(group.leaves).take(group.len).filter(|e| e.0 <= candidates.bound()));
            leaves.sort_unstable();
            for &(key, leaf) in leaves.iter() {
                if key > candidates.bound() {
                    break;
                }
                self.leaves_measured += 1;
                let leaf = &index.leaves[leaf as usize];
                candidates.offer(simd, probe.distances(simd, &leaf.columns[..]), &leaf.stamps, probe.newest);
            }
        }
        candidates.finish(simd);
    }
}

#[inline(always)]
fn box_keys<S: Simd>(simd: S, boxes: &Boxes, probe: &Probe) -> [Key; WIDTH] {
    let distances = probe.distances(simd, &boxes.sides[..]);
    std::array::from_fn(|lane| {
        Key::new(distances[lane / LANES][lane % LANES], probe.newest.wrapping_sub(boxes.newest[lane]))
    })
}

impl Default for Scratch {
    fn default() -> Self {
        Self::new()
    }
}

/// Goes from the newest block to the oldest, because recent situations are often the nearest.
#[inline(always)]
fn scan<S: Simd>(simd: S, columns: &[Column], probe: &Probe, candidates: &mut Candidates) {
    let lanes = std::array::from_fn(|lane| lane as u32);
    for (block, columns) in columns.chunks_exact(probe.point.len()).enumerate().rev() {
        candidates.offer(simd, probe.distances(simd, columns), &lanes, probe.newest - (block * WIDTH) as u32);
    }
    candidates.finish(simd);
}
