//! The crates depend on each other as docs/architecture.md says.

use std::process::Command;

use serde_json::Value;

/// Each crate, and the others that it may use.
const DESIGN: &[(&str, &str)] = &[
    ("physics", ""),
    ("stats", ""),
    ("cluster", "stats"),
    ("waves", "physics"),
    ("predict", "physics"),
    ("grid", "physics predict"),
    ("track", "physics waves predict"),
    ("aim", "physics stats cluster waves predict grid track"),
    (
        "surf",
        "physics stats cluster waves predict grid track aim api",
    ),
    ("shield", "physics stats waves track api"),
    ("api", "physics"),
    (
        "robosurf",
        "physics stats cluster waves predict grid track aim surf shield api",
    ),
    ("arena", "physics api"),
    ("relay", "physics api"),
    ("jvm", ""),
    ("jar", "physics api relay jvm"),
    ("classic", "physics api relay"),
    ("royale", "physics api"),
    ("replay", "physics api"),
    ("lab", "physics api"),
    ("dask", "api lab"),
];
/// The crates that do no I/O: those up to the arena.
const PURE: usize = 13;
/// All that those may use from outside.
const PURE_LIBRARIES: &str =
    "arrayvec fearless_simd libm nalgebra ordered-float rand rand_xoshiro strsim thiserror";

#[test]
fn crates_use_only_what_the_design_allows() {
    let output = Command::new(env!("CARGO"))
        .args(["metadata", "--no-deps", "--format-version", "1"])
        .output()
        .unwrap();
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    let short = |item: &Value| {
        item["name"]
            .as_str()
            .unwrap()
            .trim_start_matches("robosurf-")
            .to_owned()
    };
    let packages = metadata["packages"].as_array().unwrap();
    for package in packages
        .iter()
        .filter(|package| !["cli", "benches", "xtask"].contains(&&*short(package)))
    {
        let name = short(package);
        let place = DESIGN
            .iter()
            .position(|entry| entry.0 == name)
            .unwrap_or_else(|| panic!("{name} is not in the design"));
        for dependency in package["dependencies"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|it| it["kind"] != "dev")
        {
            let listed = |list: &str| list.split(' ').any(|allowed| allowed == short(dependency));
            let allowed = if dependency["path"].is_string() {
                listed(DESIGN[place].1)
            } else {
                place >= PURE || listed(PURE_LIBRARIES)
            };
            assert!(allowed, "{name} must not use {}", dependency["name"]);
        }
    }
}
