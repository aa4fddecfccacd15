//! The search for the nearest neighbours.

use fearless_simd::dispatch;

use crate::blocks::Blocks;
use crate::candidates::Candidates;
use crate::gauge::Gauge;
use crate::index::Index;
use crate::key::Key;
use crate::lanes::Lanes;
use crate::leaf::STRIPS;
use crate::measure::Queue;
use crate::one_lane::Loops;
use crate::probe::Probe;
use crate::scan::scan;
use crate::sieve::{Sieve, Tray};
use crate::walk::{View, Walk};

/// The dive takes one leaf, and one more for every so many neighbours.
const NEIGHBOURS_FOR_A_LEAF: usize = 20;
/// The listed leaves that are sifted by one bound.
const SIFTED_TOGETHER: usize = 16;

/// Room for a query to work in. Keep it, and queries stop allocating. One can serve any number of trees.
#[derive(Clone, Debug, Default)]
pub struct Scratch {
    pub(crate) lanes: Lanes,
    candidates: Candidates,
    walk: Walk,
    trays: Vec<Tray>,
    /// How many points the last search of an index measured.
    pub(crate) measured: usize,
}

impl Scratch {
    /// Empty room, and the best SIMD instructions that this processor has.
    pub fn new() -> Self {
        Self::default()
    }

    /// Finds the nearest among the newest `len` points of `blocks`.
    pub(crate) fn scan<const D: usize>(
        &mut self,
        blocks: &Blocks<D>,
        len: usize,
        probe: &Probe,
    ) -> &[Key] {
        if probe.k == 0 {
            return &[];
        }
        self.candidates.reset(self.lanes, probe.k);
        let (len, candidates) = (len as u32, &mut self.candidates);
        match self.lanes.simd() {
            Some(level) => dispatch!(level, simd => scan(simd, blocks, len, probe, candidates)),
            None => (Loops::new(probe).blocks)(probe, blocks, len, candidates),
        }
        candidates.finish()
    }

    /// Finds the nearest among the points of `index`.
    #[inline(never)]
    pub(crate) fn search<const D: usize>(&mut self, index: &Index<D>, probe: &Probe) -> &[Key] {
        if probe.k == 0 {
            return &[];
        }
        self.candidates.reset(self.lanes, probe.k);
        let lanes = self.lanes;
        let view = View {
            lanes,
            groups: &index.groups,
            newest: probe.newest,
            measure: &|group, distances| match lanes.simd() {
                Some(level) => group.boxes.measure(level, probe, distances),
                None => (Loops::<D>::new(probe).boxes)(probe, group, distances),
            },
        };
        let dived = index.leaves.len().min(1 + probe.k / NEIGHBOURS_FOR_A_LEAF);
        let trays = self.trays.len().max(dived.max(SIFTED_TOGETHER) * STRIPS);
        self.trays.resize(trays, Tray::default());

        let mut sieve = Sieve {
            lanes,
            index,
            probe,
            gauge: &Gauge::new(lanes, probe, index.scale.steps_in_a_unit),
            queue: &mut Queue::new(probe),
            candidates: &mut self.candidates,
            passed: 0,
        };
        sieve.sift(self.walk.dive(&view, dived), &mut self.trays);
        let listed = self.walk.list(&view, sieve.candidates.bound());
        for leaves in listed.chunks(SIFTED_TOGETHER) {
            sieve.sift(leaves, &mut self.trays);
        }
        self.measured = sieve.passed;
        self.candidates.finish()
    }
}
