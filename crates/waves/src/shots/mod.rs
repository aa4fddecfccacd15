//! Opponents' shots, worked out from the drops in their energy.

mod account;
mod crossfire;
mod gun;
mod habits;
mod own;
mod setup;
mod sighting;
mod wall;

use robosurf_physics::constants::{INACTIVITY_DRAIN, RAM_DAMAGE};
use robosurf_physics::{Field, Point, Rules, Tank, bullet_damage, bullet_refund, power_for_damage};

use account::Account;
use crossfire::Crossfire;
use own::{Loss, OwnAccount};
use setup::Game;
use sighting::Sighting;

/// A bullet that an opponent has fired.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shot {
    /// Who fired it.
    pub shooter: usize,
    /// The tick whose position the bullet left from: one before the scan that showed the drop.
    pub tick: u32,
    /// The first tick that it can have left from. It is less than `tick` only after a gap between scans.
    pub earliest: u32,
    /// Where the shooter was at `tick`.
    pub origin: Point,
    /// The energy that it was fired with.
    pub power: f64,
}

impl Shot {
    /// A shot that is known to have left `origin` at `tick`.
    pub fn new(shooter: usize, tick: u32, origin: Point, power: f64) -> Self {
        Self {
            shooter,
            tick,
            earliest: tick,
            origin,
            power,
        }
    }
}

/// Something that the game told us about, and that changed an energy.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Impact {
    /// Our bullet hit an opponent.
    Dealt {
        /// Whom it hit.
        victim: usize,
        /// Its power.
        power: f64,
    },
    /// An opponent's bullet hit us.
    Taken {
        /// Who fired it.
        shooter: usize,
        /// Its power.
        power: f64,
    },
    /// We collided with an opponent, which cost each of us the ram damage once.
    Ram {
        /// With whom.
        other: usize,
    },
    /// We drove into a wall.
    Wall,
}

/// Finds opponents' shots by keeping an account of each one's energy. What no hit, refund, ram, wall or inactivity
/// drain explains was spent on a bullet. In a melee, opponents' hits on each other are worked out from the shots found.
///
/// One detector lasts a battle, since it learns whom walls hurt. Call [`Self::start_round`] before each round. On each
/// tick that you see, call [`Self::advance`], and then [`Self::scan`] for each opponent on the radar.
///
/// ```
/// use robosurf_physics::{Field, Heading, Point, Rules, Tank};
/// use robosurf_waves::ShotDetector;
///
/// let mut detector = ShotDetector::new(Rules::Classic, Field::DUEL, 0.1, 2);
/// let enemy = Tank::new(Point::new(400.0, 300.0), Heading::NORTH, 0.0);
/// detector.advance(40, 100.0, 0.0, []);
/// assert_eq!(detector.scan(1, enemy, 100.0), None);
///
/// detector.advance(41, 100.0, 0.0, []);
/// let shot = detector.scan(1, enemy, 98.0).unwrap();
/// assert_eq!((shot.tick, shot.power), (40, 2.0));
/// ```
#[derive(Clone, Debug)]
pub struct ShotDetector {
    game: Game,
    tick: u32,
    own: OwnAccount,
    accounts: Vec<Account>,
    crossfire: Crossfire,
}

impl ShotDetector {
    /// A detector for a battle of that many `bots`, ourselves included, numbered from 0.
    pub fn new(rules: Rules, field: Field, gun_cooling: f64, bots: usize) -> Self {
        let game = Game {
            rules,
            field,
            cooling: gun_cooling,
            duel: bots <= 2,
        };
        Self {
            game,
            tick: 0,
            own: OwnAccount::default(),
            accounts: vec![Account::default(); bots],
            crossfire: Crossfire::new(bots),
        }
    }

    /// Forgets the last round's energies, and keeps what it showed of each opponent's habits.
    pub fn start_round(&mut self) {
        self.tick = 0;
        self.own = OwnAccount::default();
        self.accounts.iter_mut().for_each(Account::start_round);
        self.crossfire.clear();
    }

    /// Moves on to `tick`, which ends with our own `energy` and `gun_heat`, and in which the game reported `impacts`.
    ///
    /// Our own energy is how the inactivity drain shows, and the hits that a skipped turn kept from us.
    ///
    /// # Panics
    /// If an impact names a bot that is not in the battle.
    pub fn advance(
        &mut self,
        tick: u32,
        energy: f64,
        gun_heat: f64,
        impacts: impl IntoIterator<Item = Impact>,
    ) {
        let elapsed = tick.saturating_sub(self.tick);
        self.tick = tick;
        for account in &mut self.accounts {
            account.pass(&self.game, elapsed);
        }
        for impact in impacts {
            self.book_own_side(impact);
            self.book_opponents_side(impact);
        }
        let change = match self.own.settle(&self.game, elapsed, energy, gun_heat) {
            Loss::Explained => return,
            Loss::Drain { ticks } => -INACTIVITY_DRAIN * f64::from(ticks),
            // In a melee there is no telling whose hit it was.
            Loss::Unreported(_) if !self.game.duel => return,
            Loss::Unreported(loss) if loss > 0.0 => {
                for account in &mut self.accounts {
                    account.doubt_hit(loss);
                }
                bullet_refund(power_for_damage(loss))
            }
            Loss::Unreported(loss) => {
                let our_power = -loss / bullet_refund(1.0);
                -bullet_damage(our_power)
            }
        };
        for account in &mut self.accounts {
            account.book_after_radar(&self.game, change);
        }
    }

    /// Takes in what happened to a teammate in this tick. Call it after [`Self::advance`], and before the tick's scans.
    ///
    /// # Panics
    /// If the impact names a bot that is not in the battle.
    pub fn book_teammates(&mut self, impact: Impact) {
        self.book_opponents_side(impact);
    }

    /// Takes in this tick's scan of bot `id`, and returns the shot that it fired since its last scan, if any.
    ///
    /// # Panics
    /// If `id` is not in the battle.
    pub fn scan(&mut self, id: usize, tank: Tank, energy: f64) -> Option<Shot> {
        let tick = self.tick;
        let sighting = Sighting { tick, tank, energy };
        let shot = self.accounts[id].settle(&self.game, &mut self.crossfire, id, sighting);
        if !self.game.duel {
            self.crossfire.saw(id, tank.position);
            if let Some(shot) = shot {
                self.crossfire.fired(self.game.field, shot);
            }
        }
        shot
    }

    /// The least heat that the gun of bot `id` can have now.
    ///
    /// # Panics
    /// If `id` is not in the battle.
    #[inline]
    pub fn gun_heat(&self, id: usize) -> f64 {
        self.accounts[id].gun_heat()
    }

    fn book_own_side(&mut self, impact: Impact) {
        match impact {
            Impact::Dealt { power, .. } => self.own.book(bullet_refund(power)),
            Impact::Taken { power, .. } => self.own.book(-bullet_damage(power)),
            Impact::Ram { .. } => self.own.book(-RAM_DAMAGE),
            Impact::Wall => self.own.hit_wall(),
        }
    }

    fn book_opponents_side(&mut self, impact: Impact) {
        match impact {
            Impact::Dealt { victim, power } => {
                self.accounts[victim].book_after_radar(&self.game, -bullet_damage(power));
            }
            Impact::Taken { shooter, power } => {
                self.accounts[shooter].book_after_radar(&self.game, bullet_refund(power));
                self.crossfire.hit_us(shooter, power);
            }
            Impact::Ram { other } => self.accounts[other].book_ram(),
            Impact::Wall => {}
        }
    }
}
