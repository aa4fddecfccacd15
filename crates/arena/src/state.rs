//! The state of a battle, and the steps of a tick that both rule sets share.

use std::ops::Range;

use robosurf_api::{Battle, BotId, Event, Message, Observation, Scan, Score};
use robosurf_physics::{Bullet, Field, Rules, Step, Tank};

use crate::role::Role;
use crate::scoreboard::Scoreboard;
use crate::shell::Shell;
use crate::unit::Unit;

#[derive(Clone, Debug)]
pub(crate) struct State {
    pub rules: Rules,
    pub field: Field,
    pub gun_cooling: f64,
    pub inactivity_ticks: u32,
    pub units: Vec<Unit>,
    /// The bots of each entrant.
    pub sides: Vec<Range<BotId>>,
    pub shells: Vec<Shell>,
    pub board: Scoreboard,
    /// Who has died since deaths were last announced.
    pub deaths: Vec<BotId>,
    /// The ticks since the last activity.
    pub idle: u32,
    /// The energy lost since classic last saw activity. It carries over between rounds.
    pub activity: f64,
    pub decided: bool,
    pub scratch: Scratch,
    pub tick: u32,
    shots: u64,
}

/// One tank's side of a collision in Tank Royale.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Side {
    pub id: BotId,
    pub other: BotId,
    /// Whether it drove into the other.
    pub our_fault: bool,
}

/// Buffers that are kept so that a tick allocates nothing.
#[derive(Clone, Debug)]
pub(crate) struct Scratch {
    pub steps: Vec<Step>,
    pub queue: Vec<usize>,
    pub touched: Vec<usize>,
    pub rams: Vec<[Side; 2]>,
    pub scores: Vec<Score>,
}

impl Scratch {
    fn with_capacity(items: usize) -> Self {
        Self {
            steps: Vec::with_capacity(items),
            queue: Vec::with_capacity(items),
            touched: Vec::with_capacity(items),
            rams: Vec::with_capacity(items),
            scores: Vec::with_capacity(items),
        }
    }
}

impl State {
    pub fn new(battle: &Battle) -> Self {
        let bots = battle.bots().count();
        // Room for a busy tick, since the busiest so far can come in any round.
        let busy = 8 * bots;
        let unit = |role| {
            let mut seen = Observation::default();
            seen.scans = Vec::with_capacity(bots.min(16));
            seen.events = Vec::with_capacity(16);
            Unit::new(battle.rules, role, Tank::default(), seen)
        };
        Self {
            rules: battle.rules,
            field: battle.field,
            gun_cooling: battle.gun_cooling,
            inactivity_ticks: battle.inactivity_ticks,
            units: Role::all(battle).into_iter().map(unit).collect(),
            sides: battle.sides().collect(),
            shells: Vec::with_capacity(busy),
            board: Scoreboard::new(bots),
            deaths: Vec::with_capacity(bots),
            idle: 0,
            activity: 0.0,
            decided: true,
            scratch: Scratch::with_capacity(busy),
            tick: 0,
            shots: 0,
        }
    }

    /// Forgets what the last tick showed.
    #[inline]
    pub fn begin_tick(&mut self) {
        self.shells.retain(Shell::is_flying);
        for unit in &mut self.units {
            unit.before = unit.status;
            unit.seen.clear_news();
        }
    }

    pub fn living(&mut self) -> impl Iterator<Item = &mut Unit> {
        self.units.iter_mut().filter(|unit| unit.alive)
    }

    /// That bot's side, itself included.
    #[inline]
    pub fn team_of(&self, bot: BotId) -> Range<BotId> {
        self.sides[self.units[bot].role.side].clone()
    }

    #[inline]
    pub fn are_allies(&self, one: BotId, other: BotId) -> bool {
        self.units[one].role.side == self.units[other].role.side
    }

    pub fn count_living(&self, bots: Range<BotId>) -> usize {
        self.units[bots].iter().filter(|unit| unit.alive).count()
    }

    /// How many sides still have a tank.
    pub fn sides_left(&self) -> usize {
        let lives = |side: &&Range<BotId>| self.count_living(Range::clone(side)) > 0;
        self.sides.iter().filter(lives).count()
    }

    #[inline]
    pub fn tell(&mut self, bot: BotId, event: Event) {
        self.units[bot].seen.events.push(event);
    }

    /// Fires a bot's gun if it has asked for that and can, and returns the power. The caller charges for it.
    #[inline]
    pub fn fire(&mut self, bot: BotId) -> Option<f64> {
        let Unit {
            status,
            orders,
            alive,
            ..
        } = &self.units[bot];
        if !alive {
            return None;
        }
        let power = self
            .rules
            .shot_power(orders.fire?, status.energy, status.gun_heat)?;
        self.launch(
            bot,
            Bullet::new(status.tank.position, status.turret.gun, power),
        );
        Some(power)
    }

    #[inline]
    pub fn launch(&mut self, owner: BotId, bullet: Bullet) {
        self.shots += 1;
        self.shells.push(Shell::new(self.shots, owner, bullet));
    }

    pub fn scan(&mut self, rescan: bool) {
        for id in 0..self.units.len() {
            let Some(sweep) = self.units[id].sweep(rescan) else {
                continue;
            };
            for other in 0..self.units.len() {
                let them = &self.units[other];
                if other != id && them.alive && sweep.sees(them.status.tank.position, &them.shape) {
                    let scan = Scan::new(other, them.status.tank, them.status.energy);
                    if self.are_allies(id, other) {
                        self.units[id].seen.teammate_scans.push(scan);
                    } else {
                        self.units[id].seen.scans.push(scan);
                    }
                }
            }
        }
    }

    /// Hands that bot's messages to its living teammates.
    #[inline]
    pub fn deliver(&mut self, sender: BotId) {
        for index in 0..self.units[sender].outbox.len() {
            for teammate in self.team_of(sender).filter(|&id| id != sender) {
                let Message { to, bytes, .. } = &self.units[sender].outbox[index];
                if self.units[teammate].alive && to.is_none_or(|to| to == teammate) {
                    let copy = Message::new(sender, None, bytes.clone());
                    self.units[teammate].seen.messages.push(copy);
                }
            }
        }
    }

    /// Tells the dead and the living of this tick's deaths.
    pub fn announce_deaths(&mut self) {
        for index in 0..self.deaths.len() {
            let dead = self.deaths[index];
            self.tell(dead, Event::Died);
            let side = self.units[dead].role.side;
            for unit in self.living() {
                unit.seen.events.push(if unit.role.side == side {
                    Event::TeammateDied(dead)
                } else {
                    Event::EnemyDied(dead)
                });
            }
        }
        self.deaths.clear();
    }
}
