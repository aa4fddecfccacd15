//! The walk through the tree, in SIMD.
//!
//! It first dives to the nearest leaves, which give it a bound. Then it lists the other leaves within that, so that it
//! can fetch them ahead. But a box that is only just within the bound will mostly be beyond the final one. So a first
//! list takes only the boxes that are well within, and a second the rest.

use fearless_simd::prelude::*;

use crate::candidates::Candidates;
use crate::index::{Group, Index};
use crate::key::Key;
use crate::order::Order;
use crate::probe::{Probe, Upcoming, prefetch};
use crate::rows::WIDTH;
use crate::savings::Work;

/// The share of the bound that the dive goes by, and those of the two lists.
const DIVE_SHARE: f32 = 0.5;
const LIST_SHARES: [f32; 2] = [0.65, 1.0];
/// How many places down the list a leaf is fetched.
const FETCH_AHEAD: usize = 2;

/// Room for this many groups is made at once, so that an unusually long walk does not allocate.
const USUALLY_OPENED: usize = 256;

/// Room for a walk to work in.
#[derive(Clone, Debug, Default)]
pub(crate) struct Walk {
    /// Each group that has been measured, with the children that are yet to be visited.
    opened: Vec<(u32, Order)>,
    /// The places in `opened` of the groups that the dive has yet to finish, with the next one last.
    path: Vec<usize>,
    /// The leaves to measure, each with the best key that a point in it could have.
    list: Vec<(Key, u32)>,
}

impl Walk {
    /// Offers `candidates` every point that can be among the nearest.
    #[inline(always)]
    pub fn run<S: Simd>(
        &mut self,
        simd: S,
        index: &Index,
        probe: &Probe,
        candidates: &mut Candidates,
    ) -> Work {
        let room = index.groups.len().min(USUALLY_OPENED);
        self.opened.clear();
        self.opened.reserve(room);
        self.path.clear();
        self.path.reserve(room);
        self.list.clear();
        self.list.reserve(room * WIDTH);

        self.path.push(0);
        self.open(simd, index, index.root, probe);
        let mut leaves = self.dive(simd, index, probe, candidates);
        if probe.k > 1 {
            for share in LIST_SHARES {
                candidates.tighten(simd);
                self.list_leaves(simd, index, share, probe, candidates.bound());
                leaves += self.measure_listed(simd, index, probe, candidates);
            }
        }
        let groups = self.opened.len();
        Work { leaves, groups }
    }

    /// Goes depth first and nearest first until there is a bound, and counts the leaves.
    ///
    /// A lone neighbour's bound is as good as final after a leaf or two, so its dive goes on to the end.
    #[inline(always)]
    fn dive<S: Simd>(
        &mut self,
        simd: S,
        index: &Index,
        probe: &Probe,
        candidates: &mut Candidates,
    ) -> usize {
        let share = if probe.k == 1 { 1.0 } else { DIVE_SHARE };
        let mut leaves = 0;
        while let Some(&place) = self.path.last() {
            let (id, order) = &mut self.opened[place];
            let group = &index.groups[*id as usize];
            if group.holds_leaves {
                leaves += visit_leaves(simd, index, group, order, share, probe, candidates);
                self.path.pop();
                if probe.k > 1 && candidates.bound() < Key::FARTHEST {
                    break;
                }
            } else if let Some(lane) = order.next(simd, candidates.bound(), share) {
                self.path.push(self.opened.len());
                self.open(simd, index, group.children[lane], probe);
            } else {
                self.path.pop();
            }
        }
        leaves
    }

    /// Opens the groups that are left within a `share` of `bound`, and lists such leaves.
    #[inline(always)]
    fn list_leaves<S: Simd>(
        &mut self,
        simd: S,
        index: &Index,
        share: f32,
        probe: &Probe,
        bound: Key,
    ) {
        self.list.clear();
        let mut place = 0;
        while let Some((id, order)) = self.opened.get_mut(place) {
            let group = &index.groups[*id as usize];
            let mut lanes = order.take_within(simd, bound.distance() * share);
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize % WIDTH;
                lanes &= lanes - 1;
                let key = self.opened[place].1.key(lane);
                let child = group.children[lane];
                if group.holds_leaves {
                    prefetch(&index.leaves[child as usize]);
                    self.list.push((key, child));
                } else if key <= bound {
                    self.open(simd, index, child, probe);
                }
            }
            place += 1;
        }
    }

    /// Measures the listed leaves that are still within the bound, and counts them.
    #[inline(always)]
    fn measure_listed<S: Simd>(
        &self,
        simd: S,
        index: &Index,
        probe: &Probe,
        candidates: &mut Candidates,
    ) -> usize {
        let mut leaves = 0;
        for (place, &(key, id)) in self.list.iter().enumerate() {
            if key > candidates.bound() {
                continue;
            }
            let (_, next) = self.list[(place + FETCH_AHEAD).min(self.list.len() - 1)];
            let leaf = &index.leaves[id as usize];
            let next = &index.leaves[next as usize];
            prefetch(&raw const *next.stamps);
            let next = Upcoming::new(next.points.cells(), next.len);
            let distances = probe.distances(simd, leaf.points.cells(), leaf.len, Some(next));
            candidates.offer(simd, distances, &leaf.stamps, probe.newest);
            leaves += 1;
        }
        leaves
    }

    #[inline(always)]
    fn open<S: Simd>(&mut self, simd: S, index: &Index, id: u32, probe: &Probe) {
        let group = &index.groups[id as usize];
        prefetch(group);
        self.opened.push((id, Order::new(simd, group, probe)));
    }
}

/// Measures the leaves of `group` that are within a `share` of the bound, and returns how many they were.
#[inline(always)]
fn visit_leaves<S: Simd>(
    simd: S,
    index: &Index,
    group: &Group,
    order: &mut Order,
    share: f32,
    probe: &Probe,
    candidates: &mut Candidates,
) -> usize {
    let leaf_in = |lane: usize| &index.leaves[group.children[lane] as usize];
    let mut visited = 0;
    while let Some(lane) = order.next(simd, candidates.bound(), share) {
        // Waiting for memory costs more than measuring, so the next leaf is fetched meanwhile.
        let leaf = leaf_in(lane);
        let next = leaf_in(order.peek(candidates.bound(), share, lane));
        prefetch(&raw const *leaf.stamps);
        let distances = probe.distances(
            simd,
            leaf.points.cells(),
            leaf.len,
            Some(Upcoming::new(next.points.cells(), next.len)),
        );
        candidates.offer(simd, distances, &leaf.stamps, probe.newest);
        visited += 1;
    }
    visited
}
