//! The crates depend on each other as docs/architecture.md says.

use cargo_metadata::{DependencyKind, MetadataCommand};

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
/// The crates down to this one do no I/O.
const LAST_PURE: &str = "arena";
/// All that those may use from outside.
const PURE_LIBRARIES: &str = "arrayvec bytemuck fearless_simd libm nalgebra ordered-float postcard rand rand_xoshiro serde strsim thiserror xxhash-rust";

#[test]
fn crates_use_only_what_the_design_allows() {
    let place = |name: &str| {
        let place = DESIGN.iter().position(|entry| entry.0 == name);
        place.unwrap_or_else(|| panic!("{name} is not in the design"))
    };
    for package in MetadataCommand::new().no_deps().exec().unwrap().packages {
        let name = package.name.trim_start_matches("robosurf-");
        if ["cli", "benches", "benches-guest", "xtask"].contains(&name) {
            continue;
        }
        let dependencies = package.dependencies.iter();
        for dependency in dependencies.filter(|it| it.kind != DependencyKind::Development) {
            let used = dependency.name.trim_start_matches("robosurf-");
            let listed = |list: &str| list.split(' ').any(|allowed| allowed == used);
            let allowed = if dependency.path.is_some() {
                listed(DESIGN[place(name)].1)
            } else {
                let is_for_users_tests = used == "proptest" && dependency.optional;
                place(name) > place(LAST_PURE) || listed(PURE_LIBRARIES) || is_for_users_tests
            };
            assert!(allowed, "{name} must not use {used}");
        }
    }
}
