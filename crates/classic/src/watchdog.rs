//! Ending a JVM that hangs.

use std::process::Child;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

const BEAT: Duration = Duration::from_millis(100);

/// Owns a process, and kills it when one wait for it lasts too long. Time that Rust bots take does not count.
#[derive(Debug)]
pub(crate) struct Watchdog {
    shared: Arc<Shared>,
    /// The thread ends when this is dropped.
    _stop: Sender<()>,
}

#[derive(Debug)]
struct Shared {
    child: Mutex<Child>,
    waiting: AtomicBool,
    /// Counting beats, not reading a clock, spares a battle that is suspended and resumed.
    beats_waited: AtomicU32,
    killed: AtomicBool,
}

impl Watchdog {
    pub fn new(child: Child, patience: Duration) -> Self {
        let shared = Arc::new(Shared {
            child: Mutex::new(child),
            waiting: AtomicBool::new(false),
            beats_waited: AtomicU32::new(0),
            killed: AtomicBool::new(false),
        });
        let (stop, stopped) = mpsc::channel();
        let watched = Arc::clone(&shared);
        thread::spawn(move || {
            while stopped.recv_timeout(BEAT) == Err(RecvTimeoutError::Timeout) {
                if watched.waiting.load(Relaxed)
                    && BEAT * watched.beats_waited.fetch_add(1, Relaxed) > patience
                {
                    watched.killed.store(true, Relaxed);
                    let _ = watched.child().kill();
                }
            }
        });
        Self {
            shared,
            _stop: stop,
        }
    }

    /// Runs `wait`, which blocks on the process.
    pub fn watch<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.shared.beats_waited.store(0, Relaxed);
        self.shared.waiting.store(true, Relaxed);
        let result = wait();
        self.shared.waiting.store(false, Relaxed);
        result
    }

    /// Whether it has killed the process.
    pub fn has_killed(&self) -> bool {
        self.shared.killed.load(Relaxed)
    }

    pub fn child(&self) -> MutexGuard<'_, Child> {
        self.shared.child()
    }
}

impl Shared {
    fn child(&self) -> MutexGuard<'_, Child> {
        self.child.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
