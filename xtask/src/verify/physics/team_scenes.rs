//! The battles of teams: a staged scene for each team rule, then random ones.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use robosurf_api::{
    Battle, Blueprint, Bot, BotId, Canvas, Command, Entrant, Observation, Outbox, Team,
};
use robosurf_physics::{Field, Rules};

use super::erratic::Erratic;
use super::scenes::{Scene, aim, drive, fire, nap, scene, spin};

/// Splits the roster of `scene` into sides of those sizes, and makes `droids` of those bots.
fn in_teams(mut scene: Scene, sizes: &[usize], droids: &[BotId]) -> Scene {
    let roster = std::mem::take(&mut scene.battle.roster);
    let mut bots = roster.into_iter().enumerate().map(|(id, bot)| match bot {
        Entrant::Native(bot) if droids.contains(&id) => bot.droid().into(),
        bot => bot,
    });
    for &size in sizes {
        scene.battle.roster.push(match size {
            1 => bots.next().expect("the sizes add up"),
            _ => Team::new(bots.by_ref().take(size))
                .expect("it is a team")
                .into(),
        });
    }
    scene
}

fn rest(_: &Observation) -> Command {
    Command::default()
}

/// The staged scenes.
pub fn staged() -> Vec<Scene> {
    let friendly_fire = scene(
        "friendly fire",
        330,
        &[
            // The leader is shot dead by its own member, and then an opponent is.
            (300.0, 300.0, 0.0, spin),
            (200.0, 305.0, 90.0, |_| fire(3.0)),
            // The bullets of these two meet.
            (400.0, 500.0, 135.0, |_| fire(1.0)),
            (700.0, 500.0, 225.0, |_| fire(1.0)),
            (420.0, 300.0, 0.0, rest),
        ],
    );
    let friendly_rams = scene(
        "friendly rams",
        260,
        &[
            (100.0, 100.0, 90.0, |_| drive(0.0, 8.0)),
            (160.0, 105.0, 0.0, rest),
            (700.0, 500.0, 0.0, spin),
        ],
    );
    let leader = scene(
        "the leader's death",
        260,
        &[
            (300.0, 300.0, 0.0, rest),
            // It is down to under 30 when its leader dies.
            (300.0, 100.0, 0.0, |seen| {
                drive(0.0, if seen.me.energy == 0.0 { 8.0 } else { 0.0 })
            }),
            (200.0, 305.0, 90.0, |_| fire(3.0)),
            (400.0, 295.0, 270.0, |_| fire(3.0)),
            (200.0, 105.0, 90.0, |seen| match seen.tick {
                ..100 => fire(3.0),
                _ => aim(seen, 0.0, 0.0),
            }),
        ],
    );
    let droids = scene(
        "droids",
        40,
        &[
            (100.0, 100.0, 0.0, spin),
            (200.0, 300.0, 0.0, spin),
            (500.0, 300.0, 0.0, spin),
            (700.0, 500.0, 0.0, spin),
        ],
    );
    let naps = scene(
        "a napping sender",
        100,
        &[
            (300.0, 300.0, 0.0, nap),
            (100.0, 100.0, 0.0, spin),
            (700.0, 500.0, 0.0, rest),
        ],
    );
    vec![
        in_teams(friendly_fire, &[4, 1], &[]),
        in_teams(friendly_rams, &[2, 1], &[]),
        in_teams(leader, &[2, 3], &[]),
        in_teams(droids, &[2, 2], &[0, 3]),
        in_teams(naps, &[2, 1], &[]),
        longest_message(),
    ]
}

/// Sends the longest message that the rules allow, once, and then fights.
struct Orator(Erratic, bool);

impl Bot for Orator {
    fn tick(&mut self, seen: &Observation, canvas: &mut Canvas) -> Command {
        self.1 = seen.tick == 3;
        self.0.tick(seen, canvas)
    }

    fn tell_team(&mut self, outbox: &mut Outbox) {
        if self.1 {
            let speech = vec![7; Rules::Classic.max_message_bytes()];
            outbox.broadcast(speech).expect("it is within the limit");
        }
    }
}

fn longest_message() -> Scene {
    let orator = Blueprint::new("orator", "", |briefing| {
        Orator(Erratic::new(briefing), false)
    });
    let mut battle = Battle::new(vec![orator; 3]);
    battle.rounds = 1;
    let scene = Scene {
        name: "the longest message".into(),
        battle,
        highlight: 6,
    };
    in_teams(scene, &[2, 1], &[])
}

/// Random battles without end: the TeamRumble's, the TwinDuel's, and several sides of odd sizes with droids.
pub fn random(seed: u64) -> impl Iterator<Item = Scene> {
    const KINDS: [(&str, u32, &[usize], &[BotId]); 3] = [
        ("five against five", 1200, &[5, 5], &[]),
        ("twin duel", 800, &[2, 2], &[]),
        ("odd sides", 600, &[3, 2, 1, 1], &[1, 3]),
    ];
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    (0..).map(move |number| {
        let (name, side, sizes, droids) = KINDS[number % KINDS.len()];
        let erratic = Blueprint::new("erratic", "", Erratic::new);
        let mut battle = Battle::new(vec![erratic; sizes.iter().sum()]);
        (battle.rounds, battle.seed) = (2, rng.random());
        battle.field = Field::new(side, side).expect("it is a legal size");
        let scene = Scene {
            name: format!("{name} {}", number / KINDS.len() + 1),
            battle,
            highlight: 0,
        };
        in_teams(scene, sizes, droids)
    })
}
