//! Random numbers that a seed fixes on every machine.

use std::f64::consts::TAU;
use std::ops::Range;

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::maths;

/// A generator whose seed fixes every number, on every machine and in a jar.
///
/// `rand`'s `SmallRng` is another generator in a jar than on a 64-bit machine, and `rand::rng()` needs an operating
/// system. This one is always xoshiro256++, by David Blackman and Sebastiano Vigna.
///
/// ```
/// use robosurf::{Random, api::Briefing};
///
/// let mut random = Random::new(Briefing::default().seed);
/// let power = random.between(1.0..3.0);
/// let direction = if random.chance(0.5) { 1.0 } else { -1.0 };
/// # assert!((1.0..3.0).contains(&power) && f64::abs(direction) == 1.0);
/// ```
#[derive(Clone, Debug)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// A bot passes [`Briefing::seed`](crate::api::Briefing::seed).
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// 64 random bits. They can seed another part's generator.
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 up to 1, but never 1.
    pub fn fraction(&mut self) -> f64 {
        const DIGITS: u32 = f64::MANTISSA_DIGITS;
        (self.bits() >> (u64::BITS - DIGITS)) as f64 / (1u64 << DIGITS) as f64
    }

    /// A number in that range, each as likely as another.
    pub fn between(&mut self, range: Range<f64>) -> f64 {
        range.start + self.fraction() * (range.end - range.start)
    }

    /// True with that probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.fraction() < probability
    }

    /// A whole number below `count`, such as a place in a list. It is 0 if `count` is.
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.bits()) * count as u128) >> u64::BITS) as usize
    }

    /// A number from the bell curve with mean 0 and standard deviation 1, by the Box-Muller transform.
    pub fn normal(&mut self) -> f64 {
        let radius = (-2.0 * maths::ln(1.0 - self.fraction())).sqrt();
        radius * maths::cos(TAU * self.fraction())
    }
}

#[cfg(test)]
mod tests {
    use super::Random;

    const DRAWS: usize = 20_000;

    fn mean(mut draw: impl FnMut(&mut Random) -> f64) -> f64 {
        let mut random = Random::new(1);
        (0..DRAWS).map(|_| draw(&mut random)).sum::<f64>() / DRAWS as f64
    }

    #[test]
    fn a_seed_gives_the_numbers_of_the_published_generator() {
        let mut random = Random::new(0);
        assert_eq!(random.bits(), 0x5317_5d61_490b_23df);
        assert_eq!(random.bits(), 0x61da_6f3d_c380_d507);
    }

    #[test]
    fn each_kind_of_draw_has_its_mean() {
        for (found, expected) in [
            (mean(Random::fraction), 0.5),
            (mean(|it| it.between(-3.0..-1.0)), -2.0),
            (mean(|it| it.chance(0.2).into()), 0.2),
            (mean(|it| it.below(3) as f64), 1.0),
            (mean(|it| it.below(0) as f64), 0.0),
            (mean(Random::normal), 0.0),
            (mean(|it| it.normal().powi(2)), 1.0),
        ] {
            assert!((found - expected).abs() < 0.03, "{found} for {expected}");
        }
    }
}
