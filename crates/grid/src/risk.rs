//! How much a place in a melee is expected to cost.

use robosurf_physics::{Point, Vector};

/// A shot that we know nothing of is expected to cost this much energy, divided by the range.
const BLIND_SHOT_COST: f64 = 900.0;
/// Ranges count as at least this, so that the risk stays finite.
const LEAST_RANGE: f64 = 10.0;
/// A tank that crosses a line of fire at this speed is as hard to hit as it can be.
const SAFE_LATERAL_SPEED: f64 = 6.0;
/// An opponent with this much energy is at its full strength.
const FULL_ENERGY: f64 = 50.0;
/// The part of its strength that an opponent keeps however little energy it has.
const LASTING_STRENGTH: f64 = 0.3;
/// The rest, which fades with its energy.
const FADING_STRENGTH: f64 = 0.7;

/// The risk function of minimum risk movement: stay far from everyone, be nobody's nearest target, and cross their
/// lines of fire.
///
/// ```
/// use robosurf_grid::Risk;
/// use robosurf_physics::{Point, Vector};
///
/// let mut risk = Risk::default();
/// risk.survey([(Point::new(500.0, 500.0), 100.0)]);
/// let standing_at = |x| risk.at(Point::new(x, 500.0), Vector::zeros());
/// assert!(standing_at(900.0) < standing_at(600.0));
/// ```
#[derive(Clone, Debug)]
pub struct Risk {
    crossfire: f64,
    exposure: f64,
    personal_space: f64,
    opponents: Vec<Opponent>,
    teammates: Vec<Point>,
    /// The risk of being a pixel from a teammate. It falls with the square of the distance.
    repulsion: f64,
}

#[derive(Clone, Copy, Debug)]
struct Opponent {
    position: Point,
    /// The sum of 1 / distance⁴ over the other targets that it has.
    distractions: f64,
    strength: f64,
}

impl Default for Risk {
    fn default() -> Self {
        Self::new(0.1, 0.3, 200.0)
    }
}

impl Risk {
    /// A risk function that knows of no opponent yet.
    ///
    /// - `crossfire` is the part of an opponent's fire that is expected even when someone else is nearer to it.
    /// - `exposure` is how much worse it is to make no way across an opponent's line of fire.
    /// - `personal_space` is the range within which an opponent's risk grows faster than its chance to hit.
    pub fn new(crossfire: f64, exposure: f64, personal_space: f64) -> Self {
        Self {
            crossfire,
            exposure,
            personal_space,
            opponents: Vec::new(),
            teammates: Vec::new(),
            repulsion: 0.0,
        }
    }

    /// Replaces the opponents. Each is its position and its energy.
    pub fn survey(&mut self, opponents: impl IntoIterator<Item = (Point, f64)>) {
        self.opponents.clear();
        self.teammates.clear();
        for (position, energy) in opponents {
            self.opponents.push(Opponent {
                position,
                distractions: 0.0,
                strength: LASTING_STRENGTH + FADING_STRENGTH * (energy / FULL_ENERGY).min(1.0),
            });
        }
        for first in 0..self.opponents.len() {
            for second in first + 1..self.opponents.len() {
                let line = self.opponents[second].position - self.opponents[first].position;
                let distraction = odds_of_target(line);
                self.opponents[first].distractions += distraction;
                self.opponents[second].distractions += distraction;
            }
        }
    }

    /// Adds our teammates to the last survey. The opponents are then taken for a team, which fires at ours alone.
    ///
    /// A teammate that is `spread` pixels away adds a risk of 1, and one that is twice as far a quarter of that.
    pub fn join_team(&mut self, teammates: impl IntoIterator<Item = Point>, spread: f64) {
        self.teammates.extend(teammates);
        self.repulsion = spread * spread;
        for opponent in &mut self.opponents {
            let lines = self.teammates.iter().map(|mate| mate - opponent.position);
            opponent.distractions = lines.map(odds_of_target).sum();
        }
    }

    /// The energy that a shot from each opponent is expected to take from a tank that comes to `place` with that mean
    /// `motion` a tick.
    #[inline]
    pub fn at(&self, place: Point, motion: Vector) -> f64 {
        let risks = self.opponents.iter();
        let crowding = |mate: &Point| {
            self.repulsion / (place - mate).norm_squared().max(LEAST_RANGE * LEAST_RANGE)
        };
        BLIND_SHOT_COST * risks.map(|it| self.of(it, place, motion)).sum::<f64>()
            + self.teammates.iter().map(crowding).sum::<f64>()
    }

    #[inline]
    fn of(&self, opponent: &Opponent, place: Point, motion: Vector) -> f64 {
        let line = place - opponent.position;
        let squared = line.norm_squared();
        let nearness = 1.0 / line.norm().max(LEAST_RANGE);

        // It is taken to choose among its targets with odds of 1 / distance⁴.
        let targeted = 1.0 / (1.0 + squared * squared * opponent.distractions);
        let fire = self.crossfire + (1.0 - self.crossfire) * targeted;

        let lateral_speed = motion.perp(&line).abs() * nearness;
        let exposed = 1.0 + self.exposure * (1.0 - lateral_speed / SAFE_LATERAL_SPEED).max(0.0);

        let closeness = nearness * (1.0 + self.personal_space * nearness);
        opponent.strength * fire * exposed * closeness
    }
}

/// The odds that a gun fires at the tank at the end of that `line`.
fn odds_of_target(line: Vector) -> f64 {
    let squared = line.norm_squared().max(1.0);
    1.0 / (squared * squared)
}
