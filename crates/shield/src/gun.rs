//! What a shield has found out about the opponent's gun.

use robosurf_aim::power::EnemyGun;
use robosurf_physics::{Bullet, gun_heat};
use robosurf_waves::{Shot, Wave};

use super::creep::Creep;
use super::forecast::{Forecast, Habits, Pace, Sighting};

/// The leeway that is needed: at first, at least and at most.
const FIRST_LEEWAY: f64 = 0.01;
const LEAST_LEEWAY: f64 = 1e-4;
const MOST_LEEWAY: f64 = 0.03;
/// The part by which each bullet seen moves it: while all have been exactly where expected, and after that.
const TRUSTING_RATE: f64 = 0.6;
const WARY_RATE: f64 = 0.15;
/// A guess that is out by more sidesteps than this was the wrong one, which no leeway would have mended.
const WRONG_GUESS: f64 = 3.0;
/// After this many right guesses in a row, they are half trusted.
const HALF_TRUST_STREAK: f64 = 3.0;
/// A gun that fires later than this after it is cool is taken to have waited for something else.
const MOST_DELAY: u32 = 3;

#[derive(Clone, Debug)]
pub(super) struct KnownGun {
    pub record: EnemyGun,
    /// The ticks by which its last shot came later than it could have.
    pub delay: u32,
    /// The tick of its last shot in this round.
    pub last_fired: Option<u32>,
    pub creep: Creep,
    habits: Habits,
    /// Whether the last bullet that could tell was aimed as if its tank had skipped turns.
    skips_turns: bool,
    /// Whether any bullet was.
    pub has_skipped: bool,
    needed_leeway: f64,
    leeway_rate: f64,
    /// The bullets in a row whose likeliest guess was right.
    streak: u32,
}

impl Default for KnownGun {
    fn default() -> Self {
        Self {
            record: EnemyGun::default(),
            delay: 0,
            last_fired: None,
            creep: Creep::default(),
            habits: Habits::default(),
            skips_turns: false,
            has_skipped: false,
            needed_leeway: FIRST_LEEWAY,
            leeway_rate: TRUSTING_RATE,
            streak: 0,
        }
    }
}

impl KnownGun {
    /// Takes note of `shot`, and says whether it came as soon as it could.
    pub fn fired(&mut self, shot: &Shot, gun_cooling: f64) -> Pace {
        self.creep.count_shot();
        let mut pace = Pace::Prompt;
        if let Some(last_fired) = self.last_fired {
            let cool = last_fired + ticks_to_reload(self.record.power, gun_cooling);
            self.delay = shot.tick.saturating_sub(cool).min(MOST_DELAY);
            if self.delay > 0 {
                pace = Pace::Late;
            }
        }
        self.record.power = shot.power;
        self.last_fired = Some(shot.tick);
        pace
    }

    /// `bullet` was that of `wave`. Says whether it was aimed in a known way.
    pub fn learn(
        &mut self,
        wave: &Wave,
        sighting: &Sighting,
        bullet: &Bullet,
        hit_us: bool,
    ) -> bool {
        let offset = bullet.heading() - wave.bearing();
        if let Some(lagging) = sighting.lagging() {
            let is_right = |sighting| self.habits.forecast(sighting).expects(offset);
            if is_right(sighting) != is_right(&lagging) {
                self.skips_turns = is_right(&lagging);
                self.has_skipped |= self.skips_turns;
            }
        }
        let sighting = self.as_aimed(sighting);
        self.habits.learn(&sighting, offset);
        self.record
            .hit_rate
            .note(bullet.power(), sighting.distance(), hit_us);
        sighting.explains(offset)
    }

    fn as_aimed(&self, sighting: &Sighting) -> Sighting {
        let lagging = sighting.lagging().filter(|_| self.skips_turns);
        lagging.unwrap_or_else(|| sighting.clone())
    }

    /// The likeliest guess at a bullet was out by that many sidesteps.
    pub fn note_error(&mut self, error: f64) {
        if error > WRONG_GUESS {
            self.streak = 0;
            return;
        }
        self.streak += 1;
        if error > FIRST_LEEWAY {
            self.leeway_rate = WARY_RATE;
        }
        let leeway = error.clamp(LEAST_LEEWAY, MOST_LEEWAY);
        self.needed_leeway += self.leeway_rate * (leeway - self.needed_leeway);
    }

    /// How far its guesses are trusted, from 0 to 1.
    pub fn trust(&self) -> f64 {
        let streak = f64::from(self.streak);
        streak / (streak + HALF_TRUST_STREAK)
    }

    pub fn forecast(&self, sighting: &Sighting) -> Forecast {
        self.habits.forecast(&self.as_aimed(sighting))
    }

    /// The leeway that a shot needs at a wave that was fired at us standing, or that `saw_us_move`.
    pub fn needed_leeway(&self, saw_us_move: bool) -> f64 {
        if saw_us_move {
            MOST_LEEWAY
        } else {
            self.needed_leeway
        }
    }
}

pub(crate) fn ticks_to_reload(power: f64, gun_cooling: f64) -> u32 {
    const NEVER: f64 = 1000.0;
    (gun_heat(power) / gun_cooling).ceil().min(NEVER) as u32
}
