//! Riptide: a bullet shield while that works, and otherwise path surfing and a nearest-neighbour gun, each of which
//! knows the other's mind.
//!
//! It uses public items only, so this file can be copied into another crate as it is.

use robosurf::api::{Blueprint, Briefing};
use robosurf::guns::{FieldGun, NeighbourGun};
use robosurf::memory::DuelNotes;
use robosurf::movements::{
    Dodger, Fleeing, Melee, MeleeDodger, PathDodger, PathSurfing, RammerDodger, Surfer,
    fitted_ensemble,
};
use robosurf::surf::{Distancing, Ensemble, EnsembleSettings, ThreatSettings};
use robosurf::{Assembly, BulletShield, OldestSeen, Switch};

pub(super) fn blueprint() -> Blueprint {
    Blueprint::tunable(
        "riptide",
        "A bullet shield, path surfing, fitted nearest-neighbour guns and active shadows",
        |briefing, (moving, targeting, field_fire, shielding)| {
            let gun = Switch::in_melee(
                FieldGun::new(briefing, field_fire),
                NeighbourGun::new(briefing, targeting),
            );
            let bot = Assembly::new(
                briefing,
                OldestSeen::default(),
                movement(briefing, moving),
                gun,
            );
            DuelNotes::kept_by(bot.with_takeover(BulletShield::new(briefing, shielding)))
        },
    )
}

/// Three ways of dodging, which share one danger model.
pub(super) fn movement(
    briefing: &Briefing,
    (threats, models, paths, distancing, fleeing, melee): Moving,
) -> Surfer<Ensemble, impl Dodger + use<>> {
    let duel = Switch::new(
        RammerDodger::is_chased,
        RammerDodger::new(briefing, fleeing, distancing),
        PathDodger::new(briefing, paths, distancing),
    );
    let dodger = Switch::in_melee(MeleeDodger::new(briefing, melee), duel);
    Surfer::with_dodger(briefing, threats, fitted_ensemble(models), dodger)
}

type Moving = (
    ThreatSettings,
    EnsembleSettings,
    PathSurfing,
    Distancing,
    Fleeing,
    Melee,
);
