//! Points for damage and kills.

use std::ops::Range;

use robosurf_api::{BotId, Score};
use robosurf_physics::constants::RAM_DAMAGE;

pub(crate) const SURVIVAL: f64 = 50.0;
pub(crate) const LAST_SURVIVOR: f64 = 10.0;
const RAM_POINTS: f64 = 2.0 * RAM_DAMAGE;
const BULLET_KILL_SHARE: f64 = 0.2;
const RAM_KILL_SHARE: f64 = 0.3;

#[derive(Clone, Debug)]
pub(crate) struct Scoreboard {
    pub scores: Vec<Score>,
    /// Each bot's total when the round began.
    opening: Vec<f64>,
    /// What each bot has done to each other in this round, a row for each attacker.
    damage: Vec<f64>,
    /// The kills that Tank Royale pays for at the end of the round: by whom, of whom, and whether by ramming.
    claims: Vec<(BotId, BotId, bool)>,
}

impl Scoreboard {
    pub fn new(bots: usize) -> Self {
        Self {
            scores: vec![Score::default(); bots],
            opening: vec![0.0; bots],
            damage: vec![0.0; bots * bots],
            claims: Vec::new(),
        }
    }

    pub fn start_round(&mut self) {
        self.damage.fill(0.0);
        self.claims.clear();
        self.opening
            .iter_mut()
            .zip(&self.scores)
            .for_each(|(opening, score)| *opening = score.total());
    }

    /// Tank Royale's places go by the round's points, unless nobody has any.
    pub fn place_by_round_total(&mut self) {
        let bots = 0..self.scores.len();
        if !bots.clone().any(|bot| self.round_total(bot) > 0.0) {
            return;
        }
        for bot in bots.clone() {
            let is_ahead = |&other: &BotId| self.round_total(other) > self.round_total(bot);
            let behind = bots.clone().filter(is_ahead).count();
            self.place(bot, behind);
        }
    }

    fn round_total(&self, bot: BotId) -> f64 {
        self.scores[bot].total() - self.opening[bot]
    }

    pub fn bullet_hit(&mut self, shooter: BotId, victim: BotId, damage: f64) {
        self.deal(shooter, victim, damage);
        self.scores[shooter].bullet_damage += damage;
    }

    pub fn ram(&mut self, rammer: BotId, victim: BotId) {
        self.deal(rammer, victim, RAM_DAMAGE);
        self.scores[rammer].ram_damage += RAM_POINTS;
    }

    /// Pays the killer a share of what the `attackers` have done to the victim in this round.
    pub fn pay_kill(
        &mut self,
        killer: BotId,
        attackers: Range<BotId>,
        victim: BotId,
        by_ram: bool,
    ) {
        let bots = self.scores.len();
        let dealt: f64 = attackers.map(|it| self.damage[it * bots + victim]).sum();
        if by_ram {
            self.scores[killer].ram_kill_bonus += RAM_KILL_SHARE * dealt;
        } else {
            self.scores[killer].bullet_kill_bonus += BULLET_KILL_SHARE * dealt;
        }
    }

    /// A victim that its own hit revives can be killed again, but pays only once.
    pub fn claim_kill(&mut self, killer: BotId, victim: BotId, by_ram: bool) {
        if !self.claims.contains(&(killer, victim, by_ram)) {
            self.claims.push((killer, victim, by_ram));
        }
    }

    pub fn pay_claims(&mut self) {
        for claim in 0..self.claims.len() {
            let (killer, victim, by_ram) = self.claims[claim];
            self.pay_kill(killer, killer..killer + 1, victim, by_ram);
        }
    }

    /// Gives a place to a bot that ends the round behind that many others.
    pub fn place(&mut self, bot: BotId, behind: usize) {
        let Score {
            firsts,
            seconds,
            thirds,
            ..
        } = &mut self.scores[bot];
        if let Some(places) = [firsts, seconds, thirds].into_iter().nth(behind) {
            *places += 1;
        }
    }

    fn deal(&mut self, attacker: BotId, victim: BotId, damage: f64) {
        self.damage[attacker * self.scores.len() + victim] += damage;
    }
}
