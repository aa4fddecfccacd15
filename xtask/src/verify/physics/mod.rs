//! `cargo xtask verify physics`: the arena against the real engine, tick for tick.
//!
//! Any [`Engine`] can be checked with [`compare`]. One that is driven in another way can play the [`scenes`] itself,
//! and hand its frames to [`Report::add`].

pub mod coverage;
pub mod erratic;
pub mod facts;
pub mod mirror;
pub mod scenes;
pub mod tape;
mod team_coverage;
mod team_scenes;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use robosurf_api::{Engine, Frame, Observer};
use robosurf_classic::Classic;
use robosurf_physics::Rules;

use coverage::Coverage;
use mirror::Verdict;
use scenes::Scene;
use tape::Tape;

#[derive(clap::Args)]
pub struct Options {
    /// The game to check
    #[arg(long, default_value = "classic", value_parser = ["classic", "royale"])]
    pub rules: String,
    /// The seed of the engine and of our bots
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// The least number of ticks to compare. The staged scenes and one melee are always played
    #[arg(long, default_value_t = 200_000)]
    pub ticks: u64,
    /// Check teams, in place of lone bots. Only classic Robocode can be driven so
    #[arg(long, conflicts_with = "rules")]
    pub teams: bool,
    /// The Robocode to run [default: Maven's]
    #[arg(long, value_name = "DIR")]
    pub robocode: Option<PathBuf>,
    /// Keep the staged scenes, the start of a melee and any battle that differs in this file
    #[arg(long, value_name = "FILE.json.gz")]
    pub record: Option<PathBuf>,
    /// Replay such a file, and run no engine
    #[arg(long, value_name = "FILE.json.gz", conflicts_with_all = ["seed", "ticks", "robocode", "record"])]
    pub replay: Option<PathBuf>,
    /// Print the totals as JSON on the last line
    #[arg(long)]
    pub json: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let rules = if options.rules == "royale" {
        Rules::Royale
    } else {
        Rules::Classic
    };
    let report = match (&options.replay, rules) {
        (Some(path), _) => Report::of_recording(rules, &tape::load(path)?)?,
        (None, Rules::Classic) => {
            let engine = Classic::new(super::robocode(options.robocode.as_deref())?);
            let engine = &mut engine.with_turn_time(scenes::TURN_TIME);
            match options.teams {
                true => compare_teams(engine, options.seed, options.ticks)?,
                false => compare(engine, rules, options.seed, options.ticks)?,
            }
        }
        (None, _) => compare(
            &mut crate::royale::engine()?,
            rules,
            options.seed,
            options.ticks,
        )?,
    };
    if let Some(path) = &options.record {
        tape::save(path, &report.highlights)?;
    }
    report.conclude(options.json)
}

/// Plays the staged scenes in `engine`, then random battles until there have been that many `ticks`.
pub fn compare(engine: &mut dyn Engine, rules: Rules, seed: u64, ticks: u64) -> Result<Report> {
    let mut staged = scenes::staged();
    if rules == Rules::Royale {
        staged.extend(crate::royale::scenes::staged());
    }
    let always = staged.len() + 1;
    let scenes = staged.into_iter().chain(scenes::random(seed));
    play(engine, rules, seed, ticks, always, scenes)
}

/// [`compare`] for teams, under the classic rules.
pub fn compare_teams(engine: &mut dyn Engine, seed: u64, ticks: u64) -> Result<Report> {
    let staged = team_scenes::staged();
    let always = staged.len();
    let scenes = staged.into_iter().chain(team_scenes::random(seed));
    play(engine, Rules::Classic, seed, ticks, always, scenes)
}

/// Plays the first `always` of the `scenes`, and more until there have been that many `ticks`.
fn play(
    engine: &mut dyn Engine,
    rules: Rules,
    seed: u64,
    ticks: u64,
    always: usize,
    scenes: impl Iterator<Item = Scene>,
) -> Result<Report> {
    let (mut played, mut report) = (0, Report::default());
    for (number, mut scene) in scenes.enumerate() {
        if number >= always && played >= ticks {
            break;
        }
        (scene.battle.rules, scene.battle.seed) = (rules, scene.battle.seed ^ seed);
        let mut film = Film::default();
        played += engine.play(&scene.battle, &mut film)?.ticks;
        report.add(&scene, &film.0)?;
    }
    Ok(report)
}

/// The result of a check.
#[derive(Debug, Default)]
pub struct Report {
    pub verdict: Verdict,
    pub coverage: Coverage,
    highlights: Vec<Tape>,
}

impl Report {
    /// Compares the `frames` that an engine showed of `scene`.
    pub fn add(
        &mut self,
        Scene {
            name,
            battle,
            highlight,
        }: &Scene,
        frames: &[Frame],
    ) -> Result<()> {
        self.coverage.add(battle, frames);
        let (tape, known) = (
            Tape::new(name, battle, frames),
            self.verdict.mismatches.len(),
        );
        self.verdict.replay(battle.rules, &tape)?;
        if self.verdict.mismatches.len() > known {
            self.highlights.push(tape);
        } else if *highlight > 0 {
            self.highlights.push(Tape::new(
                name,
                battle,
                &frames[..frames.len().min(*highlight)],
            ));
        }
        Ok(())
    }

    fn of_recording(rules: Rules, tapes: &[Tape]) -> Result<Self> {
        let mut report = Self::default();
        tapes
            .iter()
            .try_for_each(|tape| report.verdict.replay(rules, tape))?;
        Ok(report)
    }

    /// Prints the report, and fails on a mismatch or a rule that never applied.
    pub fn conclude(&self, json: bool) -> Result<()> {
        let Verdict {
            ticks,
            shuffled,
            max_error,
            mismatches,
        } = &self.verdict;
        mismatches
            .iter()
            .for_each(|mismatch| eprintln!("{mismatch}"));
        let (mismatches, gaps) = (mismatches.len(), self.coverage.gaps());
        print!("{}", self.coverage);
        println!(
            "{ticks} ticks, {shuffled} of them shuffled: {mismatches} mismatches, largest error {max_error:.1e}"
        );
        if json {
            let totals = serde_json::json!({
                "ticks": ticks, "mismatches": mismatches, "max_error": max_error, "shuffled": shuffled,
            });
            println!("{totals}");
        }
        ensure!(mismatches == 0, "the arena differs from the engine");
        ensure!(
            gaps.is_empty(),
            "these rules were never exercised: {}",
            gaps.join("; ")
        );
        Ok(())
    }
}

/// Keeps the frames for later, since a slow observer would make the bots skip turns.
#[derive(Default)]
struct Film(Vec<Frame>);

impl Observer for Film {
    fn wants_frames(&self) -> bool {
        true
    }

    fn frame(&mut self, frame: &Frame) {
        self.0.push(frame.clone());
    }

    fn warning(&mut self, message: &str) {
        eprintln!("warning: {message}");
    }
}
