//! The tree and the scan against brute force.

use std::num::NonZeroUsize;

use fearless_simd::dispatch;
use proptest::collection::vec;
use proptest::prelude::*;

use super::{every_form, scratch_for, seeded};
use crate::gauge::Gauge;
use crate::sketch::{Gaps, Sketch};
use crate::{Error, KdTree, LinearScan, Metric, Neighbours, Query, Scratch};

#[derive(Clone, Debug)]
struct Question<const D: usize> {
    k: usize,
    metric: Metric,
    weights: Option<[f32; D]>,
}

impl<const D: usize> Question<D> {
    fn query(&self, point: [f32; D]) -> Query<D> {
        let query = Query::new(point, self.k).metric(self.metric);
        self.weights.map_or(query, |weights| query.weights(weights))
    }

    /// Distances and ages of the nearest.
    fn brute_force(&self, points: &[[f32; D]], to: [f32; D]) -> Vec<(f32, u32)> {
        let term = |point: &[f32; D], axis: usize| {
            let gap = (point[axis] - to[axis]) * self.weights.map_or(1.0, |weights| weights[axis]);
            if self.metric == Metric::Manhattan {
                gap.abs()
            } else {
                gap * gap
            }
        };
        let distances = points
            .iter()
            .rev()
            .map(|point| (0..D).map(|axis| term(point, axis)).sum::<f32>());
        let mut all: Vec<_> = distances.zip(0..).collect();
        all.sort_by(|a, b| a.0.total_cmp(&b.0));
        all.truncate(self.k);
        all
    }
}

fn question<const D: usize>() -> impl Strategy<Value = Question<D>> {
    let k = prop_oneof![0..4usize, 4..220usize, 300..700usize, Just(usize::MAX)];
    let metric = prop_oneof![Just(Metric::Manhattan), Just(Metric::SquaredEuclidean)];
    let weight = prop_oneof![8 => 0.0..5.0f32, 2 => Just(0.0), 1 => Just(f32::MAX)];
    (
        k,
        metric,
        proptest::option::of(proptest::array::uniform(weight)),
    )
        .prop_map(|(k, metric, weights)| Question { k, metric, weights })
}

/// The ways in which real features are awkward, each from the point's index and a number in `0..1`.
const FEATURES: [fn(f32, f32) -> f32; 10] = [
    |_, noise| noise,
    |_, noise| noise * 2.0 - 1.0,
    |_, noise| (noise * 3.0).floor(),
    |_, _| 0.1,
    |_, noise| if noise < 0.97 { 8.0 } else { noise },
    |index, _| index,
    |index, _| -(index / 50.0).floor(),
    |_, noise| (noise - 0.5) * 2e18,
    |_, noise| noise * 1e-42,
    |_, noise| 2e4 + noise,
];

fn stream<const D: usize>() -> impl Strategy<Value = Vec<[f32; D]>> {
    let features = proptest::array::uniform::<_, D>(0..FEATURES.len());
    (
        features,
        vec(proptest::array::uniform::<_, D>(0.0..1.0f32), 0..3_000),
    )
        .prop_map(|(features, noise)| {
            let point = |(index, noise): (usize, &[f32; D])| {
                std::array::from_fn(|axis| FEATURES[features[axis]](index as f32, noise[axis]))
            };
            noise.iter().enumerate().map(point).collect()
        })
}

fn found(neighbours: Neighbours<usize>, inserted: usize) -> Vec<(f32, u32)> {
    assert!(
        neighbours
            .clone()
            .all(|neighbour| neighbour.payload + neighbour.age as usize + 1 == inserted)
    );
    neighbours
        .map(|neighbour| (neighbour.distance, neighbour.age))
        .collect()
}

fn check<const D: usize>(points: &[[f32; D]], cap: Option<usize>, questions: &[Question<D>]) {
    let most = cap.and_then(NonZeroUsize::new).unwrap_or(NonZeroUsize::MAX);
    // As users get it, never scanning as in WebAssembly, and catching up early.
    let mut trees = [
        KdTree::capped(most),
        KdTree::scanning(most, None),
        KdTree::scanning(most, Some(50)),
    ];
    let mut scan = LinearScan::new();
    let mut scratches: Vec<_> = every_form().into_iter().map(scratch_for).collect();
    for (index, &point) in points.iter().enumerate() {
        if index.is_power_of_two() || index % 97 == 0 {
            let question = &questions[index % questions.len()];
            let to = if index % 3 == 0 {
                points[index / 2]
            } else {
                point
            };
            let kept = &points[index.saturating_sub(cap.unwrap_or(index))..index];
            let (expected, query) = (question.brute_force(kept, to), question.query(to));
            for scratch in &mut scratches {
                for (which, tree) in trees.iter().enumerate() {
                    assert_eq!(tree.len(), kept.len());
                    let found = found(tree.nearest(&query, scratch).unwrap(), index);
                    assert_eq!(found, expected, "tree {which} of {index}");
                }
                if cap.is_none() {
                    let found = found(scan.nearest(&query, scratch).unwrap(), index);
                    assert_eq!(found, expected, "scan of {index}");
                }
            }
        }
        for tree in &mut trees {
            tree.insert(point, index).unwrap();
        }
        scan.insert(point, index).unwrap();
    }
}

fn check_sketch<const D: usize>(point: [f32; D], to: [f32; D], asked: &Question<D>, scale: f32) {
    let (mut sketch, query) = (Sketch::BLANK, asked.query(to));
    sketch.draw(0, &point, scale);
    for (distance, _) in asked.brute_force(&[point], to) {
        for lanes in every_form() {
            let gauge = Gauge::new(lanes, &query.probe(1, 0).unwrap(), scale);
            let (limit, mut gaps) = (gauge.limit(distance), Gaps::default());
            sketch.gaps_by_words(&gauge.query.words(), 1, limit, &mut gaps);
            let within = lanes.simd().map_or(gaps.within_by_words(limit), |level| dispatch!(level, simd => {
                let plain = sketch.gaps_in_simd(simd, &gauge.query);
                let weighed = |shares| sketch.weighed_gaps(simd, &gauge.query, &shares, asked.metric);
                gauge.shares.map_or(plain, weighed).within_in_simd(simd, limit)
            }));
            assert!(within & 1 == 1, "{lanes:?} loses {point:?} from {to:?}");
        }
    }
}

fn cap() -> impl Strategy<Value = Option<usize>> {
    prop_oneof![2 => Just(None), 1 => (1..70usize).prop_map(Some), 2 => (70..1_500usize).prop_map(Some)]
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn one_dimension(points in stream::<1>(), cap in cap(), questions in vec(question(), 5)) {
        check(&points, cap, &questions);
    }

    #[test]
    fn three_dimensions(points in stream::<3>(), cap in cap(), questions in vec(question(), 5)) {
        check(&points, cap, &questions);
    }

    #[test]
    fn six_dimensions(points in stream::<6>(), cap in cap(), questions in vec(question(), 5)) {
        check(&points, cap, &questions);
    }

    /// Here every point is just at the bound, which is rare in a search.
    #[test]
    fn a_sketch_passes_each_point_at_its_own_distance(
        points in stream::<6>(), question in question::<6>(), scale in 0.0..100.0f32,
    ) {
        points.windows(2).take(300).for_each(|pair| check_sketch(pair[0], pair[1], &question, scale));
    }

    #[test]
    fn twelve_dimensions(points in stream::<12>(), cap in cap(), questions in vec(question(), 5)) {
        check(&points, cap, &questions);
    }
}

/// Only this many points make groups of groups of groups, and empty whole groups when they are evicted.
#[test]
fn a_tall_tree() {
    let drifting = |index: f32| [index, (index * 0.618).fract() * 500.0];
    let points: Vec<_> = (0..200_000).map(|index| drifting(index as f32)).collect();
    let cap = 120_000;
    let mut tree = KdTree::capped(NonZeroUsize::new(cap).unwrap());
    let mut scratches: Vec<_> = every_form().into_iter().map(scratch_for).collect();
    for (index, &point) in points.iter().enumerate() {
        if index % 19_999 == 0 {
            let question = Question {
                k: 1 + index % 4 * 20,
                metric: Metric::Manhattan,
                weights: None,
            };
            let to = points[index * 3 / 4];
            let expected = question.brute_force(&points[index.saturating_sub(cap)..index], to);
            for scratch in &mut scratches {
                let neighbours = tree.nearest(&question.query(to), scratch).unwrap();
                assert_eq!(found(neighbours, index), expected, "tree of {index}");
            }
        }
        tree.insert(point, index).unwrap();
    }
}

#[test]
fn a_refused_point_evicts_nothing() {
    let mut tree = KdTree::capped(NonZeroUsize::MIN);
    tree.insert([0.0, 0.0], "kept").unwrap();
    for bad in [f32::NAN, f32::INFINITY, -2e18] {
        assert!(matches!(
            tree.insert([0.0, bad], "refused"),
            Err(Error::Coordinate { axis: 1, .. })
        ));
        assert!(matches!(
            LinearScan::new().insert([bad], ()),
            Err(Error::Coordinate { axis: 0, .. })
        ));
    }
    let mut scratch = Scratch::new();
    let kept = tree.nearest(&Query::new([0.0; 2], 5), &mut scratch);
    assert_eq!(*kept.unwrap().next().unwrap().payload, "kept");
}

#[test]
fn bad_queries_are_refused() {
    let (tree, mut scratch) = (KdTree::<(), 2>::new(), Scratch::new());
    let mut refusal = |query| tree.nearest(&query, &mut scratch).unwrap_err().to_string();
    assert_eq!(
        refusal(Query::new([f32::NAN, 0.0], 1)),
        "coordinate 0 is NaN, but must be a number between -1e18 and 1e18"
    );
    assert_eq!(
        refusal(Query::new([0.0; 2], 1).weights([1.0, -1.0])),
        "weight 1 is -1, but must be finite and not negative"
    );
}
