//! A melee gun that picks no target: it fires where any opponent is likeliest to be. The idea is from ABC's Shadow.

use ordered_float::OrderedFloat;
use robosurf_aim::{MELEE_WEIGHTS, MeleeShot, MeleeWeights, PerEnemy, PlayItForward, Surroundings};
use robosurf_api::{BotId, Briefing, Canvas, Colour, Symbol};
use robosurf_cluster::IntervalSweep;
use robosurf_physics::constants::{MAX_POWER, TANK_RADIUS};
use robosurf_physics::{Heading, Point, Tank};
use robosurf_waves::{Span, Wave};

use super::trigger::{self, Trigger};
use crate::{Aim, Enemy, Gun, World};

/// The best angle can be anywhere, so the gun starts to swing to it this many ticks before it can fire.
const SWING_TICKS: u32 = 6;
/// Only the nearest opponents are worth predicting.
const TARGETS: usize = 9;
/// A team has other guns for the rest, and its five jars share one JVM's time.
const TEAM_TARGETS: usize = 3;
/// A guess at an opponent's place counts within each of these many tank widths, with these parts of its chance. So a
/// near miss counts for something.
const BLUR: [(f64, f64); 2] = [(1.0, 0.75), (2.5, 0.25)];
/// A team sees its opponents on every tick, and keeps one scan in this many.
const TEAM_SPACING: usize = 3;
/// A shot that passes a teammate within this many tank widths is taken to hit it with this chance.
const TEAMMATE_WIDTH: f64 = 3.0;
const TEAMMATE_CHANCE: f64 = 0.55;

robosurf_api::parameters! {
    /// The numbers of a [`FieldGun`].
    pub struct FieldFire {
        /// The points of damage that a point of its own energy is worth while it has 50. Less energy is dearer.
        energy_price: f64 = 1.5, 0.0..=10.0;
        /// The part of the hits that it expects at its best angle which really come. The best of many guesses flatters.
        confidence: f64 = 0.58, 0.1..=1.0;
        /// How much a hit on a nearer opponent is preferred: the power of the range that divides its chance.
        focus: f64 = 0.75, 0.0..=3.0;
        /// Whether, in a team, each opponent is foretold by what all of them did, since they mostly share one movement.
        pooled_aim: bool = true, false..=true;
    }
}

/// The offsets at which a shot may hit a tank.
#[derive(Clone, Copy, Debug)]
struct Hit {
    tank: BotId,
    offsets: Span,
    chance: f64,
    /// What that hit is worth beside others. Less than nothing for a teammate.
    preference: f64,
}

/// Plays every near opponent's likeliest movements forward, and fires at the angle that hits the most of them.
///
/// It aims each shot several times as the gun swings, and the chance of one aim sets the power of the next.
#[derive(Debug)]
pub struct FieldGun {
    p: FieldFire,
    logs: PerEnemy<PlayItForward>,
    is_pooled: bool,
    sweep: IntervalSweep,
    /// The opponents, each after its range.
    targets: Vec<(OrderedFloat<f64>, BotId)>,
    hits: Vec<Hit>,
    /// The chance that the shot last aimed hits each tank.
    chances: Vec<f64>,
    /// What its last aim promised.
    prospect: Option<MeleeShot>,
    /// Where it last aimed the coming shot. In a team it saves time by aiming again only on the last tick.
    swing: Option<Heading>,
    trigger: Trigger,
}

impl FieldGun {
    /// A gun that has learned nothing yet.
    pub fn new(briefing: &Briefing, p: FieldFire) -> Self {
        Self::with_weights(briefing, p, MELEE_WEIGHTS)
    }

    /// The same, with the weights that `robosurf fit --only melee` wrote for you.
    pub fn with_weights(briefing: &Briefing, p: FieldFire, weights: MeleeWeights) -> Self {
        let spacing = if briefing.has_team() { TEAM_SPACING } else { 1 };
        Self {
            p,
            logs: PerEnemy::new(
                PlayItForward::with_weights(briefing.field, weights).spaced(spacing),
            ),
            is_pooled: p.pooled_aim && briefing.has_team(),
            sweep: IntervalSweep::new(),
            targets: Vec::new(),
            hits: Vec::new(),
            chances: vec![0.0; briefing.bots],
            prospect: None,
            swing: None,
            trigger: Trigger::default(),
        }
    }

    /// The log that an opponent is in, and its number there.
    fn log_of(&mut self, enemy: BotId) -> (&mut PlayItForward, usize) {
        let (log, number) = if self.is_pooled {
            (0, enemy)
        } else {
            (enemy, 0)
        };
        (self.logs.get_mut(log), number)
    }

    fn record_scans(&mut self, world: &World) {
        for enemy in world.scanned().iter().filter_map(|&id| world.enemy(id)) {
            if let Some(surroundings) = surroundings(world, enemy) {
                let (log, number) = self.log_of(enemy.id);
                log.record_of(number, world.seen().round, enemy.track, surroundings);
            }
        }
    }

    fn choose_power(&self, world: &World) -> f64 {
        let best = |shot: MeleeShot| shot.best_power(world.me().energy, self.p.energy_price);
        self.prospect.map_or(MAX_POWER, best)
    }

    fn preference(&self, range: f64) -> f64 {
        libm::pow(range.max(1.0), -self.p.focus)
    }

    /// Finds where on `wave` each near opponent may be, and each teammate is.
    fn list_hits(&mut self, world: &World, wave: &Wave, canvas: &mut Canvas) {
        let range_to = |place: Point| (place - wave.origin()).norm();
        self.targets.clear();
        for enemy in world.enemies() {
            self.targets
                .push((OrderedFloat(range_to(enemy.latest.tank.position)), enemy.id));
        }
        self.targets.sort_unstable();

        self.hits.clear();
        let most = if world.teammates_left() > 0 {
            TEAM_TARGETS
        } else {
            TARGETS
        };
        let most = (most as f64 * world.effort()).ceil() as usize;
        for rank in 0..self.targets.len().min(most) {
            let (OrderedFloat(range), enemy) = self.targets[rank];
            let preference = self.preference(range);
            let (log, number) = self.log_of(enemy);
            for (place, chance) in log.predict_of(number, wave) {
                let offset = wave.offset_to(place);
                let half_width = TANK_RADIUS / range_to(place).max(TANK_RADIUS);
                self.hits.extend(BLUR.map(|(width, part)| Hit {
                    tank: enemy,
                    offsets: around(offset, width * half_width),
                    chance: part * chance,
                    preference,
                }));
                draw_guess(place, chance, canvas);
            }
        }
        for teammate in world.teammates() {
            let place = teammate.latest.tank.position;
            let reach = TEAMMATE_WIDTH * TANK_RADIUS / range_to(place).max(TANK_RADIUS);
            self.hits.push(Hit {
                tank: teammate.id,
                offsets: around(wave.offset_to(place), reach),
                chance: TEAMMATE_CHANCE,
                preference: -self.preference(range_to(place)),
            });
        }
    }

    fn best_offset(&mut self) -> f64 {
        let worth = |hit: &Hit| {
            (
                hit.offsets.low,
                hit.offsets.high,
                hit.chance * hit.preference,
            )
        };
        let peak = self.sweep.peak(self.hits.iter().map(worth));
        peak.map_or(0.0, |peak| peak.position)
    }

    /// What a shot at that `offset` promises. Its target is the opponent that it is likeliest to hit.
    fn prospect_at(&mut self, world: &World, offset: f64) -> Option<MeleeShot> {
        let chances = &mut self.chances;
        chances.fill(0.0);
        for hit in self.hits.iter().filter(|hit| hit.offsets.contains(offset)) {
            chances[hit.tank] += hit.chance;
        }
        let target = (world.enemies()).max_by_key(|enemy| OrderedFloat(chances[enemy.id]))?;
        let at_any: f64 = world.enemies().map(|enemy| chances[enemy.id]).sum();
        Some(MeleeShot {
            chance: self.p.confidence * at_any,
            target_energy: target.latest.energy,
        })
    }
}

// No round turns from a duel into a melee. So it learns from every tick of a melee, and from a duel only while it is in charge.
impl Gun for FieldGun {
    fn observe(&mut self, world: &World) {
        if world.is_melee() {
            self.record_scans(world);
        }
    }

    fn aim(&mut self, world: &World, next: Tank, canvas: &mut Canvas) -> Aim {
        if !world.is_melee() {
            self.record_scans(world);
        }
        let fire = self.trigger.pull(world);
        let Some(closest) = world.closest() else {
            return Aim::new(0.0, fire);
        };
        let line = closest.latest.tank.position - next.position;
        let bearing = Heading::of(line);
        let wait = trigger::wait(world, fire);
        if wait > SWING_TICKS {
            self.swing = None;
            return Aim::new(bearing - world.me().turret.gun, fire);
        }
        if let Some(heading) = self
            .swing
            .filter(|_| wait > 1 && world.teammates_left() > 0)
        {
            return Aim::new(heading - world.me().turret.gun, fire);
        }
        let power = self.choose_power(world);
        let wave = Wave::new(next.position, world.tick() + 1, power, bearing, 1.0);
        self.list_hits(world, &wave, canvas);
        let offset = self.best_offset();
        self.prospect = self.prospect_at(world, offset);
        let heading = wave.bearing() + offset;
        self.swing = Some(heading);
        trigger::draw_aim(&wave, line.norm(), heading, canvas);
        Aim::new(self.trigger.aim(world, &wave, heading, line.norm()), fire)
    }
}

fn around(offset: f64, reach: f64) -> Span {
    Span::new(offset - reach, offset + reach)
}

fn surroundings(world: &World, enemy: Enemy) -> Option<Surroundings> {
    // A team's opponents are taken for a team, which steers by its own opponents.
    let is_rival = |other: &Enemy| other.id != enemy.id && !world.briefing().has_team();
    let rivals = world.enemies().filter(is_rival).map(|it| it.latest);
    let others = rivals.chain(world.teammates().map(|it| it.latest));
    let places = others.map(|other| other.tank.position);
    Surroundings::among(
        enemy.latest.tank.position,
        places.chain([world.me().tank.position]),
        world.enemies_left(),
    )
}

fn draw_guess(place: Point, chance: f64, canvas: &mut Canvas) {
    const RADIUS: f64 = 3.0;
    const OPAQUE_CHANCE: f64 = 0.125;
    let meaning = "where an opponent may be when the bullet arrives; brighter if likelier";
    let colour = Colour::YELLOW.faded((chance / OPAQUE_CHANCE).min(1.0));
    canvas
        .layer("gun")
        .linger()
        .key(Symbol::Ring(Colour::YELLOW), meaning)
        .circle(place, RADIUS, colour);
}
