//! Puts the viewer and a recording together in one HTML file.

use std::io::{self, BufWriter, Write};
use std::ops::Range;

use base64::prelude::{BASE64_STANDARD, Engine};
use robosurf_api::{Battle, BotId, Entrant, Outcome, Standing};
use serde_json::{Value, json};

use crate::clip::{Clip, Place};
use crate::drawings::Drawings;
use crate::legend::Legend;
use crate::logs::Logs;
use crate::motion::Round;
use crate::tape::shortened;

/// The version of the embedded data. `page/recording.js` reads this one and those before it.
const FORMAT: u32 = 3;
const NAME_CHARACTERS: usize = 200;
const LAYER_CHARACTERS: usize = 40;

const BODY: &str = include_str!("../page/body.html");
const SLOT: &str = "<!-- The recording and the viewer. -->";
const STYLE: &str = include_str!("../page/style.css");
/// The viewer's modules, each after those that it imports.
const MODULES: &[&str] = &[
    include_str!("../page/colours.js"),
    include_str!("../page/dom.js"),
    include_str!("../page/tape.js"),
    include_str!("../page/marks.js"),
    include_str!("../page/round.js"),
    include_str!("../page/incidents.js"),
    include_str!("../page/waves.js"),
    include_str!("../page/log.js"),
    include_str!("../page/recording.js"),
    include_str!("../page/player.js"),
    include_str!("../page/camera.js"),
    include_str!("../page/link.js"),
    include_str!("../page/sprites.js"),
    include_str!("../page/field.js"),
    include_str!("../page/timeline.js"),
    include_str!("../page/roster.js"),
    include_str!("../page/legend.js"),
    include_str!("../page/caption.js"),
    include_str!("../page/console.js"),
    include_str!("../page/summary.js"),
    include_str!("../page/statistics.js"),
    include_str!("../page/chart.js"),
    include_str!("../page/plots.js"),
    include_str!("../page/gestures.js"),
    include_str!("../page/jumps.js"),
    include_str!("../page/keyboard.js"),
    include_str!("../page/controls.js"),
    include_str!("../page/main.js"),
];

pub(crate) struct Page<'a> {
    pub battle: &'a Battle,
    pub outcome: &'a Outcome,
    pub rounds: &'a [Round],
    pub drawings: &'a Drawings,
    pub legend: &'a Legend,
    pub logs: &'a Logs,
    /// For each bot, its bullets that hit another bullet.
    pub shot_down: &'a [u64],
    pub notes: Vec<String>,
}

impl Page<'_> {
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        let (top, bottom) = BODY.split_once(SLOT).expect("the body has a slot");
        writeln!(
            out,
            "{}",
            top.replace("<style></style>", &format!("<style>\n{STYLE}</style>"))
        )?;
        data(&mut out, "battle", &self.header())?;
        let mut clips: Vec<&Clip> = self.drawings.clips.iter().collect();
        clips.sort_by_key(|clip| clip.place);
        // The viewer comes first, so that it plays each round as it arrives, even of a file that is cut off.
        viewer(&mut out)?;
        rounds(&mut out, self.rounds, &clips, self.logs)?;
        write!(out, "{bottom}")?;
        out.flush()
    }

    fn header(&self) -> Value {
        let standings = Vec::from_iter(self.outcome.bots());
        let sides = self.battle.side_of_each();
        let bots = self.battle.bots().enumerate().map(|(bot, entrant)| {
            let sheets = self.drawings.sheets.keys();
            let layers = sheets.filter(|key| key.0 == bot).map(|key| key.1);
            let standing = standings.get(bot).copied();
            let mut entry = self.results(entrant, standing, bot..bot + 1, sides[bot]);
            entry["layers"] = layers.collect();
            entry["lingering"] = self.legend.lingering(bot, &self.drawings.layers);
            entry
        });
        let rounds = self.rounds.iter().map(
            |round| json!({ "cut": round.cut, "frames": round.frames, "number": round.number, "winners": round.winners }),
        );
        let mut header = json!({
            "bots": bots.collect::<Value>(),
            "field": [self.battle.field.width(), self.battle.field.height()],
            "format": FORMAT,
            "keys": self.legend.keys(&self.drawings.layers),
            "layers": self.drawings.layers.iter().map(|name| shortened(name, LAYER_CHARACTERS)).collect::<Value>(),
            "notes": self.notes,
            "played": self.outcome.rounds,
            "rounds": rounds.collect::<Value>(),
            "rules": format!("{:?}", self.battle.rules).to_lowercase(),
            // JavaScript's numbers would round it.
            "seed": self.battle.seed.to_string(),
        });
        if self.battle.has_teams() {
            header["sides"] = self.sides();
        }
        header
    }

    /// The results of each team and each lone bot, with its first bot.
    fn sides(&self) -> Value {
        let sides = self.battle.roster.iter().zip(self.battle.sides());
        let entry = |(side, (entrant, bots)): (usize, (&Entrant, Range<BotId>))| {
            let standing = self.outcome.standings.get(side);
            let mut entry = self.results(entrant, standing, bots.clone(), side);
            entry["first"] = bots.start.into();
            entry
        };
        sides.enumerate().map(entry).collect()
    }

    /// The results of one bot or of a team, which is those `bots`. A member has the share of its `side`.
    fn results(
        &self,
        entrant: &Entrant,
        standing: Option<&Standing>,
        bots: Range<BotId>,
        side: usize,
    ) -> Value {
        let score = standing.map(|standing| standing.score).unwrap_or_default();
        json!({
            "bullet_damage": score.bullet_damage + score.bullet_kill_bonus,
            "firsts": score.firsts,
            "name": shortened(&entrant.to_string(), NAME_CHARACTERS),
            "ram_damage": score.ram_damage + score.ram_kill_bonus,
            "score": score.total(),
            "share": self.outcome.shares().get(side).unwrap_or(&0.0),
            "shot_down": self.shot_down[bots].iter().sum::<u64>(),
            "skipped_turns": standing.map_or(0, |standing| standing.skipped_turns),
            "survival": score.survival + score.last_survivor_bonus,
        })
    }
}

/// Each round stands alone, so that the viewer parses only the one on show.
fn rounds(out: &mut impl Write, rounds: &[Round], clips: &[&Clip], logs: &Logs) -> io::Result<()> {
    for round in rounds {
        let first = clips.partition_point(|clip| clip.place.round < round.number);
        let own = clips[first..]
            .iter()
            .take_while(|clip| clip.place.round == round.number)
            .map(|clip| {
                let Place {
                    window, bot, layer, ..
                } = clip.place;
                json!([window, bot, layer, BASE64_STANDARD.encode(&clip.deflated)])
            });
        let mut body = json!({ "clips": own.collect::<Value>(), "motion": BASE64_STANDARD.encode(&round.deflated) });
        if let Some(log) = logs.deflated(round.number) {
            body["log"] = BASE64_STANDARD.encode(log).into();
        }
        data(out, &format!("round-{}", round.number), &body)?;
    }
    Ok(())
}

/// One file cannot import from itself, so the modules share a scope.
fn viewer(out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "<script type=\"module\" async>")?;
    let mut in_import = false;
    for line in MODULES.iter().flat_map(|module| module.lines()) {
        in_import |= line.starts_with("import ");
        if !in_import {
            writeln!(out, "{line}")?;
        }
        in_import &= !line.ends_with(';');
    }
    writeln!(out, "</script>")
}

fn data(out: &mut impl Write, id: &str, value: &Value) -> io::Result<()> {
    // Only `<` can end a script element or change how it is parsed.
    let json = value.to_string().replace('<', "\\u003c");
    writeln!(
        out,
        "<script type=\"application/json\" id=\"{id}\">{json}</script>"
    )
}
