//! Bullet power in a melee: the most points in each tick, less a price for the energy.

use ordered_float::OrderedFloat;
use robosurf_physics::constants::{MAX_POWER, MIN_POWER};
use robosurf_physics::{bullet_damage, bullet_refund, gun_heat};

use crate::power::killing_power;

/// Added to the killing power, since the victim may gain energy while the bullet flies.
const OVERKILL: f64 = 0.1;
/// The energy at which a point of it has its plain price.
const USUAL_ENERGY: f64 = 50.0;
/// No shot takes more than this part of our energy.
const MOST_STAKED: f64 = 0.5;

/// A shot that a melee gun has aimed, and that has yet to be given a power.
///
/// Melee bots seldom dodge, so a fast bullet hits them hardly more often than a slow one. A likely shot is therefore
/// worth full power at any range. But energy is what outlives the others, so it grows dearer as it runs out, and a
/// doubtful shot then gets the least power.
///
/// ```
/// use robosurf_aim::MeleeShot;
///
/// let shot = |chance| MeleeShot { chance, target_energy: 80.0 };
/// assert_eq!(shot(0.4).best_power(90.0, 1.0), 3.0);
/// assert_eq!(shot(0.1).best_power(30.0, 1.0), 0.1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeleeShot {
    /// Its chance to hit.
    pub chance: f64,
    /// The energy that its target has.
    pub target_energy: f64,
}

impl MeleeShot {
    /// The power that pays best for a tank with that `energy`. While it has 50, a point of energy is worth `price`
    /// points of damage.
    pub fn best_power(&self, energy: f64, price: f64) -> f64 {
        let scarcity = USUAL_ENERGY / energy.max(1.0);
        let price = price * scarcity * scarcity.sqrt();
        let enough = killing_power(self.target_energy) + OVERKILL;
        let most = enough.min(MOST_STAKED * energy).clamp(MIN_POWER, MAX_POWER);
        // Damage grows faster than power, so nothing in between is better than both.
        std::cmp::max_by_key(MIN_POWER, most, |&power| {
            OrderedFloat(self.worth(power, price))
        })
    }

    /// The points that firing on with `power` brings in a unit of time.
    fn worth(&self, power: f64, price: f64) -> f64 {
        let energy_won = self.chance * bullet_refund(power) - power;
        (self.chance * bullet_damage(power) + price * energy_won) / gun_heat(power)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn power(chance: f64, energy: f64, target_energy: f64) -> f64 {
        let shot = MeleeShot {
            chance,
            target_energy,
        };
        shot.best_power(energy, 1.0)
    }

    #[test]
    fn a_doubtful_shot_is_strong_only_while_energy_is_cheap() {
        assert_eq!(power(0.12, 100.0, 80.0), MAX_POWER);
        assert_eq!(power(0.12, 20.0, 80.0), MIN_POWER);
    }

    #[test]
    fn a_shot_that_pays_for_itself_is_strong_until_it_would_take_half_the_energy() {
        assert_eq!(power(0.6, 10.0, 80.0), MAX_POWER);
        assert_eq!(power(0.6, 4.0, 80.0), 2.0);
    }

    #[test]
    fn a_weak_target_gets_little_more_than_kills_it() {
        assert_eq!(power(0.6, 100.0, 2.0), killing_power(2.0) + OVERKILL);
    }
}
