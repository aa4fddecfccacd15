//! Path surfing: a beam search with one stage for each wave.

mod budget;
mod legs;
mod plan;

use arrayvec::ArrayVec;
use ordered_float::OrderedFloat;
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use robosurf_physics::{Point, Tank};
use robosurf_predict::{Batch, Orbit, Paths, Predictor, crash_cost};
use robosurf_waves::{Crossings, Shadow, Span, Trajectory};

use crate::distancing::PlaceCost;
use crate::scorer::span_of;
use crate::threat::{Threat, timely_shadows};
pub use budget::Budget;
use legs::Legs;
use plan::{Leg, LegList, Plan};

/// A last leg without a wave shows whether a plan leaves a way out, so there are always this many.
const LEAST_STAGES: usize = 2;
/// The length of a leg that has no wave to pass.
const FREE_TICKS: usize = 14;
/// No leg is predicted further than this.
const MAX_TICKS: usize = 70;
/// Once the retreat angle is this steep, the enemy is near, and is orbited in place of its wave's origin.
const STEEP_RETREAT: f64 = 0.5;
/// One way in this many is a variation on the last search's choice.
const WAYS_PER_VARIATION: usize = 4;
/// The part of a leg's place cost that its middle has. Without it, a leg could lead straight through the enemy.
const MIDDLE_SHARE: f64 = 0.25;

/// Ways that meet a wave in the same sector, at a like velocity, compete, so that the beam holds different ones. In radians.
const SECTOR: f64 = 0.05;
const SECTORS: usize = 64;
/// Backwards, slow and forwards.
const VELOCITIES: usize = 3;
const SLOW: f64 = 2.0;
const GROUPS: usize = SECTORS * VELOCITIES;

/// More than one bullet can cast on the waves of a plan.
const MAX_SHADOWS: usize = 24;

/// Path surfing: plans speed and steering through the next few waves, by a beam search.
///
/// Each stage *proposes* legs from the end of every plan so far, *judges* them against one wave, and *selects* the best
/// as the plans for the next. The best plan is proposed again on the next tick, so plans improve while a wave flies.
#[derive(Debug)]
pub struct PathSearch {
    predictor: Predictor,
    batch: Batch,
    paths: Paths,
    crossings: Crossings,
    rng: Xoshiro256PlusPlus,
    /// The tank and the tick that the last run started from.
    start: (Tank, u32),
    /// Best first.
    plans: Vec<Plan>,
    /// The plans of the stage before, and their tanks.
    parents: Vec<Plan>,
    tanks: Vec<Tank>,
    /// The legs on trial. Those of one parent stand together.
    orbits: Vec<Orbit>,
    trials: Vec<Trial>,
}

/// What one stage has to do.
struct Stage<'a> {
    threat: Option<&'a Threat>,
    /// The leg with which the last search's best plan passed this wave.
    incumbent: Option<&'a Leg>,
    /// The legs to try from each parent.
    ways: usize,
    /// The stage's part in a plan's place cost.
    place_share: f64,
    is_last: bool,
}

/// A parent plan with one more leg.
#[derive(Clone, Copy, Debug)]
struct Trial {
    path: usize,
    ticks: usize,
    span: Option<Span>,
    danger: f64,
    cost: f64,
}

impl PathSearch {
    /// The most waves that a plan runs through.
    pub const MAX_WAVES: usize = plan::MAX_LEGS;

    /// A search whose random choices follow from `seed`.
    pub fn new(predictor: Predictor, seed: u64) -> Self {
        Self {
            predictor,
            batch: Batch::new(predictor),
            paths: Paths::default(),
            crossings: Crossings::default(),
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            start: (Tank::default(), 0),
            plans: Vec::new(),
            parents: Vec::new(),
            tanks: Vec::new(),
            orbits: Vec::new(),
            trials: Vec::new(),
        }
    }

    /// Drops the plans, as at the start of a round.
    pub fn clear(&mut self) {
        self.plans.clear();
    }

    /// Plans for `me` at `tick` through the first `threats`, which come soonest first. Returns the orbit to drive now.
    pub fn run(
        &mut self,
        me: Tank,
        tick: u32,
        threats: &[Threat],
        places: &PlaceCost,
        budget: Budget,
    ) -> Orbit {
        let last_best = self
            .plans
            .first()
            .map_or(LegList::new(), |plan| plan.legs.clone());
        self.start = (me, tick);
        self.plans.clear();
        self.plans.push(Plan::starting(me, tick));

        let legs = Legs::new(places.enemy(), places.retreat_angle(me.position));
        let stages = threats.len().clamp(LEAST_STAGES, Self::MAX_WAVES);
        for index in 0..stages {
            let threat = threats.get(index);
            let same_wave = last_best.iter().find(|leg| leg.wave == fired(threat));
            let stage = Stage {
                threat,
                incumbent: same_wave.or(last_best.last()),
                ways: if index == 0 {
                    budget.first_wave
                } else {
                    budget.later_waves[index - 1]
                },
                place_share: 1.0 / stages as f64,
                is_last: index + 1 == stages,
            };
            std::mem::swap(&mut self.plans, &mut self.parents);
            self.propose(&stage, places, &legs);
            self.judge(&stage, places);
            self.select(&stage, budget.beam);
        }
        self.plans[0].legs[0].orbit
    }

    /// Where each plan of the last run puts the tank on that tick and the next ones. The best comes first.
    pub fn courses(
        &self,
    ) -> impl DoubleEndedIterator<Item = impl Iterator<Item = Point>> + ExactSizeIterator {
        let (tank, tick) = self.start;
        self.plans
            .iter()
            .map(move |plan| plan.places(self.predictor, tank, tick))
    }

    /// The danger that the shadows of our `bullet` would spare a tank now at `place`, which may change plans for them.
    ///
    /// `threats` are those of the last run. This is what a gun needs for active shadows.
    pub fn cover(&self, threats: &[Threat], bullet: &Trajectory, place: Point) -> f64 {
        let mut shadows = ArrayVec::<(usize, Shadow), MAX_SHADOWS>::new();
        for (index, threat) in threats.iter().enumerate().take(Self::MAX_WAVES) {
            timely_shadows(threat.wave(), bullet, place, |shadow| {
                let _ = shadows.try_push((index, shadow));
            });
        }
        let mut most: f64 = 0.0;
        for plan in &self.plans {
            let mut spared = 0.0;
            for (index, shadow) in &shadows {
                if let Some(span) = plan.legs.get(*index).and_then(|leg| leg.span) {
                    spared += threats[*index].spared(span, shadow);
                }
            }
            // Less what this plan costs more than the best.
            most = most.max(spared.min(plan.danger) + self.plans[0].cost - plan.cost);
        }
        most
    }

    /// Chooses the legs to try from each parent, and predicts them all.
    fn propose(&mut self, stage: &Stage, places: &PlaceCost, legs: &Legs) {
        let retreat = places.retreat_angle(self.start.0.position);
        let centre = match stage.threat {
            Some(threat) if retreat < STEEP_RETREAT => threat.wave().origin(),
            _ => places.enemy(),
        };
        let legs = legs.around(centre);
        // A bound on how fast the legs draw away from the wave.
        let retreat_speed = 2.0 + 4.0 * retreat;

        self.tanks.clear();
        self.orbits.clear();
        let mut longest = 1;
        for parent in &self.parents {
            let from = parent.tank.position;
            let (arrival, passing) = match stage.threat {
                Some(threat) => (
                    threat.wave().ticks_to(from, parent.end) as u32,
                    threat.ticks_to_pass(from, parent.end, retreat_speed) + 1,
                ),
                None => (FREE_TICKS as u32, FREE_TICKS),
            };
            longest = longest.max(passing);
            let incumbent = stage
                .incumbent
                .map(|leg| leg.orbit.after(parent.end.saturating_sub(leg.start)));
            let variations = stage.ways / WAYS_PER_VARIATION;
            self.tanks.push(parent.tank);
            self.orbits
                .extend((0..stage.ways).map(|way| match (way, incumbent) {
                    (0, Some(incumbent)) => incumbent,
                    (1, _) => legs.flat_out(1.0),
                    (2, _) => legs.flat_out(-1.0),
                    (_, Some(incumbent)) if way < variations => {
                        legs.varied(incumbent, arrival, &mut self.rng)
                    }
                    _ => legs.random(arrival, &mut self.rng),
                }));
        }
        self.batch.orbits(
            &self.tanks,
            &self.orbits,
            longest.min(MAX_TICKS),
            &mut self.paths,
        );
    }

    /// Makes a trial of each predicted leg.
    fn judge(&mut self, stage: &Stage, places: &PlaceCost) {
        if let Some(threat) = stage.threat {
            let last_parent = self.parents.len() - 1;
            let start = |path: usize| self.parents[(path / stage.ways).min(last_parent)].end;
            self.crossings
                .find(threat.wave(), self.predictor.rules(), &self.paths, start);
        }
        self.trials.clear();
        for (index, parent) in self.parents.iter().enumerate() {
            for path in index * stage.ways..(index + 1) * stage.ways {
                let trial = self.trial(stage, places, parent, path);
                self.trials.push(trial);
            }
        }
    }

    #[inline]
    fn trial(&self, stage: &Stage, places: &PlaceCost, parent: &Plan, path: usize) -> Trial {
        let mut span = None;
        let mut danger = 0.0;
        let mut ticks = self.paths.ticks();
        if let Some(threat) = stage.threat {
            span = span_of(
                threat.wave(),
                &self.crossings,
                &self.paths,
                path,
                parent.end,
            );
            danger = span.map_or(0.0, |span| threat.danger(span));
            // The leg ends when the wave has passed, which may be before it starts.
            if let Some(crossing) = self.crossings.get(path) {
                ticks = crossing.last_row;
            } else if span.is_none() {
                ticks = 0;
            }
        }
        let place_at = |tick: usize| places.at(self.paths.position(path, tick));
        let place_cost =
            (1.0 - MIDDLE_SHARE) * place_at(ticks) + MIDDLE_SHARE * place_at(ticks / 2);
        let crash = crash_cost(&self.paths, path, ticks);
        Trial {
            path,
            ticks,
            span,
            danger: parent.danger + danger,
            cost: parent.cost + danger + crash + stage.place_share * place_cost,
        }
    }

    /// Makes plans of the best `beam` trials, no two from one group.
    fn select(&mut self, stage: &Stage, beam: usize) {
        let mut kept = ArrayVec::<&Trial, { GROUPS + 1 }>::new();
        // Where in `kept` each group has its best trial.
        let mut bests = [None::<u8>; GROUPS];
        for trial in &self.trials {
            let best = &mut bests[self.group(stage, trial) % GROUPS];
            match best.map(usize::from) {
                Some(index) if trial.cost < kept[index].cost => kept[index] = trial,
                Some(_) => {}
                None => {
                    *best = Some(kept.len() as u8);
                    kept.push(trial);
                }
            }
        }
        kept.sort_unstable_by_key(|trial| (OrderedFloat(trial.cost), trial.path));
        kept.truncate(beam);

        // The first path continues the best parent with the incumbent's leg, which must not be lost for a worse one.
        if !stage.is_last && kept.iter().all(|trial| trial.path != 0) {
            kept.push(&self.trials[0]);
        }

        self.plans.clear();
        for trial in kept {
            let plan = self.extended(stage, trial);
            self.plans.push(plan);
        }
    }

    /// Trials with the same number compete for one place in the beam.
    #[inline]
    fn group(&self, stage: &Stage, trial: &Trial) -> usize {
        if stage.is_last {
            // Each parent keeps its best ending, so that the gun has different plans to cast shadows for.
            return trial.path / stage.ways;
        }
        let Some(span) = trial.span else {
            return trial.path;
        };
        // By way of `u32`, so that it saturates alike on every target.
        let sector = (span.middle() / SECTOR + SECTORS as f64) as u32 as usize % SECTORS;
        let speed = self.orbits[trial.path].speed(trial.ticks as u32);
        let velocity = usize::from(speed > -SLOW) + usize::from(speed > SLOW);
        sector * VELOCITIES + velocity
    }

    fn extended(&self, stage: &Stage, trial: &Trial) -> Plan {
        let parent = &self.parents[trial.path / stage.ways];
        let mut legs = parent.legs.clone();
        legs.push(Leg {
            orbit: self.orbits[trial.path],
            start: parent.end,
            wave: fired(stage.threat),
            span: trial.span,
        });
        Plan {
            legs,
            danger: trial.danger,
            cost: trial.cost,
            end: parent.end + trial.ticks as u32,
            tank: self.paths.tank(trial.path, trial.ticks),
        }
    }
}

fn fired(threat: Option<&Threat>) -> Option<u32> {
    threat.map(|threat| threat.wave().fired())
}
