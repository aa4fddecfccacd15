//! One running JVM.

use std::collections::VecDeque;
use std::fs;
use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use robosurf_api::EngineError;

use crate::host::{Host, Purpose};
use crate::robots::Robot;
use crate::robots_folder::RobotsFolder;
use crate::watchdog::Watchdog;
use crate::wire::{self, Message, Reader};

/// How many lines of a JVM's standard error a crash report quotes.
const LAST_WORDS: usize = 8;
/// How the lines begin that every start prints.
const ROUTINE: [&str; 4] = ["WARNING:", "Loaded ", "Rebuilding ", "1 compiler directive"];

/// The host, running. Dropping it ends the process and removes its scratch folder; if this process dies first, the
/// host notices and does both itself.
pub(crate) struct Jvm {
    watchdog: Watchdog,
    patience: Duration,
    requests: ChildStdin,
    messages: Reader<BufReader<ChildStdout>>,
    last_words: Receiver<String>,
    scratch: Option<PathBuf>,
    robots: RobotsFolder,
    pub purpose: Purpose,
    /// Whether Robocode keeps robots from the user's files.
    pub sandboxed: bool,
    pub cpu_constant: Duration,
    /// The battles that it has played.
    pub battles: u32,
}

impl Jvm {
    pub fn start(
        host: &Host,
        purpose: Purpose,
        cpu_constant: Option<Duration>,
        patience: Duration,
    ) -> Result<Self, EngineError> {
        let spawn = || {
            host.command(purpose, cpu_constant)?
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::piped())
                .spawn()
        };
        let mut child = spawn()
            .map_err(|error| EngineError::Unavailable(format!("cannot start Java: {error}")))?;
        let mut jvm = Self {
            requests: child.stdin.take().expect("it is piped"),
            messages: Reader {
                input: BufReader::new(child.stdout.take().expect("it is piped")),
                bots: 0,
            },
            last_words: keep_last_words(child.stderr.take().expect("it is piped")),
            watchdog: Watchdog::new(child, patience),
            patience,
            scratch: None,
            robots: RobotsFolder::default(),
            purpose,
            sandboxed: false,
            cpu_constant: Duration::ZERO,
            battles: 0,
        };
        loop {
            match jvm.receive()? {
                Message::Hello(scratch) => {
                    jvm.robots = RobotsFolder::new(&scratch);
                    jvm.scratch = Some(scratch);
                }
                Message::Ready {
                    sandboxed,
                    cpu_constant,
                } => {
                    (jvm.sandboxed, jvm.cpu_constant) = (sandboxed, cpu_constant);
                    return Ok(jvm);
                }
                _ => return Err(jvm.crash(&io::ErrorKind::InvalidData.into())),
            }
        }
    }

    #[cfg(target_os = "linux")]
    pub fn process_id(&self) -> u32 {
        self.watchdog.child().id()
    }

    pub fn is_running(&self) -> bool {
        matches!(self.watchdog.child().try_wait(), Ok(None))
    }

    /// Makes `robots` the roster, and gives the folder in which each saves its files.
    ///
    /// If Robocode refuses one, the inner error has its place in the roster, and the cause.
    pub fn load(
        &mut self,
        robots: &[Arc<Robot>],
    ) -> Result<Result<Vec<PathBuf>, (usize, String)>, EngineError> {
        let unwritable = |error| {
            EngineError::Unavailable(format!(
                "cannot copy the robots to the temporary folder: {error}"
            ))
        };
        let jars = self.robots.fill(robots).map_err(unwritable)?;
        self.send(&wire::load(robots, &jars))?;
        let mut folders = Vec::new();
        loop {
            match self.receive() {
                Ok(Message::Loaded(folder)) => folders.push(folder),
                Ok(Message::Done) => return Ok(Ok(folders)),
                Ok(_) => {}
                Err(EngineError::Setup(cause)) => {
                    // Robocode says what is wrong with a jar only when it first sees it.
                    self.robots.fill(&[]).map_err(unwritable)?;
                    return Ok(Err((folders.len(), cause)));
                }
                Err(error) => return Err(error),
            }
        }
    }

    /// Says how many bots the coming messages are about.
    pub fn expect_bots(&mut self, bots: usize) {
        self.messages.bots = bots;
    }

    pub fn send(&mut self, request: &[u8]) -> Result<(), EngineError> {
        self.watchdog
            .watch(|| self.requests.write_all(request))
            .map_err(|error| self.crash(&error))
    }

    /// The next message that is neither a pulse nor an error.
    pub fn receive(&mut self) -> Result<Message, EngineError> {
        loop {
            let sign_of_progress = self.watchdog.watch(|| {
                loop {
                    match self.messages.message() {
                        Ok(Message::Idle) => {}
                        other => return other,
                    }
                }
            });
            match sign_of_progress.map_err(|error| self.crash(&error))? {
                Message::Busy => {}
                Message::Refused(reason) => return Err(EngineError::Setup(reason)),
                Message::Failed(reason) => {
                    return Err(EngineError::Crashed(format!("Robocode failed: {reason}")));
                }
                message => return Ok(message),
            }
        }
    }

    fn crash(&self, error: &io::Error) -> EngineError {
        let mut child = self.watchdog.child();
        let _ = child.kill();
        let status = child
            .wait()
            .map_or_else(|error| error.to_string(), |status| status.to_string());
        let what = if self.watchdog.has_killed() {
            format!(
                "hung: it made no progress for {} s, and was ended",
                self.patience.as_secs_f64()
            )
        } else if error.kind() == io::ErrorKind::InvalidData {
            "wrote something else than battle messages to its output".into()
        } else {
            format!("died ({status})")
        };
        let last_words = self
            .last_words
            .recv_timeout(Duration::from_secs(1))
            .unwrap_or_default();
        EngineError::Crashed(format!("Robocode's JVM {what}{last_words}"))
    }
}

impl Drop for Jvm {
    fn drop(&mut self) {
        let mut child = self.watchdog.child();
        let _ = child.kill();
        let _ = child.wait();
        if let Some(scratch) = &self.scratch {
            let _ = fs::remove_dir_all(scratch);
        }
    }
}

/// Drains `stderr`, and sends its last lines when it closes.
fn keep_last_words(stderr: ChildStderr) -> Receiver<String> {
    let is_routine = |line: &str| ROUTINE.iter().any(|start| line.starts_with(start));
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut lines = VecDeque::new();
        for line in BufReader::new(stderr).split(b'\n').map_while(Result::ok) {
            let line = String::from_utf8_lossy(&line);
            if !is_routine(&line) {
                lines.push_back(format!("\n  {}", line.trim_end()));
                lines.drain(..lines.len().saturating_sub(LAST_WORDS));
            }
        }
        sender.send(lines.into_iter().collect())
    });
    receiver
}
