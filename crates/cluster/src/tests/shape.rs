//! Awkward input stays quick. That is held by counting work, not by a clock.

use std::num::NonZeroUsize;

use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::scratch_for;
use crate::lanes::Lanes;
use crate::{KdTree, Metric, Query};

const POINTS: u32 = 50_000;

fn check(mut tree: KdTree<u32, 2>, point: impl Fn(f32) -> [f32; 2]) {
    (0..POINTS).for_each(|index| tree.insert(point(index as f32), index).unwrap());
    let in_use =
        (0..tree.index.leaves.len() as u32).filter(|id| !tree.index.spare_leaves.contains(id));
    let depth = in_use.map(|id| tree.index.router.depth(id)).max();
    assert!(depth <= Some(32), "depth {depth:?}");
    let leaves = tree.index.leaves.len();
    assert!(leaves <= tree.len() / 64, "{leaves} leaves");

    let pieces = tree.index.router.largest_rebuild;
    assert!(pieces <= 100, "one insert moved {pieces} pieces");

    for lanes in [Lanes::default(), Lanes::One] {
        let mut scratch = scratch_for(lanes);
        for index in [0, POINTS / 2, POINTS - 1] {
            let query = Query::new(point(index as f32), 100);
            assert_eq!(tree.nearest(&query, &mut scratch).unwrap().len(), 100);
            let measured = scratch.measured;
            assert!(measured <= 2_048, "{measured} points measured");
        }
    }
}

/// Without this, a sketch that let every point pass would fail no test.
#[test]
fn sketches_sift_out_most_points_as_the_scale_changes() {
    let mut rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let mut tree = KdTree::scanning(NonZeroUsize::new(5_000).unwrap(), None);
    for size in [1.0, 1e3, 1e-3] {
        let mut point = || rng.random::<[f32; 12]>().map(|value| value * size);
        (0..40_000).for_each(|_| tree.insert(point(), ()).unwrap());
        let plain = Query::new(point(), 20);
        let weighed = plain.weights(point()).metric(Metric::SquaredEuclidean);
        for (lanes, query) in [
            (Lanes::One, plain),
            (Lanes::default(), plain),
            (Lanes::default(), weighed),
        ] {
            let mut scratch = scratch_for(lanes);
            tree.nearest(&query, &mut scratch).unwrap();
            assert!(scratch.measured < 500, "{} at {size}", scratch.measured);
        }
    }
}

#[test]
fn identical_points() {
    check(KdTree::new(), |_| [0.1, 8.0]);
}

#[test]
fn a_few_distinct_points() {
    check(KdTree::new(), |index| [index % 3.0, index % 2.0]);
}

#[test]
fn sorted_points() {
    check(KdTree::new(), |index| [index, 0.0]);
    check(KdTree::new(), |index| [-index, index]);
}

#[test]
fn a_growing_spiral() {
    check(KdTree::new(), |index| {
        [index * (index / 40.0).sin(), index * (index / 40.0).cos()]
    });
}

#[test]
fn an_evicting_tree_does_not_grow() {
    let capped = || KdTree::capped(NonZeroUsize::new(3_000).unwrap());
    check(capped(), |_| [0.1, 8.0]);
    check(capped(), |index| [index, index % 7.0]);
    check(capped(), |index| {
        [(index * 0.618).fract(), (index * 0.414).fract()]
    });
}
