//! Finding an installed Robocode.

use std::env;
use std::path::{Path, PathBuf};

use robosurf_api::EngineError;

use crate::folders::{cache, file_name, files};

/// The engine's modules that a battle needs. The others are its windows and sounds.
const MODULES: [&str; 4] = ["core", "host", "repository", "battle"];
/// The libraries that the engine or its robots use, where they are present.
const LIBRARIES: [&str; 4] = ["picocontainer", "codesize", "bcel", "kotlin-stdlib"];

/// An installed classic Robocode. It is only ever read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Robocode {
    version: String,
    jars: Vec<PathBuf>,
    home: PathBuf,
}

impl Robocode {
    /// The one in `folder` or `ROBOCODE_HOME`, or else the newest of Debian's package, the jars from Maven, and the
    /// installer's default folder.
    pub fn find(folder: Option<&Path>) -> Result<Self, EngineError> {
        if let Some(folder) = folder {
            return Self::at(folder);
        }
        if let Some(home) = env::var_os("ROBOCODE_HOME").filter(|home| !home.is_empty()) {
            return Self::at(home)
                .map_err(|error| EngineError::Setup(format!("ROBOCODE_HOME is wrong: {error}")));
        }
        let installed = installers_folder().and_then(|folder| Self::at(folder).ok());
        let found = [Self::debian().ok(), Self::maven().ok(), installed];
        let newest = found
            .into_iter()
            .flatten()
            .max_by_key(|it| numbers(&it.version));
        newest.ok_or_else(|| {
            EngineError::Unavailable(
                "Robocode was not found: run `robosurf engine`, or install it and pass --robocode DIR or set ROBOCODE_HOME"
                    .into(),
            )
        })
    }

    /// An ordinary installation: the folder that holds `libs/robocode.jar`.
    pub fn at(folder: impl AsRef<Path>) -> Result<Self, EngineError> {
        let folder = folder.as_ref();
        if folder == Path::new(DEBIAN_HOME) {
            return Self::debian();
        }
        Self::assemble(&folder.join("libs"), folder).map_err(|missing| {
            EngineError::Setup(format!(
                "{} is not a Robocode folder: it has no libs/{missing}",
                folder.display()
            ))
        })
    }

    /// Debian's `robocode` package.
    pub fn debian() -> Result<Self, EngineError> {
        Self::assemble(Path::new("/usr/share/java"), Path::new(DEBIAN_HOME)).map_err(|_| {
            EngineError::Unavailable("Debian's `robocode` package is not installed".into())
        })
    }

    /// The jars that [`Robocode::fetch`] got with Maven.
    pub fn maven() -> Result<Self, EngineError> {
        Self::maven_folder()
            .and_then(|folder| Self::at(folder).ok())
            .ok_or_else(|| {
                EngineError::Unavailable(
                    "Robocode has not been fetched with Maven: run `robosurf engine`".into(),
                )
            })
    }

    /// Where [`Robocode::maven`] looks: a folder in the user's cache, laid out as an ordinary installation.
    pub fn maven_folder() -> Option<PathBuf> {
        Some(cache()?.join("engine"))
    }

    /// Its version, such as `1.9.4.7`.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// The jars that a battle needs, with the API's first.
    pub fn jars(&self) -> &[PathBuf] {
        &self.jars
    }

    /// Its folder. Its own robots, the samples among them, are in `robots` there.
    pub fn home(&self) -> &Path {
        &self.home
    }

    /// Fails with the name of the jar that is missing.
    fn assemble(libs: &Path, home: &Path) -> Result<Self, String> {
        let api = "robocode.jar";
        let names: Vec<String> = files(libs).iter().map(|path| file_name(path)).collect();
        let newest = |prefix: &str| {
            let versions = names
                .iter()
                .filter_map(|name| name.strip_prefix(prefix)?.strip_suffix(".jar"));
            versions.max_by_key(|version| numbers(version))
        };
        if !names.iter().any(|name| name == api) {
            return Err(api.into());
        }
        let version = newest("robocode.core-").ok_or("robocode.core-VERSION.jar")?;
        let mut jars = vec![api.to_owned()];
        for module in MODULES {
            let jar = format!("robocode.{module}-{version}.jar");
            if !names.contains(&jar) {
                return Err(jar);
            }
            jars.push(jar);
        }
        jars.extend(
            LIBRARIES
                .iter()
                .filter_map(|library| Some(format!("{library}{}.jar", newest(library)?))),
        );
        let jars = jars.iter().map(|jar| libs.join(jar)).collect();
        Ok(Self {
            version: version.into(),
            jars,
            home: home.into(),
        })
    }
}

const DEBIAN_HOME: &str = "/usr/share/games/robocode";

/// Where Robocode's installer puts it unless told otherwise.
fn installers_folder() -> Option<PathBuf> {
    if cfg!(windows) {
        Some(format!("{}\\robocode", env::var("SystemDrive").ok()?).into())
    } else {
        Some(dirs::home_dir()?.join("robocode"))
    }
}

/// The numbers in a version, by which versions sort.
pub(crate) fn numbers(version: &str) -> Vec<u32> {
    version
        .split(|c: char| !c.is_ascii_digit())
        .filter_map(|number| number.parse().ok())
        .collect()
}
