//! Compiles and runs Java in a temporary folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use robosurf_jvm::Translator;
use robosurf_relay::Jdk;
use tempfile::TempDir;
use walkdir::WalkDir;

use super::cargo::INSTEAD_OF_GETRANDOM;
use super::error::Error;

/// By their paths in a jar.
pub(super) type Files = BTreeMap<String, Vec<u8>>;

/// With relative paths only, no character of the user's folders can trouble Java.
const CLASS_PATH: &str = if cfg!(windows) {
    "classes;library.jar"
} else {
    "classes:library.jar"
};
/// Javac ends before its own code would repay being optimised.
const JAVAC_OPTIONS: &str =
    "-J-XX:TieredStopAtLevel=1 --release 8 -g:none -nowarn -proc:none -encoding UTF-8 -d classes";

/// Java sources and classes, most of them in one package.
pub(super) struct Project {
    folder: TempDir,
    package: String,
    sources: Vec<String>,
}

impl Project {
    pub fn new(package: &str) -> Result<Self, Error> {
        let folder = tempfile::tempdir()?;
        fs::create_dir_all(
            folder
                .path()
                .join("classes")
                .join(package.replace('.', "/")),
        )?;
        Ok(Self {
            folder,
            package: package.into(),
            sources: Vec::new(),
        })
    }

    /// Where a file of that name is for the programs that run here.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Puts the project's one jar on the class path.
    pub fn add_library(&self, jar: &[u8]) -> Result<(), Error> {
        Ok(fs::write(self.path("library.jar"), jar)?)
    }

    /// A source in the package `robosurf` is moved to the project's.
    pub fn add_source(&mut self, class: &str, source: &str) -> Result<(), Error> {
        // Each has a folder of its own, since a robot may well be called `Pilot` or `machine`.
        let folder = self.sources.len().to_string();
        fs::create_dir(self.path(&folder))?;
        let file = format!("{folder}/{class}.java");
        let source = source.replacen(
            "package robosurf;",
            &format!("package {};", self.package),
            1,
        );
        fs::write(self.path(&file), source)?;
        self.sources.push(file);
        Ok(())
    }

    pub fn add_translation(&mut self, wasm: &[u8]) -> Result<(), Error> {
        let translator = Translator::new(&self.package).trusting_alignment();
        let translation = translator.translate(wasm).map_err(|error| {
            Error::Build(match error {
                robosurf_jvm::Error::Import(_) => format!(
                    "{error}. The bot or a dependency calls JavaScript or C, as `getrandom` and `wasm-bindgen` do. \
                     {INSTEAD_OF_GETRANDOM}"
                ),
                _ => format!("{error}. Remove the code or the dependency that needs it"),
            })
        })?;
        for class in translation.classes() {
            fs::write(self.path("classes").join(class.path()), class.bytes())?;
        }
        self.add_source("Machine", translation.machine_source())
    }

    /// Compiles the sources for Java 8.
    pub fn compile(&self) -> Result<(), Error> {
        let options = JAVAC_OPTIONS.split(' ').chain(["-cp", CLASS_PATH]);
        let sources = self.sources.iter().map(String::as_str);
        run("javac", self.folder.path(), options.chain(sources)).map(drop)
    }

    /// Runs a class of the package, and returns what it prints.
    pub fn run(&self, class: &str, arguments: &[&str]) -> Result<String, Error> {
        let class = format!("{}.{class}", self.package);
        run(
            "java",
            self.folder.path(),
            [&["-cp", CLASS_PATH, &class], arguments].concat(),
        )
    }

    /// All that has been translated and compiled.
    pub fn classes(&self) -> Result<Files, Error> {
        let mut files = Files::new();
        for entry in WalkDir::new(self.path("classes")) {
            let entry = entry.map_err(std::io::Error::from)?;
            if entry.file_type().is_file() {
                let parts: Vec<_> = entry.path().iter().map(|it| it.to_string_lossy()).collect();
                files.insert(
                    parts[parts.len() - entry.depth()..].join("/"),
                    fs::read(entry.path())?,
                );
            }
        }
        Ok(files)
    }
}

/// Says so if there is no JDK that can compile for Java 8.
pub(super) fn check() -> Result<(), Error> {
    match run("javac", Path::new("."), ["--release", "8", "-version"]) {
        Err(Error::Build(complaint)) => Err(missing(&complaint)),
        other => other.map(drop),
    }
}

/// Runs `program` in `folder`, and returns what it prints.
fn run<'a>(
    program: &str,
    folder: &Path,
    arguments: impl IntoIterator<Item = &'a str>,
) -> Result<String, Error> {
    let mut command = Jdk::find().command(program);
    let path = PathBuf::from(command.get_program());
    let output = command.args(arguments).current_dir(folder).output();
    let output =
        output.map_err(|error| missing(&format!("`{}` cannot be run: {error}", path.display())))?;
    if !output.status.success() {
        let complaint = String::from_utf8_lossy(&output.stderr);
        return Err(Error::Build(format!(
            "`{}` fails: {}",
            path.display(),
            complaint.trim()
        )));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

fn missing(cause: &str) -> Error {
    Error::Missing(format!(
        "making a jar needs a Java Development Kit (JDK) 11 or newer. Install one, and put it on the PATH or set \
         JAVA_HOME. {cause}"
    ))
}
