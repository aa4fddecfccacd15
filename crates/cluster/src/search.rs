//! The search for the nearest neighbours.

use fearless_simd::{Level, dispatch, f32x8, prelude::*, u32x8};

use crate::blocks::{LANE_STAMPS, Newest};
use crate::candidates::Candidates;
use crate::index::Index;
use crate::key::Key;
use crate::lanes::Lanes;
use crate::one_lane::OneLane;
use crate::probe::{Distances, Probe};
use crate::rows::{LANES, WIDTH};
use crate::savings::Work;
use crate::walk::Walk;

/// Room for a query to work in. Keep it, and queries stop allocating. One can serve any number of trees.
#[derive(Clone, Debug)]
pub struct Scratch {
    lanes: Lanes,
    one_lane: OneLane,
    candidates: Candidates,
    walk: Walk,
    /// What the last search measured of the index.
    pub(crate) work: Work,
}

impl Scratch {
    /// Empty room, and the best SIMD instructions that this processor has.
    pub fn new() -> Self {
        Self::with_lanes(Lanes::best())
    }

    pub(crate) fn with_lanes(lanes: Lanes) -> Self {
        Self {
            lanes,
            one_lane: OneLane::default(),
            candidates: Candidates::default(),
            walk: Walk::default(),
            work: Work::default(),
        }
    }

    /// Finds the nearest among the points of `index` and of `blocks`.
    #[inline]
    pub(crate) fn search<const D: usize>(
        &mut self,
        index: Option<&Index>,
        blocks: Newest,
        probe: &Probe,
    ) {
        self.work = Work::default();
        if probe.k == 0 {
            return;
        }
        match self.lanes.simd() {
            Some(level) => self.search_in_simd(level, index, blocks, probe),
            None => self.work = self.one_lane.search::<D>(index, blocks, probe),
        }
    }

    /// What the last search found.
    #[inline]
    pub(crate) fn answer(&self, k: usize) -> &[Key] {
        match self.lanes.simd() {
            Some(_) => &self.candidates.answer()[..k],
            None => &self.one_lane.answer()[..k],
        }
    }

    /// Not generic, so that the SIMD code is compiled once for all numbers of dimensions.
    fn search_in_simd(
        &mut self,
        level: Level,
        index: Option<&Index>,
        blocks: Newest,
        probe: &Probe,
    ) {
        self.candidates.reset(probe.k);
        if let Some(index) = index {
            dispatch!(level, simd => {
             self.work = self.walk.run(simd, index, probe, &mut self.candidates);
            });
        }
        dispatch!(level, simd => {
            scan(simd, blocks, probe, &mut self.candidates);
            self.candidates.finish(simd);
        });
    }
}

impl Default for Scratch {
    fn default() -> Self {
        Self::new()
    }
}

#[inline(always)]
fn scan<S: Simd>(simd: S, blocks: Newest, probe: &Probe, candidates: &mut Candidates) {
    for block in blocks {
        let mut distances = probe.distances(simd, block.cells, WIDTH, None);
        if block.too_old > 0 {
            vacate_first(simd, &mut distances, block.too_old);
        }
        candidates.offer(simd, distances, &LANE_STAMPS, block.first_age);
    }
}

/// Puts the first `count` lanes at distance NaN, which is within no bound.
#[inline(always)]
fn vacate_first<S: Simd>(simd: S, distances: &mut Distances<S>, count: u32) {
    for (distances, &lanes) in distances.iter_mut().zip(LANE_STAMPS.as_chunks::<LANES>().0) {
        let vacant = u32x8::load_array(simd, lanes).simd_lt(count);
        *distances = vacant.select(f32x8::splat(simd, f32::NAN), *distances);
    }
}
