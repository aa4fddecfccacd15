//! Riptide's gun against an opponent that copies its movement.

use std::f64::consts::{FRAC_PI_2, PI};

use robosurf::api::{Battle, Blueprint, Bot, Canvas, Command, Engine, Observation};
use robosurf::physics::{Drive, Field, Heading};
use robosurf::{OldestSeen, Radar, Random, World};
use robosurf_arena::Arena;

use crate::bot;

/// Drives to its opponent's reflection in the field's centre, and fires at random, which keeps a surfer busy.
struct Copycat(World, OldestSeen, Random);

impl Bot for Copycat {
    fn tick(&mut self, seen: &Observation, _: &mut Canvas) -> Command {
        let Self(world, radar, random) = self;
        world.observe(seen);
        let command = Command::default().turning_radar(radar.turn(world));
        let Some(enemy) = world.closest().map(|it| it.latest.tank.position) else {
            return command;
        };
        let (me, centre) = (seen.me.tank, Field::DUEL.centre());
        let way = centre + (centre - enemy) - me.position;
        let turn = Heading::of(way) - me.heading;
        let drive = if turn.abs() < FRAC_PI_2 {
            Drive::new(turn, way.norm())
        } else {
            Drive::new(turn - PI.copysign(turn), -way.norm())
        };
        let aim = Heading::between(me.position, enemy) + random.between(-0.5..0.5);
        let command = command.driving(drive).turning_gun(aim - seen.me.turret.gun);
        command.firing(1.0)
    }
}

#[test]
fn aiming_at_the_reflection_hits_a_mirror_more() {
    let copycat = Blueprint::new("copycat", "", |briefing| {
        let random = Random::new(briefing.seed);
        Copycat(World::new(briefing), OldestSeen::default(), random)
    });
    let [with, without] = [true, false].map(|anti_mirror| {
        let aiming = "shield=false,cover=0,fixed_power=1";
        let riptide = bot(&format!("riptide:{aiming},anti_mirror={anti_mirror}"));
        let mut battle = Battle::new([riptide, copycat.clone()]);
        battle.rounds = 8;
        let outcome = Arena::new().play(&battle, &mut ()).unwrap();
        outcome.standings[0].score.bullet_damage
    });
    assert!(with > 1.25 * without, "{with} and {without}");
}
