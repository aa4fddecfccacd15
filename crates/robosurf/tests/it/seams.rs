//! What an author can do from outside the crate.

use robosurf::aim::{Aiming, TargetModel};
use robosurf::api::{Battle, Blueprint, Engine, Outcome};
use robosurf::guns::{Clustering, GuessFactors, NeighbourGun, Shooter, Unarmed};
use robosurf::movements::{GridSurfer, PathSurfer, Still, TrueSurfer};
use robosurf::stats::Profile;
use robosurf::surf::DangerModel;
use robosurf::{Assembly, Movement, OldestSeen, bots};
use robosurf_arena::Arena;

#[path = "../../src/bots/riptide.rs"]
mod copied_riptide;

fn play(bot: Blueprint, opponent: &str, rounds: u32) -> Outcome {
    let mut battle = Battle::new([bot, bots::named(opponent).unwrap()]);
    battle.rounds = rounds;
    Arena::new().play(&battle, &mut ()).unwrap()
}

fn scores(bot: Blueprint) -> Vec<f64> {
    play(bot, "butterfly", 1).shares()
}

#[test]
fn riptide_compiles_outside_the_crate_and_plays_the_same() {
    assert_eq!(
        scores(copied_riptide::blueprint()),
        scores(bots::named("riptide").unwrap())
    );
}

#[test]
fn with_no_shield_rammer_or_melee_riptide_is_a_path_surfer_and_a_neighbour_gun() {
    let assembly = Blueprint::tunable("parts", "", |briefing, (surfing, models, targeting)| {
        let surfer = PathSurfer::new(briefing, surfing, models);
        Assembly::new(
            briefing,
            OldestSeen::default(),
            surfer,
            NeighbourGun::new(briefing, targeting),
        )
    });
    let riptide = bots::named("riptide")
        .unwrap()
        .with_settings("shield=false");
    assert_eq!(scores(assembly), scores(riptide.unwrap()));
}

#[test]
fn a_gun_casts_shadows_for_the_other_surfers_too() {
    let true_surfing = Blueprint::tunable("a", "", |briefing, (surfing, targeting)| {
        let surfer = TrueSurfer::new(briefing, surfing);
        Assembly::new(
            briefing,
            OldestSeen::default(),
            surfer,
            NeighbourGun::new(briefing, targeting),
        )
    });
    let grid_surfing = Blueprint::tunable("b", "", |briefing, (surfing, targeting)| {
        let surfer = GridSurfer::new(briefing, surfing);
        Assembly::new(
            briefing,
            OldestSeen::default(),
            surfer,
            NeighbourGun::new(briefing, targeting),
        )
    });
    for bot in [true_surfing, grid_surfing] {
        assert_ne!(scores(bot.clone().with("cover", 0.0).unwrap()), scores(bot));
    }
}

/// Expects every bullet head-on or, if it thinks that safe, to either side.
#[derive(Clone, Copy, Debug)]
struct HeadOn {
    is_safe: bool,
}

impl DangerModel for HeadOn {
    type Guess = ();

    fn guess(&mut self, _: &Aiming) {}

    fn profile(&self, (): &(), _: f64) -> Profile {
        if !self.is_safe {
            return Profile::peak(0.0, 0.1);
        }
        let mut profile = Profile::peak(-0.7, 0.2);
        profile.mix(&Profile::peak(0.7, 0.2), 1.0);
        profile
    }

    fn saw_bullet(&mut self, (): &(), _: &Aiming, _: f64) {}
}

#[test]
fn each_surfer_obeys_the_model_that_it_is_given() {
    fn check<M: Movement + 'static>(surfer: fn(&robosurf::api::Briefing, HeadOn) -> M) {
        let [right, wrong] = [false, true].map(|is_safe| {
            let bot = Blueprint::new("a", "", move |briefing| {
                Assembly::new(
                    briefing,
                    OldestSeen::default(),
                    surfer(briefing, HeadOn { is_safe }),
                    Unarmed,
                )
            });
            play(bot, "head-on", 2).standings[1].score.bullet_damage
        });
        assert!(right < wrong / 2.0, "{right} {wrong}");
    }
    check(|briefing, model| TrueSurfer::with_model(briefing, Default::default(), model));
    check(|briefing, model| GridSurfer::with_model(briefing, Default::default(), model));
    check(|briefing, model| PathSurfer::with_model(briefing, Default::default(), model));
}

/// Expects every target at one guess factor.
#[derive(Clone, Copy, Debug)]
struct AtFactor(f32);

impl TargetModel for AtFactor {
    type Guess = ();

    fn guess(&mut self, _: &Aiming) {}

    fn profile(&self, (): &()) -> Profile {
        Profile::peak(self.0, 0.05)
    }

    fn visited(&mut self, _: &Aiming, _: f64, _: bool) {}
}

fn damage_dealt(model: AtFactor, settings: &str, opponent: &str) -> f64 {
    let bot = Blueprint::tunable("a", "", move |briefing, targeting| {
        let gun = Shooter::with_model(briefing, targeting, model);
        Assembly::new(briefing, OldestSeen::default(), Still, gun)
    });
    let outcome = play(bot.with_settings(settings).unwrap(), opponent, 10);
    outcome.standings[0].score.bullet_damage
}

#[test]
fn a_shooter_obeys_the_model_that_it_is_given() {
    let [right, wrong] = [0.0, 0.9].map(|at| damage_dealt(AtFactor(at), "fixed_power=2", "sitter"));
    assert!(right > 990.0 && wrong < right / 2.0, "{right} {wrong}");
}

#[test]
fn any_target_model_gets_the_jitter_that_beats_a_shield() {
    let [with, without] = ["fixed_power=2", "fixed_power=2,jitter=0"]
        .map(|settings| damage_dealt(AtFactor(0.0), settings, "shielder"));
    assert!(without < with / 2.0, "{with} {without}");
}

#[test]
fn parts_with_a_field_of_one_name_keep_their_own_values() {
    let (sender, powers) = std::sync::mpsc::channel();
    let bot = Blueprint::tunable(
        "a",
        "",
        move |briefing, parts: (GuessFactors, Clustering, Clustering)| {
            sender
                .send([parts.0.power, parts.1.power, parts.2.power])
                .unwrap();
            Assembly::new(briefing, OldestSeen::default(), Still, Unarmed)
        },
    );
    for (settings, expected) in [
        ("", [1.95, 2.5, 2.5]),
        (
            "guess_factors.power=1,clustering_2.power=3",
            [1.0, 2.5, 3.0],
        ),
        ("power=2,low_energy=5,guess_factors.low_energy=6", [2.0; 3]),
    ] {
        let changed = bot.clone().with_settings(settings).unwrap();
        changed.build(&Default::default());
        assert_eq!(powers.recv().unwrap(), expected);
        // It is written as it can be read.
        let written = changed.to_string();
        let read = bot
            .clone()
            .with_settings(written.split_once(':').map_or("", |it| it.1));
        assert_eq!(read.unwrap().parameters(), changed.parameters());
    }
}

#[test]
fn a_gun_alone_hits_and_a_movement_alone_never_fires() {
    for bot in ["butterfly", "drifter", "riptide"] {
        let damage = |half| {
            play(bots::named(&format!("{bot}-{half}")).unwrap(), "linear", 1).standings[0]
                .score
                .bullet_damage
        };
        assert!(damage("gun") > 0.0 && damage("movement") == 0.0, "{bot}");
    }
}
