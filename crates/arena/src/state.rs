//! The state of a battle, and the steps of a tick that both rule sets share.

use robosurf_api::{Battle, BotId, Event, Observation, Scan, Score};
use robosurf_physics::{Bullet, Field, Rules, Step, Tank};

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
        let bots = battle.roster.len();
        // Room for a busy tick, since the busiest so far can come in any round.
        let busy = 8 * bots;
        let unit = |_| {
            let mut seen = Observation::default();
            seen.scans = Vec::with_capacity(bots.min(16));
            seen.events = Vec::with_capacity(16);
            Unit::new(battle.rules, Tank::default(), seen)
        };
        Self {
            rules: battle.rules,
            field: battle.field,
            gun_cooling: battle.gun_cooling,
            inactivity_ticks: battle.inactivity_ticks,
            units: (0..bots).map(unit).collect(),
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
            unit.seen.scans.clear();
            unit.seen.events.clear();
        }
    }

    pub fn living(&mut self) -> impl Iterator<Item = &mut Unit> {
        self.units.iter_mut().filter(|unit| unit.alive)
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
                    self.units[id].seen.scans.push(scan);
                }
            }
        }
    }

    /// Tells the dead and the living of this tick's deaths.
    pub fn announce_deaths(&mut self) {
        for index in 0..self.deaths.len() {
            let dead = self.deaths[index];
            self.tell(dead, Event::Died);
            self.living()
                .for_each(|unit| unit.seen.events.push(Event::EnemyDied(dead)));
        }
        self.deaths.clear();
    }
}
