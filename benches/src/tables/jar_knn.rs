//! The tree in a jar beside the trees that Java robots use.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use robosurf_jar::build_wasm;
use robosurf_jvm::Translator;
use robosurf_relay::Jdk;
use tempfile::TempDir;

use crate::headlines::Headlines;
use crate::knn::{INSERTS, Workload};
use crate::points::Points;
use crate::programs::{output_of, root};
use crate::report::spread;
use crate::timing::Sample;

/// Those that `benches/guest` is compiled for.
const DIMENSIONS: usize = 12;
/// The name of each baseline and the jar that holds it, in the order in which `Race.java` prints their times.
const BASELINES: [(&str, &str); 2] = [
    ("Skilgannon's tree", "jk.mega.DrussGT_3.1.7.jar"),
    ("Rednaxela's tree", "kc.mega.BeepBoop_2.0.jar"),
];
const TREES: usize = 1 + BASELINES.len();
/// Each tree goes first on as many of the JVMs as the others.
const JVMS: usize = 2 * TREES;
/// The passes over the stream on each JVM. The first is cold.
const PASSES: usize = 5;
/// The passes from this one on count as warm.
const FIRST_WARM: usize = 3;

/// For each tree, ours first, the seconds of a mean step in each pass.
type Times = [Sample; TREES];

/// The translated tree and the compiled race, in a folder with the stream.
struct Race {
    folder: TempDir,
    class_path: Vec<PathBuf>,
}

/// Races on the first 12 coordinates of `points`, if the baselines are in `robots`.
pub fn measure(points: &Points, robots: Option<&Path>, headlines: &mut Headlines) -> Result<()> {
    let race = match Race::prepare(points, robots) {
        Ok(race) => race,
        Err(why) => {
            headlines.leave_out("the tree in a jar", why);
            return Ok(());
        }
    };
    let (mut warm, mut cold) = (Times::default(), Times::default());
    for jvm in 0..JVMS {
        let passes = race.run(jvm % TREES)?;
        note(&mut cold, &passes[..1]);
        note(&mut warm, &passes[FIRST_WARM..]);
    }
    add_row("jar_knn_vs_java", "warm", &warm, headlines);
    add_row("jar_knn_vs_java_cold", "cold", &cold, headlines);
    Ok(())
}

fn note(times: &mut Times, passes: &[[f64; TREES]]) {
    for pass in passes {
        for (sample, &seconds) in times.iter_mut().zip(pass) {
            sample.push(seconds);
        }
    }
}

/// Compares ours with the faster baseline.
fn add_row(key: &str, state: &str, [ours, baselines @ ..]: &Times, headlines: &mut Headlines) {
    let speed_up = |theirs: &Sample| theirs.over(ours).median();
    let (theirs, (name, _)) = (baselines.iter().zip(BASELINES))
        .min_by(|a, b| speed_up(a.0).total_cmp(&speed_up(b.0)))
        .expect("there are baselines");
    let cells = [
        &format!("Gun stream in a jar, {state}"),
        &spread(&ours.times(1e6), " µs"),
        name,
        &*spread(&theirs.times(1e6), " µs"),
    ];
    headlines.row(key, cells, &theirs.over(ours));
}

impl Race {
    fn prepare(points: &Points, robots: Option<&Path>) -> Result<Self> {
        ensure!(
            points.dimensions() >= DIMENSIONS,
            "it needs points of at least {DIMENSIONS} dimensions"
        );
        let robots = robots.context("--robots must name a folder with its baselines' jars")?;
        let folder = tempfile::tempdir()?;
        let mut class_path = vec![folder.path().to_owned()];
        for (_, jar) in BASELINES {
            ensure!(robots.join(jar).is_file(), "--robots lacks {jar}");
            class_path.push(robots.join(jar));
        }
        compile(folder.path())?;

        let race = Self { folder, class_path };
        let mut stream = csv::Writer::from_path(race.stream())?;
        for point in points.leading::<DIMENSIONS>() {
            stream.write_record(point.map(|value| value.to_string()))?;
        }
        stream.flush()?;
        Ok(race)
    }

    fn stream(&self) -> PathBuf {
        self.folder.path().join("stream.csv")
    }

    /// Each pass's times on a new JVM. It fails if the trees find different distances.
    fn run(&self, first_tree: usize) -> Result<Vec<[f64; TREES]>> {
        let mut java = Jdk::find().command("java");
        java.arg("-cp").arg(env::join_paths(&self.class_path)?);
        java.arg("knn.Race").arg(self.stream());
        java.args([INSERTS, Workload::GUN.k.get(), PASSES, first_tree].map(|it| it.to_string()));
        let output = String::from_utf8(output_of(&mut java)?)?;
        // The JVM may print notices of its own.
        let passes = output.lines().filter(|line| line.starts_with('['));
        let passes: Vec<_> = passes.flat_map(serde_json::from_str).collect();
        ensure!(passes.len() == PASSES, "the race printed: {output}");
        Ok(passes)
    }
}

/// Builds and translates the tree as a jar's code is, and compiles the race beside it.
fn compile(classes: &Path) -> Result<()> {
    let wasm = build_wasm(root(), "knn-guest")?;
    let translation = Translator::new("knn")
        .trusting_alignment()
        .translate(&wasm)?;
    fs::create_dir(classes.join("knn"))?;
    for class in translation.classes() {
        fs::write(classes.join(class.path()), class.bytes())?;
    }
    let machine = classes.join("Machine.java");
    fs::write(&machine, translation.machine_source())?;

    // These sources need the translation to compile, so this is where they are linted.
    let mut javac = Jdk::find().command("javac");
    javac.args(["--release", "11", "-Xlint:all", "-Werror", "-cp"]);
    javac.arg(classes).arg("-d").arg(classes).arg(machine);
    for source in fs::read_dir(root().join("benches/java/knn"))? {
        javac.arg(source?.path());
    }
    output_of(&mut javac).map(drop)
}
