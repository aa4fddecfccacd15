mod hits;
mod network;

use robosurf::api::Blueprint;
use robosurf::guns::{FieldGun, Shooter};
use robosurf::movements::{MeleeDodger, PathDodger, RammerDodger, Surfer, fitted_ensemble};
use robosurf::surf::Mix;
use robosurf::{Assembly, BulletShield, OldestSeen, Random, Switch};

fn main() -> std::process::ExitCode {
    let tide = Blueprint::tunable("tide", "Riptide with models of its own", |briefing, (moving, firing, shielding)| {
        let (threats, models, paths, distancing, fleeing, melee) = moving;
        let danger = Mix::new(fitted_ensemble(models), hits::Hits::new(0.0)).unwrap();
        let duel = Switch::new(
            RammerDodger::is_chased,
            RammerDodger::new(briefing, fleeing, distancing),
            PathDodger::new(briefing, paths, distancing),
        );
        let dodger = Switch::in_melee(MeleeDodger::new(briefing, melee), duel);
        let movement = Surfer::with_dodger(briefing, threats, danger, dodger);

        let (targeting, field_fire) = firing;
        let network = network::Network::new(Random::new(briefing.seed));
        let duel_gun = Shooter::with_model(briefing, targeting, network);
        let gun = Switch::in_melee(FieldGun::new(briefing, field_fire), duel_gun);

        Assembly::new(briefing, OldestSeen::default(), movement, gun)
            .with_takeover(BulletShield::new(briefing, shielding))
    });
    robosurf_cli::main([tide])
}
