//! Which member of our team each enemy shot was meant for.
//!
//! Some teams fire at whoever is nearest, and some gang up on the leader or the weakest. The bullets that any of us sees
//! show which. Knowing it tells us whose waves to mind, and whose movement a seen bullet was an answer to.

use ordered_float::OrderedFloat;
use robosurf_aim::Aiming;
use robosurf_physics::bullet_speed;
use robosurf_stats::{Profile, Softmax};
use robosurf_track::{Launch, Record, SpentBullet};
use robosurf_waves::{Shot, Wave};

use super::STRAY;
use super::opponent::Opponent;
use crate::models::DangerModel;

const TRAITS: usize = 8;
/// Until bullets show otherwise, a gun mostly fires at whoever is near. In the order of [`Victims::traits`].
const FIRST_TASTE: [f32; TRAITS] = [2.0, 0.5, 0.0, 0.0, 0.0, 0.0, 1.0, 0.5];
/// Below this energy, a tank is no more tempting for having less.
const LOW_ENERGY: f64 = 10.0;
/// The part of the memory of who was fired at that each seen bullet replaces: the shooter's own, and its team's.
const OWN_FADE: f32 = 0.7;
const TEAM_FADE: f32 = 0.25;
/// A gun needs 11 ticks between shots, so a bullet within this many ticks' flight of a shot is from no other.
const MATCH_TICKS: f64 = 5.0;
/// Any bullet may have been fired at random, which has this density beside the model's.
const WILD_DENSITY: f32 = 0.01;
/// A teammate that is less likely to be the victim is not worth a guess.
const LEAST_CHANCE: f32 = 0.05;

/// The opponents' shots that may still be in the air, each with those of us that it may be meant for.
#[derive(Debug)]
pub(super) struct Victims {
    shots: Vec<TeamShot>,
    taste: Softmax<TRAITS>,
    /// For each pair of bots, how much the first has lately fired at the second.
    grudges: Vec<Vec<f32>>,
    /// The same for the opponents together.
    team_grudges: Vec<f32>,
}

#[derive(Debug)]
struct TeamShot {
    shot: Shot,
    /// Each possible victim, with the wave that the shot is if it was meant for that one.
    launches: Vec<(usize, Launch)>,
    traits: Vec<[f32; TRAITS]>,
}

impl Victims {
    pub fn new() -> Self {
        Self {
            shots: Vec::new(),
            taste: Softmax::new(FIRST_TASTE),
            grudges: Vec::new(),
            team_grudges: Vec::new(),
        }
    }

    /// Adds this tick's shots, and drops those that have left the field.
    pub fn observe(&mut self, record: &Record) {
        if record.is_new_round() {
            self.shots.clear();
            self.team_grudges = vec![0.0; record.bots()];
            self.grudges = vec![self.team_grudges.clone(); record.bots()];
        }
        let longest_flight = record.field().width() + record.field().height();
        self.shots
            .retain(|it| flown(&it.shot, record.tick()) < longest_flight);
        for shot in record.shots() {
            let ours = record.teammates().map(|it| it.id).chain([record.my_id()]);
            let launch = |id| Some((id, Launch::of_shot(record, shot, id)?));
            let launches = Vec::from_iter(ours.filter_map(launch));
            let traits = |(id, launch): &_| self.traits(record, *id, launch, &launches);
            self.shots.push(TeamShot {
                shot: *shot,
                traits: launches.iter().map(traits).collect(),
                launches,
            });
        }
    }

    /// What may tempt a shooter to fire at the bot `id`, out of `all` of us.
    fn traits(
        &self,
        record: &Record,
        id: usize,
        launch: &Launch,
        all: &[(usize, Launch)],
    ) -> [f32; TRAITS] {
        let (range, target) = (launch.situation.distance, launch.situation.target);
        let others = || all.iter().map(|(_, other)| &other.situation);
        let smallness = |amount: f64| -libm::log(amount.max(1.0)) as f32;
        let ranges = (record.enemies()).map(|it| it.latest.tank.position - target.tank.position);

        let nearness = smallness(range);
        let is_nearest = others().all(|other| other.distance >= range);
        let nearness_to_all = smallness(ranges.map(|line| line.norm()).sum());
        let weakness = smallness(target.energy.max(LOW_ENERGY));
        let is_weakest = others().all(|other| other.target.energy >= target.energy);
        let is_leader = !(0..id).any(|other| !record.is_enemy(other));
        [
            nearness,
            f32::from(is_nearest),
            nearness_to_all,
            weakness,
            f32::from(is_weakest),
            f32::from(is_leader),
            self.grudges[launch.enemy][id],
            self.team_grudges[id],
        ]
    }

    /// For our `wave` of a shot of `enemy`: the chance that it is meant for us, and where on that wave its bullet may be
    /// if it is meant for a teammate. None if its bullet has been seen to end.
    pub fn judge<M: DangerModel>(
        &self,
        record: &Record,
        (enemy, wave): (usize, &Wave),
        shooter: &mut Opponent<M>,
    ) -> Option<(f64, Profile)> {
        let is_it =
            |(_, it): &(usize, Launch)| (it.enemy, it.wave.fired()) == (enemy, wave.fired());
        let shot = (self.shots.iter()).rfind(|shot| shot.launches.iter().any(is_it))?;
        let (mut at_us, mut strays) = (1.0, Profile::default());
        for ((id, theirs), chance) in shot.launches.iter().zip(self.taste.chances(&shot.traits)) {
            if *id == record.my_id() {
                at_us = chance.into();
            } else if chance > LEAST_CHANCE && overlap(wave, &theirs.wave) {
                let (_, guess) = guess(record, *id, theirs, shooter);
                let head_on = wave.factor_of(theirs.wave.bearing());
                let way = wave.direction() * theirs.wave.direction();
                strays.mix_moved(&shooter.profile(&guess), way as f32, head_on as f32, chance);
            }
        }
        Some((at_us, strays))
    }

    /// Works out who a bullet that one of us has seen was meant for, and teaches its `shooter`'s model that aim.
    pub fn learn<M: DangerModel>(
        &mut self,
        record: &Record,
        spent: &SpentBullet,
        shooter: &mut Opponent<M>,
    ) -> Option<()> {
        let shot = self.take_shot_of(record.tick(), spent)?;
        let (mut lessons, mut likelihoods) = (Vec::new(), Vec::new());
        for (id, launch) in &shot.launches {
            let factor = launch.wave.factor_of(spent.bullet.heading());
            let lesson = (factor.abs() < STRAY).then(|| guess(record, *id, launch, shooter));
            let density = |(_, guess): &_| shooter.profile(guess).density(factor as f32);
            likelihoods.push(WILD_DENSITY + lesson.as_ref().map_or(0.0, density));
            lessons.push((lesson, factor));
        }
        let chances = self.taste.learn(&shot.traits, &likelihoods)?;
        for ((id, _), chance) in shot.launches.iter().zip(&chances) {
            let (own, team) = (&mut self.grudges[spent.shooter], &mut self.team_grudges);
            own[*id] += OWN_FADE * (chance - own[*id]);
            team[*id] += TEAM_FADE * (chance - team[*id]);
        }
        let likeliest = (0..chances.len()).max_by_key(|&it| OrderedFloat(chances[it]))?;
        let (lesson, factor) = lessons.swap_remove(likeliest);
        let (aiming, guess) = lesson?;
        shooter.model.saw_bullet(&guess, &aiming, factor);
        Some(())
    }

    fn take_shot_of(&mut self, tick: u32, spent: &SpentBullet) -> Option<TeamShot> {
        let lag = |&index: &usize| {
            let shot = &self.shots[index].shot;
            let range = (spent.bullet.position() - shot.origin).norm();
            OrderedFloat((flown(shot, tick) - range).abs() / bullet_speed(shot.power))
        };
        let theirs =
            (0..self.shots.len()).filter(|&it| self.shots[it].shot.shooter == spent.shooter);
        let index = theirs.min_by_key(lag).filter(|it| *lag(it) < MATCH_TICKS)?;
        Some(self.shots.remove(index))
    }
}

/// What the model makes of a shot that was meant for the bot `id`.
fn guess<M: DangerModel>(
    record: &Record,
    id: usize,
    launch: &Launch,
    shooter: &mut Opponent<M>,
) -> (Aiming, M::Guess) {
    let aiming = (shooter.log).describe(&launch.situation, record.track(id), &launch.wave);
    let guess = shooter.model.guess(&aiming);
    (aiming, guess)
}

/// Whether one bullet can lie within the escape angles of both waves.
fn overlap(one: &Wave, other: &Wave) -> bool {
    one.factor_of(other.bearing()).abs() < 2.0
}

fn flown(shot: &Shot, tick: u32) -> f64 {
    bullet_speed(shot.power) * f64::from(tick.saturating_sub(shot.tick))
}
