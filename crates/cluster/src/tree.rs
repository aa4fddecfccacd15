//! The typed face of the tree, and its choice between walking and scanning.

use std::collections::VecDeque;
use std::num::NonZeroUsize;

use crate::blocks::{Blocks, Newest};
use crate::error::{Error, check_point, check_room};
use crate::index::{BATCH, Index};
use crate::lanes::HAS_SIMD;
use crate::savings::Savings;
use crate::{Neighbours, Query, Scratch};

/// Up to this many points for each dimension, a SIMD scan costs less than building and walking a tree...
const SCANNED_FOR_EACH_DIMENSION: usize = 200;
/// ...but never more than this many.
const MOST_SCANNED: usize = 2048;
/// In up to this many dimensions a large tree prunes any points, so it keeps no copy of those in its index.
const FEW_DIMENSIONS: usize = 6;
/// An index of this many points that cannot prune is not merely too young to.
const MATURE: usize = 8_000;

/// An incremental kd-tree of points in `D` dimensions, each with a payload `T`.
///
/// While it is small, and wherever its points are too evenly spread to prune, it scans them instead.
///
/// ```
/// use std::num::NonZeroUsize;
/// use robosurf_cluster::{KdTree, Query, Scratch};
///
/// let mut tree = KdTree::capped(NonZeroUsize::new(2).unwrap());
/// tree.insert([0.0, 0.0], "evicted")?;
/// tree.insert([1.0, 2.0], "near")?;
/// tree.insert([5.0, 5.0], "far")?;
///
/// let mut scratch = Scratch::new();
/// let nearest = tree.nearest(&Query::new([0.0, 0.0], 1), &mut scratch)?.next().unwrap();
/// assert_eq!((*nearest.payload, nearest.distance, nearest.age), ("near", 3.0, 1));
/// # Ok::<(), robosurf_cluster::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct KdTree<T, const D: usize> {
    /// The oldest points. Once the tree is large, that is all but a few.
    pub(crate) index: Index,
    /// The other points, and a copy of all if a scan may be of use. Without SIMD there are none.
    blocks: Option<Blocks<D>>,
    /// The size past which points go into the index.
    most_scanned: usize,
    savings: Savings,
    /// Oldest first.
    payloads: VecDeque<T>,
    cap: usize,
}

impl<T, const D: usize> KdTree<T, D> {
    /// An empty tree that keeps every point.
    pub fn new() -> Self {
        Self::capped(NonZeroUsize::MAX)
    }

    /// An empty tree that keeps only the newest `cap` points.
    pub fn capped(cap: NonZeroUsize) -> Self {
        let most_scanned = MOST_SCANNED.min(SCANNED_FOR_EACH_DIMENSION * D);
        Self::scanning(cap, HAS_SIMD.then_some(most_scanned))
    }

    /// A tree that only scans up to `most_scanned` points, or that never scans.
    pub(crate) fn scanning(cap: NonZeroUsize, most_scanned: Option<usize>) -> Self {
        const { assert!(D > 0, "a point needs at least one coordinate") };
        Self {
            index: Index::new(D, cap < NonZeroUsize::MAX),
            blocks: most_scanned.map(|_| Blocks::new()),
            most_scanned: most_scanned.unwrap_or(0),
            savings: Savings::default(),
            payloads: VecDeque::new(),
            cap: cap.get(),
        }
    }

    /// How many points it holds.
    pub fn len(&self) -> usize {
        self.payloads.len()
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.payloads.is_empty()
    }

    /// Adds a point. A tree at its cap first evicts its oldest.
    #[inline]
    pub fn insert(&mut self, point: [f32; D], payload: T) -> Result<(), Error> {
        check_point(&point)?;
        if self.len() == self.cap {
            self.evict_oldest();
        }
        check_room(self.len())?;
        self.payloads.push_back(payload);
        match &mut self.blocks {
            Some(blocks) => {
                blocks.push(&point);
                if blocks.has_come_to_multiple_of(BATCH) && self.index_is_wanted() {
                    self.catch_up();
                }
            }
            None => self.index.insert(&point),
        }
        Ok(())
    }

    fn evict_oldest(&mut self) {
        self.payloads.pop_front();
        if self.index.len() > 0 {
            self.index.evict_oldest();
        }
        if let Some(blocks) = &mut self.blocks {
            blocks.forget_all_but(self.payloads.len());
        }
    }

    /// An index that does not pay is only kept at half the points, which is enough to notice when it starts to.
    fn index_is_wanted(&self) -> bool {
        let is_idle =
            self.index.len() >= MATURE.max(self.unindexed()) && !self.savings.walking_pays();
        self.len() > self.most_scanned && !is_idle
    }

    /// Indexes up to two batches for each that has arrived, so that the index catches up with no burst of work.
    fn catch_up(&mut self) {
        let mut unindexed = self.unindexed();
        let Some(blocks) = &mut self.blocks else {
            return;
        };
        for _ in 0..(unindexed / BATCH).min(2) {
            let mut points = [[0.0; D]; BATCH];
            for point in &mut points {
                unindexed -= 1;
                *point = blocks.point(unindexed);
            }
            self.index
                .insert_batch(points.each_ref().map(|point| &point[..]));
        }
        if D <= FEW_DIMENSIONS {
            blocks.forget_all_but(unindexed);
        }
    }

    fn unindexed(&self) -> usize {
        self.len() - self.index.len()
    }

    /// The exact nearest neighbours: `k` of them, or all the points if there are fewer.
    pub fn nearest<'a>(
        &'a self,
        query: &Query<D>,
        scratch: &'a mut Scratch,
    ) -> Result<Neighbours<'a, T>, Error> {
        let stamp = self.index.newest().wrapping_add(self.unindexed() as u32);
        let probe = query.probe(self.len(), stamp)?;
        let newest = |len| {
            self.blocks
                .as_ref()
                .map_or_else(Newest::default, |blocks| blocks.newest(len))
        };
        let indexed = self.index.len();
        if indexed > 0 && self.savings.walking_pays() {
            scratch.search::<D>(Some(&self.index), newest(self.unindexed()), &probe);
            let can_scan = D > FEW_DIMENSIONS && self.blocks.is_some();
            if can_scan {
                self.savings.walked(scratch.work, indexed);
            }
        } else {
            scratch.search::<D>(None, newest(self.len()), &probe);
            self.savings.scanned(indexed);
        }
        Ok(Neighbours::new(scratch.answer(probe.k), &self.payloads))
    }
}

impl<T, const D: usize> Default for KdTree<T, D> {
    fn default() -> Self {
        Self::new()
    }
}
