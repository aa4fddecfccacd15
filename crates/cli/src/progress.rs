//! The progress bar, and the warnings that must not tear it.

use std::collections::HashSet;
use std::panic;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use robosurf_api::{BotId, Observer};
use robosurf_lab::Watcher;

use crate::output;

/// Shorter runs show no bar.
const QUIET_TIME: Duration = Duration::from_millis(500);
const MAX_WARNINGS: u64 = 20;
/// A bot that panics in every round would otherwise bury the results, and every other warning.
const MAX_PANIC_WARNINGS: u64 = 3;

/// Lets Rust's own message through for the first panic at each place in the code, and no more.
pub(crate) fn show_each_panic_once() {
    let (show, places) = (panic::take_hook(), Mutex::new(HashSet::new()));
    panic::set_hook(Box::new(move |panic| {
        let mut places = places.lock().unwrap_or_else(PoisonError::into_inner);
        if places.insert(panic.location().map(ToString::to_string)) {
            show(panic);
        }
    }));
}

/// A bar on standard error, if that is a terminal. While it lives, what bots print goes there too.
pub(crate) struct Progress {
    bar: ProgressBar,
    warnings: u64,
    panics: u64,
    /// The roster, if its robots' output is to be shown.
    console: Option<Vec<String>>,
    _diversion: output::Diversion,
}

impl Progress {
    pub(crate) fn new(total: u64, unit: &'static str) -> Self {
        let style =
            ProgressStyle::with_template("{bar:30} {pos}/{len} {prefix}, {eta} left {wide_msg}");
        let bar = ProgressBar::new(total)
            .with_style(style.expect("the template is valid"))
            .with_prefix(unit);
        Self {
            bar,
            warnings: 0,
            panics: 0,
            console: None,
            _diversion: output::Diversion::start(),
        }
    }

    /// Also shows what the bots of that roster log or print.
    pub(crate) fn show_console(&mut self, roster: &[String]) {
        self.console = Some(roster.to_vec());
    }

    fn reach(&self, done: u64) {
        if self.bar.elapsed() >= QUIET_TIME {
            self.bar.set_position(done);
        }
    }

    fn warn(&mut self, message: &str) {
        let (count, most) = if message.contains(" panicked ") {
            (&mut self.panics, MAX_PANIC_WARNINGS)
        } else {
            (&mut self.warnings, MAX_WARNINGS)
        };
        *count += 1;
        if *count <= most {
            self.bar.suspend(|| output::warn(message));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
        for (count, most, noun) in [
            (self.panics, MAX_PANIC_WARNINGS, "more panic"),
            (self.warnings, MAX_WARNINGS, "more warning"),
        ] {
            if count > most {
                output::warn(&format!("{} not shown", output::count(count - most, noun)));
            }
        }
    }
}

impl Observer for Progress {
    fn wants_console(&self) -> bool {
        self.console.is_some()
    }

    fn console(&mut self, bot: BotId, round: u32, tick: u32, text: &str) {
        let Some(roster) = &self.console else { return };
        let source = format!("[{}, round {}, tick {tick}]", roster[bot], round + 1);
        let show = |line| output::note(&format!("{source} {line}"));
        self.bar.suspend(|| text.lines().for_each(show));
    }

    fn round_ended(&mut self, round: u32) {
        self.reach(u64::from(round) + 1);
    }

    fn warning(&mut self, message: &str) {
        self.warn(message);
    }
}

impl Watcher for Progress {
    fn progress(&mut self, done: u64, most: u64) {
        if self.bar.elapsed() >= QUIET_TIME {
            self.bar.set_length(most);
        }
        self.reach(done);
    }

    fn warning(&mut self, message: &str) {
        self.warn(message);
    }
}
