//! The opponents' waves, turned into the dangers that a surfer weighs.

mod friendly;
mod opponent;
mod outlook;
mod real_wave;
mod victims;

use ordered_float::OrderedFloat;
use robosurf_aim::power::EnemyGun;
use robosurf_aim::{Aiming, ShotLog};
use robosurf_physics::{Field, Point, Rules, bullet_swing};
use robosurf_track::{Enemy, Incoming, Launch, Lesson, Record};
use robosurf_waves::{Flight, Shadow, Trajectory, Wave};

use crate::models::DangerModel;
use crate::threat::{Threat, shade, timely_shadows};
use friendly::{friendly_profile, friendly_wave};
use opponent::{Opponent, Opponents};
use outlook::Outlook;
use real_wave::RealWave;
use victims::Victims;

/// No gun aims beyond this guess factor, so such a bullet was meant for someone else.
const STRAY: f64 = 1.25;

robosurf_api::parameters! {
    /// Which waves a surfer heeds, and how much.
    pub struct ThreatSettings {
        /// The most waves that it surfs at once in a duel.
        waves: usize = 3, 1..=6;
        /// The same in a battle of more bots.
        waves_in_melee: usize = 10, 1..=20;
        /// Whether it knows that its own bullets shade parts of a wave.
        shadows: bool = true, false..=true;
        /// Whether it surfs a shot before it is seen, when the enemy's gun is about to be cool.
        heat_waves: bool = true, false..=true;
        /// Whether, in a team, all opponents share one model, since they mostly share one gun.
        pooled_danger: bool = true, false..=true;
        /// How fast a wave matters less for each tick that it is away.
        discount: f64 = 0.012, 0.0..=0.2;
    }
}

/// Keeps the opponents' waves, teaches each opponent's [`DangerModel`], and lists the [`Threat`]s to surf.
///
/// Call [`observe`](Self::observe) on every tick, and then [`update`](Self::update) on those on which you dodge.
///
/// On the other ticks, as behind a bullet shield, it keeps the real waves and works out no danger. The model learns their
/// bullets, marked as not [`dodging`](Aiming::dodging), but they do not count towards the opponent's hit rate.
///
/// In a team it also lists the teammates' bullets, counts on their shadows, and learns from every enemy bullet
/// that a member sees: whom the opponents like to fire at, and how they aim.
#[derive(Debug)]
pub struct Threats<M: DangerModel> {
    settings: ThreatSettings,
    wants_virtual_waves: bool,
    incoming: Incoming<Notes<M::Guess>>,
    opponents: Opponents<M>,
    victims: Victims,
    list: Vec<Threat>,
    /// Whether this tick has had an update, and whether the one before had.
    is_dodging: bool,
    was_dodging: bool,
    /// Whether the dangers have changed since the last update.
    changed: bool,
    /// Whether the last update was told of a bullet about to be fired.
    was_firing: bool,
}

#[derive(Debug)]
struct Notes<G> {
    aiming: Aiming,
    /// Boxed, because most waves are virtual.
    real: Option<Box<RealWave<G>>>,
}

impl<M: DangerModel> Threats<M> {
    /// No waves yet. Each opponent gets a clone of `model`.
    pub fn new(
        rules: Rules,
        field: Field,
        gun_cooling: f64,
        settings: ThreatSettings,
        model: M,
    ) -> Self {
        let log = ShotLog::new(model.features(), field, gun_cooling);
        Self {
            settings,
            wants_virtual_waves: model.wants_virtual_waves(),
            incoming: Incoming::real(rules),
            opponents: Opponents::new(Opponent::new(model, log)),
            victims: Victims::new(),
            list: Vec::new(),
            is_dodging: true,
            was_dodging: true,
            changed: false,
            was_firing: false,
        }
    }

    /// What it was made with.
    pub fn settings(&self) -> &ThreatSettings {
        &self.settings
    }

    /// The waves to surf as of the last update, soonest first.
    pub fn list(&self) -> &[Threat] {
        &self.list
    }

    /// An opponent's last power, and how well it hits us while we dodge.
    pub fn enemy_gun(&self, enemy: usize) -> EnemyGun {
        self.opponents.get(enemy).gun
    }

    /// What has been learned of how an opponent aims.
    pub fn model(&self, enemy: usize) -> &M {
        &self.opponents.get(enemy).model
    }

    /// The same, to tell it what is known beforehand.
    pub fn model_mut(&mut self, enemy: usize) -> &mut M {
        &mut self.opponents.get_mut(enemy).model
    }

    /// The shadows that our bullets cast on the waves in the air.
    pub fn shadows(&self) -> impl Iterator<Item = (&Wave, &Shadow)> {
        self.incoming.waves().surfable().flat_map(|flight| {
            let shadows = flight.data.real.iter().flat_map(|real| real.shadows());
            shadows.map(|shadow| (&flight.wave, shadow))
        })
    }

    /// Takes in one tick: adds its waves, and learns from those that have hit something or passed.
    pub fn observe(&mut self, record: &Record) {
        self.was_dodging = std::mem::take(&mut self.is_dodging);
        if record.is_new_round() {
            self.changed = true;
            self.opponents.are_pooled = self.settings.pooled_danger && record.has_team();
            for opponent in self.opponents.iter_mut() {
                opponent.log.start_round();
            }
        }
        // A team sees every opponent on every tick, and most of those waves would be at someone else.
        let is_alone = record.teammates_left() == 0;
        self.incoming
            .set_virtual_waves(self.wants_virtual_waves && self.was_dodging && is_alone);
        if record.has_team() {
            self.victims.observe(record);
        }
        self.incoming.launch(record, |launch| {
            let shooter = self.opponents.get_mut(launch.enemy);
            let (wave, is_real) = (launch.wave, launch.real);
            let mut aiming =
                shooter
                    .log
                    .launch(&launch.situation, record.my_track(), &wave, is_real);
            aiming.dodging = self.was_dodging;
            let real = is_real.then(|| {
                shooter.gun.power = wave.power();
                Box::new(if is_alone {
                    let guess = aiming.dodging.then(|| shooter.model.guess(&aiming));
                    RealWave::new(guess, chance_at_us(record, &launch))
                } else {
                    RealWave::unjudged()
                })
            });
            (wave, Notes { aiming, real })
        });
        self.incoming.settle(record, |lesson| match lesson {
            Lesson::Bullet {
                flight,
                heading,
                hit,
            } => {
                let shooter = self.opponents.get_mut(flight.shooter);
                if !record.has_team() {
                    learn_aim(shooter, flight, flight.wave.factor_of(heading));
                }
                count_bullet(shooter, flight, hit);
            }
            Lesson::Passed(flight) => {
                learn_from_passed(self.opponents.get_mut(flight.shooter), flight);
            }
        });
        if record.has_team() {
            self.learn_as_a_team(record);
        }
    }

    fn learn_as_a_team(&mut self, record: &Record) {
        for spent in record.enemy_bullets_at_teammates() {
            // That bullet cannot hit us any more.
            let waves = self.incoming.waves_mut();
            waves.match_bullet(spent.shooter, &spent.bullet, record.tick());
        }
        for spent in record
            .enemy_bullets()
            .chain(record.enemy_bullets_at_teammates())
        {
            let shooter = self.opponents.get_mut(spent.shooter);
            let has_learned = self.victims.learn(record, spent, shooter).is_some();
            // A team sees too many bullets to think again about every wave after each.
            shooter.just_learned |= has_learned && record.teammates_left() == 0;
        }
    }

    /// Makes the [`list`](Self::list) anew, with the shadows of the bullet that we are `firing` on this tick. Says
    /// whether a danger has changed, which calls for a wider search.
    ///
    /// If nothing has been observed since the last update, it first observes this tick.
    pub fn update(&mut self, record: &Record, firing: Option<Trajectory>) -> bool {
        if self.is_dodging {
            self.observe(record);
        }
        let Some(outlook) = Outlook::new(record, firing, self.settings.shadows) else {
            return false;
        };
        self.is_dodging = true;
        self.list.clear();
        self.judge_one_wave(record);
        self.list_real_waves(&outlook, record.is_melee());
        self.list_friendly_bullets(record, &outlook);
        if self.settings.heat_waves
            && let Some(enemy) = record.last_enemy()
        {
            self.list_gun_heat_wave(record, &outlook, enemy);
        }
        self.list
            .sort_unstable_by_key(|threat| OrderedFloat(outlook.ticks_until(threat.wave())));
        self.list.truncate(self.most_waves(record));

        self.was_firing = outlook.firing.is_some();
        for opponent in self.opponents.iter_mut() {
            opponent.just_learned = false;
        }
        std::mem::take(&mut self.changed)
    }

    fn most_waves(&self, record: &Record) -> usize {
        if record.is_duel() {
            self.settings.waves
        } else {
            self.settings.waves_in_melee
        }
    }

    /// In a team, a shot takes a guess for each of us that it may be meant for. A volley's are spread over the next ticks.
    fn judge_one_wave(&mut self, record: &Record) {
        let waves = self.incoming.waves_mut().iter_mut();
        for flight in waves.filter(|flight| flight.is_surfable()) {
            if let Some(real) = flight.data.real.as_mut().filter(|real| !real.is_judged()) {
                let shooter = self.opponents.get_mut(flight.shooter);
                let shot = (flight.shooter, &flight.wave);
                let (at_us, strays) = self
                    .victims
                    .judge(record, shot, shooter)
                    .unwrap_or_default();
                return real.judge(at_us, strays);
            }
        }
    }

    fn list_real_waves(&mut self, outlook: &Outlook, is_melee: bool) {
        // A bullet that was announced on the tick before has cast its shadows already.
        let surprised = outlook.just_fired != self.was_firing;
        let shadows_changed =
            outlook.firing.is_some() || surprised || outlook.bullet_ended || outlook.teammate_fired;

        let has_changed = outlook.changes();

        let waves = self.incoming.waves_mut().iter_mut();
        for flight in waves.filter(|flight| flight.is_surfable()) {
            let Notes {
                aiming,
                real: Some(real),
            } = &mut flight.data
            else {
                continue;
            };
            if !real.is_judged() {
                continue;
            }
            let shooter = self.opponents.get_mut(flight.shooter);
            if shooter.just_learned {
                real.revise(&mut shooter.model, aiming);
            }
            if !self.was_dodging {
                real.forget_danger();
            }
            if real.is_new() || shooter.just_learned || shadows_changed {
                let is_reshaded = real.cast_shadows(&flight.wave, outlook, &has_changed);
                if is_reshaded || real.is_new() || shooter.just_learned {
                    real.work_out_danger(aiming, shooter, is_melee);
                }
                self.changed = true;
            }
            let weight = weight(&flight.wave, outlook, self.settings.discount);
            self.list
                .extend(real.threat(flight.wave, flight.visit, weight));
        }
    }

    fn list_friendly_bullets(&mut self, record: &Record, outlook: &Outlook) {
        for bullet in record.teammates_bullets() {
            if let Some(wave) = friendly_wave(bullet, outlook.position, outlook.tick) {
                let weight = weight(&wave, outlook, self.settings.discount);
                self.list
                    .push(Threat::new(wave, &friendly_profile(), weight));
            }
        }
    }

    fn list_gun_heat_wave(&mut self, record: &Record, outlook: &Outlook, enemy: Enemy) {
        let is_full = self.list.len() >= self.most_waves(record);
        let shooter = self.opponents.get_mut(enemy.id);
        let Some(aiming) = shooter.gun_heat_wave(record, enemy) else {
            return;
        };
        if is_full {
            return;
        }
        let wave = aiming.wave;
        let guess = shooter.model.guess(&aiming);
        let mut profile = shooter.profile(&guess);
        for bullet in outlook.all_bullets() {
            timely_shadows(&wave, bullet, outlook.position, |shadow| {
                shade(&mut profile, &wave, shadow.span, shadow.certainty);
            });
        }
        let weight = weight(&wave, outlook, self.settings.discount);
        self.list.push(Threat::new(wave, &profile, weight));
        // On the tick on which its gun comes cool, this is the wave that was foreseen on the tick before.
        if !shooter.has_just_cooled() {
            self.changed = true;
        }
    }
}

fn learn_aim<M: DangerModel>(
    shooter: &mut Opponent<M>,
    flight: &Flight<Notes<M::Guess>>,
    factor: f64,
) {
    let Notes {
        aiming,
        real: Some(real),
    } = &flight.data
    else {
        return;
    };
    if factor.abs() < STRAY && real.may_be_at_us() {
        real.with_guess(&mut shooter.model, aiming, |model, guess| {
            model.saw_bullet(guess, aiming, factor)
        });
        shooter.just_learned = true;
    }
}

fn count_bullet<M: DangerModel>(
    shooter: &mut Opponent<M>,
    flight: &Flight<Notes<M::Guess>>,
    hit_us: bool,
) {
    let Notes { aiming, real } = &flight.data;
    // A miss is known only of a shot that had no other target, so only such a hit may count against it.
    if aiming.dodging && real.as_ref().is_some_and(|real| real.was_surely_at_us()) {
        shooter.count_shot(aiming, hit_us);
    }
}

fn learn_from_passed<M: DangerModel>(shooter: &mut Opponent<M>, flight: &Flight<Notes<M::Guess>>) {
    let Some(visit) = flight.visit else {
        return;
    };
    let Notes { aiming, real } = &flight.data;
    shooter
        .model
        .visited(aiming, flight.wave.factor(visit.middle()));
    if let Some(real) = real
        && let Some(guess) = &real.guess
        && !flight.spent
        && real.was_surely_at_us()
    {
        shooter
            .model
            .missed(guess, &real.unseen(&flight.wave, visit));
        shooter.count_shot(aiming, false);
    }
}

/// The energy that a hit swings, discounted by how much can still change before it.
fn weight(wave: &Wave, outlook: &Outlook, discount: f64) -> f64 {
    let swing = bullet_swing(wave.power());
    swing * libm::exp(-discount * outlook.ticks_until(wave).max(0.0))
}

/// The chance that a shot was meant for us, and not for another tank.
///
/// Melee guns mostly fire at whoever is nearest, so each target gets odds of 1 / distance⁴.
fn chance_at_us(record: &Record, launch: &Launch) -> f64 {
    if record.has_team() {
        // We are the last of our team, and a team does not fire at its own.
        return 1.0;
    }
    let odds = |other: Point| {
        let distance = (other - launch.situation.shooter).norm();
        let ratio = launch.situation.distance / distance.max(1.0);
        (ratio * ratio) * (ratio * ratio)
    };
    let others = record.enemies().filter(|other| other.id != launch.enemy);
    let at_others: f64 = others.map(|it| odds(it.latest.tank.position)).sum();
    1.0 / (1.0 + at_others)
}
