//! Making up battles, and taking their pages apart.

use std::fs;
use std::process::Command;

use base64::prelude::{BASE64_STANDARD, Engine};
use robosurf_api::{Battle, Canvas, Entrant, Frame, Outcome, Score, Standing, TankFrame, Turn};
use robosurf_replay::Recorder;
use serde_json::Value;

pub fn battle(bots: usize) -> Battle {
    Battle::new((0..bots).map(|bot| Entrant::Java(format!("test.Bot{bot}"))))
}

/// A frame of living tanks, each with what `draw` draws for it.
pub fn frame(
    bots: usize,
    round: u32,
    tick: u32,
    mut draw: impl FnMut(usize, &mut Canvas),
) -> Frame {
    let mut frame = Frame::default();
    (frame.round, frame.tick) = (round, tick);
    for bot in 0..bots {
        let (mut tank, mut turn) = (TankFrame::default(), Turn::default());
        turn.canvas.reset(true);
        draw(bot, &mut turn.canvas);
        (tank.alive, tank.turn) = (true, Some(turn));
        frame.tanks.push(tank);
    }
    frame
}

pub fn no_points(battle: &Battle) -> Outcome {
    let standings = battle
        .roster
        .iter()
        .map(|entrant| Standing::new(entrant.to_string(), Score::default(), 0));
    Outcome::new(battle.rounds, 0, standings.collect())
}

pub struct Page(pub String);

impl Page {
    pub fn new(recorder: &Recorder, outcome: &Outcome) -> Self {
        let mut bytes = Vec::new();
        recorder.write_html(outcome, &mut bytes).unwrap();
        Self(String::from_utf8(bytes).unwrap())
    }

    /// What the data element of that id holds.
    pub fn data(&self, id: &str) -> Value {
        let (_, rest) = self
            .0
            .split_once(&format!("<script type=\"application/json\" id=\"{id}\">"))
            .unwrap();
        serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
    }

    pub fn rounds(&self) -> Vec<u64> {
        let battle = self.data("battle");
        battle["rounds"]
            .as_array()
            .unwrap()
            .iter()
            .map(|round| round["number"].as_u64().unwrap())
            .collect()
    }

    /// The ticks of a round whose drawing was kept, for that bot and layer.
    pub fn drawn_ticks(&self, round: u32, bot: usize, layer: usize) -> Vec<usize> {
        let mut ticks = Vec::new();
        let data = self.data(&format!("round-{round}"));
        for clip in data["clips"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|clip| clip[1] == bot && clip[2] == layer)
        {
            let mut tape = inflate(&clip[3]).into_iter();
            while tape.len() > 0 {
                let (tick, length) = (count(&mut tape), count(&mut tape));
                if tape.by_ref().take(length).count() > 0 {
                    ticks.push(128 * clip[0].as_u64().unwrap() as usize + tick);
                }
            }
        }
        ticks
    }

    /// Each entry of a round's log: its tick, its bot, whose room ran out, and its text.
    pub fn log(&self, round: u32) -> Vec<(usize, usize, usize, String)> {
        let mut tape = inflate(&self.data(&format!("round-{round}"))["log"]).into_iter();
        let mut entries = Vec::new();
        while tape.len() > 0 {
            let [tick, bot, kept, length] = [(); 4].map(|()| count(&mut tape));
            let text = String::from_utf8(tape.by_ref().take(length).collect()).unwrap();
            entries.push((tick, bot, kept, text));
        }
        entries
    }

    /// Runs a script of `tests/` on this page and on what it should show.
    pub fn check(&self, script: &str, truth: &Value) {
        let folder = tempfile::tempdir().unwrap();
        let files = ["page.html", "truth.json"].map(|name| folder.path().join(name));
        fs::write(&files[0], &self.0).unwrap();
        fs::write(&files[1], truth.to_string()).unwrap();
        let script = format!("{}/tests/{script}", env!("CARGO_MANIFEST_DIR"));
        let output = Command::new("node")
            .arg(script)
            .args(files)
            .output()
            .expect("node is installed");
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&[output.stdout, output.stderr].concat())
        );
    }
}

pub fn inflate(base64: &Value) -> Vec<u8> {
    miniz_oxide::inflate::decompress_to_vec_zlib(
        &BASE64_STANDARD.decode(base64.as_str().unwrap()).unwrap(),
    )
    .unwrap()
}

fn count(tape: &mut impl Iterator<Item = u8>) -> usize {
    let mut zigzag = 0;
    for (place, byte) in tape.enumerate() {
        zigzag |= usize::from(byte & 0x7f) << (7 * place);
        if byte < 0x80 {
            break;
        }
    }
    zigzag / 2
}
