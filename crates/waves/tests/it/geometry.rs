use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use robosurf_physics::{Bullet, Drive, Field, Heading, Point, Rules, Segment, Tank};
use robosurf_waves::strategies::{self, heading, rules};
use robosurf_waves::{Intersection, Trajectory, Wave, Waves};

const FIRED: u32 = 40;
const ORIGIN: Point = Point::new(1000.0, 1000.0);

fn field() -> Field {
    Field::new(2000, 2000).unwrap()
}

/// A wave, and its target's places from the tick it is fired.
fn chase() -> impl Strategy<Value = (Rules, Wave, Vec<Point>)> {
    let target = (70.0..300.0, heading(), -8.0..8.0, -0.2..0.2, -8.0..8.0);
    (rules(), heading(), 0.1..3.0, target).prop_map(
        |(rules, bearing, power, (range, heading, velocity, turn, speed))| {
            let tank = Tank::new(bearing.project(ORIGIN, range), heading, velocity);
            let path = std::iter::successors(Some(tank), |&it| {
                Some(rules.step(field(), it, Drive::new(turn, speed)).tank)
            });
            (
                rules,
                Wave::new(ORIGIN, FIRED, power, bearing, 1.0),
                path.take(150).map(|it| it.position).collect(),
            )
        },
    )
}

/// The stretches of a bullet, by tick, from the first that the rules test.
fn stretches(rules: Rules, mut bullet: Bullet, fired: u32) -> impl Iterator<Item = (u32, Segment)> {
    let flight = (fired..)
        .map(move |tick| (tick, bullet.advance()))
        .skip(rules.hit_lead() as usize);
    flight.take_while(move |(_, stretch)| !rules.bullet_is_out(field(), stretch.end))
}

fn carried(wave: &Wave, offset: f64) -> Bullet {
    Bullet::new(wave.origin(), wave.bearing() + offset, wave.power())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn guess_factors_go_both_ways(direction in -1.0..1.0, one in 0.1..0.9, other in 0.1..0.9, factor in -1.0..1.0) {
        let wave = Wave::new(ORIGIN, FIRED, 2.0, Heading::NORTH, direction).with_escape(one, other);
        prop_assert!((wave.factor_of(wave.heading(factor)) - factor).abs() < 1e-9);
        prop_assert!((wave.factor_to(wave.heading(factor).project(ORIGIN, 300.0)) - factor).abs() < 1e-9);
        prop_assert_eq!(wave.offset(1.0), if direction < 0.0 { -other } else { one });
    }

    #[test]
    fn a_bullet_hits_exactly_within_the_intersection((rules, wave, path) in chase()) {
        let mut exact = Intersection::default();
        (FIRED..).zip(&path).for_each(|(tick, &centre)| exact.add(&wave, rules, tick, centre));
        let span = wave.intersect(rules, FIRED, path.iter().copied()).unwrap();
        let plain = exact.span().unwrap();
        prop_assert!((plain.low - span.low).abs() < 1e-9 && (plain.high - span.high).abs() < 1e-9);
        let spread = (-10..70).map(|part| span.low + span.width() * (f64::from(part) + 0.5) / 60.0);
        for offset in spread.chain([span.low - 1e-8, span.low + 1e-8, span.high - 1e-8, span.high + 1e-8]) {
            let mut flight = stretches(rules, carried(&wave, offset), FIRED);
            let hits = flight.any(|(tick, stretch)| rules.hit_shape(path[(tick - FIRED) as usize]).touches(&stretch));
            prop_assert_eq!(hits, exact.contains(offset), "offset {}", offset);
        }
    }

    #[test]
    fn shadows_are_where_bullets_meet((rules, wave, path) in chase(), aim in -0.6..0.6, power in 0.1..3.0, fired in 36..46u32) {
        let ours = Bullet::new(path[0], wave.bearing().opposite() + aim, power);
        let mut shadows = Vec::new();
        Trajectory::new(rules, field(), ours, fired).shadows(&wave, |shadow| shadows.push(shadow));
        // Later the wave's own bullet may have left the field.
        shadows.retain(|shadow| shadow.tick < FIRED + 45);
        let cast = shadows.iter().map(|shadow| shadow.span.middle());
        for offset in cast.chain((-50..50).map(|part| (f64::from(part) + 0.5) / 40.0)) {
            let meeting = stretches(rules, carried(&wave, offset), FIRED).take(50).find_map(|(tick, theirs)| {
                let (our_tick, _) = stretches(rules, ours, fired).find(|(_, stretch)| stretch.crosses(&theirs))?;
                match our_tick.abs_diff(tick) {
                    0 => Some((1.0, tick)),
                    1 if rules.shuffles_bullets() => Some((0.5, tick.max(our_tick))),
                    _ => None,
                }
            });
            let shadow = shadows.iter().find(|shadow| shadow.span.contains(offset));
            prop_assert_eq!(shadow.map(|shadow| (shadow.certainty, shadow.tick)), meeting.filter(|&(_, tick)| tick < FIRED + 45));
        }
    }

    #[test]
    fn a_wave_is_handed_over_once_with_its_whole_visit((rules, wave, path) in chase()) {
        let mut waves = Waves::new(rules);
        waves.launch(1, wave, ());
        let mut visits = Vec::new();
        (FIRED..).zip(&path).for_each(|(tick, &centre)| waves.advance(tick, centre, |flight| visits.push(flight.visit)));
        prop_assert_eq!(visits, [wave.intersect(rules, FIRED, path)]);
    }
}

#[test]
fn a_gap_between_scans_is_driven_straight() {
    let wave = Wave::new(ORIGIN, FIRED, 2.0, Heading::NORTH, 1.0);
    let place = |tick: u32| Point::new(1000.0 + 8.0 * f64::from(tick - FIRED), 1200.0);
    let mut waves = Waves::new(Rules::Classic);
    waves.launch(1, wave, ());
    let mut visits = Vec::new();
    (FIRED..90)
        .step_by(8)
        .for_each(|tick| waves.advance(tick, place(tick), |flight| visits.push(flight.visit)));
    assert_eq!(
        visits,
        [wave.intersect(Rules::Classic, FIRED, (FIRED..).map(place))]
    );
}

#[test]
fn a_bullet_is_matched_to_its_shooters_real_wave_once() {
    let wave = |fired| Wave::new(ORIGIN, fired, 2.0, Heading::NORTH, 1.0);
    let mut waves = Waves::new(Rules::Classic);
    for fired in 30..60 {
        waves.launch(1, wave(fired), "virtual");
    }
    waves.confirm(2, wave(40), "another shooter's");
    waves.confirm(1, wave(40), "right");
    waves.confirm(1, wave(54), "later");
    assert_eq!((waves.iter().count(), waves.surfable().count()), (31, 3));
    let bullet = Bullet::new(Point::new(1000.0, 1280.0), Heading::NORTH, 2.0);
    assert_eq!(
        waves.match_bullet(1, &bullet, 60).map(|flight| flight.data),
        Some("right")
    );
    assert_eq!(
        waves.match_bullet(1, &bullet, 60).map(|flight| flight.data),
        None
    );
}

#[test]
fn a_stopped_bullet_keeps_only_the_shadows_that_it_has_cast() {
    let wave = Wave::new(ORIGIN, FIRED, 2.0, Heading::NORTH, 1.0);
    let count = |stopped| {
        let bullet = Bullet::new(Point::new(1000.0, 1400.0), Heading::SOUTH + 0.2, 2.0);
        let (mut ours, mut shadows) = (Trajectory::new(Rules::Classic, field(), bullet, FIRED), 0);
        ours.stop(stopped);
        ours.shadows(&wave, |_| shadows += 1);
        shadows
    };
    assert_eq!(count(FIRED + 10), 0);
    assert!(count(FIRED + 20) > 0);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_bullet_that_is_fired_with_a_wave_rides_on_it(wave in strategies::wave(Field::DUEL), factor in -1.0..1.0, ticks in 1..60_u32) {
        let mut bullet = Bullet::new(wave.origin(), wave.heading(factor), wave.power());
        (0..ticks).for_each(|_| _ = bullet.advance());
        let flown = (bullet.position() - wave.origin()).norm();
        prop_assert!((flown - wave.radius(wave.fired() + ticks)).abs() < 1e-6);
        prop_assert!((wave.factor_to(bullet.position()) - factor).abs() < 1e-6);
    }
}
