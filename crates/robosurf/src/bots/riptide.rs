//! Riptide: path surfing and a nearest-neighbour gun, each of which knows the other's mind.

use robosurf_api::{Blueprint, Bot, BotId, Canvas, Command, Observation};
use robosurf_physics::Tank;
use robosurf_waves::Trajectory;

use crate::guns::{Intelligence, NeighbourGun};
use crate::learn::HitRate;
use crate::movements::PathSurfer;
use crate::{OldestSeen, Radar, World};

pub(super) fn blueprint() -> Blueprint {
    Blueprint::tunable(
        "riptide",
        "Path surfing, a fitted nearest-neighbour gun, and active shadows",
        |briefing, ((surfing, guessing), targeting)| Riptide {
            world: World::new(briefing),
            radar: OldestSeen::default(),
            surfer: PathSurfer::new(briefing, surfing, guessing),
            gun: NeighbourGun::new(briefing, targeting),
        },
    )
}

struct Riptide {
    world: World,
    radar: OldestSeen,
    surfer: PathSurfer,
    gun: NeighbourGun,
}

impl Bot for Riptide {
    fn tick(&mut self, seen: &Observation, canvas: &mut Canvas) -> Command {
        self.world.observe(seen);
        let world = &self.world;
        // The gun goes first, so that the movement can count on the shadows of this tick's bullet.
        let fire = self.gun.pull(world);
        let drive = self.surfer.surf(world, fire.and_then(|power| world.shot_now(power)), canvas);
        let next = world.rules().step(world.field(), seen.me.tank, drive).tank;
        let turn = self.gun.turn(world, next, fire, &Briefed { surfer: &self.surfer, next }, canvas);
        let command =
            Command::default().driving(drive).turning_gun(turn).turning_radar(self.radar.turn(world)).firing(fire);
        self.world.commit(&command);
        command
    }
}

/// What the gun is told.
struct Briefed<'a> {
    surfer: &'a PathSurfer,
    next: Tank,
}

impl Intelligence for Briefed<'_> {
    fn fire_of(&self, enemy: BotId) -> (HitRate, f64) {
        self.surfer.fire_of(enemy)
    }

    fn cover(&self, bullet: &Trajectory) -> f64 {
        self.surfer.cover(bullet, self.next)
    }
}
