//! Each reference bot's gun alone and its movement alone, for the Targeting and Movement Challenges.

use robosurf::api::{Blueprint, Briefing, Parameters};
use robosurf::guns::{
    Clustering, ClusteringGun, GuessFactorGun, GuessFactors, NeighbourGun, Targeting, Unarmed,
};
use robosurf::movements::{GridSurfer, Still, TrueSurfer};
use robosurf::physics::constants::MAX_POWER;
use robosurf::{Assembly, LinkedGun, Movement, OldestSeen};

use super::riptide;

pub(super) fn all() -> [Blueprint; 6] {
    // A Targeting Challenge is fought at full power, with nothing held back.
    let guess_factors = GuessFactors {
        power: MAX_POWER,
        low_energy: 1.0,
        ..GuessFactors::default()
    };
    let clustering = Clustering {
        power: MAX_POWER,
        reserve: 1.0,
        ..Clustering::default()
    };
    let targeting = Targeting {
        fixed_power: MAX_POWER,
        ..Targeting::default()
    };
    [
        gun_only("butterfly", move |briefing| {
            GuessFactorGun::new(briefing, guess_factors)
        }),
        movement_only("butterfly", TrueSurfer::new),
        gun_only("drifter", move |briefing| {
            ClusteringGun::new(briefing, clustering)
        }),
        movement_only("drifter", GridSurfer::new),
        gun_only("riptide", move |briefing| {
            NeighbourGun::new(briefing, targeting)
        }),
        movement_only("riptide", riptide::movement),
    ]
}

fn gun_only<G: LinkedGun + 'static>(
    bot: &str,
    gun: impl Fn(&Briefing) -> G + Send + Sync + 'static,
) -> Blueprint {
    let about = format!("The gun of {bot}, standing still and at full power");
    Blueprint::new(format!("{bot}-gun"), about, move |briefing| {
        Assembly::new(briefing, OldestSeen::default(), Still, gun(briefing))
    })
}

fn movement_only<M: Movement + 'static, P: Parameters>(
    bot: &str,
    movement: impl Fn(&Briefing, P) -> M + Send + Sync + 'static,
) -> Blueprint {
    let about = format!("The movement of {bot}, unarmed");
    Blueprint::tunable(
        format!("{bot}-movement"),
        about,
        move |briefing, parameters| {
            Assembly::new(
                briefing,
                OldestSeen::default(),
                movement(briefing, parameters),
                Unarmed,
            )
        },
    )
}
