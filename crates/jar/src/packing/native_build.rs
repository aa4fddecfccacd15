//! How cargo built a native program, so that its WebAssembly can be built alike.
//!
//! A program cannot see its own features. But cargo keeps a record of each crate that it builds, by which it knows
//! what to build again, and beside a program that was asked for a list of its source files.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

use cargo_metadata::Metadata;
use serde::Deserialize;
use serde::de::IgnoredAny;
use walkdir::{DirEntry, WalkDir};

use super::error::Error;
use super::workspace::{HOW_TO_RUN, Program, folder_of, is_same};

/// As in `target/TRIPLE/PROFILE/examples/NAME`, and more than any record lies below a profile's folder.
const DEEPEST: usize = 5;
/// Large folders that hold neither records nor finished programs.
const PASSED_OVER: [&str; 3] = ["deps", "doc", "incremental"];

pub(super) struct NativeBuild {
    /// When it was last known to match its source.
    fresh_at: SystemTime,
    record: Record,
    /// The files among which the records of its dependencies are.
    build_files: Vec<PathBuf>,
}

#[derive(Deserialize)]
struct Record {
    /// A list in JSON, within a string.
    features: String,
    /// The name and the fingerprint of each direct dependency.
    deps: Vec<(IgnoredAny, String, IgnoredAny, u64)>,
    rustflags: Vec<String>,
}

impl NativeBuild {
    /// The build of `program` that made `executable`, or the file that it is a copy of.
    pub fn of(executable: &Path, program: &Program) -> Result<Self, Error> {
        Self::find(executable, program).ok_or_else(|| {
            Error::Usage(format!(
                "{} is not what cargo last built from {}, so the jar could be another bot. {HOW_TO_RUN}",
                executable.display(),
                folder_of(&program.package).display(),
            ))
        })
    }

    fn find(executable: &Path, program: &Program) -> Option<Self> {
        let targets = program.workspace.target_directory.as_std_path();
        let bytes = fs::read(executable).ok()?;
        let namesakes = files(targets).filter(|file| file.file_name() == executable.file_name());
        let mut candidates = std::iter::once(executable.to_owned()).chain(namesakes);
        let main = program.target.src_path.as_std_path();
        let is_of_program = |file: &PathBuf| match sources_of(file, program) {
            Some(sources) => sources.iter().any(|source| is_same(source, main)),
            None => file.ancestors().any(|folder| is_same(folder, targets)),
        };
        let original = candidates
            .find(|file| is_of_program(file) && fs::read(file).is_ok_and(|it| it == bytes))?;
        let time = modified(&original)?;

        let depth = if program.target.is_bin() { 1 } else { 2 };
        let profile = original.ancestors().nth(depth)?;
        let build_folder = match (
            &program.workspace.build_directory,
            profile.strip_prefix(targets),
        ) {
            (Some(builds), Ok(profile)) => builds.as_std_path().join(profile),
            _ => profile.to_owned(),
        };
        let build_files: Vec<PathBuf> = files(&build_folder).collect();
        // Each set of features has a record, which is written the moment that its program is linked.
        let name = format!("{}-{}.json", program.kind(), program.target.name);
        let time_apart = |file: &&PathBuf| {
            let apart = modified(file)
                .unwrap_or(SystemTime::UNIX_EPOCH)
                .duration_since(time);
            apart.unwrap_or_else(|earlier| earlier.duration())
        };
        let records = build_files.iter().filter(|file| file.ends_with(&name));
        let record = Record::read(records.min_by_key(time_apart)?)?;
        // Many a change to a manifest leaves the program as it is. Only cargo can tell, and `cargo run` just has.
        let manifest = program.package.manifest_path.as_std_path();
        let is_run_by_cargo =
            env::var_os("CARGO_MANIFEST_PATH").is_some_and(|it| is_same(it.as_ref(), manifest));
        let fresh_at = if is_run_by_cargo {
            SystemTime::now()
        } else {
            time
        };
        Some(Self {
            fresh_at,
            record,
            build_files,
        })
    }

    /// The features of the program's own package.
    pub fn features(&self) -> Vec<String> {
        self.record.features()
    }

    /// The features of its dependencies that no manifest asks for, and so came from `--features DEPENDENCY/FEATURE`.
    pub fn features_of_dependencies(&self, program: &Program, crates: &Metadata) -> Vec<String> {
        let Some(graph) = &crates.resolve else {
            return Vec::new();
        };
        let mut features = Vec::new();
        for dependency in &graph[&program.package.id].deps {
            let Some(record) = self.record_of(&dependency.name) else {
                continue;
            };
            let package = crates[&dependency.pkg].name.as_str();
            let declared = program
                .package
                .dependencies
                .iter()
                .find(|it| it.name == package);
            let name = declared
                .and_then(|it| it.rename.as_deref())
                .unwrap_or(package);
            let asked_for = &graph[&dependency.pkg].features;
            for feature in record.features() {
                if !asked_for.iter().any(|it| **it == feature) {
                    features.push(format!("{name}/{feature}"));
                }
            }
        }
        features
    }

    /// The `--cfg` options among the compiler's flags. The others are meant for the author's own processor.
    pub fn cfg_flags(&self) -> Vec<String> {
        let mut flags = self.record.rustflags.iter().map(String::as_str);
        let mut options = Vec::new();
        while let Some(flag) = flags.next() {
            let option = if flag == "--cfg" {
                flags.next()
            } else {
                flag.strip_prefix("--cfg=")
            };
            options.extend(option.map(|option| format!("--cfg={option}")));
        }
        options
    }

    /// Refuses if a manifest has changed, or a source file of `built`, which is any build of `program`.
    pub fn check_unchanged(&self, program: &Program, built: &Path) -> Result<(), Error> {
        let Metadata {
            workspace_root: root,
            target_directory,
            build_directory,
            ..
        } = &program.workspace;
        let mut files = sources_of(built, program).unwrap_or_default();
        // What a build script writes is always new.
        files
            .retain(|file| !file.starts_with(build_directory.as_ref().unwrap_or(target_directory)));
        files.extend(
            [
                &program.package.manifest_path,
                &root.join("Cargo.toml"),
                &root.join("Cargo.lock"),
            ]
            .map(PathBuf::from),
        );
        match files
            .iter()
            .find(|file| modified(file) > Some(self.fresh_at))
        {
            Some(file) => Err(Error::Usage(format!(
                "{} has changed since this program was built, so the jar could be another bot. Run \
                 `cargo run --release -- jar ...`, which builds it again",
                file.display()
            ))),
            None => Ok(()),
        }
    }

    /// A library's record lies beside a file that holds its fingerprint.
    fn record_of(&self, dependency: &str) -> Option<Record> {
        let (.., fingerprint) = self.record.deps.iter().find(|it| it.1 == dependency)?;
        let fingerprint = format!("{:016x}", fingerprint.swap_bytes());
        let holds_it = |file: &&PathBuf| {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            name.starts_with("lib-") && fs::read(file).is_ok_and(|it| it == fingerprint.as_bytes())
        };
        Record::read(
            &self
                .build_files
                .iter()
                .find(holds_it)?
                .with_extension("json"),
        )
    }
}

impl Record {
    fn read(file: &Path) -> Option<Self> {
        let record: Self = serde_json::from_slice(&fs::read(file).ok()?).ok()?;
        serde_json::from_str::<Vec<String>>(&record.features).ok()?;
        Some(record)
    }

    fn features(&self) -> Vec<String> {
        serde_json::from_str(&self.features).expect("`read` has checked them")
    }
}

fn sources_of(executable: &Path, program: &Program) -> Option<Vec<PathBuf>> {
    let rule = fs::read_to_string(executable.with_extension("d")).ok()?;
    let root = program.workspace.workspace_root.as_std_path();
    Some(
        prerequisites(&rule)
            .iter()
            .map(|it| root.join(it))
            .collect(),
    )
}

/// The files after the colon of a rule for `make`. Only a blank is escaped, so a backslash is Windows' own.
fn prerequisites(rule: &str) -> Vec<String> {
    let (_, files) = rule.split_once(": ").unwrap_or_default();
    let files = files.replace("\\ ", "\0");
    files
        .split_ascii_whitespace()
        .map(|file| file.replace('\0', " "))
        .collect()
}

fn files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let is_wanted = |entry: &DirEntry| !PASSED_OVER.iter().any(|name| entry.file_name() == *name);
    let entries = WalkDir::new(folder).max_depth(DEEPEST).into_iter();
    entries
        .filter_entry(is_wanted)
        .flatten()
        .map(DirEntry::into_path)
}

fn modified(file: &Path) -> Option<SystemTime> {
    file.metadata().ok()?.modified().ok()
}

#[cfg(test)]
mod tests {
    #[test]
    fn windows_paths_keep_their_drives_and_blanks() {
        let rule =
            "C:\\My\\ Bots\\target\\release\\bot.exe: C:\\My\\ Bots\\src\\main.rs D:\\lib.rs\r\n";
        assert_eq!(
            super::prerequisites(rule),
            ["C:\\My Bots\\src\\main.rs", "D:\\lib.rs"]
        );
    }
}
