//! Runs the programs of the JDK in `JAVA_HOME`, or else on the `PATH`.

use std::ffi::OsStr;
use std::fs;
use std::path::Path;

use super::Error;

/// Writes one of our Java sources into `folder`, moved to that package. Returns the file's name.
pub(super) fn write_source(
    folder: &Path,
    class: &str,
    source: &str,
    package: &str,
) -> Result<String, Error> {
    let file = format!("{class}.java");
    let source = source.replacen("package robosurf;", &format!("package {package};"), 1);
    fs::write(folder.join(&file), source)?;
    Ok(file)
}

/// Compiles sources in `folder` for Java 8, into its folder `classes`, which is also on the class path.
pub(super) fn compile(folder: &Path, library: &str, sources: &[String]) -> Result<(), Error> {
    let mut arguments: Vec<&str> =
        "--release 8 -g:none -nowarn -proc:none -encoding UTF-8 -d classes -cp"
            .split(' ')
            .collect();
    let class_path = class_path(library);
    arguments.push(&class_path);
    arguments.extend(sources.iter().map(String::as_str));
    fs::create_dir_all(folder.join("classes"))?;
    run("javac", folder, arguments).map(drop)
}

/// The folder `classes`, and then `library`.
pub(super) fn class_path(library: &str) -> String {
    let separator = if cfg!(windows) { ';' } else { ':' };
    format!("classes{separator}{library}")
}

/// Says so if there is no JDK that can compile for Java 8.
pub(super) fn check() -> Result<(), Error> {
    match run("javac", Path::new("."), ["--release", "8", "-version"]) {
        Err(Error::Build(complaint)) => Err(missing(&complaint)),
        other => other.map(drop),
    }
}

/// Runs `program` in `folder`, and returns what it prints.
pub(super) fn run(
    program: &str,
    folder: &Path,
    arguments: impl IntoIterator<Item = impl AsRef<OsStr>>,
) -> Result<String, Error> {
    let mut command = robosurf_relay::Jdk::find().command(program);
    let output = command.args(arguments).current_dir(folder).output();
    let path = command.get_program();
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
