//! What a surfer with a shield keeps of each duel.

use robosurf_api::BotId;
use robosurf_shield::{Experience, Score};
use robosurf_surf::Ensemble;
use serde::{Deserialize, Serialize};

use super::Remembering;
use crate::movements::{Dodger, Surfer};
use crate::{Assembly, BulletShield, LinkedGun, Radar};

const VERSION: u32 = 1;
/// Points are kept in tenths, and beliefs in bytes, so that a whole rumble fits in one save.
const TENTHS: f64 = 10.0;
const FULL_BELIEF: f32 = u8::MAX as f32;

type Duellist<R, D, G> = Assembly<R, Surfer<Ensemble, D>, G>;

/// Notes on one opponent: whether the shield pays against it, and which kind of gun it has.
///
/// They are only what the next duel starts by believing. What that duel shows overrules them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DuelNotes {
    /// Our points and theirs, behind the shield and in fights.
    scores: Option<[[u16; 2]; 2]>,
    /// The [`Ensemble::belief`].
    belief: [u8; 12],
}

impl DuelNotes {
    /// The same `bot`, keeping notes for its [`Ensemble`] and any [`BulletShield`].
    pub fn kept_by<R: Radar, D: Dodger, G: LinkedGun>(
        bot: Duellist<R, D, G>,
    ) -> Remembering<Duellist<R, D, G>, Self> {
        Remembering::new(bot, VERSION, Self::recall, Self::note)
    }

    fn note<R: Radar, D: Dodger, G: LinkedGun>(
        bot: &Duellist<R, D, G>,
        enemy: BotId,
    ) -> Option<Self> {
        let pack = |score: Score| [score.ours, score.theirs].map(|it| (it * TENTHS).round() as u16);
        let experience = (bot.takeover::<BulletShield>()).map(|it| it.shield().experience());
        let belief = bot.parts().0.model(enemy).belief();
        bot.world().is_duel().then(|| Self {
            scores: experience.map(|it| [it.shield, it.fight].map(pack)),
            belief: belief.map(|it| (it * FULL_BELIEF).round() as u8),
        })
    }

    fn recall<R: Radar, D: Dodger, G: LinkedGun>(
        bot: &mut Duellist<R, D, G>,
        enemy: BotId,
        notes: &Self,
    ) {
        // A robot often has another gun for melee.
        if !bot.world().is_duel() {
            return;
        }
        let belief = notes.belief.map(|it| f32::from(it) / FULL_BELIEF);
        bot.parts_mut().0.model_mut(enemy).recall(belief);

        let unpack = |[ours, theirs]: [u16; 2]| Score {
            ours: f64::from(ours) / TENTHS,
            theirs: f64::from(theirs) / TENTHS,
        };
        if let Some((takeover, scores)) = bot.takeover_mut::<BulletShield>().zip(notes.scores) {
            let [shield, fight] = scores.map(unpack);
            takeover.shield_mut().recall(Experience { shield, fight });
        }
    }
}
