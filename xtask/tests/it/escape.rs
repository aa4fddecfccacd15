use robosurf::predict::{Controller, GoTo, Orbit, escape};
use robosurf::waves::Wave;
use robosurf_physics::constants::TANK_RADIUS;
use robosurf_physics::{Drive, relative};

use crate::*;

const LEGS: usize = 6;
const TICKS_PER_LEG: u32 = 8;

/// A way to flee: a compass heading and a target speed for each stretch of a few ticks.
#[derive(Clone, Copy)]
struct Plan([(f64, f64); LEGS]);

impl Controller for Plan {
    fn drive(&self, _: &Predictor, tank: &Tank, elapsed: u32) -> Drive {
        let (heading, speed) = self.0[((elapsed / TICKS_PER_LEG) as usize).min(LEGS - 1)];
        Drive::new(relative(heading - tank.heading.radians()), speed)
    }
}

/// The offset at which `wave` meets the centre of a tank that is at `path`'s points from its tick 0 on.
fn meeting(wave: &Wave, path: impl Iterator<Item = Point>) -> f64 {
    let mut last = (wave.origin(), 0.0);
    for (tick, at) in (0..).zip(path) {
        let lead = wave.ticks_to(at, tick);
        if lead <= 0.0 {
            return wave.offset_to(last.0 + (at - last.0) * (last.1 / (last.1 - lead)));
        }
        last = (at, lead);
    }
    unreachable!("paths are endless")
}

/// Climbs from a straight run forwards and one backwards to the plan that gets furthest to that `side`.
fn best_plan(predictor: Predictor, wave: &Wave, target: Tank, side: f64, rng: &mut Rng) -> Plan {
    let reach = |plan: Plan| {
        let path = predictor.path(target, plan).map(|step| step.tank.position);
        (
            side * meeting(wave, [target.position].into_iter().chain(path)),
            plan,
        )
    };
    let better = |a: (f64, Plan), b: (f64, Plan)| if b.0 > a.0 { b } else { a };
    let [forwards, backwards] = [1.0, -1.0].map(|sense| {
        let sideways = wave.bearing().radians() + sense * side * TAU / 4.0;
        (0..400).fold(reach(Plan([(sideways, 8.0 * sense); LEGS])), |best, _| {
            let (mut plan, first) = (best.1, rng.random_range(0..LEGS as u32) as usize);
            let (turn, push) = (
                rng.random_range(-1.0..1.0f64).powi(3),
                rng.random_range(-2.0..2.0f64).powi(3),
            );
            for (heading, speed) in plan.0[first..]
                .iter_mut()
                .take(rng.random_range(1..=LEGS as u32) as usize)
            {
                (*heading, *speed) = (*heading + turn, (*speed + push).clamp(-8.0, 8.0));
            }
            better(best, reach(plan))
        })
    });
    better(forwards, backwards).1
}

/// The offset at which `wave` meets a target that `controller` drives in the arena.
fn driven(predictor: Predictor, wave: &Wave, target: Tank, controller: impl Controller) -> f64 {
    let shooter = Tank::new(wave.origin(), Heading::NORTH, 0.0);
    let mut duel = Duel::new(predictor, [shooter, target], 0);
    let path = (0..).map(|elapsed| {
        let tank = duel.seen(1).me.tank;
        let drive = controller.drive(&predictor, &tank, elapsed);
        duel.play([Command::default(), Command::default().driving(drive)]);
        tank.position
    });
    meeting(wave, path)
}

/// How far the best of many straight runs gets. The climb can miss these where a wall is in its way.
fn best_straight_run(predictor: Predictor, wave: &Wave, target: Tank, side: f64) -> f64 {
    const DIRECTIONS: u32 = 72;
    const FAR: f64 = 1000.0;
    let run = |step: u32| {
        let way = Heading::from_radians(TAU * f64::from(step) / f64::from(DIRECTIONS));
        let goal = GoTo::new(target.position + way.unit() * FAR);
        side * driven(predictor, wave, target, goal)
    };
    (0..DIRECTIONS).map(run).fold(f64::MIN, f64::max)
}

#[test]
fn real_paths_keep_to_what_the_escape_angles_promise() {
    let mut excesses = Vec::new();
    let mut escapes = 0;
    for (predictor, mut rng) in cases(150, Field::DUEL) {
        let [origin, place] = [(); 2].map(|()| point(&mut rng, Field::DUEL));
        let range = (origin - place).norm();
        if range < 150.0 {
            continue;
        }
        let target = tank_at(&mut rng, place);
        let power = rng.random_range(0.1..3.0);
        let wave = Wave::new(origin, 0, power, Heading::between(origin, place), 1.0);
        let precise = escape::precise(&predictor, origin, wave.speed(), target);
        let walled = escape::within_walls(Field::DUEL, origin, wave.speed(), place);
        let half_a_tank = (TANK_RADIUS / range).atan();
        for (side, precise, walled) in [
            (1.0, precise.clockwise, walled.clockwise),
            (-1.0, precise.anticlockwise, walled.anticlockwise),
        ] {
            let plan = best_plan(predictor, &wave, target, side, &mut rng);
            let searched = side * driven(predictor, &wave, target, plan);
            let orbited = side * driven(predictor, &wave, target, Orbit::new(origin, side * 8.0));
            let case = format!("{searched} {orbited} {precise} {walled} {target:?} {wave:?}");
            assert!(searched <= walled + 1e-4, "beyond the bound: {case}");
            assert!(
                orbited <= precise + 1e-9,
                "a plain orbit gets further: {case}"
            );
            let straight = best_straight_run(predictor, &wave, target, side);
            assert!(
                precise <= searched.max(orbited).max(straight) + half_a_tank,
                "no path gets there: {case}"
            );
            if searched > precise + half_a_tank {
                escapes += 1;
            }
            excesses.push((searched - precise).max(0.0).to_degrees());
        }
    }
    excesses.sort_by(f64::total_cmp);
    let searches = excesses.len();
    let [median, most, worst] =
        [50, 95, 100].map(|percent| excesses[(searches - 1) * percent / 100]);
    println!(
        "excess in {searches} searches: median {median:.2}°, 95% {most:.2}°, worst {worst:.2}°"
    );
    println!("{escapes} gain more than half a tank's width");
    assert!(20 * escapes <= searches);
}
