//! The one record of a tick, which every part of a bot reads.

mod team;

use ordered_float::OrderedFloat;
use robosurf_physics::constants::START_GUN_HEAT;
use robosurf_physics::{Bullet, Field, Rules, Tank};
use robosurf_waves::{Shot, Trajectory};

use crate::{Moment, RoundWatch, Track};
pub use team::Teammate;

/// The power that a gun is taken to have until it has fired.
pub const USUAL_POWER: f64 = 2.0;

/// Whose side a bot is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The bot that keeps the record.
    Us,
    /// It is tracked, but its shots are not surfed, and it is no target.
    Teammate,
    /// An opponent.
    Enemy,
}

/// A living opponent that has been seen in this round.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Enemy<'a> {
    /// Who it is.
    pub id: usize,
    /// Its latest scan.
    pub latest: &'a Moment,
    /// Its movement through the round.
    pub track: &'a Track,
}

/// A bullet that has hit a tank or another bullet, which shows where it was aimed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpentBullet {
    /// Who fired it.
    pub shooter: usize,
    /// Whose tank or bullet it hit.
    pub target: usize,
    /// The bullet, where the engine reported it.
    pub bullet: Bullet,
    /// Whether it hit the tank.
    pub hit: bool,
}

/// All that a bot has seen up to the present tick, and what is new in it. Bots are numbered from 0.
///
/// To write a tick, call [`start_tick`](Self::start_tick), and then the other methods that change it, as they apply.
/// They panic on a number that is not in the battle.
#[derive(Clone, Debug)]
pub struct Record {
    rules: Rules,
    field: Field,
    gun_cooling: f64,
    me: usize,
    bots: Vec<KnownBot>,
    round: RoundWatch,
    is_new_round: bool,
    tick: u32,
    enemies_left: usize,
    teammates_left: usize,
    scanned: Vec<usize>,
    shots: Vec<Shot>,
    spent: Vec<SpentBullet>,
    bullets: Vec<Trajectory>,
    teammates_bullets: Vec<Trajectory>,
    just_fired: Option<Trajectory>,
}

#[derive(Clone, Debug)]
struct KnownBot {
    side: Side,
    track: Track,
    is_alive: bool,
    gun_heat: f64,
    last_power: f64,
}

/// Writing.
impl Record {
    /// The record before a battle's first tick. `sides` has each bot's, in the order of their numbers.
    ///
    /// # Panics
    /// If none of them is [`Side::Us`].
    pub fn new(
        rules: Rules,
        field: Field,
        gun_cooling: f64,
        sides: impl IntoIterator<Item = Side>,
    ) -> Self {
        let unseen = |side| KnownBot {
            side,
            track: Track::default(),
            is_alive: true,
            gun_heat: START_GUN_HEAT,
            last_power: USUAL_POWER,
        };
        let bots: Vec<_> = sides.into_iter().map(unseen).collect();
        let me = bots.iter().position(|bot| bot.side == Side::Us);
        Self {
            rules,
            field,
            gun_cooling,
            me: me.expect("we are in the battle"),
            bots,
            round: RoundWatch::default(),
            is_new_round: true,
            tick: 0,
            enemies_left: 0,
            teammates_left: 0,
            scanned: Vec::new(),
            shots: Vec::new(),
            spent: Vec::new(),
            bullets: Vec::new(),
            teammates_bullets: Vec::new(),
            just_fired: None,
        }
    }

    /// Moves on to that tick of that round, in which nothing has happened yet.
    pub fn start_tick(&mut self, round: u32, tick: u32) {
        self.is_new_round = self.round.enter(round);
        if self.is_new_round {
            for bot in &mut self.bots {
                bot.track.clear();
                bot.is_alive = true;
            }
            self.enemies_left = self.count(Side::Enemy);
            self.teammates_left = self.count(Side::Teammate);
            self.bullets.clear();
            self.teammates_bullets.clear();
        }
        self.tick = tick;
        self.scanned.clear();
        self.shots.clear();
        self.spent.clear();
        self.just_fired = None;
        for bullets in [&mut self.bullets, &mut self.teammates_bullets] {
            bullets.retain(|bullet| !bullet.is_over(tick.saturating_sub(2)));
        }
    }

    /// Our last orders fired `bullet`.
    pub fn we_fired(&mut self, bullet: Trajectory) {
        self.bullets.push(bullet);
        self.just_fired = Some(bullet);
    }

    /// Our own tank, or one on the radar, is now as given.
    pub fn saw_tank(&mut self, id: usize, tank: Tank, energy: f64) {
        self.bots[id].is_alive = true;
        self.add_to_track(id, self.tick, tank, energy);
    }

    /// Our own gun has that heat, or another's has at least that.
    pub fn set_gun_heat(&mut self, id: usize, heat: f64) {
        self.bots[id].gun_heat = heat;
    }

    /// Another bot's shot has come to light.
    pub fn saw_shot(&mut self, shot: Shot) {
        self.bots[shot.shooter].last_power = shot.power;
        if self.is_enemy(shot.shooter) {
            self.shots.push(shot);
        }
    }

    /// A bullet has hit something. Two that hit each other are told of one by one.
    pub fn saw_bullet(&mut self, spent: SpentBullet) {
        if spent.shooter == self.me {
            self.stop(&spent.bullet);
        } else if self.is_teammate(spent.shooter) {
            self.stop_teammates(&spent.bullet);
        }
        self.spent.push(spent);
    }

    /// That bot has died.
    pub fn saw_death(&mut self, id: usize) {
        self.bots[id].is_alive = false;
    }

    /// That many opponents are alive. Say it after the tick's scans and deaths.
    pub fn set_enemies_left(&mut self, enemies_left: usize) {
        self.enemies_left = enemies_left;
        // A skipped turn loses its deaths. If we know more opponents than there are, the longest unseen must be dead.
        while self.enemies().count() > enemies_left {
            let longest_unseen = self.enemies().min_by_key(|enemy| enemy.latest.tick);
            self.saw_death(longest_unseen.expect("there are too many").id);
        }
    }

    fn count(&self, side: Side) -> usize {
        self.bots.iter().filter(|bot| bot.side == side).count()
    }

    fn add_to_track(&mut self, id: usize, tick: u32, tank: Tank, energy: f64) {
        self.bots[id].track.record(tick, tank, energy);
        if self.is_enemy(id) && !self.scanned.contains(&id) {
            self.scanned.push(id);
        }
    }

    fn stop(&mut self, ended: &Bullet) {
        let tick = self.tick;
        let miss = |bullet: &Trajectory| {
            // The heading identifies a bullet; the place only separates those fired along one line.
            (bullet.position(tick) - ended.position()).norm()
                + 1e4 * (bullet.bullet().heading() - ended.heading()).abs()
        };
        let bullets = self.bullets.iter_mut();
        if let Some(bullet) = bullets.min_by_key(|bullet| OrderedFloat(miss(bullet))) {
            bullet.stop(tick);
        }
    }
}

/// The battle.
impl Record {
    /// The game that is played.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Where it is played.
    #[inline]
    pub fn field(&self) -> Field {
        self.field
    }

    /// The heat that a gun loses in a tick.
    #[inline]
    pub fn gun_cooling(&self) -> f64 {
        self.gun_cooling
    }

    /// Our own number.
    #[inline]
    pub fn my_id(&self) -> usize {
        self.me
    }

    /// How many bots started the round, ours included.
    #[inline]
    pub fn bots(&self) -> usize {
        self.bots.len()
    }

    /// Whether the whole battle is between us and one opponent, with no teammate.
    #[inline]
    pub fn is_duel(&self) -> bool {
        self.bots.len() == 2 && self.is_enemy(1 - self.me)
    }

    /// Whether that bot is an opponent.
    #[inline]
    pub fn is_enemy(&self, id: usize) -> bool {
        self.bots.get(id).is_some_and(|bot| bot.side == Side::Enemy)
    }
}

/// The round so far.
impl Record {
    /// Any bot's movement through the round, dead or alive.
    #[inline]
    pub fn track(&self, id: usize) -> &Track {
        &self.bots[id].track
    }

    /// Our own movement through the round.
    #[inline]
    pub fn my_track(&self) -> &Track {
        self.track(self.me)
    }

    /// How many opponents are alive, seen or not.
    #[inline]
    pub fn enemies_left(&self) -> usize {
        self.enemies_left
    }

    /// Whether more than one other tank is left, be it an opponent or a teammate.
    #[inline]
    pub fn is_melee(&self) -> bool {
        self.enemies_left + self.teammates_left > 1
    }

    /// The living opponents that have been seen in this round, by number.
    #[inline]
    pub fn enemies(&self) -> impl Iterator<Item = Enemy<'_>> + Clone {
        (0..self.bots.len()).filter_map(|id| self.enemy(id))
    }

    /// That opponent, if it is alive and has been seen in this round.
    #[inline]
    pub fn enemy(&self, id: usize) -> Option<Enemy<'_>> {
        if !self.is_enemy(id) || !self.bots[id].is_alive {
            return None;
        }
        let track = self.track(id);
        let latest = track.latest()?;
        Some(Enemy { id, latest, track })
    }

    /// The opponent that was last seen nearest to us.
    pub fn closest(&self) -> Option<Enemy<'_>> {
        let here = self.my_track().latest()?.tank.position;
        self.enemies()
            .min_by_key(|enemy| OrderedFloat((enemy.latest.tank.position - here).norm_squared()))
    }

    /// The opponent, once it has been seen, if only it and we are left.
    pub fn last_enemy(&self) -> Option<Enemy<'_>> {
        (!self.is_melee()).then(|| self.enemies().next())?
    }

    /// The ticks until our own gun can fire, or the least until another's can.
    pub fn ticks_to_fire(&self, id: usize) -> u32 {
        self.rules
            .ticks_to_cool(self.bots[id].gun_heat, self.gun_cooling)
    }

    /// The power of another bot's latest shot in this battle, or else [`USUAL_POWER`].
    #[inline]
    pub fn last_power(&self, id: usize) -> f64 {
        self.bots[id].last_power
    }

    /// Our bullets in flight, and those that have just ended.
    #[inline]
    pub fn bullets(&self) -> &[Trajectory] {
        &self.bullets
    }
}

/// What is new in this tick.
impl Record {
    /// The tick within the round.
    #[inline]
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// Whether this is the first tick of a round that we have seen.
    #[inline]
    pub fn is_new_round(&self) -> bool {
        self.is_new_round
    }

    /// The opponents that the radar has passed over, or of which a teammate's has brought news.
    #[inline]
    pub fn scanned(&self) -> &[usize] {
        &self.scanned
    }

    /// The opponents' shots that have come to light.
    #[inline]
    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    /// The opponents' bullets that have hit us, or one of our bullets.
    pub fn enemy_bullets(&self) -> impl Iterator<Item = &SpentBullet> {
        (self.spent.iter()).filter(|it| self.is_enemy(it.shooter) && it.target == self.me)
    }

    /// Our bullets that have hit a tank or a bullet.
    pub fn our_spent_bullets(&self) -> impl Iterator<Item = &SpentBullet> {
        self.spent.iter().filter(|it| it.shooter == self.me)
    }

    /// The bullet that our last orders fired.
    #[inline]
    pub fn just_fired(&self) -> Option<&Trajectory> {
        self.just_fired.as_ref()
    }
}
