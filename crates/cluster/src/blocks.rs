//! Points in the order of their arrival, for measuring one block after another.

use std::collections::VecDeque;

use crate::rows::{Column, WIDTH};

/// Blocks of [`WIDTH`] points, oldest first.
#[derive(Clone, Debug)]
pub(crate) struct Blocks<const D: usize> {
    blocks: VecDeque<[Column; D]>,
    /// The lane of the newest point, in the last block.
    newest_lane: usize,
}

impl<const D: usize> Blocks<D> {
    pub fn new() -> Self {
        Self {
            blocks: VecDeque::new(),
            newest_lane: WIDTH - 1,
        }
    }

    #[inline]
    pub fn push(&mut self, point: &[f32; D]) {
        self.newest_lane = (self.newest_lane + 1) % WIDTH;
        if self.newest_lane == 0 {
            self.blocks.push_back([Column([0.0; WIDTH]); D]);
        }
        let block = self.blocks.back_mut().expect("a block has been begun");
        for (column, &value) in block.iter_mut().zip(point) {
            column.0[self.newest_lane] = value;
        }
    }

    /// Drops the oldest block, if it holds none of the newest `len` points.
    pub fn forget_all_but(&mut self, len: usize) {
        if self.blocks.len() > len.div_ceil(WIDTH) + 1 {
            self.blocks.pop_front();
        }
    }

    /// The point that came `age` points before the newest.
    pub fn point(&self, age: usize) -> [f32; D] {
        let place = (self.blocks.len() - 1) * WIDTH + self.newest_lane - age;
        std::array::from_fn(|axis| self.blocks[place / WIDTH][axis].0[place % WIDTH])
    }

    /// The blocks that hold the newest `len` points, from the newest back, because those are often the nearest.
    ///
    /// Each comes with the age of its first lane. A lane that is still vacant has an age that wraps round to the top.
    #[inline(always)]
    pub fn newest(&self, len: usize) -> impl Iterator<Item = (&[Column; D], u32)> {
        let count = (len + WIDTH - 1 - self.newest_lane).div_ceil(WIDTH);
        let first_ages = (0..count).map(|block| (self.newest_lane + block * WIDTH) as u32);
        self.blocks.iter().rev().zip(first_ages)
    }
}
