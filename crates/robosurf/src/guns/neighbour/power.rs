//! Bullet power by expected score: the rest of the round as a race of two noisy energy drains.

use robosurf_physics::{bullet_damage, bullet_refund, gun_heat};

use crate::guns::trigger::killing_power;
use crate::learn::HitRate;

const POWERS: [f64; 14] = [0.1, 0.15, 0.25, 0.45, 0.65, 0.95, 1.15, 1.45, 1.65, 1.95, 2.25, 2.45, 2.75, 2.99];

/// What winning a round of a duel pays: survival, the last survivor's bonus and the kill bonus.
pub(super) fn win_bonus(dealt: f64) -> f64 {
    60.0 + 0.2 * dealt
}

/// One side of a duel.
#[derive(Clone, Copy, Debug)]
pub(super) struct Side {
    pub energy: f64,
    pub aim: HitRate,
    /// The damage that it has dealt in this round.
    pub dealt: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Duel {
    pub us: Side,
    pub them: Side,
    pub their_power: f64,
    pub distance: f64,
    /// The share of the battle's score that we expect, which sets what a point of theirs costs in points of ours.
    pub share: f64,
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
    fn new(aim: HitRate, power: f64, distance: f64) -> Self {
        let (hits, shots) = (aim.chance(power, distance), 1.0 / gun_heat(power));
        let swing = bullet_damage(power) + bullet_refund(power);
        Self {
            damage: shots * hits * bullet_damage(power),
            cost: shots * (power - hits * bullet_refund(power)),
            variance: shots * hits * (1.0 - hits) * swing * swing,
        }
    }
}

impl Duel {
    /// The power that does most for our share of the score, or `None` if even the least would disable us.
    pub fn best_power(&self) -> Option<f64> {
        let kill = killing_power(self.them.energy);
        let affordable = POWERS.into_iter().map(|power| power.min(kill)).filter(|power| power + 0.05 < self.us.energy);
        affordable.map(|power| (self.worth(power), power)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, power)| power)
    }

    /// What keeping to `power` for the rest of the round is worth.
    fn worth(&self, power: f64) -> f64 {
        let ours = Rates::new(self.us.aim, power, self.distance);
        let theirs = Rates::new(self.them.aim, self.their_power, self.distance);
        let (our_drain, their_drain) = (ours.cost + theirs.damage, theirs.cost + ours.damage);
        let lasts = |energy: f64, drain: f64| energy / drain.max(1e-3);
        let time = lasts(self.us.energy, our_drain).min(lasts(self.them.energy, their_drain)).max(1.0);
        let lead = self.us.energy - self.them.energy + (their_drain - our_drain) * time;
        let spread = ((ours.variance + theirs.variance) * time).sqrt();
        let win = 0.5 * libm::erfc(-lead / (spread * std::f64::consts::SQRT_2));
        let score = |side: &Side, rates: &Rates, win: f64| {
            rates.damage * time + win * win_bonus(side.dealt + rates.damage * time)
        };
        score(&self.us, &ours, win) * (1.0 - self.share) - score(&self.them, &theirs, 1.0 - win) * self.share
    }
}
