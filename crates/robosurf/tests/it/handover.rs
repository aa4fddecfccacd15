//! Parts that are not in charge still see every tick, and so can take over at once.

use std::sync::{Arc, Mutex};

use robosurf::api::{Battle, Blueprint, Canvas, Engine, Start};
use robosurf::guns::Unarmed;
use robosurf::movements::{Dodger, Surfer, fitted_ensemble};
use robosurf::physics::{Drive, Heading, Point};
use robosurf::surf::Threat;
use robosurf::waves::{Span, Trajectory};
use robosurf::{Aim, Assembly, OldestSeen, Switch, Takeover, World};
use robosurf_arena::Arena;

const HANDOVER: u32 = 200;

/// Holds the tank still until the handover.
struct Hold;

impl Takeover for Hold {
    fn orders(&mut self, world: &World, _: &mut Canvas) -> Option<(Drive, Option<Aim>)> {
        (world.tick() < HANDOVER).then_some((Drive::STOP, None))
    }
}

#[derive(Default)]
struct Calls {
    observed: Vec<u32>,
    dodged: Vec<(u32, Vec<Threat>)>,
}

/// Stands still, and notes how it is called.
#[derive(Clone, Default)]
struct Spy(Arc<Mutex<Calls>>);

impl Dodger for Spy {
    fn observe(&mut self, world: &World) {
        self.0.lock().unwrap().observed.push(world.tick());
    }

    fn dodge(&mut self, world: &World, threats: &[Threat], _: u32, _: &mut Canvas) -> Drive {
        let call = (world.tick(), threats.to_vec());
        self.0.lock().unwrap().dodged.push(call);
        Drive::STOP
    }

    fn cover(&self, _: &[Threat], _: &Trajectory, _: Point) -> f64 {
        0.0
    }
}

/// One round against `gun`. After the handover, the first dodger has the even ticks and the second the odd ones.
fn calls(gun: &str) -> [Calls; 2] {
    let spies = [Spy::default(), Spy::default()];
    let [even, odd] = spies.clone();
    let bot = Blueprint::tunable("a", "", move |briefing, (threats, models)| {
        let dodger = Switch::new(|_, world| world.tick() % 2 == 0, even.clone(), odd.clone());
        let surfer = Surfer::with_dodger(briefing, threats, fitted_ensemble(models), dodger);
        Assembly::new(briefing, OldestSeen::default(), surfer, Unarmed).with_takeover(Hold)
    });
    let mut battle = Battle::new([bot, crate::bot(gun)]);
    battle.rounds = 1;
    let start = |x| Start {
        x: Some(x),
        y: Some(300.0),
        heading: Some(Heading::NORTH),
    };
    battle.starts = vec![start(200.0), start(650.0)];
    Arena::new().play(&battle, &mut ()).unwrap();
    spies.map(|spy| std::mem::take(&mut *spy.0.lock().unwrap()))
}

#[test]
fn every_part_observes_every_tick_and_one_decides() {
    for (calls, first) in calls("head-on:speed=0,power=1").iter().zip(HANDOVER..) {
        let ticks = calls.observed.len() as u32;
        assert!(ticks > HANDOVER + 10 && calls.observed.iter().copied().eq(0..ticks));
        assert!(
            calls
                .dodged
                .iter()
                .map(|call| call.0)
                .eq((first..ticks).step_by(2))
        );
    }
}

#[test]
fn a_surfer_takes_over_knowing_the_waves_in_the_air() {
    let [even, _] = calls("head-on:speed=0,power=1");
    let (tick, threats) = &even.dodged[0];
    assert_eq!(*tick, HANDOVER);
    assert!(threats[0].wave().fired() + 10 < HANDOVER);
}

#[test]
fn a_surfer_takes_over_knowing_where_the_bullets_were() {
    let danger_at = |skew: f64, offset: f64| {
        let [even, _] = calls(&format!("head-on:speed=0,power=1,skew={skew}"));
        let threat = &even.dodged[0].1[0];
        threat.danger(Span::new(offset - 0.01, offset + 0.01))
    };
    assert!(danger_at(0.035, 0.035) > 1.5 * danger_at(-0.035, 0.035));
}
