//! The Java that Robocode runs on.

use robosurf_api::EngineError;
use robosurf_relay::Jdk;

use crate::robocode::numbers;

const OLDEST: u32 = 11;
/// The last Java that has a security manager, which was Robocode's only sandbox before 1.11.2.
pub(crate) const LAST_WITH_SANDBOX: u32 = 23;

/// A Java installation that runs.
#[derive(Clone, Debug)]
pub(crate) struct Java {
    pub jdk: Jdk,
    pub version: u32,
}

impl Java {
    /// Asks it for its version, and refuses one that is too old.
    pub fn check(jdk: Jdk) -> Result<Self, EngineError> {
        let mut java = jdk.command("java");
        let output = java.args(["-XX:-UsePerfData", "-version"]).output();
        let unfit = |fault: String| {
            EngineError::Unavailable(format!(
                "real Robocode needs a Java Development Kit (JDK) {OLDEST} or newer, \
                 in JAVA_HOME or on the PATH, but `{}` {fault}",
                java.get_program().display()
            ))
        };
        let output = output.map_err(|error| unfit(format!("cannot be run: {error}")))?;
        let banner = String::from_utf8_lossy(&output.stderr);
        match version(&banner) {
            Some(version) if version >= OLDEST => Ok(Self { jdk, version }),
            Some(version) => Err(unfit(format!("is Java {version}"))),
            None => Err(unfit(format!(
                "does not tell its version ({}): {}",
                output.status,
                banner.trim()
            ))),
        }
    }

    /// Says in plain words when the cause of a failure to load is a class for a newer Java.
    pub fn explain(&self, cause: &str) -> String {
        /// A class file's version is this much more than its Java's.
        const CLASS_VERSION_OFFSET: u32 = 44;
        let needed = cause
            .split_once("(class file version ")
            .and_then(|(_, rest)| numbers(rest).first().copied());
        match needed {
            Some(needed) => format!(
                "it was compiled for Java {}, and this is Java {}; set JAVA_HOME to a newer one",
                needed.saturating_sub(CLASS_VERSION_OFFSET),
                self.version
            ),
            None => cause.into(),
        }
    }
}

/// The major version in what `java -version` prints.
fn version(banner: &str) -> Option<u32> {
    match numbers(banner.split_once("version \"")?.1.split('"').next()?)[..] {
        [1, major, ..] | [major, ..] => Some(major),
        [] => None,
    }
}

#[cfg(test)]
mod tests {
    use super::version;

    #[test]
    fn reads_old_and_new_banners() {
        assert_eq!(version("java version \"1.8.0_391\""), Some(8));
        assert_eq!(
            version("Picked up JAVA_TOOL_OPTIONS: -Xmx1g\nopenjdk version \"17.0.15\" 2025-04-15"),
            Some(17)
        );
        assert_eq!(version("openjdk version \"25-ea\""), Some(25));
        assert_eq!(version("No Java runtime present"), None);
    }
}
