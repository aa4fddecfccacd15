//! Points in the order of their arrival, for measuring one block after another.

use std::collections::VecDeque;

use crate::rows::{Cell, LANES, ROWS, Vector, WIDTH};

/// The lanes of a block in order, which serve as its points' stamps.
pub(crate) const LANE_STAMPS: [u32; WIDTH] = {
    let mut lanes = [0; WIDTH];
    let mut lane = 0;
    while lane < WIDTH {
        lanes[lane] = lane as u32;
        lane += 1;
    }
    lanes
};

/// Blocks of [`WIDTH`] points, oldest first.
#[derive(Clone, Debug)]
pub(crate) struct Blocks<const D: usize> {
    blocks: VecDeque<[[Vector; D]; ROWS]>,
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
            self.blocks.push_back([[Vector::VACANT; D]; ROWS]);
        }
        let block = self.blocks.back_mut().expect("a block has been begun");
        for (vector, &value) in block[self.newest_lane / LANES].iter_mut().zip(point) {
            vector.set(self.newest_lane, value);
        }
    }

    /// Whether the number of points ever pushed is a multiple of `count`, which divides [`WIDTH`].
    pub fn has_come_to_multiple_of(&self, count: usize) -> bool {
        (self.newest_lane + 1).is_multiple_of(count)
    }

    /// Drops the oldest block, if it holds none of the newest `len` points.
    pub fn forget_all_but(&mut self, len: usize) {
        if self.blocks.len() > len.div_ceil(WIDTH) + 1 {
            self.blocks.pop_front();
        }
    }

    /// The point that came `age` points before the newest.
    #[inline]
    pub fn point(&self, age: usize) -> [f32; D] {
        let place = (self.blocks.len() - 1) * WIDTH + self.newest_lane - age;
        let row = &self.blocks[place / WIDTH][place % WIDTH / LANES];
        std::array::from_fn(|axis| row[axis].get(place))
    }

    /// The newest `len` points.
    #[inline]
    pub fn newest(&self, len: usize) -> Newest<'_> {
        let (older, newer) = self.blocks.as_slices();
        Newest {
            newer: newer.as_flattened().as_flattened(),
            older: older.as_flattened().as_flattened(),
            block_len: ROWS * D,
            first_age: self.newest_lane as u32,
            len: len as u32,
        }
    }
}

/// The blocks that hold the newest points, from the newest back, because recent situations are often the nearest.
#[derive(Default)]
pub(crate) struct Newest<'a> {
    newer: &'a [Vector],
    older: &'a [Vector],
    /// The vectors in a block.
    block_len: usize,
    /// The age of the first lane of the next block.
    first_age: u32,
    len: u32,
}

/// One of the blocks of [`Newest`].
pub(crate) struct Block<'a> {
    pub cells: &'a [Vector],
    /// The age of the first lane.
    pub first_age: u32,
    /// How many of the first lanes are too old to count.
    pub too_old: u32,
}

impl<'a> Iterator for Newest<'a> {
    type Item = Block<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Block<'a>> {
        let first_age = self.first_age;
        let least_age = first_age.saturating_sub(WIDTH as u32 - 1);
        if least_age >= self.len {
            return None;
        }
        if self.newer.is_empty() {
            self.newer = self.older;
        }
        let (rest, cells) = self.newer.split_at(self.newer.len() - self.block_len);
        self.newer = rest;
        self.first_age += WIDTH as u32;
        Some(Block {
            cells,
            first_age,
            too_old: (first_age + 1).saturating_sub(self.len),
        })
    }
}
