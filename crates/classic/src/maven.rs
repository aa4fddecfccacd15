//! Getting Robocode with Maven, laid out as an ordinary installation.

use std::path::Path;
use std::process::Command;
use std::{fs, io};

use robosurf_api::EngineError;

use crate::Robocode;
use crate::folders::lock;
use crate::robocode::numbers;

/// Newest first. Not every mirror has every module of each. All have the corner and ram rules of 1.11.
const VERSIONS: [&str; 4] = ["1.11.2", "1.11.1", "1.9.5.5", "1.9.4.7"];
/// On Windows it is a script, which is found only by its whole name.
const MAVEN: &str = if cfg!(windows) { "mvn.cmd" } else { "mvn" };

impl Robocode {
    /// Puts the newest version that Maven can get in [`Robocode::maven_folder`], unless that is there already.
    ///
    /// `trying` is told each version before Maven is asked for it.
    pub fn fetch(trying: impl FnMut(&str)) -> Result<Self, EngineError> {
        upgrade(trying)
            .map_err(|error| EngineError::Unavailable(format!("cannot get Robocode: {error}")))?;
        Self::maven()
    }
}

fn upgrade(mut trying: impl FnMut(&str)) -> io::Result<()> {
    let homeless = || io::Error::other("there is no cache folder to put it in; set HOME");
    let home = Robocode::maven_folder().ok_or_else(homeless)?;
    let cache = home.parent().ok_or_else(homeless)?;
    let _lock = lock(cache, "engine.lock")?;
    let present = Robocode::at(&home).ok().map(|it| numbers(it.version()));
    let mut complaint = String::new();
    for version in VERSIONS
        .into_iter()
        .filter(|it| Some(numbers(it)) > present)
    {
        trying(version);
        let staging = tempfile::tempdir_in(cache)?;
        match resolve(staging.path(), version)? {
            Ok(()) => {
                if home.exists() {
                    fs::remove_dir_all(&home)?;
                }
                return fs::rename(staging, &home);
            }
            Err(words) => complaint = words,
        }
    }
    match present {
        Some(_) => Ok(()),
        None => Err(io::Error::other(format!(
            "Maven finds no version. It says:\n{complaint}"
        ))),
    }
}

/// Fills `home` with that version. The inner error is what Maven says if it cannot get it.
fn resolve(home: &Path, version: &str) -> io::Result<Result<(), String>> {
    fs::write(home.join("pom.xml"), pom(version))?;
    let output = Command::new(MAVEN)
        .args([
            "--batch-mode",
            "--quiet",
            "dependency:copy-dependencies",
            "-DoutputDirectory=libs",
        ])
        .current_dir(home)
        .output()
        .map_err(|error| {
            io::Error::other(format!(
                "`{MAVEN}` cannot be run ({error}). Install Maven, or else Robocode itself"
            ))
        })?;
    if !output.status.success() {
        let words = [output.stdout, output.stderr].concat();
        return Ok(Err(String::from_utf8_lossy(&words).trim().into()));
    }
    let jar = |module: &str| home.join(format!("libs/robocode.{module}-{version}.jar"));
    fs::create_dir(home.join("robots"))?;
    fs::rename(jar("api"), home.join("libs/robocode.jar"))?;
    fs::rename(jar("samples"), home.join("robots/samples.jar")).map(Ok)
}

fn pom(version: &str) -> String {
    let dependencies = ["battle", "samples"].map(|module| {
        format!(
            "<dependency><groupId>net.sf.robocode</groupId>\
             <artifactId>robocode.{module}</artifactId><version>{version}</version></dependency>"
        )
    });
    format!(
        "<project><modelVersion>4.0.0</modelVersion>\
         <groupId>robosurf</groupId><artifactId>engine</artifactId><version>0</version>\
         <dependencies>{}</dependencies></project>",
        dependencies.concat()
    )
}
