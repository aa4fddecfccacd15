mod gun;
mod movement;

use robosurf::api::Blueprint;
use robosurf::{Assembly, OldestSeen};

fn main() -> std::process::ExitCode {
    let surfer =
        Blueprint::tunable("surfer", "Surfs waves and fires at guess factors", |briefing, (surfing, firing)| {
            let (movement, gun) = (movement::Surfer::new(briefing, surfing), gun::FactorGun::new(briefing, firing));
            Assembly::new(briefing, OldestSeen::default(), movement, gun)
        });
    robosurf_cli::main([surfer])
}
