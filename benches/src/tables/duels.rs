//! The arena beside real Robocode, and on two cores beside one.

use std::path::Path;
use std::thread;

use anyhow::Result;
use robosurf::api::{Battle, Entrant};
use robosurf_arena::Arena;
use robosurf_classic::{Classic, Robocode};
use tempfile::TempDir;

use crate::battles::{JAVA_GUNNERS, battle, battle_of, challenge_times, compile_gunners, rate};
use crate::headlines::Headlines;
use crate::report::spread;
use crate::timing::{Sample, Turns};

const TURNS: Turns = Turns::new(3, 10);

/// Two of our bots, and the two Java robots that stand for them in Robocode.
struct Duel {
    key: &'static str,
    ours: [&'static str; 2],
    theirs: [&'static str; 2],
    about_theirs: &'static str,
}

const DUELS: [Duel; 2] = [
    Duel {
        key: "arena_vs_robocode",
        ours: ["linear", "circular"],
        theirs: JAVA_GUNNERS,
        about_theirs: "The same two in Java",
    },
    Duel {
        key: "surfers_vs_robocode",
        ours: ["butterfly", "drifter"],
        theirs: ["pez.rumble.CassiusClay 2rho.02no", "tcf.Drifter 29"],
        about_theirs: "CassiusClay against Drifter 29",
    },
];

/// Real Robocode, ready to play a duel.
struct Baseline {
    engine: Classic,
    battle: Battle,
    /// Removed after the engine has ended.
    _gunners: TempDir,
}

impl Baseline {
    /// Starts the JVM and plays one battle, so that neither its start nor its warming up is timed.
    fn warmed(duel: &Duel, robocode: Option<&Path>, robots: Option<&Path>) -> Result<Self> {
        let robocode = Robocode::find(robocode)?;
        let gunners = compile_gunners(&robocode)?;
        let engine = Classic::new(robocode).with_robots(gunners.path());
        let mut baseline = Self {
            engine: robots.into_iter().fold(engine, Classic::with_robots),
            battle: battle(duel.theirs.map(|name| Entrant::Java(name.into()))),
            _gunners: gunners,
        };
        rate(&mut baseline.engine, &baseline.battle, 0)?;
        Ok(baseline)
    }
}

/// Plays each duel natively, in turns with its baseline if Robocode and the robots can be found.
pub fn measure(
    robocode: Option<&Path>,
    robots: Option<&Path>,
    headlines: &mut Headlines,
) -> Result<()> {
    for duel in &DUELS {
        match Baseline::warmed(duel, robocode, robots) {
            Ok(baseline) => race(duel, baseline, headlines)?,
            Err(why) => {
                measure_alone(duel.ours, headlines)?;
                headlines.leave_out(&format!("the baseline of {}", title(duel.ours)), why);
            }
        }
    }
    Ok(())
}

fn race(duel: &Duel, mut baseline: Baseline, headlines: &mut Headlines) -> Result<()> {
    let native = battle_of(&duel.ours)?;
    let [mut ours, mut theirs] = <[Sample; 2]>::default();
    for turn in TURNS.count() {
        ours.push(rate(&mut Arena::new(), &native, turn)?);
        theirs.push(rate(&mut baseline.engine, &baseline.battle, turn)?);
    }
    let version = baseline.engine.robocode().version();
    let cells = [
        &format!("{}, ticks a second", title(duel.ours)),
        &spread(&ours, ""),
        &format!("{} in Robocode {version}", duel.about_theirs),
        &*spread(&theirs, ""),
    ];
    headlines.row(duel.key, cells, &ours.over(&theirs));
    Ok(())
}

fn measure_alone(bots: [&str; 2], headlines: &mut Headlines) -> Result<()> {
    let native = battle_of(&bots)?;
    let rates = TURNS
        .count()
        .map(|turn| rate(&mut Arena::new(), &native, turn));
    let rates = spread(&rates.collect::<Result<_>>()?, "");
    let work = format!("{}, ticks a second", title(bots));
    headlines.row_without_baseline(&work, &rates);
    Ok(())
}

fn title([first, second]: [&str; 2]) -> String {
    format!("`{first}` against `{second}`")
}

/// Runs a challenge with one job and with two.
pub fn measure_cores(headlines: &mut Headlines) -> Result<()> {
    if thread::available_parallelism()?.get() < 2 {
        headlines.leave_out("the challenge on two cores", "there is only one");
        return Ok(());
    }
    let [one, two] = challenge_times(TURNS)?;
    let cells = [
        "A native challenge on two cores",
        &spread(&two, " s"),
        "One core",
        &spread(&one, " s"),
    ];
    headlines.row("two_cores_vs_one", cells, &one.over(&two));
    Ok(())
}
