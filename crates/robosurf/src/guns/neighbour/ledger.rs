//! The score so far, as a duellist can reckon it.

use robosurf_api::Event;
use robosurf_physics::bullet_damage;

use super::power::win_bonus;
use crate::World;

/// Ours first, then the enemy's.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ledger {
    /// The damage dealt in this round.
    pub round: [f64; 2],
    battle: [f64; 2],
    playing: u32,
}

impl Ledger {
    pub fn update(&mut self, world: &World) {
        if std::mem::replace(&mut self.playing, world.seen().round) != self.playing {
            self.round = [0.0; 2];
        }
        for event in &world.seen().events {
            match event {
                Event::BulletHit { bullet, .. } => self.round[0] += bullet_damage(bullet.power),
                Event::HitByBullet(bullet) => self.round[1] += bullet_damage(bullet.power),
                Event::RoundEnded => self.close(0),
                Event::Died => self.close(1),
                _ => {}
            }
        }
    }

    /// Our share. It starts as if a round had gone two to one for us.
    pub fn share(&self) -> f64 {
        (self.battle[0] + 100.0) / (self.battle[0] + self.battle[1] + 150.0)
    }

    /// How many points of ours make up for one of theirs.
    pub fn odds(&self) -> f64 {
        self.share() / (1.0 - self.share())
    }

    fn close(&mut self, winner: usize) {
        self.battle = [0, 1].map(|side| self.battle[side] + self.round[side]);
        self.battle[winner] += win_bonus(self.round[winner]);
    }
}
