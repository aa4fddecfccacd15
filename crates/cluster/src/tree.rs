//! The typed face of the tree.

use std::collections::VecDeque;
use std::num::NonZeroUsize;

use crate::blocks::Blocks;
use crate::error::{Error, check_point, check_room};
use crate::index::Index;
use crate::lanes::HAS_SIMD;
use crate::{Neighbours, Query, Scratch};

/// Up to this many points for each dimension, a SIMD scan costs less than building and walking a tree...
const SCANNED_FOR_EACH_DIMENSION: usize = 200;
/// ...but never more than this many.
const MOST_SCANNED: usize = 2048;
/// Past that size each insert indexes this many points, so that the index catches up with no burst of work.
const CAUGHT_UP_AT_ONCE: usize = 8;

/// An incremental kd-tree of points in `D` dimensions, each with a payload `T`.
///
/// While it is small, it scans them instead.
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
    /// The oldest points, or all once there are no blocks.
    pub(crate) index: Index<D>,
    /// All points, until the index has caught up. Without SIMD a scan never pays, and there are none.
    blocks: Option<Blocks<D>>,
    /// The size past which points go into the index.
    most_scanned: usize,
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
            index: Index::new(cap < NonZeroUsize::MAX),
            blocks: most_scanned.map(|_| Blocks::new()),
            most_scanned: most_scanned.unwrap_or(0),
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
            Some(blocks) if HAS_SIMD => {
                blocks.push(&point);
                if self.len() > self.most_scanned {
                    self.catch_up();
                }
            }
            _ => self.index.insert(&point),
        }
        Ok(())
    }

    #[inline(never)]
    fn evict_oldest(&mut self) {
        self.payloads.pop_front();
        if self.index.len > 0 {
            self.index.evict_oldest();
        }
        if let Some(blocks) = &mut self.blocks {
            blocks.forget_all_but(self.payloads.len());
        }
    }

    #[cold]
    fn catch_up(&mut self) {
        let Some(blocks) = &self.blocks else { return };
        let unindexed = self.len() - self.index.len;
        for age in (0..unindexed).rev().take(CAUGHT_UP_AT_ONCE) {
            self.index.insert(&blocks.point(age));
        }
        if self.index.len == self.len() {
            self.blocks = None;
        }
    }

    /// The exact nearest neighbours: `k` of them, or all the points if there are fewer.
    #[inline]
    pub fn nearest<'a>(
        &'a self,
        query: &Query<D>,
        scratch: &'a mut Scratch,
    ) -> Result<Neighbours<'a, T>, Error> {
        let probe = query.probe(self.len(), self.index.newest)?;
        let keys = match &self.blocks {
            Some(blocks) if HAS_SIMD => scratch.scan(blocks, self.len(), &probe),
            _ => scratch.search(&self.index, &probe),
        };
        Ok(Neighbours::new(keys, &self.payloads))
    }
}

impl<T, const D: usize> Default for KdTree<T, D> {
    fn default() -> Self {
        Self::new()
    }
}
