//! Writing results to standard output and notes to standard error.

use std::io::{self, Write};

use anyhow::{Context, Result};
use filedescriptor::{FileDescriptor, StdioDescriptor};

/// While it lives, what bots print goes to standard error, and so stays out of the results.
pub(crate) struct Diversion {
    /// The real standard output. A process can be started without one.
    stdout: Option<FileDescriptor>,
}

impl Diversion {
    pub(crate) fn start() -> Self {
        Self {
            stdout: FileDescriptor::redirect_stdio(&io::stderr(), StdioDescriptor::Stdout).ok(),
        }
    }
}

impl Drop for Diversion {
    fn drop(&mut self) {
        // A bot may have left a line unfinished.
        let _ = io::stdout().flush();
        if let Some(stdout) = &self.stdout {
            let _ = FileDescriptor::redirect_stdio(stdout, StdioDescriptor::Stdout);
        }
    }
}

/// Prints a result. A reader that has left, such as `head`, is no failure.
pub(crate) fn print(text: &str) -> Result<()> {
    match writeln!(io::stdout(), "{}", printable(text.trim_end())) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

pub(crate) fn note(text: &str) {
    // There is nowhere left to report a failure to.
    let _ = writeln!(io::stderr(), "{}", printable(text));
}

pub(crate) fn warn(text: &str) {
    note(&format!("warning: {text}"));
}

/// `1 round`, `2 rounds`.
pub(crate) fn count(number: impl Into<u64>, noun: &str) -> String {
    let number = number.into();
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A number with that many decimals, or a dash.
pub(crate) fn figure(value: Option<f64>, decimals: usize) -> String {
    value.map_or("-".into(), |value| format!("{value:.decimals$}"))
}

/// `12.5%`, or a dash.
pub(crate) fn percent(value: Option<f64>) -> String {
    value.map_or("-".into(), |value| format!("{value:.1}%"))
}

/// Keeps text from files and robots from steering the terminal.
fn printable(text: &str) -> String {
    text.replace('\t', " ")
        .replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}
