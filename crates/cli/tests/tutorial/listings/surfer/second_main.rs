mod fitted;
mod gun;
mod hits;
mod precise;

use robosurf::aim::{FeatureInput, FeatureSet};
use robosurf::api::Blueprint;
use robosurf::guns::NeighbourGun;
use robosurf::{Assembly, OldestSeen};

/// How far the target got in the last 60 ticks, as a part of how far it could.
fn progress(input: &FeatureInput) -> f64 {
    let moved = input.track.displacement(input.situation.target.tick, 60);
    moved.norm() / (60.0 * 8.0)
}

fn features() -> FeatureSet {
    FeatureSet::standard().with("progress", progress).unwrap()
}

fn main() -> std::process::ExitCode {
    let precise = Blueprint::tunable("precise", "Surfs precisely", |briefing, (moving, firing)| {
        let gun = gun::FactorGun::new(briefing, firing);
        Assembly::new(briefing, OldestSeen::default(), precise::surfer(briefing, moving), gun)
    });
    let sharp = Blueprint::tunable("sharp", "Aims by kd-tree", |briefing, (moving, targeting)| {
        let gun = NeighbourGun::with_embeddings(briefing, targeting, &features(), &fitted::GUNS).unwrap();
        Assembly::new(briefing, OldestSeen::default(), precise::surfer(briefing, moving), gun)
    });
    robosurf_cli::main_with_features([precise, sharp], features())
}
