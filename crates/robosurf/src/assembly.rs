//! The bot that parts make together, and the one order in which they are called.

use std::any::Any;

use robosurf_api::{Bot, BotId, Briefing, Canvas, Command, Observation, Outbox};
use robosurf_physics::Drive;

use crate::parts::{Aim, LinkedGun, Movement, Radar, Takeover};
use crate::plan::NoPlan;
use crate::world::World;

/// A bot made of any radar, movement and gun.
///
/// On each tick every part observes, and then one part decides each order. The movement hears of each bullet as it is
/// fired, and the gun gets the movement's [`Plan`](crate::Plan). A [`Switch`](crate::Switch) makes one part of two.
pub struct Assembly<R, M, G> {
    world: World,
    radar: R,
    movement: M,
    gun: G,
    takeovers: Vec<Box<dyn KeptTakeover>>,
}

/// A takeover that can be found again by its type.
trait KeptTakeover: Takeover + Any {}

impl<T: Takeover + Any> KeptTakeover for T {}

impl<R: Radar, M: Movement, G: LinkedGun> Assembly<R, M, G> {
    /// Plugs the parts together.
    pub fn new(briefing: &Briefing, radar: R, movement: M, gun: G) -> Self {
        Self {
            world: World::new(briefing),
            radar,
            movement,
            gun,
            takeovers: Vec::new(),
        }
    }

    /// The same bot, with a part that can take over from its movement and gun. One that was added earlier goes first.
    #[must_use]
    pub fn with_takeover(mut self, takeover: impl Takeover + 'static) -> Self {
        self.takeovers.push(Box::new(takeover));
        self
    }

    /// Its movement and its gun.
    pub fn parts(&self) -> (&M, &G) {
        (&self.movement, &self.gun)
    }

    /// Its movement and its gun, to tell them what is [remembered](crate::memory).
    pub fn parts_mut(&mut self) -> (&mut M, &mut G) {
        (&mut self.movement, &mut self.gun)
    }

    /// Its first takeover of the type `T`.
    pub fn takeover<T: Takeover + 'static>(&self) -> Option<&T> {
        (self.takeovers.iter()).find_map(|it| (&**it as &dyn Any).downcast_ref())
    }

    /// The same, to change.
    pub fn takeover_mut<T: Takeover + 'static>(&mut self) -> Option<&mut T> {
        (self.takeovers.iter_mut()).find_map(|it| (&mut **it as &mut dyn Any).downcast_mut())
    }

    /// What its parts know.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The orders of all its parts.
    fn play(&mut self, canvas: &mut Canvas) -> (Drive, Aim) {
        self.observe();
        self.take_over(canvas).unwrap_or_else(|| self.fight(canvas))
    }

    /// Where the body follows a recording, only the gun has anything to decide.
    fn ride(&mut self, canvas: &mut Canvas) -> (Drive, Aim) {
        let world = &self.world;
        self.radar.observe(world);
        self.gun.observe(world);
        let drive = Drive::new(0.0, world.me().tank.velocity);
        (
            drive,
            self.gun.aim(world, world.after(drive), &NoPlan, canvas),
        )
    }

    fn observe(&mut self) {
        self.radar.observe(&self.world);
        self.movement.observe(&self.world);
        self.gun.observe(&self.world);
        for takeover in &mut self.takeovers {
            takeover.observe(&self.world);
        }
    }

    fn take_over(&mut self, canvas: &mut Canvas) -> Option<(Drive, Aim)> {
        let world = &self.world;
        self.takeovers.iter_mut().find_map(|takeover| {
            let (drive, aim) = takeover.orders(world, canvas)?;
            let free_gun = || {
                self.gun
                    .aim(world, world.after(drive), takeover.plan(), canvas)
            };
            Some((drive, aim.unwrap_or_else(free_gun)))
        })
    }

    fn fight(&mut self, canvas: &mut Canvas) -> (Drive, Aim) {
        // The shot is told of first, so that the movement can count on its shadows.
        self.world.announce_shot(self.gun.firing());
        let world = &self.world;
        let drive = self.movement.drive(world, canvas);
        let plan = self.movement.plan();
        (drive, self.gun.aim(world, world.after(drive), plan, canvas))
    }
}

impl<R: Radar, M: Movement, G: LinkedGun> Bot for Assembly<R, M, G> {
    fn tick(&mut self, seen: &Observation, canvas: &mut Canvas) -> Command {
        self.world.observe(seen);
        let (drive, aim) = if self.world.briefing().is_passenger {
            self.ride(canvas)
        } else {
            self.play(canvas)
        };
        let command = Command::default()
            .driving(drive)
            .turning_gun(aim.turn)
            .turning_radar(self.radar.turn(&self.world))
            .firing(aim.fire);
        self.world.commit(&command);
        command
    }

    fn tell_team(&mut self, outbox: &mut Outbox) {
        // A report fits unless the bot around this one has filled the outbox, and then that bot's messages go first.
        let _ = self.world.tell_team(outbox);
    }

    fn meet(&mut self, opponent: BotId, name: &str) {
        self.world.meet(opponent, name);
    }
}
