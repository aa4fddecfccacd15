//! Rust's own allocator, which can also list the blocks that are in use. `packing/prune.rs` needs that list.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::RefCell;
use std::collections::BTreeMap;

/// The size of each block, by its address.
type Blocks = BTreeMap<usize, usize>;

thread_local! {
    static LIST: RefCell<Option<Blocks>> = const { RefCell::new(None) };
}

pub(super) fn start_listing() {
    LIST.set(Some(Blocks::new()));
}

pub(super) fn finish_listing() -> Blocks {
    LIST.take().unwrap_or_default()
}

/// Changes the list, if one is being made. The list's own blocks are not on it, since it is borrowed when they come.
fn change_list(change: impl FnOnce(&mut Blocks)) {
    LIST.with(|list| {
        if let Ok(Some(blocks)) = list.try_borrow_mut().as_deref_mut() {
            change(blocks);
        }
    });
}

/// While it lists, it clears each block as it comes and goes, so that no trace of a dropped value stays.
struct Listing;

#[cfg_attr(target_arch = "wasm32", global_allocator)]
static ALLOCATOR: Listing = Listing;

// SAFETY: every block is `System`'s, and is written only within its size while nobody else has it.
unsafe impl GlobalAlloc for Listing {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let block = unsafe { System.alloc(layout) };
        if !block.is_null() {
            change_list(|blocks| {
                unsafe { block.write_bytes(0, layout.size()) };
                blocks.insert(block.addr(), layout.size());
            });
        }
        block
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        change_list(|blocks| {
            unsafe { block.write_bytes(0, layout.size()) };
            blocks.remove(&block.addr());
        });
        unsafe { System.dealloc(block, layout) }
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let mut is_listing = false;
        change_list(|_| is_listing = true);
        unsafe {
            if !is_listing {
                return System.realloc(block, layout, size);
            }
            let new = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !new.is_null() {
                new.copy_from_nonoverlapping(block, size.min(layout.size()));
                self.dealloc(block, layout);
            }
            new
        }
    }
}
