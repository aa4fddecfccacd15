//! Whether the shield pays, by expected score.
//!
//! A shielded round earns little more than the points for winning it. So it beats a fought round only while nearly every
//! bullet is stopped. A try has a credit of points: each hit uses some, and each bullet fired adds what breaks even.

/// Survival and the last survivor's bonus.
const WIN_POINTS: f64 = 60.0;
/// About what a fought round earns against an opponent that is hard to hit.
const FIGHT_POINTS: f64 = 100.0;
/// About the damage in all the bullets that a gun fires before its energy is gone.
const DAMAGE_FIRED_IN_A_ROUND: f64 = 500.0;
/// The credit grows to no more than this many times the stake, so that a gun which changes is noticed.
const MOST_SAVINGS: f64 = 3.0;
/// Weak hits use little credit, but lose the round. So a try also allows only one hit for this much of its stake, and
/// one more for every few bullets stopped.
const STAKE_PER_HIT: f64 = 6.0;
const STOPS_PER_HIT: f64 = 4.0;
/// This many hits cost no credit if they were aimed in a known way. They show which way, and that the gun can be foreseen.
const LESSONS: u32 = 3;

/// A shield has worked so far if it has stopped this many bullets for each hit.
const PROMISING_STOPS_PER_HIT: f64 = 4.0;

/// After this many fought rounds the shield may get a second try, once fighting has gone worse than expected by this
/// share. Its stake is that many times the first.
const ROUNDS_BEFORE_SECOND_TRY: u32 = 3;
const DISAPPOINTMENT: f64 = 0.02;
const SECOND_STAKE: f64 = 2.0;
/// A try that ends within this many bullets may only have had a bad start, if it stopped more than luck would.
const FAIR_TRIAL: f64 = 15.0;
const LUCKY_STOPS: f64 = 1.0;

/// The part of the bullets that may hit a shield which does as well as a fight for `share` of the score.
fn break_even_hit_rate(share: f64) -> f64 {
    let conceded_in_a_round = WIN_POINTS * (1.0 - share) / share;
    conceded_in_a_round / DAMAGE_FIRED_IN_A_ROUND
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Verdict {
    attempt: Attempt,
    has_second_try: bool,
    lessons_left: u32,
    has_fresh_start: bool,
    /// Since the try failed: the rounds that have begun, and the damage taken in them.
    rounds_fought: u32,
    taken_fighting: f64,
}

#[derive(Clone, Copy, Debug)]
struct Attempt {
    stake: f64,
    /// The share of the score that it has to beat.
    share: f64,
    credit: f64,
    hits: f64,
    stops: f64,
}

impl Attempt {
    fn new(stake: f64, share: f64) -> Self {
        Self {
            stake,
            share,
            credit: stake,
            hits: 0.0,
            stops: 0.0,
        }
    }

    fn is_promising(&self) -> bool {
        self.stops > PROMISING_STOPS_PER_HIT * self.hits.max(1.0)
    }

    /// Whether a shield like this one may do better than a fight for `share` of the score.
    fn may_beat(&self, share: f64) -> bool {
        let bullets = self.hits + self.stops;
        let was_cut_short = bullets < FAIR_TRIAL && self.stops > LUCKY_STOPS;
        was_cut_short || self.hits < bullets * break_even_hit_rate(share)
    }
}

impl Verdict {
    /// A try may cost `stake` points, and fighting is expected to take `share` of the score.
    pub fn new(stake: f64, share: f64) -> Self {
        Self {
            attempt: Attempt::new(stake, share),
            has_second_try: true,
            lessons_left: LESSONS,
            has_fresh_start: true,
            rounds_fought: 0,
            taken_fighting: 0.0,
        }
    }

    pub fn pays(&self) -> bool {
        let attempt = &self.attempt;
        let hits_allowed = attempt.stake / STAKE_PER_HIT + attempt.stops / STOPS_PER_HIT;
        attempt.credit > 0.0 && attempt.hits <= hits_allowed
    }

    pub fn fired_at(&mut self, damage: f64) {
        let attempt = &mut self.attempt;
        let break_even = damage * break_even_hit_rate(attempt.share);
        attempt.credit = (attempt.credit + break_even).min(MOST_SAVINGS * attempt.stake);
    }

    /// Whether one more hit that was aimed in a known way goes uncounted.
    pub fn excuses_a_lesson(&mut self) -> bool {
        let excuses = self.lessons_left > 0;
        self.lessons_left = self.lessons_left.saturating_sub(1);
        excuses
    }

    /// Whether a hit goes uncounted because it has made the shield stand in another way. Only the first such does, and
    /// only if the shield has worked so far.
    pub fn allows_a_fresh_start(&mut self) -> bool {
        std::mem::take(&mut self.has_fresh_start) && self.attempt.is_promising()
    }

    /// A bullet that was fired at the shield either `hit_us` or was stopped.
    pub fn count(&mut self, hit_us: bool) {
        if hit_us {
            self.attempt.hits += 1.0;
        } else {
            self.attempt.stops += 1.0;
        }
    }

    /// Points that the opponent has won, and whether the shield `is_to_blame`.
    pub fn concede(&mut self, points: f64, is_to_blame: bool) {
        if self.rounds_fought > 0 {
            self.taken_fighting += points;
        } else if is_to_blame {
            self.attempt.credit -= points;
        }
    }

    pub fn start_round(&mut self) {
        if self.pays() {
            return;
        }
        if self.rounds_fought >= ROUNDS_BEFORE_SECOND_TRY && self.has_second_try {
            let taken = self.taken_fighting / f64::from(self.rounds_fought);
            let share = FIGHT_POINTS / (FIGHT_POINTS + taken);
            let first = self.attempt;
            if share < first.share - DISAPPOINTMENT && first.may_beat(share) {
                self.attempt = Attempt::new(SECOND_STAKE * first.stake, share);
                self.has_second_try = false;
                self.rounds_fought = 0;
                return;
            }
        }
        self.rounds_fought += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DAMAGE: f64 = 10.0;

    fn take(verdict: &mut Verdict, stops: u32, hits: u32) {
        for bullet in 0..stops + hits {
            let hit_us = bullet >= stops;
            verdict.fired_at(DAMAGE);
            verdict.count(hit_us);
            if hit_us {
                verdict.concede(DAMAGE, true);
            }
        }
    }

    #[test]
    fn one_hit_in_two_hundred_pays_and_one_in_fifty_does_not() {
        for (stops, pays) in [(199, true), (49, false)] {
            let mut verdict = Verdict::new(25.0, 0.93);
            (0..10).for_each(|_| take(&mut verdict, stops, 1));
            assert_eq!(verdict.pays(), pays);
        }
    }

    #[test]
    fn only_a_shield_that_may_beat_the_fight_gets_a_second_try() {
        let cut_short = (6, 20.0, true);
        let seldom_hit = (60, 60.0, true);
        let easy_opponent = (6, 2.0, false);
        let too_often_hit = (60, 20.0, false);
        let only_lucky = (1, 20.0, false);
        let cases = [
            cut_short,
            seldom_hit,
            easy_opponent,
            too_often_hit,
            only_lucky,
        ];
        for (stops, taken, again) in cases {
            let mut verdict = Verdict::new(25.0, 0.93);
            take(&mut verdict, stops, 4);
            for _ in 0..ROUNDS_BEFORE_SECOND_TRY {
                verdict.start_round();
                assert!(!verdict.pays());
                verdict.concede(taken, true);
            }
            verdict.start_round();
            assert_eq!(verdict.pays(), again);
        }
    }

    #[test]
    fn a_gun_that_learns_slowly_brings_the_second_try_later() {
        let mut verdict = Verdict::new(25.0, 0.93);
        take(&mut verdict, 6, 3);
        for taken in [0.0, 0.0, 0.0, 0.0, 100.0] {
            verdict.start_round();
            assert!(!verdict.pays());
            verdict.concede(taken, true);
        }
        verdict.start_round();
        assert!(verdict.pays());
    }
}
