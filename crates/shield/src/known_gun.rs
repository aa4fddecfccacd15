//! What has been found out about the opponent's gun: its habits, its timing, and how well it is forecast.

use robosurf_track::Record;
use robosurf_waves::Shot;

use crate::forecast::Forecast;
use crate::habits::Habits;
use crate::intercept::reload;
use crate::sighting::Sighting;

/// The error that a forecast is expected to have, in sidesteps: at first, at least and at most.
const FIRST_ERROR: f64 = 0.01;
const LEAST_ERROR: f64 = 1e-4;
const MOST_ERROR: f64 = 0.03;
/// The part by which each bullet seen moves it: while all have been exactly where expected, and after that.
const TRUSTING_RATE: f64 = 0.6;
const WARY_RATE: f64 = 0.15;
/// A guess that is out by more sidesteps than this was the wrong one, which no later shot would have mended.
const WRONG_GUESS: f64 = 3.0;
/// A gun that fires later than this after it is cool is taken to have waited for something else.
const MOST_DELAY: u32 = 3;

#[derive(Clone, Debug)]
pub(crate) struct KnownGun {
    habits: Habits,
    /// The tick and the power of its last shot in this round.
    last_shot: Option<(u32, f64)>,
    delay: u32,
    error: f64,
    error_rate: f64,
}

impl Default for KnownGun {
    fn default() -> Self {
        Self {
            habits: Habits::default(),
            last_shot: None,
            delay: 0,
            error: FIRST_ERROR,
            error_rate: TRUSTING_RATE,
        }
    }
}

impl KnownGun {
    pub fn start_round(&mut self) {
        self.last_shot = None;
    }

    /// A shot that showed only after a gap between scans is taken to have kept the gun's rhythm.
    pub fn timed(&self, record: &Record, shot: &Shot) -> Shot {
        let due = self.cool_tick(record).map_or(0, |cool| cool + self.delay);
        let tick = due.clamp(shot.earliest, shot.tick);
        match record.track(shot.shooter).retraced(tick) {
            Some(tank) if tick < shot.tick => {
                Shot::new(shot.shooter, tick, tank.position, shot.power)
            }
            _ => *shot,
        }
    }

    pub fn saw_shot(&mut self, record: &Record, shot: &Shot) {
        if let Some(cool) = self.cool_tick(record) {
            self.delay = shot.tick.saturating_sub(cool).min(MOST_DELAY);
        }
        self.last_shot = Some((shot.tick, shot.power));
    }

    /// When the gun is cool again after its last shot.
    fn cool_tick(&self, record: &Record) -> Option<u32> {
        let (fired, power) = self.last_shot?;
        Some(fired + reload(record, power))
    }

    /// The bullet of that shot had this `offset` from the bearing of its target.
    pub fn learn(&mut self, sighting: &Sighting, offset: f64) {
        self.habits.learn(sighting, offset);
    }

    /// The likeliest guess at a bullet was out by that many sidesteps.
    pub fn saw_error(&mut self, error: f64) {
        if error > WRONG_GUESS {
            return;
        }
        if error > FIRST_ERROR {
            self.error_rate = WARY_RATE;
        }
        self.error += self.error_rate * (error.clamp(LEAST_ERROR, MOST_ERROR) - self.error);
    }

    pub fn forecast(&self, sighting: &Sighting) -> Forecast {
        self.habits.forecast(sighting)
    }

    /// The error to expect of the forecast of a shot at us standing, or of one that `saw_us_move`.
    pub fn error(&self, saw_us_move: bool) -> f64 {
        if saw_us_move { MOST_ERROR } else { self.error }
    }

    /// The tick of its last shot in this round.
    pub fn last_fired(&self) -> Option<u32> {
        self.last_shot.map(|(tick, _)| tick)
    }

    /// The ticks by which its last shot came later than it could have.
    pub fn delay(&self) -> u32 {
        self.delay
    }
}
