//! The Java host, compiled on first use and kept in the user's cache.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use robosurf_api::EngineError;
use robosurf_relay::RELAY_SOURCE;
use tempfile::TempDir;

use crate::Robocode;
use crate::folders::{cache, file_name, lock};
use crate::java::{Java, LAST_WITH_SANDBOX};
use crate::robots::{Robot, loose};

macro_rules! sources {
    ($($class:literal),*) => {
        [("Relay.java", RELAY_SOURCE), $((concat!($class, ".java"), include_str!(concat!("../java/", $class, ".java")))),*]
    };
}

const SOURCES: [(&str, &str); 13] = sources!(
    "BotLink",
    "DroidProxy",
    "Faults",
    "Frames",
    "Home",
    "Host",
    "Internals",
    "Log",
    "Pipe",
    "Proxy",
    "Referee",
    "Reporter"
);

/// The robot that stands for each Rust bot.
pub(crate) const PROXY: &str = "robosurf.Proxy";
/// The same for a droid.
pub(crate) const DROID_PROXY: &str = "robosurf.DroidProxy";

const FLAGS: [&str; 8] = [
    "-Djava.awt.headless=true",
    "--add-opens=java.base/sun.net.www.protocol.jar=ALL-UNNAMED",
    "--add-opens=java.base/java.lang.reflect=ALL-UNNAMED",
    "--add-opens=java.desktop/sun.awt=ALL-UNNAMED",
    // This leaves a folder behind.
    "-XX:-UsePerfData",
    // Standard output is the pipe.
    "-XX:+DisplayVMOutputToStderr",
    "-Xlog:disable",
    "-Xlog:all=warning:stderr",
];

const THROUGHPUT_FLAGS: &[&str] = &[
    // Some of these exist only on Linux, or only in some JVMs.
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UnlockDiagnosticVMOptions",
    // Robots run one at a time, and a challenge gives each core a JVM.
    "-XX:+UseSerialGC",
    // The engine asks for five full collections after each battle.
    "-XX:+DisableExplicitGC",
    "-Xmx2g",
    "-XX:+UseTransparentHugePages",
    // Each battle loads its robots anew, so their code leaves the slow interpreter early, for the quick compiler.
    "-XX:Tier3InvocationThreshold=60",
    "-XX:Tier3MinInvocationThreshold=5",
    "-XX:Tier3CompileThreshold=1000",
    "-XX:Tier0InvokeNotifyFreqLog=5",
    // Optimising it all takes longer than running most of it. So the optimising compiler takes only the innermost loops,
    "-XX:Tier4InvocationThreshold=150000",
    "-XX:Tier4CompileThreshold=400000",
    // seldom compiles a method once more to enter it in the middle of a loop,
    "-XX:Tier4BackEdgeThreshold=10000000",
    // works less on each,
    "-XX:FreqInlineSize=80",
    "-XX:InlineSmallCode=800",
    "-XX:LoopOptsCount=5",
    "-XX:LoopUnrollLimit=0",
    // and the rest of the code gathers less for it.
    "-XX:-C1ProfileBranches",
    "-XX:-C1ProfileCalls",
    "-XX:-C1ProfileCheckcasts",
    "-XX:-C1ProfileInlinedCalls",
];

/// A file that keeps the optimising compiler from a Rust bot's jar, whose code lies in a package `*.robosurf`.
///
/// Rust has optimised that code already, and a second time takes longer than it saves in a battle. Its hot methods
/// get the quick compiler's code without counters instead.
const DIRECTIVES_FILE: &str = "directives.json";
const DIRECTIVES: &str = r#"[{"match": "*/robosurf/*.*", "c2": {"Exclude": true}}]"#;

/// What a JVM is set up for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Many battles in little time.
    Throughput,
    /// To be like a client of the RoboRumble, or of the MeleeRumble.
    Rumble { melee: bool },
}

/// A folder with the host's classes, the proxy robot and the engine's jars.
///
/// The jars are copied because Robocode loads whatever lies beside a file called `robocode.jar`: its windows and
/// sounds and, on Debian, every Java library on the machine.
#[derive(Debug)]
pub(crate) struct Host {
    java: Java,
    folder: PathBuf,
    jars: Vec<PathBuf>,
    /// [`PROXY`] and [`DROID_PROXY`].
    proxies: [Arc<Robot>; 2],
    /// Holds the folder when the user has no cache.
    _scratch: Option<TempDir>,
}

impl Host {
    pub fn prepare(java: Java, robocode: &Robocode) -> Result<Self, EngineError> {
        Self::build(java, robocode).map_err(|error| {
            EngineError::Unavailable(format!("cannot prepare the Java host: {error}"))
        })
    }

    pub fn java(&self) -> &Java {
        &self.java
    }

    pub fn proxy(&self, is_droid: bool) -> &Arc<Robot> {
        &self.proxies[usize::from(is_droid)]
    }

    /// The command that starts it. A rumble's JVM measures the CPU constant unless it is given.
    pub fn command(&self, purpose: Purpose, cpu_constant: Option<Duration>) -> io::Result<Command> {
        let classes = self
            .jars
            .iter()
            .map(PathBuf::as_path)
            .chain([Path::new("classes")]);
        let mut command = self.java.jdk.command("java");
        command.current_dir(&self.folder).args(FLAGS);
        let cpu_constant = match purpose {
            Purpose::Throughput => {
                command.args(THROUGHPUT_FLAGS);
                command.arg(format!("-XX:CompilerDirectivesFile={DIRECTIVES_FILE}"));
                // Robocode waits 300 constants for a round's first orders, often in vain. The referee waits in its place.
                "1000".into()
            }
            Purpose::Rumble { melee } => {
                command.arg(if melee { "-Xmx1024m" } else { "-Xmx512m" });
                cpu_constant.map_or("-1".into(), |time| time.as_nanos().to_string())
            }
        };
        if (12..=LAST_WITH_SANDBOX).contains(&self.java.version) {
            command.arg("-Djava.security.manager=allow");
        }
        command.arg(format!(
            "-Djava.io.tmpdir={}",
            std::path::absolute(std::env::temp_dir())?.display()
        ));
        command
            .arg("-cp")
            .arg(std::env::join_paths(classes).map_err(io::Error::other)?)
            .args(["robosurf.host.Host", &cpu_constant]);
        Ok(command)
    }

    fn build(java: Java, robocode: &Robocode) -> io::Result<Self> {
        let name = format!("host-{:016x}", fingerprint(&java, robocode)?);
        let cached = cache()
            .map(|cache| cache.join(name))
            .and_then(|folder| Some((lock(&folder, "lock").ok()?, folder)));
        let (_lock, folder, scratch) = match cached {
            Some((lock, folder)) => (Some(lock), folder, None),
            None => {
                let scratch = TempDir::with_prefix("robosurf-")?;
                (None, scratch.path().to_owned(), Some(scratch))
            }
        };
        let copy = |jar: &PathBuf| {
            Path::new("libs").join(file_name(jar).replace("robocode.jar", "robocode.api.jar"))
        };
        let jars: Vec<PathBuf> = robocode.jars().iter().map(copy).collect();
        // The proxy is put in place last.
        let robots = folder.join("robots");
        if loose::build(&robots, PROXY).is_none() {
            compile(&java, robocode, &folder, &jars)?;
        }
        let proxy = |class: &str| {
            let build = loose::build(&robots, class).ok_or(io::ErrorKind::NotFound)?;
            Robot::new(class.into(), build).map(Arc::new)
        };
        Ok(Self {
            java,
            folder,
            jars,
            proxies: [proxy(PROXY)?, proxy(DROID_PROXY)?],
            _scratch: scratch,
        })
    }
}

/// Fills `folder`, in which `jars` are to be the copies of the engine's.
fn compile(java: &Java, robocode: &Robocode, folder: &Path, jars: &[PathBuf]) -> io::Result<()> {
    for inner in ["libs", "classes", "robots/robosurf"] {
        fs::create_dir_all(folder.join(inner))?;
    }
    for (jar, copy) in robocode.jars().iter().zip(jars) {
        fs::write(folder.join(copy), fs::read(jar)?)?;
    }
    for (name, source) in SOURCES {
        fs::write(folder.join(name), source)?;
    }
    fs::write(folder.join(DIRECTIVES_FILE), DIRECTIVES)?;
    let output = java
        .jdk
        .command("javac")
        .current_dir(folder)
        // The javac on the PATH can be newer than the java.
        .args(["--release", "11", "-nowarn", "-proc:none", "-d", "classes"])
        .args([
            "-J-XX:-UsePerfData",
            "-J-XX:TieredStopAtLevel=1",
            "-J-XX:+UseSerialGC",
        ])
        .arg("-cp")
        .arg(&jars[0])
        .args(SOURCES.map(|(name, _)| name))
        .output()
        .map_err(|error| {
            io::Error::other(format!(
                "`javac` cannot be run ({error}); install a full JDK, not only a JRE"
            ))
        })?;
    if !output.status.success() {
        let (version, errors) = (robocode.version(), String::from_utf8_lossy(&output.stderr));
        return Err(io::Error::other(format!(
            "it does not compile against Robocode {version}:\n{errors}"
        )));
    }
    // Off the host's class path, which every robot's class loader can see.
    for class in ["Relay", "DroidProxy", "Proxy"] {
        let class = &format!("robosurf/{class}.class");
        fs::rename(
            folder.join("classes").join(class),
            folder.join("robots").join(class),
        )?;
    }
    Ok(())
}

/// Changes whenever the compiled host would.
fn fingerprint(java: &Java, robocode: &Robocode) -> io::Result<u64> {
    let mut hasher = DefaultHasher::new();
    (SOURCES, DIRECTIVES, java.version).hash(&mut hasher);
    for jar in robocode.jars() {
        let metadata = fs::metadata(jar)?;
        (jar, metadata.len(), metadata.modified()?).hash(&mut hasher);
    }
    Ok(hasher.finish())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use robosurf_relay::Jdk;

    use super::Host;
    use crate::Robocode;
    use crate::folders::files;
    use crate::java::Java;

    /// The engines that can be installed here are older than the verifier of 1.11.2.
    #[test]
    #[ignore = "needs Robocode; run cargo xtask test"]
    fn every_class_of_the_proxy_keeps_to_the_sandbox() {
        let scratch = tempfile::tempdir().unwrap();
        let host = Host::prepare(
            Java::check(Jdk::find()).unwrap(),
            &Robocode::maven().unwrap(),
        )
        .unwrap();
        let jar = scratch.path().join("proxy.jar");
        host.proxy(false).write_jar(&jar).unwrap();
        zip::ZipArchive::new(fs::File::open(jar).unwrap())
            .unwrap()
            .extract(&scratch)
            .unwrap();

        let mut classes = files(&scratch.path().join("robosurf"));
        classes.retain(|file| file.extension().is_some_and(|kind| kind == "class"));
        let classes: Vec<_> = classes.iter().map(|file| fs::read(file).unwrap()).collect();
        assert_eq!(classes.len(), 3);
        assert_eq!(
            robosurf_relay::check_sandbox(classes.iter().map(Vec::as_slice)),
            Ok(())
        );

        let outsider = fs::read(host.folder.join("classes/robosurf/host/Pipe.class")).unwrap();
        let refusal = robosurf_relay::check_sandbox([outsider.as_slice()])
            .unwrap_err()
            .to_string();
        assert!(
            refusal.contains("java.io.FileOutputStream") && refusal.contains("method handles"),
            "{refusal}"
        );
    }
}
