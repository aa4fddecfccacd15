//! The same queries with no tree.

use std::collections::VecDeque;

use crate::blocks::Blocks;
use crate::error::{Error, check_point, check_room};
use crate::{Neighbours, Query, Scratch};

/// Answers as a [`KdTree`](crate::KdTree) does, by measuring every point in SIMD.
///
/// The tree scans too while it is small, so this is its baseline, and a way to save memory.
#[derive(Clone, Debug)]
pub struct LinearScan<T, const D: usize> {
    blocks: Blocks<D>,
    payloads: VecDeque<T>,
}

impl<T, const D: usize> LinearScan<T, D> {
    /// No points yet.
    pub fn new() -> Self {
        const { assert!(D > 0, "a point needs at least one coordinate") };
        Self {
            blocks: Blocks::new(),
            payloads: VecDeque::new(),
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

    /// Adds a point.
    pub fn insert(&mut self, point: [f32; D], payload: T) -> Result<(), Error> {
        check_point(&point)?;
        check_room(self.len())?;
        self.blocks.push(&point);
        self.payloads.push_back(payload);
        Ok(())
    }

    /// The exact nearest neighbours: `k` of them, or all the points if there are fewer.
    pub fn nearest<'a>(
        &'a self,
        query: &Query<D>,
        scratch: &'a mut Scratch,
    ) -> Result<Neighbours<'a, T>, Error> {
        let probe = query.probe(self.len(), 0)?;
        let keys = scratch.scan(&self.blocks, self.len(), &probe);
        Ok(Neighbours::new(keys, &self.payloads))
    }
}

impl<T, const D: usize> Default for LinearScan<T, D> {
    fn default() -> Self {
        Self::new()
    }
}
