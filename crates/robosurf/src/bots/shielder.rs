//! A sparring partner that does nothing but shield, to test a gun against.

use robosurf::api::Blueprint;
use robosurf::guns::Unarmed;
use robosurf::movements::Still;
use robosurf::{Assembly, BulletShield, OldestSeen, Shielding};

pub(super) fn blueprint() -> Blueprint {
    let about = "Stands still, and shoots down the bullets that it can predict";
    Blueprint::new("shielder", about, |briefing| {
        let mut shielding = Shielding::default();
        // So that it never gives up.
        shielding.free_hits = u32::MAX;
        Assembly::new(briefing, OldestSeen::default(), Still, Unarmed)
            .with_takeover(BulletShield::new(briefing, shielding))
    })
}
