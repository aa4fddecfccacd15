//! `--cluster`. `ROBOSURF_PYTHON` names a Python that has Dask.

mod processes;
mod troubles;

use std::fs::{self, File};
use std::net::TcpListener;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::Arc;

use signal_hook::consts::SIGINT;

use crate::support::{Folder, Ran, number};
use processes::{Process, Scheduler, find, wait_until};

const NATIVE: (&str, &str) = ("a.rrc", "T\nPERCENT_SCORE\n2\nlinear\ncircular\n");
const LONG_CHALLENGE: &str = "challenge head-on a.rrc --seasons 150 --json";
const BATTLES: usize = 300;

/// A command in the background, whose temporary files go to the folder `tmp`.
struct Run<'a> {
    here: &'a Folder,
    process: Process,
}

impl<'a> Run<'a> {
    fn start(here: &'a Folder, arguments: &str) -> Self {
        // Tests that run in the background ignore Ctrl-C, and their children would too. A handler is not inherited.
        signal_hook::flag::register_conditional_default(SIGINT, Arc::new(true.into())).unwrap();
        fs::create_dir_all(here.path("tmp")).unwrap();
        let file = |name| File::create(here.path(name)).unwrap();
        let mut command = here.command(arguments);
        command.env("TMPDIR", here.path("tmp")).process_group(0);
        command.env("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", "3s");
        command.stdout(file("out")).stderr(file("err"));
        let process = Process(command.spawn().unwrap());
        Self { here, process }
    }

    /// Waits until a log of that name holds so many battles.
    fn reach(&mut self, log: &str, battles: usize) {
        wait_until("battles are played", || {
            let status = self.process.0.try_wait().unwrap();
            assert_eq!(status, None, "{}", self.here.read("err"));
            let text = find(&self.here.path(""), log).and_then(|it| fs::read_to_string(it).ok());
            text.is_some_and(|text| text.lines().count() > battles)
        });
    }

    fn press_ctrl_c(&self) {
        let kill = format!("kill -INT -{}", self.process.0.id());
        let status = Command::new("sh").args(["-c", &kill]).status();
        assert!(status.unwrap().success());
    }

    fn finish(mut self) -> Ran {
        let process = &mut self.process.0;
        wait_until("the run ends", || process.try_wait().unwrap().is_some());
        Ran {
            code: process.wait().unwrap().code(),
            out: self.here.read("out"),
            err: self.here.read("err"),
        }
    }
}

#[track_caller]
fn assert_fails(ran: &Ran, words: &str) {
    assert_eq!((ran.code, ran.out.as_str()), (Some(1), ""), "{}", ran.err);
    assert!(ran.err.contains(words), "no `{words}` in: {}", ran.err);
}

fn sorted_lines(text: &str) -> Vec<&str> {
    let mut lines: Vec<_> = text.lines().collect();
    lines.sort_unstable();
    lines
}

#[test]
#[ignore = "needs Dask"]
fn workers_that_die_or_join_late_change_no_result() {
    let here = Folder::with(&[NATIVE]);
    let scheduler = Scheduler::start();
    let (first, second) = (scheduler.worker(), scheduler.worker());
    let cluster = format!("--cluster {}", scheduler.address);

    // Battles that take long keep the run going until both workers have joined it.
    fs::write(here.path("b.rrc"), "T\nPERCENT_SCORE\n100000\nsitter\n").unwrap();
    let endless = Run::start(&here, &format!("challenge sitter b.rrc {cluster}"));
    let workers = [&first, &second];
    wait_until("both play", || {
        workers.iter().all(|it| it.descendants() == 1)
    });
    assert!(first.has_parcel());
    endless.press_ctrl_c();
    assert_eq!(endless.finish().code, None);
    wait_until("Ctrl-C has left nothing", || {
        let is_clean = |it: &&processes::Worker| !it.has_parcel() && it.descendants() == 0;
        workers.iter().all(is_clean) && find(&here.path("tmp"), "driver.py").is_none()
    });

    let mut run = Run::start(&here, &format!("{LONG_CHALLENGE} --log far.log {cluster}"));
    run.reach("far.log", 10);
    drop(first);
    run.reach("far.log", 40);
    drop(second);
    assert!(here.read("far.log").lines().count() < BATTLES);
    let _late = scheduler.worker();
    let ran = run.finish();
    let local = here.succeed(&format!("{LONG_CHALLENGE} --log near.log"));
    assert_eq!((ran.code, ran.out), (Some(0), local), "{}", ran.err);
    assert_eq!(
        sorted_lines(&here.read("far.log")),
        sorted_lines(&here.read("near.log"))
    );

    for command in [
        "compare sitter circular a.rrc --rules royale",
        "tune butterfly a.rrc --budget 16",
        "challenge butterfly+2xlinear a.rrc --seasons 2",
    ] {
        let far = here.succeed(&format!("{command} {cluster}"));
        assert_eq!(far, here.succeed(command));
    }
}

#[test]
#[ignore = "needs Dask"]
fn a_lost_scheduler_leaves_a_log_even_if_none_was_asked_for() {
    let here = Folder::with(&[NATIVE]);
    let scheduler = Scheduler::start();
    let _worker = scheduler.worker();
    let arguments = format!("{LONG_CHALLENGE} --cluster {}", scheduler.address);
    let mut run = Run::start(&here, &arguments);
    run.reach("spare.log", 10);
    drop(scheduler);
    let ran = run.finish();
    assert_fails(&ran, "went away");

    let log = ran.err.split("--log ").last().unwrap().trim();
    fs::rename(log, here.path("kept.log")).unwrap();
    assert!(here.read("kept.log").lines().count() > 10);
    let resumed = here.succeed(&format!("{LONG_CHALLENGE} --log kept.log"));
    assert_eq!(resumed, here.succeed(LONG_CHALLENGE));
    assert_eq!(here.read("kept.log").lines().count(), 1 + BATTLES);
}

#[test]
#[ignore = "needs Dask, Java and Robocode"]
fn java_robots_go_only_to_workers_that_can_play_them() {
    let here = Folder::with(&[("a.rrc", "T\nPERCENT_SCORE\n1\nsample.SittingDuck\n")]);
    let scheduler = Scheduler::start();
    let arguments = format!(
        "challenge linear a.rrc --seasons 4 --turn-ms 1000 --json --cluster {}",
        scheduler.address
    );
    let disguise = "import platform; platform.machine = lambda: 'vax'";
    let foreign = scheduler.worker_with(|it| it.args(["--preload", disguise]));
    assert_fails(
        &here.run(&arguments),
        "on vax, but this program is built for",
    );
    drop(foreign);

    let _able = scheduler.worker();
    let without_java = scheduler.worker_with(|it| it.env("JAVA_HOME", here.path("none")));
    scheduler.wait_for_workers(2);
    let ran = Run::start(&here, &arguments).finish();
    assert_eq!(ran.code, Some(0), "{}", ran.err);
    assert!(
        ran.err.contains("is left out") && ran.err.contains("Java"),
        "{}",
        ran.err
    );
    let report: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
    assert!(number(&report["score"]) > 90.0, "{report}");
    wait_until("the run is cleared away", || !without_java.has_parcel());
}

#[test]
#[ignore = "needs Dask"]
fn a_wrong_address_is_named() {
    let here = Folder::with(&[NATIVE]);
    let unused = TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap();
    let ran = Run::start(&here, &format!("{LONG_CHALLENGE} --cluster {unused}")).finish();
    assert_fails(&ran, &format!("no Dask scheduler answers at {unused}"));
    here.refuse(
        &format!("{LONG_CHALLENGE} --cluster http://{unused}"),
        "is not a scheduler's address",
    );
}

#[test]
fn only_a_cluster_needs_python() {
    let here = Folder::with(&[NATIVE]);
    let run = |flags: &str| {
        let mut command = here.command(&format!("challenge sitter a.rrc --seasons 1 {flags}"));
        command
            .env("ROBOSURF_PYTHON", here.path("none"))
            .env("PATH", "");
        command.output().unwrap()
    };
    assert!(run("").status.success());
    let output = run("--cluster unused");
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("pip install"));
}
