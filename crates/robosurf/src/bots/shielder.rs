//! A sparring partner that does nothing but shield, to test a gun against.

use robosurf::api::Blueprint;
use robosurf::guns::Unarmed;
use robosurf::movements::Still;
use robosurf::{Assembly, BulletShield, OldestSeen, Shielding};

/// More than a battle can cost, so that it never gives up.
const STAKE: f64 = 10_000.0;

pub(super) fn blueprint() -> Blueprint {
    let about = "Stands still, and shoots down the bullets that it can predict";
    Blueprint::new("shielder", about, |briefing| {
        let shielding = Shielding {
            shield_stake: STAKE,
            ..Shielding::default()
        };
        Assembly::new(briefing, OldestSeen::default(), Still, Unarmed)
            .with_takeover(BulletShield::new(briefing, shielding))
    })
}
