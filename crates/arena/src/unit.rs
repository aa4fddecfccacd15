//! One tank, as the engine keeps it.

use robosurf_api::{Command, Message, Observation, Status};
use robosurf_physics::constants::START_GUN_HEAT;
use robosurf_physics::{Heading, HitShape, Rules, Step, Tank, Turret};

use crate::radar::Beam;
use crate::role::Role;

#[derive(Clone, Debug)]
pub(crate) struct Unit {
    pub role: Role,
    pub status: Status,
    /// Its state at the end of the tick before.
    pub before: Status,
    pub alive: bool,
    /// What is left of its latest orders, which a skipped turn goes on with.
    pub orders: Command,
    /// The messages that go with those orders.
    pub outbox: Vec<Message>,
    /// Where others meet it. After a ram that is not where it stands.
    pub shape: HitShape,
    /// Whether it rammed in the tick before, and so cannot turn.
    pub blocked: bool,
    /// Whether it hit a wall in the tick before.
    pub at_wall: bool,
    /// In Tank Royale, where its radar's last turn began. A disabled tank goes on scanning that slice.
    pub swept_from: Option<Heading>,
    pub seen: Observation,
}

impl Unit {
    /// `seen` is only taken for its buffers.
    pub fn new(rules: Rules, role: Role, tank: Tank, seen: Observation) -> Self {
        let status = Status::new(
            tank,
            Turret::new(tank.heading, tank.heading),
            rules.start_energy(role.is_leader, role.is_droid),
            START_GUN_HEAT,
        );
        Self {
            role,
            status,
            before: status,
            alive: true,
            orders: Command::default(),
            outbox: Vec::new(),
            shape: rules.hit_shape(tank.position),
            blocked: false,
            at_wall: false,
            swept_from: None,
            seen,
        }
    }

    /// Moves the body, and turns the gun and radar on it.
    #[inline]
    pub fn take(&mut self, rules: Rules, step: &Step) {
        let Command {
            gun_turn,
            radar_turn,
            ..
        } = self.orders;
        self.status.tank = step.tank;
        self.status.turret = rules.turn_turret(self.status.turret, step.turn, gun_turn, radar_turn);
        self.shape = rules.hit_shape(step.tank.position);
    }

    /// This tick's sweep. A tank that is wholly still has none, unless it asks to `rescan`.
    #[inline]
    pub fn sweep(&self, rescan: bool) -> Option<Beam> {
        let pose = |status: &Status| (status.tank.position, status.tank.heading, status.turret);
        let from = self.swept_from.unwrap_or(self.before.turret.radar);
        (self.alive && !self.role.is_droid && (rescan || pose(&self.status) != pose(&self.before)))
            .then(|| Beam::new(self.status.tank.position, from, self.status.turret.radar))
    }
}
