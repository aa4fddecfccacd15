//! Whether walking the tree has lately been cheaper than measuring every point.
//!
//! Both give the same answer, so this decides only the time that a query takes. Costs are counted in blocks of a scan.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use crate::rows::WIDTH;

/// A loss is worked off by scans that cost this many times as much. That bounds the share of time lost to trying.
const PATIENCE: i64 = 256;
/// Savings count up to this many scans, so that a single hard query does not stop the walking.
const MOST_SAVED: i64 = 2;

/// What a walk measured.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Work {
    pub leaves: usize,
    pub groups: usize,
}

impl Work {
    /// A leaf costs half as much again as a block, since it lies elsewhere in memory. A group has two sides a box.
    fn cost(self) -> i64 {
        (self.leaves * 3 / 2 + self.groups * 3) as i64
    }
}

/// What walks have saved over scans, times [`PATIENCE`]. It is atomic because queries share the tree.
#[derive(Debug, Default)]
pub(crate) struct Savings(AtomicI64);

impl Savings {
    #[inline]
    pub fn walking_pays(&self) -> bool {
        self.0.load(Relaxed) >= 0
    }

    /// Counts a walk over a tree of `points`.
    #[inline]
    pub fn walked(&self, work: Work, points: usize) {
        let scan = scan_cost(points);
        let balance = self.0.load(Relaxed) + (scan - work.cost()) * PATIENCE;
        self.0
            .store(balance.min(MOST_SAVED * scan * PATIENCE), Relaxed);
    }

    /// Counts a scan in place of a walk over a tree of `points`.
    #[inline]
    pub fn scanned(&self, points: usize) {
        let balance = self.0.load(Relaxed) + scan_cost(points);
        self.0.store(balance, Relaxed);
    }
}

impl Clone for Savings {
    fn clone(&self) -> Self {
        Self(self.0.load(Relaxed).into())
    }
}

#[inline]
fn scan_cost(points: usize) -> i64 {
    points.div_ceil(WIDTH) as i64
}
