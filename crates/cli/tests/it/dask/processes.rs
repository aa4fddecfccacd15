//! A real Dask cluster on loopback.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use serde_json::Value;
use tempfile::TempDir;

/// Even without a dashboard, each process serves HTTP, by default on every interface.
const LOOPBACK: &str = "--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0";
/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// Killed when dropped.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Scheduler {
    pub address: String,
    _process: Process,
}

impl Scheduler {
    pub fn start() -> Self {
        let folder = TempDir::new().unwrap();
        let file = folder.path().join("scheduler.json");
        let mut command = dask("scheduler --port 0");
        let process = Process(command.arg("--scheduler-file").arg(&file).spawn().unwrap());
        let read = || serde_json::from_slice::<Value>(&fs::read(&file).ok()?).ok();
        wait_until("the scheduler starts", || read().is_some());
        Self {
            address: read().unwrap()["address"].as_str().unwrap().into(),
            _process: process,
        }
    }

    pub fn wait_for_workers(&self, count: usize) {
        let (address, seconds) = (&self.address, PATIENCE.as_secs());
        let wait = format!("Client('{address}').wait_for_workers({count}, {seconds})");
        let script = format!("from distributed import Client; {wait}");
        assert!(python().args(["-c", &script]).status().unwrap().success());
    }

    pub fn worker(&self) -> Worker {
        self.worker_with(|command| command)
    }

    pub fn worker_with(&self, change: impl FnOnce(&mut Command) -> &mut Command) -> Worker {
        let folder = TempDir::new().unwrap();
        let mut command = dask(&format!("worker {} --no-nanny --nthreads 1", self.address));
        command.arg("--local-directory").arg(folder.path());
        Worker {
            process: Process(change(&mut command).spawn().unwrap()),
            folder,
        }
    }
}

pub struct Worker {
    process: Process,
    folder: TempDir,
}

impl Worker {
    pub fn has_parcel(&self) -> bool {
        find(self.folder.path(), "robosurf").is_some()
    }

    /// The processes that it has started, and theirs.
    pub fn descendants(&self) -> usize {
        let id = self.process.0.id();
        let script = format!("import psutil; print(len(psutil.Process({id}).children(True)))");
        let output = python().args(["-c", &script]).output().unwrap();
        let count = String::from_utf8(output.stdout).unwrap();
        count.trim().parse().unwrap()
    }
}

pub fn python() -> Command {
    Command::new(env::var_os("ROBOSURF_PYTHON").unwrap_or("python3".into()))
}

fn dask(arguments: &str) -> Command {
    let mut command = python();
    command.args(format!("-m dask {arguments} {LOOPBACK}").split(' '));
    command.env("DASK_LOGGING__DISTRIBUTED", "critical");
    command.stdout(Stdio::null());
    command
}

/// A file of that name, at any depth.
pub fn find(folder: &Path, name: &str) -> Option<PathBuf> {
    let mut paths = fs::read_dir(folder).ok()?.flatten().map(|it| it.path());
    paths.find_map(|path| match path.is_dir() {
        true => find(&path, name),
        false => path.ends_with(name).then_some(path),
    })
}

#[track_caller]
pub fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < PATIENCE, "waited in vain until {what}");
        thread::sleep(Duration::from_millis(10));
    }
}
