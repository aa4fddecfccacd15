//! What a place costs apart from the waves in the air: the shots to come are harder to dodge up close or at a wall.

use robosurf_physics::constants::TANK_RADIUS;
use robosurf_physics::{Field, Point, bullet_swing};

/// The chance that a wave which is dodged by luck alone hits, times the range.
const LUCK: f64 = 38.0;
/// A wall that is further away than this takes no escape angle.
const ROOM: f64 = 120.0;
/// The range within which a shot pays for any power.
const CLOSE: f64 = 350.0;
/// The least power that an enemy is expected to fire with there.
const CLOSE_POWER: f64 = 1.0;
/// The range at which two tanks touch.
const TOUCHING: f64 = 40.0;

/// The radians by which we head outwards at no range at all.
const RETREAT_WHEN_CLOSE: f64 = 0.9;

robosurf_api::parameters! {
    /// How much a surfer cares for range and for room.
    pub struct Distancing {
        /// What range is worth, in waves that are dodged by luck alone.
        distancing: f64 = 0.5, 0.0..=10.0;
        /// The range beyond which more is worth nothing.
        distance: f64 = 600.0, 200.0..=1200.0;
        /// How much worse a place at a wall is than one in the open.
        wall_aversion: f64 = 0.3, 0.0..=2.0;
    }
}

/// The energy that being at a place is expected to cost through shots that have yet to be fired.
#[derive(Clone, Copy, Debug)]
pub struct PlaceCost {
    settings: Distancing,
    field: Field,
    enemy: Point,
    /// The energy that a hit swings, times the weight of distancing.
    stake: f64,
    /// What is added to that up close, where even a sparing gun fires hard.
    close_stake: f64,
}

impl PlaceCost {
    /// For an enemy at that place which fires no more, so that every place is free.
    pub fn new(field: Field, settings: Distancing, enemy: Point) -> Self {
        Self {
            settings,
            field,
            enemy,
            stake: 0.0,
            close_stake: 0.0,
        }
    }

    /// The same for an enemy that fires with `power`.
    #[must_use]
    pub fn under_fire(mut self, power: f64) -> Self {
        let weight = self.settings.distancing;
        let stake = |power: f64| weight * bullet_swing(power);
        self.stake = stake(power);
        self.close_stake = stake(power.max(CLOSE_POWER)) - stake(power);
        self
    }

    /// The cost of being at `place`.
    #[inline]
    pub fn at(&self, place: Point) -> f64 {
        let range = (place - self.enemy).norm();
        let nearness = if range > TOUCHING {
            1.0 / range.min(self.settings.distance)
        } else {
            // It keeps rising along its tangent, so that there is always a way that is less bad.
            (2.0 * TOUCHING - range) / (TOUCHING * TOUCHING)
        };
        let exposure = self.stake * nearness + self.close_stake * (nearness - 1.0 / CLOSE).max(0.0);
        LUCK * exposure * (1.0 + self.settings.wall_aversion * self.cramp(place))
    }

    /// The same for an enemy that has got to that place.
    pub(crate) fn around(&self, enemy: Point) -> Self {
        Self { enemy, ..*self }
    }

    pub(crate) fn enemy(&self) -> Point {
        self.enemy
    }

    /// How far outwards, in radians, an orbit from `place` should head on the whole.
    pub(crate) fn retreat_angle(&self, place: Point) -> f64 {
        let range = (place - self.enemy).norm();
        let shortfall = (1.0 - range / self.settings.distance).max(0.0);
        RETREAT_WHEN_CLOSE * shortfall * shortfall
    }

    /// 0 in the open, 1 at a wall and 4 in a corner.
    #[inline]
    fn cramp(&self, place: Point) -> f64 {
        let along_axis = |at: f64, side: f64| {
            let gap = at.min(side - at) - TANK_RADIUS;
            (1.0 - gap * (1.0 / ROOM)).max(0.0)
        };
        let x = along_axis(place.x, self.field.width());
        let y = along_axis(place.y, self.field.height());
        x + y + 2.0 * x * y
    }
}
