//! Bots, robots and an observer for the tests.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, fs};

use robosurf_api::{
    Battle, Blueprint, Bot, BotId, Canvas, Command, Engine, Entrant, Frame, Observation, Observer,
    Outcome,
};
use robosurf_classic::{Classic, Robocode};
use robosurf_physics::{Drive, Heading};
use robosurf_relay::Jdk;
use tempfile::TempDir;
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

/// Maven's Robocode, for what is the same on every engine.
pub fn engine() -> Classic {
    patient(Robocode::maven().unwrap())
}

/// Runs `test` on Maven's Robocode, on Debian's, and on the one in `ROBOCODE_HOME` if that is set.
pub fn on_every_engine(mut test: impl FnMut(Classic)) {
    let debian = Robocode::debian().inspect_err(|error| {
        assert!(env::var_os("CI").is_none(), "{error}");
        // Past the test harness, which hides what passing tests print.
        let notice = format!("SKIPPED on one engine: {error}\n");
        io::stderr().write_all(notice.as_bytes()).unwrap();
    });
    let own = env::var_os("ROBOCODE_HOME").map(|home| Robocode::at(home).unwrap());
    for robocode in [Some(Robocode::maven().unwrap()), debian.ok(), own]
        .into_iter()
        .flatten()
    {
        println!("On Robocode {}", robocode.version());
        test(patient(robocode));
    }
}

/// With so long a turn that nobody skips one on a busy machine.
fn patient(robocode: Robocode) -> Classic {
    Classic::new(robocode).with_turn_time(Duration::from_secs(10))
}

struct Scripted(fn(&Observation) -> Command);

impl Bot for Scripted {
    fn tick(&mut self, seen: &Observation, canvas: &mut Canvas) -> Command {
        canvas.label(
            seen.me.tank.position,
            seen.tick,
            robosurf_api::Colour::WHITE,
        );
        self.0(seen)
    }
}

pub fn bot(name: &str, script: fn(&Observation) -> Command) -> Entrant {
    Blueprint::new(name, "", move |_| Scripted(script)).into()
}

pub fn java(name: &str) -> Entrant {
    Entrant::Java(name.into())
}

/// Swerves, reverses, and shoots at whatever it sees.
pub fn fight(seen: &Observation) -> Command {
    let drive = Drive::new(
        if seen.tick % 90 < 40 { 0.3 } else { -0.01 },
        if seen.tick % 70 < 50 { 8.0 } else { -5.5 },
    );
    let command = Command::default()
        .driving(drive)
        .turning_radar(f64::INFINITY);
    let Some(scan) = seen.scans.first() else {
        return command.turning_gun(f64::NAN);
    };
    command
        .turning_gun(
            Heading::between(seen.me.tank.position, scan.tank.position) - seen.me.turret.gun,
        )
        .firing(3.0)
}

pub fn battle(rounds: u32, roster: impl IntoIterator<Item = Entrant>) -> Battle {
    let mut battle = Battle::new(roster);
    battle.rounds = rounds;
    battle
}

#[derive(Default)]
pub struct Record {
    pub frames: Vec<Frame>,
    pub rounds: Vec<u32>,
    pub warnings: Vec<String>,
    console: Vec<(BotId, String)>,
}

impl Observer for Record {
    fn wants_frames(&self) -> bool {
        true
    }

    fn wants_drawings(&self, _round: u32, tick: u32) -> bool {
        tick == 5
    }

    fn frame(&mut self, frame: &Frame) {
        self.frames.push(frame.clone());
    }

    fn round_ended(&mut self, round: u32) {
        self.rounds.push(round);
    }

    fn wants_console(&self) -> bool {
        true
    }

    fn console(&mut self, bot: BotId, _round: u32, _tick: u32, text: &str) {
        self.console.push((bot, text.into()));
    }

    fn warning(&mut self, message: &str) {
        self.warnings.push(message.into());
    }
}

impl Record {
    pub fn of(engine: &mut Classic, battle: &Battle) -> (Self, Outcome) {
        let mut record = Self::default();
        let outcome = engine.play(battle, &mut record).unwrap();
        (record, outcome)
    }

    /// All that this robot printed.
    pub fn printed(&self, bot: BotId) -> String {
        let own = self.console.iter().filter(|(printer, _)| *printer == bot);
        own.map(|(_, text)| text.as_str()).collect()
    }

    /// Each frame but a round's last, with the next.
    pub fn steps(&self) -> impl Iterator<Item = (&Frame, &Frame)> {
        self.frames
            .iter()
            .zip(&self.frames[1..])
            .filter(|(before, after)| before.round == after.round)
    }
}

/// A robots folder with the classes of `tests/robots`.
pub fn test_robots() -> &'static Path {
    static COMPILED: LazyLock<PathBuf> = LazyLock::new(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("robots");
        fs::create_dir_all(&folder).unwrap();
        let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/robots");
        let mut javac = Jdk::find().command("javac");
        javac.args([
            "-J-XX:TieredStopAtLevel=1",
            "--release",
            "11",
            "-Xlint:all,-path",
            "-Werror",
        ]);
        javac
            .arg("-cp")
            .arg(&Robocode::maven().unwrap().jars()[0])
            .arg("-d")
            .arg(&folder);
        for package in fs::read_dir(sources).unwrap() {
            let files = fs::read_dir(package.unwrap().path()).unwrap();
            javac.args(files.map(|file| file.unwrap().path()));
        }
        assert!(javac.status().unwrap().success());
        folder
    });
    &COMPILED
}

/// The compiled test class at that path.
pub fn class(path: &str) -> Vec<u8> {
    fs::read(test_robots().join(path)).unwrap()
}

/// Writes a file, and the folders above it.
pub fn write(path: &Path, content: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, content).unwrap();
}

/// Writes a jar of those entries.
pub fn jar(path: &Path, entries: &[(&str, &[u8])]) {
    jar_of_year(path, 1980, entries);
}

pub fn jar_of_year(path: &Path, year: u16, entries: &[(&str, &[u8])]) {
    let date = DateTime::from_date_and_time(year, 1, 1, 0, 0, 0).unwrap();
    let mut jar = ZipWriter::new(io::Cursor::new(Vec::new()));
    for (name, content) in entries {
        jar.start_file(name, SimpleFileOptions::default().last_modified_time(date))
            .unwrap();
        jar.write_all(content).unwrap();
    }
    write(path, jar.finish().unwrap().into_inner());
}

/// The properties file of that robot.
pub fn description(class: &str, version: &str) -> Vec<u8> {
    format!("robot.classname={class}\r\nrobot.version={version} \r\n").into()
}

pub fn scratch() -> TempDir {
    TempDir::new().unwrap()
}
