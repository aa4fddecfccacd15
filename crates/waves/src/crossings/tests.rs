//! The scalar kernel and every width of SIMD give the same bits, which are those of the plain intersection.

use std::f64::consts::FRAC_PI_2;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use robosurf_physics::{Heading, Point, Vector};

use super::*;

/// Fills the widest register and leaves a remainder.
const PATHS: usize = 24;

/// Tanks that start together at `distance` from a wave's origin, and drive straight.
#[derive(Debug)]
struct Scene {
    rules: Rules,
    wave: Wave,
    distance: f64,
    motions: [Vector; PATHS],
}

impl Scene {
    fn anchor(&self) -> Point {
        self.wave
            .bearing()
            .project(self.wave.origin(), self.distance)
    }

    /// Some paths start before the wave, and some after.
    fn first_tick(path: usize) -> u32 {
        8 + path as u32 / 6
    }

    /// The crossings within `rows`, by the wide kernel at a `level` or else by the scalar one.
    fn cross(&self, rows: usize, level: Option<Level>) -> [Option<Crossing>; PATHS] {
        let [xs, ys] = [0, 1].map(|axis| {
            let offset = |cell: usize| self.motions[cell % PATHS][axis] * (cell / PATHS) as f64;
            (0..rows * PATHS)
                .map(|cell| offset(cell) as f32)
                .collect::<Vec<_>>()
        });
        let places = Places {
            anchor: self.anchor(),
            offsets: [&xs, &ys],
            stride: PATHS,
            paths: PATHS,
        };
        let mut crossings = Crossings::default();
        crossings.prepare(&self.wave, places, Self::first_tick);
        let ring = Ring::new(&self.wave, self.rules, places.anchor);
        match level {
            Some(level) => {
                dispatch!(level, simd => wide::cross_all(simd, ring, places, &mut crossings.found))
            }
            None => scalar::cross_all(ring, places, &mut crossings.found),
        }
        std::array::from_fn(|path| crossings.get(path))
    }
}

fn scene(distance: impl Strategy<Value = f64>) -> impl Strategy<Value = Scene> {
    let heading = || {
        prop_oneof![
            prop::sample::select(&[0.0, 90.0, 180.0]),
            0.0..360.0,
            0.0..360.0
        ]
        .prop_map(Heading::from_degrees)
    };
    let speed = prop_oneof![Just(0.0), Just(8.0), 0.0..8.0];
    let motion = (heading(), speed).prop_map(|(course, speed)| course.unit() * speed);
    let rules = prop::sample::select(&[Rules::Classic, Rules::Royale]);
    (
        rules,
        heading(),
        0.1..3.0,
        distance,
        prop::array::uniform24(motion),
    )
        .prop_map(|(rules, bearing, power, distance, motions)| Scene {
            rules,
            wave: Wave::new(Point::new(400.0, 300.0), 10, power, bearing, 1.0),
            distance,
            motions,
        })
}

fn levels() -> impl Iterator<Item = Level> {
    let levels = [
        Some(Level::baseline()),
        Some(Level::new()),
        #[cfg(target_arch = "x86_64")]
        Level::new().as_avx2().map(Level::Avx2),
    ];
    levels.into_iter().flatten()
}

fn bits(crossing: Option<Crossing>) -> Option<(u64, u64, usize)> {
    crossing.map(|it| (it.span.low.to_bits(), it.span.high.to_bits(), it.last_row))
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn every_kernel_gives_the_same_bits(scene in scene(prop_oneof![0.0..80.0, 80.0..1400.0]), rows in 1..120usize) {
        let scalar = scene.cross(rows, None).map(bits);
        for level in levels() {
            prop_assert_eq!(scene.cross(rows, Some(level)).map(bits), scalar, "in {:?}", level);
        }
    }
}

proptest! {
    #![proptest_config(config(256))]

    #[test]
    fn crossings_agree_with_the_plain_intersection(scene in scene(80.0..700.0)) {
        const ROWS: usize = 300;
        for (path, crossing) in scene.cross(ROWS, Some(Level::new())).into_iter().enumerate() {
            let places = (1..ROWS).map(|row| scene.anchor() + scene.motions[path] * row as f64);
            let exact = scene.wave.intersect(scene.rules, Scene::first_tick(path) + 1, places).unwrap();
            let span = crossing.unwrap().span;
            let error = (span.low - exact.low.max(-FRAC_PI_2)).abs() + (span.high - exact.high.min(FRAC_PI_2)).abs();
            prop_assert!(error < 2e-4, "{span:?} is not {exact:?}");
        }
    }
}
