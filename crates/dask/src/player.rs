//! Playing a worker's battles: an order in, an answer out, a line of JSON each.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver};
use std::{process, thread};

use robosurf_api::{Engine, EngineError, Entrant};
use robosurf_lab::{Error, Order, Record};
use serde::{Deserialize, Serialize};

/// Sets an answer apart from what a bot prints.
const MARK: &str = "robosurf-answer ";

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Answer {
    Ready(()),
    Played(Played),
    /// This machine cannot play, though another may.
    Unfit(String),
    Refused(String),
    Failed(String),
}

/// A finished battle, and the warnings that came up in it.
#[derive(Serialize, Deserialize)]
pub(crate) struct Played {
    pub(crate) record: Record,
    pub(crate) warnings: Vec<String>,
}

/// Plays the battles that a Dask worker hands to this process, until the run ends.
///
/// `start` gives the engine and what turns a name into an entrant, or the reason why this machine cannot play.
pub fn serve<R: FnMut(&str) -> Result<Entrant, String>>(
    start: impl FnOnce() -> Result<(Box<dyn Engine + Send>, R), String>,
) -> io::Result<()> {
    let orders = orders();
    let (mut engine, mut resolve) = match start() {
        Ok(started) => started,
        Err(why) => return answer(&Answer::Unfit(why)),
    };
    answer(&Answer::Ready(()))?;
    for line in orders {
        let order: Order = serde_json::from_str(&line)?;
        let mut warnings = Vec::new();
        let warn = &mut |message: &str| warnings.push(message.into());
        answer(&match order.play(engine.as_mut(), &mut resolve, warn) {
            Ok(record) => Answer::Played(Played { record, warnings }),
            Err(Error::Engine(EngineError::Unavailable(why))) => Answer::Unfit(why),
            Err(Error::Input(why) | Error::Engine(EngineError::Setup(why))) => Answer::Refused(why),
            Err(error) => Answer::Failed(error.to_string()),
        })?;
    }
    Ok(())
}

/// The lines of the input. Its end means that the run or the worker is gone, and ends the process in mid-battle.
fn orders() -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut lines = io::stdin().lines().map_while(Result::ok);
        let _ = lines.try_for_each(|line| sender.send(line));
        // A JVM notices, and ends too.
        process::exit(0)
    });
    receiver
}

fn answer(answer: &Answer) -> io::Result<()> {
    // A bot may have left a line unfinished.
    let text = format!("\n{MARK}{}\n", serde_json::to_string(answer)?);
    io::stdout().write_all(text.as_bytes())
}
