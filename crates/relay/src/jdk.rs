//! Finding the Java Development Kit.

use std::env;
use std::path::{self, Path, PathBuf};
use std::process::Command;

/// Options that users set for other Java programs can clash with ours, write to a pipe, or turn the sandbox off.
const OPTION_VARIABLES: [&str; 4] = [
    "JAVA_TOOL_OPTIONS",
    "_JAVA_OPTIONS",
    "JDK_JAVA_OPTIONS",
    "JDK_JAVAC_OPTIONS",
];

/// Where the programs `java` and `javac` are to be found.
#[derive(Clone, Debug)]
pub struct Jdk {
    /// Empty for those on the `PATH`.
    bin: PathBuf,
}

impl Jdk {
    /// The one in `JAVA_HOME`, or else on the `PATH`.
    pub fn find() -> Self {
        Self::at(Path::new(&env::var_os("JAVA_HOME").unwrap_or_default()))
    }

    /// The one in `home`. An empty path stands for the `PATH`.
    pub fn at(home: &Path) -> Self {
        let bin = path::absolute(home).map(|home| home.join("bin"));
        Self {
            bin: bin.unwrap_or_default(),
        }
    }

    /// A command that runs one of its programs, without the options that the user's environment would add.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(self.bin.join(program));
        for variable in OPTION_VARIABLES {
            command.env_remove(variable);
        }
        // Java reads file names in the locale's encoding.
        command.env("LC_ALL", "C.UTF-8");
        command
    }
}
