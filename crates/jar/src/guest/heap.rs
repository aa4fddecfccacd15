//! Takes memory in a few large steps, between rounds if it can.
//!
//! On the JVM, growing memory copies all of it, which costs turns. Rust's allocator asks for 64 KiB at a time, but
//! never gives any back. So a large block that is taken and freed before a round serves that round's allocations.

/// A bot that needs more within a round pays for a copy there.
const ROOM_FOR_A_ROUND: usize = 4 << 20;

#[derive(Default)]
pub(super) struct Heap {
    /// The size of memory after the last step.
    bytes: usize,
}

impl Heap {
    /// Memory grows only if it has no free block of that size.
    pub(super) fn make_room(&mut self) {
        self.reserve(ROOM_FOR_A_ROUND);
    }

    /// If the room has run out within a round, takes a quarter more.
    pub(super) fn keep_ahead(&mut self) {
        if memory_bytes() > self.bytes {
            self.reserve(memory_bytes() / 4);
        }
    }

    fn reserve(&mut self, bytes: usize) {
        let mut block = Vec::<u8>::new();
        // If the JVM's heap is too full for a reserve, the bot may still fit.
        _ = block.try_reserve_exact(bytes);
        drop(std::hint::black_box(block));
        self.bytes = memory_bytes();
    }
}

#[cfg(target_arch = "wasm32")]
fn memory_bytes() -> usize {
    const PAGE: usize = 1 << 16;
    std::arch::wasm32::memory_size(0) * PAGE
}

#[cfg(not(target_arch = "wasm32"))]
fn memory_bytes() -> usize {
    0
}
