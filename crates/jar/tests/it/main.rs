//! The WebAssembly is built as the native program was. The crates here have no bots, so that they build at once.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, SystemTime};

use cargo_metadata::Message;
use robosurf_jar::{Looks, build_wasm, build_wasm_like};
use tempfile::TempDir;

const MANIFEST: &str = r#"
package = { name = "my-bot", edition = "2024" }
workspace = {}
features = { default = ["radar"], radar = [], gun = [], luck = ["dep:getrandom"] }
lints.rust.unexpected_cfgs = "allow"
[dependencies]
parts = { package = "my-parts", path = "../my parts" }
getrandom = { path = "../getrandom", optional = true }
"#;
const MAIN: &str = r#"fn main() {
    #[cfg(feature = "radar")] println!("has a radar");
    #[cfg(feature = "gun")] println!("has a gun");
    #[cfg(flag)] println!("has a flag");
    parts::check();
}"#;
const PARTS: &str = r#"pub fn check() {
    #[cfg(feature = "shield")] println!("has a shield");
    assert!(std::hint::black_box(true));
}"#;

/// The program has the name of its folder, so tests can share a `CARGO_TARGET_DIR`.
struct Crates(TempDir);

impl Crates {
    fn new() -> Self {
        let crates = Self(TempDir::with_prefix("bot").unwrap());
        let package = |name| {
            format!("package = {{ name = '{name}', edition = '2024' }}\nfeatures.shield = []")
        };
        for (file, text) in [
            (
                "bot/Cargo.toml",
                MANIFEST.replace("my-bot", crates.name()).as_str(),
            ),
            ("bot/src/main.rs", MAIN),
            ("my parts/Cargo.toml", &package("my-parts")),
            ("my parts/src/lib.rs", PARTS),
            ("getrandom/Cargo.toml", &package("getrandom")),
            (
                "getrandom/src/lib.rs",
                r#"#[cfg(target_arch = "wasm32")] compile_error!("enable wasm_js");"#,
            ),
        ] {
            fs::create_dir_all(crates.path(file).parent().unwrap()).unwrap();
            fs::write(crates.path(file), text).unwrap();
        }
        crates
    }

    fn name(&self) -> &str {
        self.0.path().file_name().unwrap().to_str().unwrap()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Builds the native program, and returns its file.
    fn build(&self, options: &str, flags: &str) -> PathBuf {
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .args(["build", "--quiet", "--message-format=json"])
            .args(options.split_whitespace());
        cargo.env("RUSTFLAGS", flags).current_dir(self.path("bot"));
        let output = cargo.output().unwrap();
        let mut messages = Message::parse_stream(&output.stdout[..]).flatten();
        let program = messages.find_map(|message| match message {
            Message::CompilerArtifact(artifact) => artifact.executable,
            _ => None,
        });
        program.unwrap().into()
    }

    fn like(&self, executable: &std::path::Path) -> Result<String, String> {
        let wasm =
            build_wasm_like(&self.path("bot"), executable).map_err(|error| error.to_string())?;
        Ok(String::from_utf8_lossy(&wasm).into())
    }
}

fn parts(wasm: &str) -> Vec<&str> {
    let all = ["radar", "gun", "shield", "flag"].into_iter();
    all.filter(|part| wasm.contains(&format!("has a {part}")))
        .collect()
}

#[test]
#[ignore = "needs the wasm32 target; run cargo xtask test"]
fn the_features_are_those_of_the_program() {
    let crates = Crates::new();
    for (options, flags, expected) in [
        ("--features gun", "", &["radar", "gun"][..]),
        (
            "--no-default-features --features parts/shield",
            "",
            &["shield"],
        ),
        // Cargo builds nothing for this one, so its record is not the newest.
        ("--features gun", "", &["radar", "gun"]),
        ("", "--cfg flag", &["radar", "flag"]),
    ] {
        let wasm = crates.like(&crates.build(options, flags)).unwrap();
        assert_eq!(parts(&wasm), expected, "{options} {flags}");
    }
    let by_default = build_wasm(&crates.path("bot"), crates.name()).unwrap();
    assert_eq!(parts(&String::from_utf8_lossy(&by_default)), ["radar"]);
}

#[test]
#[ignore = "needs the wasm32 target; run cargo xtask test"]
fn a_program_that_its_source_has_left_behind_is_refused() {
    let crates = Crates::new();
    let program = crates.build("--features gun", "");
    let installed = crates.path("").join(program.file_name().unwrap());
    fs::copy(&program, &installed).unwrap();
    assert_eq!(parts(&crates.like(&installed).unwrap()), ["radar", "gun"]);

    for name in ["bot/src/main.rs", "my parts/src/lib.rs", "bot/Cargo.toml"] {
        let file = File::options().write(true).open(crates.path(name)).unwrap();
        let before = file.metadata().unwrap().modified().unwrap();
        file.set_modified(SystemTime::now() + Duration::from_secs(2))
            .unwrap();
        let refusal = crates.like(&program).unwrap_err().replace('\\', "/");
        assert!(
            refusal.contains(&format!("{name} has changed")),
            "{refusal}"
        );
        file.set_modified(before).unwrap();
    }

    crates.build("", "");
    let refusal = crates.like(&installed).unwrap_err();
    assert!(
        refusal.contains("is not what cargo last built"),
        "{refusal}"
    );
}

#[test]
#[ignore = "needs the wasm32 target; run cargo xtask test"]
fn a_source_path_starts_with_its_crate() {
    let crates = Crates::new();
    let wasm = crates
        .like(&crates.build("", ""))
        .unwrap()
        .replace('\\', "/");
    assert!(wasm.contains("my parts/src/lib.rs") && !wasm.contains("/my parts/src"));
}

#[test]
#[ignore = "needs the wasm32 target; run cargo xtask test"]
fn getrandom_gets_our_advice_alone() {
    let crates = Crates::new();
    let refusal = crates
        .like(&crates.build("--features luck", ""))
        .unwrap_err();
    assert!(
        refusal.contains("cargo add rand --no-default-features") && !refusal.contains("wasm_js"),
        "{refusal}"
    );
}

#[test]
fn wrong_looks_are_refused() {
    for list in [
        "",
        "red",
        "fff",
        "+12345",
        "123456,",
        "é1234",
        &["123456"; 6].join(","),
    ] {
        assert!(Looks::default().coloured(list).is_err(), "{list}");
    }
    for address in [
        "",
        "example.org",
        "https://",
        "javascript:go()",
        "http://a b",
    ] {
        assert!(Looks::default().with_webpage(address).is_err(), "{address}");
    }
}
