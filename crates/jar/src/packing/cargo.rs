//! Has cargo build a bot's binary for WebAssembly.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fs};

use cargo_metadata::{Message, Metadata};

use super::error::Error;
use super::linked;
use super::native_build::NativeBuild;
use super::workspace::{Program, WASM, folder_of};

/// A profile of our own, so that the crate's other builds stay fresh.
const PROFILE: &str = "robosurf-jar";
const PROFILE_SETTINGS: [&str; 6] = [
    "inherits=\"release\"",
    "opt-level=3",
    "lto=\"fat\"",
    "codegen-units=1",
    "debug=false",
    "strip=\"debuginfo\"",
];
pub(super) const INSTEAD_OF_GETRANDOM: &str = "A jar has no operating system to give it random numbers. Take them from \
    `robosurf::Random::new(briefing.seed)`, and run `cargo remove rand`. Or keep `rand` without that part: run \
    `cargo add rand --no-default-features --features std_rng`, and use `StdRng::seed_from_u64(briefing.seed)`";

/// Builds the binary or example called `program`, of the workspace around `folder`, with its default features, and
/// returns its WebAssembly.
///
/// Cargo reports its progress on standard error.
pub fn build_wasm(folder: &Path, program: &str) -> Result<Vec<u8>, Error> {
    let program = Program::find(folder, program)?;
    let library = standard_library(folder)?;
    let default = program.package.features.get_key_value("default");
    let features = Vec::from_iter(default.map(|(name, _)| name.clone()));
    let crates = program.with_dependencies(&features)?;
    Ok(build(&program, &crates, library, &features, Vec::new())?.1)
}

/// [`build_wasm`] for the program that `executable` is, with the features and `--cfg` flags that it was built with.
///
/// It is refused if cargo did not build that file from the workspace around `folder`, or the source has changed since.
pub fn build_wasm_like(folder: &Path, executable: &Path) -> Result<Vec<u8>, Error> {
    let name = executable.file_stem().unwrap_or_default().to_string_lossy();
    let program = Program::find(folder, &name)?;
    let native = NativeBuild::of(executable, &program)?;
    native.check_unchanged(&program, executable)?;

    let library = standard_library(folder)?;
    let mut features = native.features();
    let crates = program.with_dependencies(&features)?;
    features.extend(native.features_of_dependencies(&program, &crates));
    let (file, wasm) = build(&program, &crates, library, &features, native.cfg_flags())?;
    // The build takes long enough for an author to go on editing.
    native.check_unchanged(&program, &file)?;
    Ok(wasm)
}

/// The module's file, and its bytes with a note of the author's folders.
fn build(
    program: &Program,
    crates: &Metadata,
    standard_library: PathBuf,
    features: &[String],
    mut flags: Vec<String>,
) -> Result<(PathBuf, Vec<u8>), Error> {
    let home = folder_of(&program.package);
    let folders = authors_folders(crates, standard_library);
    // Panic messages hold source paths, and a jar is published. The last flag that fits a path counts.
    flags.extend(
        folders
            .iter()
            .map(|it| format!("--remap-path-prefix={}=", it.display())),
    );
    flags.extend(linked::linker_flags().map(|flag| format!("-Clink-arg={flag}")));

    let name = &program.target.name;
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["build", "--target", WASM, "--profile", PROFILE]);
    cargo.args([
        "--package",
        &program.package.id.repr,
        &format!("--{}", program.kind()),
        name,
    ]);
    cargo.args(["--no-default-features", "--features", &features.join(",")]);
    cargo.arg("--message-format=json");
    for setting in PROFILE_SETTINGS {
        cargo.args(["--config", &format!("profile.{PROFILE}.{setting}")]);
    }
    cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    let output = run(cargo.current_dir(home).stderr(Stdio::inherit()))?;

    let mut complaints = String::new();
    for message in Message::parse_stream(&output.stdout[..]).flatten() {
        match message {
            Message::CompilerArtifact(artifact) if output.status.success() => {
                if let Some(file) = artifact.executable {
                    let own = crates.packages.iter().map(|it| folder_of(it).to_owned());
                    let wasm = linked::with_private_folders(fs::read(&file)?, own.chain(folders));
                    return Ok((file.into(), wasm));
                }
            }
            // Its own advice is for browsers.
            Message::CompilerMessage(it) if it.target.name == "getrandom" => {
                return Err(Error::Build(format!(
                    "`{name}` depends on `getrandom`, as `rand` does by default. {INSTEAD_OF_GETRANDOM}"
                )));
            }
            Message::CompilerMessage(it) => complaints.extend(it.message.rendered),
            _ => {}
        }
    }
    Err(Error::Build(format!(
        "`{name}` does not build for {WASM}. A jar has no operating system and no C code. Remove what needs them, or \
         move it to [target.'cfg(not(target_arch = \"wasm32\"))'.dependencies] and keep the bot's own code free of \
         it\n{complaints}"
    )))
}

/// The folders that a source path can start with, each before those within it. What is left starts with a crate.
fn authors_folders(crates: &Metadata, standard_library: PathBuf) -> BTreeSet<PathBuf> {
    let around_crates = crates
        .packages
        .iter()
        .filter_map(|it| folder_of(it).parent());
    let mut folders: BTreeSet<PathBuf> = around_crates.map(PathBuf::from).collect();
    folders.extend([standard_library, crates.target_directory.clone().into()]);
    folders.extend(crates.build_directory.clone().map(PathBuf::from));
    folders.extend(env::home_dir());
    folders
}

/// The folder that has Rust's own library, built and as source.
fn standard_library(folder: &Path) -> Result<PathBuf, Error> {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--print", "target-libdir", "--target", WASM]);
    let output = run(rustc.current_dir(folder))?;
    let built = PathBuf::from(String::from_utf8_lossy(&output.stdout).trim());
    match built.ancestors().nth(2) {
        Some(library) if built.is_dir() => Ok(library.into()),
        _ => Err(Error::Missing(format!(
            "a jar needs Rust's target {WASM}. Run `rustup target add {WASM}`"
        ))),
    }
}

fn run(command: &mut Command) -> Result<Output, Error> {
    let output = command.output();
    output.map_err(|error| Error::cannot_run(&command.get_program().to_string_lossy(), &error))
}
