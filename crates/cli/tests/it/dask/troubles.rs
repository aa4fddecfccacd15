//! Clusters on which a run could hang. `troubles.py` makes them.

use super::processes::python;
use super::{LONG_CHALLENGE, NATIVE};
use crate::support::Folder;

/// Plays a challenge through `trouble`, to the result that it has locally, and returns its warnings.
fn warnings_of(trouble: &str) -> String {
    let here = Folder::with(&[NATIVE, ("troubles.py", include_str!("troubles.py"))]);
    let mut command = python();
    command.args(["troubles.py", trouble, env!("CARGO_BIN_EXE_robosurf")]);
    command.args(LONG_CHALLENGE.split(' '));
    let output = command.current_dir(here.path("")).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(output.status.success(), "{err}");
    assert_eq!(out, here.succeed(LONG_CHALLENGE));
    err
}

#[test]
#[ignore = "needs Dask"]
fn a_cluster_scales_up_from_no_worker() {
    let warnings = warnings_of("scales_from_zero");
    assert!(!warnings.contains("left out"), "{warnings}");
}

#[test]
#[ignore = "needs Dask"]
fn battles_leave_a_paused_worker() {
    let warnings = warnings_of("pauses");
    assert!(warnings.contains("left out: it has paused"), "{warnings}");
}

#[test]
#[ignore = "needs Dask"]
fn battles_leave_a_worker_that_another_client_has_taken() {
    let warnings = warnings_of("is_busy");
    assert!(!warnings.contains("left out"), "{warnings}");
}

#[test]
#[ignore = "needs Dask"]
fn a_worker_that_cannot_be_set_up_is_left_out_with_the_reason() {
    let warnings = warnings_of("has_unfit_workers");
    for why in [
        "it runs Python 3.1,",
        "it cannot store this program",
        "its setup failed: ZeroDivisionError",
    ] {
        assert!(warnings.contains(&format!("left out: {why}")), "{warnings}");
    }
}
