//! Bullet power by expected score: the rest of the round as a race of two noisy energy drains.

use std::f64::consts::SQRT_2;

use ordered_float::OrderedFloat;
use robosurf_physics::constants::{MAX_POWER, MIN_POWER};
use robosurf_physics::{bullet_damage, bullet_refund, bullet_swing, gun_heat, power_for_damage};
use robosurf_track::USUAL_POWER;

use crate::score::win_bonus;
use crate::{DuelScore, HitRate};

/// The powers to choose from: the least, those that [`is_misread`] finds among 0.15, 0.25 … 2.95, and the greatest.
const POWERS: [f64; 12] = {
    let mut powers = [MAX_POWER; 12];
    powers[0] = MIN_POWER;
    let mut found = 1;
    let mut hundredths = 15;
    while hundredths < 300 {
        let power = hundredths as f64 / 100.0;
        if is_misread(power) {
            powers[found] = power;
            found += 1;
        }
        hundredths += 10;
    }
    assert!(found + 1 == powers.len());
    powers
};

/// Whether a surfer that descends from RoboWiki's first tutorial learns nothing from a hit with this power.
///
/// It matches a bullet to its wave by their speeds, each rounded to a tenth. A power of x.x5 gives a speed halfway
/// between two tenths, and the wave's comes from an energy drop, whose rounding error can tip it the other way. That
/// error is the same for any energy from 64 up. The trick is from BeepBoop.
const fn is_misread(power: f64) -> bool {
    const fn speed_in_tenths(power: f64) -> u32 {
        ((20.0 - 3.0 * power) * 10.0 + 0.5) as u32
    }
    const ENERGY: f64 = 100.0;
    let drop = ENERGY - (ENERGY - power);
    speed_in_tenths(drop) != speed_in_tenths(power)
}

/// The energy at which a gamble can be put off no longer.
const STAKE: f64 = 25.0;
/// A shot must leave this much energy, or it would disable us.
const RESERVE: f64 = 0.05;
/// Three equally likely fortunes, with a variance of 1.
const FORTUNES: [f64; 3] = [-1.225, 0.0, 1.225];
/// Keeps the round finite when a gun gains more than it spends.
const LEAST_DRAIN: f64 = 1e-3;

/// The least power that kills a tank with that energy.
pub fn killing_power(energy: f64) -> f64 {
    const ROUNDING: f64 = 0.001;
    power_for_damage(energy + ROUNDING).max(MIN_POWER)
}

/// What has been seen of an opponent's gun.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct EnemyGun {
    /// How well it hits.
    pub hit_rate: HitRate,
    /// The power that it last fired with.
    pub power: f64,
}

impl Default for EnemyGun {
    /// As good as luck, with the usual power of 2.
    fn default() -> Self {
        Self {
            hit_rate: HitRate::default(),
            power: USUAL_POWER,
        }
    }
}

/// One side of a [`Duel`].
#[derive(Clone, Copy, Debug)]
struct Side {
    energy: f64,
    hit_rate: HitRate,
    /// The damage that it has dealt in this round.
    dealt: f64,
}

/// The state of a duel, as far as it bears on bullet power.
///
/// ```
/// use robosurf_aim::power::{Duel, EnemyGun};
/// use robosurf_aim::{DuelScore, HitRate};
///
/// let mut sharp = HitRate::default();
/// (0..100).for_each(|shot| sharp.note(2.0, 400.0, shot % 2 == 0));
/// let duel = Duel::new(400.0, &DuelScore::default()).us(100.0, sharp).them(100.0, EnemyGun::default());
/// assert!(duel.best_power().unwrap() > 2.0);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Duel {
    us: Side,
    them: Side,
    their_power: f64,
    distance: f64,
    /// The share of the battle's score that we expect, which sets what a point of theirs costs in points of ours.
    share: f64,
}

/// What one gun does per unit of time.
struct Rates {
    damage: f64,
    /// What firing costs it, after refunds.
    cost: f64,
    /// Of the swing in the energy lead.
    variance: f64,
}

impl Rates {
    fn new(hit_rate: HitRate, power: f64, distance: f64) -> Self {
        let hits = hit_rate.chance(power, distance);
        let shots = 1.0 / gun_heat(power);
        let swing = bullet_swing(power);
        Self {
            damage: shots * hits * bullet_damage(power),
            cost: shots * (power - hits * bullet_refund(power)),
            variance: shots * hits * (1.0 - hits) * swing * swing,
        }
    }
}

/// Both guns firing on with one power each.
struct Race {
    ours: Rates,
    theirs: Rates,
    our_drain: f64,
    their_drain: f64,
}

impl Race {
    /// The standard deviation of the energy lead after `time`.
    fn spread(&self, time: f64) -> f64 {
        ((self.ours.variance + self.theirs.variance) * time).sqrt()
    }
}

impl Duel {
    /// A duel at that range and score, between two fresh tanks whose guns are as good as luck.
    pub fn new(distance: f64, score: &DuelScore) -> Self {
        let fresh = |dealt| Side {
            energy: 100.0,
            hit_rate: HitRate::default(),
            dealt,
        };
        Self {
            us: fresh(score.dealt),
            them: fresh(score.taken),
            their_power: EnemyGun::default().power,
            distance,
            share: score.share(),
        }
    }

    /// The same duel, with our energy and hit rate.
    #[must_use]
    pub fn us(mut self, energy: f64, hit_rate: HitRate) -> Self {
        self.us.energy = energy;
        self.us.hit_rate = hit_rate;
        self
    }

    /// The same duel, with the opponent's energy and gun.
    #[must_use]
    pub fn them(mut self, energy: f64, gun: EnemyGun) -> Self {
        self.them.energy = energy;
        self.them.hit_rate = gun.hit_rate;
        self.their_power = gun.power;
        self
    }

    /// The power that does most for our share of the score, or `None` if even the least would disable us.
    pub fn best_power(&self) -> Option<f64> {
        let (power, worth) = self.best_steady_power()?;
        match self.worth_of_waiting() {
            Some(waiting) if waiting > worth => Some(MIN_POWER),
            _ => Some(power),
        }
    }

    /// The best power to keep to for the rest of the round, and its worth.
    fn best_steady_power(&self) -> Option<(f64, f64)> {
        let kill = killing_power(self.them.energy);
        POWERS
            .into_iter()
            .map(|power| power.min(kill))
            .filter(|power| power + RESERVE < self.us.energy)
            .map(|power| (power, self.worth(power)))
            .max_by_key(|&(_, worth)| OrderedFloat(worth))
    }

    /// What keeping to `power` for the rest of the round is worth.
    fn worth(&self, power: f64) -> f64 {
        let race = self.race(power);
        let time = self.time_until(0.0, &race).max(1.0);
        let lead = self.us.energy - self.them.energy + (race.their_drain - race.our_drain) * time;
        let win = 0.5 * libm::erfc(-lead / (race.spread(time) * SQRT_2));
        let points = |side: &Side, rates: &Rates, win: f64| {
            let damage = rates.damage * time;
            damage + win * win_bonus(side.dealt + damage)
        };
        let ours = points(&self.us, &race.ours, win);
        let theirs = points(&self.them, &race.theirs, 1.0 - win);
        self.net(ours, theirs)
    }

    /// What it is worth to fire the least power for now. Whoever is behind must gamble, but luck may yet make it them.
    fn worth_of_waiting(&self) -> Option<f64> {
        let race = self.race(MIN_POWER);
        let time = self.time_until(STAKE, &race);
        if time <= 0.0 {
            return None;
        }
        let after = |side: Side, rates: &Rates, drain: f64, luck: f64| Side {
            energy: (side.energy - drain * time + luck * race.spread(time) / 2.0).max(1.0),
            dealt: side.dealt + rates.damage * time,
            ..side
        };
        let mut worth_later = 0.0;
        for luck in FORTUNES {
            let later = Self {
                us: after(self.us, &race.ours, race.our_drain, luck),
                them: after(self.them, &race.theirs, race.their_drain, -luck),
                ..*self
            };
            let (_, worth) = later.best_steady_power()?;
            worth_later += worth / FORTUNES.len() as f64;
        }
        Some(self.net(race.ours.damage * time, race.theirs.damage * time) + worth_later)
    }

    fn race(&self, power: f64) -> Race {
        let ours = Rates::new(self.us.hit_rate, power, self.distance);
        let theirs = Rates::new(self.them.hit_rate, self.their_power, self.distance);
        Race {
            our_drain: ours.cost + theirs.damage,
            their_drain: theirs.cost + ours.damage,
            ours,
            theirs,
        }
    }

    /// The time until either side is down to that energy.
    fn time_until(&self, energy: f64, race: &Race) -> f64 {
        let lasts = |side: &Side, drain: f64| (side.energy - energy) / drain.max(LEAST_DRAIN);
        lasts(&self.us, race.our_drain).min(lasts(&self.them, race.their_drain))
    }

    /// What those points of ours and of theirs do for our share.
    fn net(&self, ours: f64, theirs: f64) -> f64 {
        ours * (1.0 - self.share) - theirs * self.share
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A side that hits that percentage of 500 shots of the least power.
    fn side(energy: f64, hits: u32) -> Side {
        let mut hit_rate = HitRate::default();
        (0..500).for_each(|shot| hit_rate.note(0.1, 600.0, shot % 100 < hits));
        Side {
            energy,
            hit_rate,
            dealt: 0.0,
        }
    }

    fn power(us: Side, them: Side) -> f64 {
        Duel {
            us,
            them,
            their_power: 0.1,
            distance: 600.0,
            share: 0.5,
        }
        .best_power()
        .unwrap()
    }

    #[test]
    fn a_tutorial_surfer_loses_the_wave_of_every_power_between_the_ends() {
        let tenths = |power: f64| (robosurf_physics::bullet_speed(power) * 10.0).round();
        for power in &POWERS[1..POWERS.len() - 1] {
            for energy in [68.3, 81.0, 99.9] {
                assert_ne!(tenths(energy - (energy - power)), tenths(*power));
            }
        }
    }

    #[test]
    fn an_easy_target_is_worth_strong_shots() {
        assert!(power(side(100.0, 50), side(100.0, 6)) > 1.0);
    }

    #[test]
    fn the_one_behind_gambles_late_and_the_one_ahead_never() {
        assert_eq!(power(side(85.0, 6), side(92.0, 6)), 0.1);
        assert!(power(side(13.0, 6), side(20.0, 6)) > 1.0);
        assert_eq!(power(side(20.0, 6), side(13.0, 6)), 0.1);
    }
}
