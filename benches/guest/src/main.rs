//! The kd-tree as a jar holds it: built for WebAssembly, and called by `benches/java/knn/Ours.java`.
//!
//! It is a package of its own, since the benchmarks' other dependencies do not build for WebAssembly.

// Exporting a function by its name counts as unsafe.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::hint::black_box;

use robosurf_cluster::{KdTree, Query, Scratch};

/// The benchmark races no other streams in a jar.
const DIMENSIONS: usize = 12;
/// Growing the memory copies all of it, which a jar does only between rounds.
const RESERVE: usize = 8 << 20;

#[derive(Default)]
struct Guest {
    /// The whole stream, one point after another.
    coordinates: Vec<f32>,
    tree: KdTree<u32, DIMENSIONS>,
    scratch: Scratch,
    /// Those of the last search.
    distances: Vec<f32>,
}

impl Guest {
    fn point(&self, index: u32) -> [f32; DIMENSIONS] {
        self.coordinates.as_chunks().0[index as usize]
    }
}

thread_local! {
    static GUEST: RefCell<Guest> = RefCell::default();
}

/// Adds a coordinate to the stream.
#[unsafe(no_mangle)]
pub extern "C" fn append(coordinate: f32) {
    GUEST.with_borrow_mut(|guest| guest.coordinates.push(coordinate));
}

/// Starts on a new tree, with memory in reserve, as a jar starts a round.
#[unsafe(no_mangle)]
pub extern "C" fn clear() {
    GUEST.with_borrow_mut(|guest| guest.tree = KdTree::new());
    drop(black_box(Vec::<u8>::with_capacity(RESERVE)));
}

/// Inserts a point of the stream.
#[unsafe(no_mangle)]
pub extern "C" fn insert(index: u32) {
    GUEST.with_borrow_mut(|guest| {
        let inserted = guest.tree.insert(guest.point(index), index);
        inserted.expect("the stream has been checked");
    });
}

/// Finds the `k` nearest to a point of the stream, reads their payloads, and counts them.
#[unsafe(no_mangle)]
pub extern "C" fn search(index: u32, k: usize) -> usize {
    GUEST.with_borrow_mut(|guest| {
        let query = Query::new(guest.point(index), k);
        let found = guest.tree.nearest(&query, &mut guest.scratch);
        let mut payloads = 0;
        guest.distances.clear();
        for neighbour in found.expect("the stream has been checked") {
            guest.distances.push(neighbour.distance);
            payloads ^= neighbour.payload;
        }
        black_box(payloads);
        guest.distances.len()
    })
}

/// The distance of one of the neighbours that the last search found.
#[unsafe(no_mangle)]
pub extern "C" fn distance(rank: usize) -> f32 {
    GUEST.with_borrow(|guest| guest.distances[rank])
}

fn main() {}
