//! Finds a shot from an energy drop, and asks which guess factors hit us at each speed.
//!
//!     cargo run -p robosurf-waves --example incoming

use robosurf_physics::constants::GUN_COOLING;
use robosurf_physics::{Field, Heading, Point, Rules, Tank};
use robosurf_waves::{ShotDetector, Wave};

const RULES: Rules = Rules::Classic;
const ENEMY: usize = 1;
const NOW: u32 = 41;

fn main() {
    let me = Point::new(400.0, 500.0);
    let enemy = Tank::new(Point::new(400.0, 100.0), Heading::EAST, 0.0);

    // Two scans in a row show the enemy's energy falling by 1.9.
    let mut detector = ShotDetector::new(RULES, Field::DUEL, GUN_COOLING, 2);
    detector.advance(NOW - 1, 100.0, 0.0, []);
    detector.scan(ENEMY, enemy, 100.0);
    detector.advance(NOW, 100.0, 0.0, []);
    let shot = detector
        .scan(ENEMY, enemy, 98.1)
        .expect("only a shot explains the drop");
    println!("A shot of power {} left at tick {}.", shot.power, shot.tick);

    // Seen from the south, east is clockwise.
    let bearing = Heading::between(shot.origin, me);
    let wave = Wave::new(shot.origin, shot.tick, shot.power, bearing, 1.0);
    for speed in [8.0, 4.0, 0.0, -8.0] {
        let path = (0..).map(|ticks| Heading::EAST.project(me, speed * f64::from(ticks)));
        let span = wave
            .intersect(RULES, NOW, path)
            .expect("a wave is faster than a tank");
        println!(
            "At speed {speed:2}, guess factors {:.2?} hit.",
            wave.factors(span)
        );
    }
}
