//! Whether to shield or to fight: each keeps its own score, and the one with the greater share is in charge.

use robosurf_physics::constants::START_ENERGY;

/// Winning a round pays 60 points, and takes all of the opponent's energy. So each unit that it loses earns a part of
/// them, and a score can be read in the middle of a round.
const POINTS_PER_ENERGY: f64 = 60.0 / START_ENERGY;
/// The share expected of fighting counts as much as five fought rounds, of about 120 points each. The damage taken in
/// one round differs from the next's by a hit or two, so fewer rounds than that say little.
const EXPECTED_POINTS: f64 = 5.0 * 120.0;
/// The hits that skipped turns may excuse. A JVM skips while it compiles a bot, and then stops. If the skipping goes on,
/// it is part of what shielding costs on this machine.
const EXCUSES: u32 = 6;
/// What is believed of a shield that failed while turns were skipped: one round's points, at a share of 93%. So it is
/// tried again only where fighting goes badly enough to be worth a few more hits.
const DOUBTFUL_FAILURE: Score = Score {
    ours: 56.0,
    theirs: 4.2,
};

/// The two ways of winning a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tactic {
    Shield,
    Fight,
}

/// The points that each side has scored under one way of winning.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    /// Ours.
    pub ours: f64,
    /// The opponent's.
    pub theirs: f64,
}

impl Score {
    fn is_at_least(self, other: Self) -> bool {
        self.ours * other.theirs >= other.ours * self.theirs
    }

    /// The same share, counting for no more than a first estimate does. So a new battle can overrule it.
    fn as_estimate(self) -> Self {
        let scale = (EXPECTED_POINTS / (self.ours + self.theirs)).min(1.0);
        Self {
            ours: self.ours * scale,
            theirs: self.theirs * scale,
        }
    }
}

/// What a [`Shield`](crate::Shield) has found out about an opponent, which is worth keeping for the next battle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Experience {
    /// The score behind the shield, without the free hits.
    pub shield: Score,
    /// The score in fights, with the first estimate.
    pub fight: Score,
}

/// How fair a try the shield has had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Try {
    Fair,
    /// We skipped a turn in it. Then the opponent may have too, and fired with an older aim.
    Disturbed,
    /// It is the second, which stands.
    Repeated,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Verdict {
    shield: Score,
    fight: Score,
    free_hits: u32,
    excuses: u32,
    shield_try: Try,
}

impl Verdict {
    /// Fighting starts with that share of the score, from 0 to 1.
    pub fn new(free_hits: u32, fighting_share: f64) -> Self {
        Self {
            shield: Score::default(),
            fight: Score {
                ours: EXPECTED_POINTS * fighting_share,
                theirs: EXPECTED_POINTS * (1.0 - fighting_share),
            },
            free_hits,
            excuses: EXCUSES,
            shield_try: Try::Fair,
        }
    }

    pub fn experience(&self) -> Experience {
        Experience {
            shield: self.shield.as_estimate(),
            fight: self.fight.as_estimate(),
        }
    }

    /// Starts from `experience`. A shield that has failed before has had its free hits.
    pub fn recall(&mut self, experience: Experience) {
        self.shield = experience.shield.as_estimate();
        self.fight = experience.fight.as_estimate();
        if !self.favours_shield() {
            self.free_hits = 0;
        }
    }

    /// Whether the shield's share is at least fighting's. It is while nothing counts against the shield.
    pub fn favours_shield(&self) -> bool {
        self.shield.is_at_least(self.fight)
    }

    pub fn skipped_behind_shield(&mut self) {
        if self.shield_try == Try::Fair {
            self.shield_try = Try::Disturbed;
        }
    }

    /// Between rounds, sets aside a short try that failed while turns were skipped. The next has that many `free_hits`.
    pub fn reconsider(&mut self, free_hits: u32) {
        let is_short = self.shield.ours + self.shield.theirs < EXPECTED_POINTS;
        let has_failed = !self.favours_shield() && !self.shield.is_at_least(DOUBTFUL_FAILURE);
        if self.shield_try == Try::Disturbed && is_short && has_failed {
            self.shield = DOUBTFUL_FAILURE;
            self.free_hits = free_hits;
            self.shield_try = Try::Repeated;
        }
    }

    /// The opponent has spent `power` on a shot.
    pub fn enemy_fired(&mut self, tactic: Tactic, power: f64) {
        self.score(tactic).ours += POINTS_PER_ENERGY * power;
    }

    /// Damage scores by itself, and takes the opponent's energy too.
    pub fn dealt(&mut self, tactic: Tactic, damage: f64) {
        self.score(tactic).ours += damage + POINTS_PER_ENERGY * damage;
    }

    pub fn took(&mut self, tactic: Tactic, damage: f64) {
        if tactic == Tactic::Shield && self.free_hits > 0 {
            self.free_hits -= 1;
        } else {
            self.score(tactic).theirs += damage;
        }
    }

    /// A bullet has got through the shield because we skipped a turn, which says nothing of the gun.
    pub fn took_by_skipping(&mut self, damage: f64) {
        match self.excuses.checked_sub(1) {
            Some(left) => self.excuses = left,
            None => self.took(Tactic::Shield, damage),
        }
    }

    fn score(&mut self, tactic: Tactic) -> &mut Score {
        match tactic {
            Tactic::Shield => &mut self.shield,
            Tactic::Fight => &mut self.fight,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The opponent fires that many bullets of power 2, of which the last `hits` hit.
    fn face(verdict: &mut Verdict, tactic: Tactic, bullets: u32, hits: u32) {
        (0..bullets).for_each(|_| verdict.enemy_fired(tactic, 2.0));
        (0..hits).for_each(|_| verdict.took(tactic, 10.0));
    }

    #[test]
    fn the_free_hits_do_not_count_and_the_next_one_does() {
        let mut verdict = Verdict::new(2, 0.96);
        face(&mut verdict, Tactic::Fight, 50, 1);
        face(&mut verdict, Tactic::Shield, 2, 2);
        assert!(verdict.favours_shield());
        face(&mut verdict, Tactic::Shield, 1, 1);
        assert!(!verdict.favours_shield());
    }

    #[test]
    fn the_shield_breaks_even_at_the_share_of_a_fight() {
        // 200 bullets earn 240 points, and 240 : 10 is 96 : 4.
        for (bullets, is_favoured) in [(199, false), (201, true)] {
            let mut verdict = Verdict::new(0, 0.96);
            face(&mut verdict, Tactic::Shield, bullets, 1);
            assert_eq!(verdict.favours_shield(), is_favoured, "{bullets}");
        }
    }

    #[test]
    fn experience_decides_the_start_and_the_battle_overrules_it() {
        let recalled = |bullets, hits| {
            let (mut before, mut now) = (Verdict::new(2, 0.96), Verdict::new(2, 0.96));
            face(&mut before, Tactic::Shield, bullets, hits);
            now.recall(before.experience());
            now
        };
        assert!(!recalled(10, 3).favours_shield());
        let mut trusting = recalled(100_000, 0);
        face(&mut trusting, Tactic::Shield, 4, 4);
        assert!(trusting.favours_shield());
        face(&mut trusting, Tactic::Shield, 1, 1);
        assert!(!trusting.favours_shield());
    }

    #[test]
    fn skipping_excuses_a_few_hits_and_no_more() {
        let mut verdict = Verdict::new(0, 0.96);
        (0..EXCUSES).for_each(|_| verdict.took_by_skipping(10.0));
        assert!(verdict.favours_shield());
        verdict.took_by_skipping(10.0);
        assert!(!verdict.favours_shield());
    }

    #[test]
    fn a_disturbed_try_is_repeated_once_if_fighting_goes_badly() {
        for (skips, in_fight, is_repeated) in [(true, 8, true), (true, 1, false), (false, 8, false)]
        {
            let mut verdict = Verdict::new(2, 0.96);
            let mut fail = || {
                if skips {
                    verdict.skipped_behind_shield();
                }
                face(&mut verdict, Tactic::Shield, 10, 5);
                face(&mut verdict, Tactic::Fight, 200, in_fight);
                verdict.reconsider(2);
                verdict.favours_shield()
            };
            assert_eq!([fail(), fail()], [is_repeated, false], "{skips} {in_fight}");
        }
    }

    #[test]
    fn the_shield_comes_back_only_if_fighting_does_worse() {
        // The shield's share with one hit is 92%, and with ten it is 55%. These fights make 96% into 98% and 84%.
        for (on_shield, in_fight, comes_back) in [(1, 0, false), (1, 20, true), (10, 20, false)] {
            let mut verdict = Verdict::new(0, 0.96);
            face(&mut verdict, Tactic::Shield, 100, on_shield);
            assert!(!verdict.favours_shield());
            verdict.dealt(Tactic::Fight, 200.0);
            face(&mut verdict, Tactic::Fight, 250, in_fight);
            assert_eq!(
                verdict.favours_shield(),
                comes_back,
                "{on_shield} {in_fight}"
            );
        }
    }
}
