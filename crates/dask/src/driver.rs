//! The Python process that talks to Dask.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::{env, ffi::OsString};

use robosurf_lab::Error;
use serde::{Deserialize, Serialize};

use crate::Parcel;
use crate::player::Played;

const PYTHON_VARIABLE: &str = "ROBOSURF_PYTHON";
const DEFAULT_PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
const SOURCES: [(&str, &str); 4] = [
    ("driver.py", include_str!("../python/driver.py")),
    ("messages.py", include_str!("../python/messages.py")),
    ("remote.py", include_str!("../python/remote.py")),
    ("session.py", include_str!("../python/session.py")),
];
/// The file in the scratch folder that takes Dask's own chatter.
const STDERR: &str = "stderr";

/// What the driver says.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Told {
    /// The scheduler has answered.
    Connected,
    /// So many battles under way keep the workers busy.
    Room(usize),
    Played(Played),
    Warning(String),
    /// The run is over, through wrong input.
    Refused(String),
    /// The run is over, for another reason.
    Failed(String),
}

#[derive(Serialize)]
struct Settings<'a> {
    address: &'a str,
    scratch: &'a Path,
    #[serde(flatten)]
    parcel: &'a Parcel,
}

/// It ends when its input closes, so it never outlives this process.
pub(crate) struct Driver {
    python: OsString,
    process: Child,
    output: BufReader<ChildStdout>,
    parcel: Parcel,
}

impl Driver {
    pub(crate) fn connect(address: &str, parcel: Parcel) -> Result<Self, Error> {
        let python = env::var_os(PYTHON_VARIABLE).filter(|python| !python.is_empty());
        let python = python.unwrap_or(DEFAULT_PYTHON.into());
        let scratch = parcel.scratch();
        let stderr = write_sources(scratch).map_err(|error| {
            Error::System(format!("cannot write to {}: {error}", scratch.display()))
        })?;
        let settings = Settings {
            address,
            scratch,
            parcel: &parcel,
        };
        let settings = serde_json::to_value(settings)
            .map_err(|error| Error::Input(format!("cannot send a file to the cluster: {error}")))?;
        let mut command = Command::new(&python);
        command.arg(scratch.join(SOURCES[0].0));
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        // Ctrl-C must not reach it, as it tidies up after this process.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut process = (command.stderr(stderr).spawn())
            .map_err(|error| needs_dask(&python, &format!("cannot be run: {error}")))?;
        let mut driver = Self {
            python,
            output: BufReader::new(process.stdout.take().expect("it is piped")),
            process,
            parcel,
        };
        driver.send(&settings);
        while !matches!(driver.listen()?, Told::Connected) {}
        Ok(driver)
    }

    /// A folder that lasts as long as the driver.
    pub(crate) fn scratch(&self) -> &Path {
        self.parcel.scratch()
    }

    pub(crate) fn send(&mut self, message: &impl Serialize) {
        let line = serde_json::to_string(message).expect("it is plain data") + "\n";
        if let Some(input) = &mut self.process.stdin {
            // If the driver has ended, `listen` says why.
            let _ = input.write_all(line.as_bytes());
        }
    }

    /// Waits for what it says next. The end of the run comes as an error.
    pub(crate) fn listen(&mut self) -> Result<Told, Error> {
        let mut line = String::new();
        if self.output.read_line(&mut line).unwrap_or(0) == 0 {
            return Err(self.cause_of_death());
        }
        match serde_json::from_str(&line) {
            Ok(Told::Refused(why)) => Err(Error::Input(why)),
            Ok(Told::Failed(why)) => Err(Error::System(why)),
            Ok(told) => Ok(told),
            // A start-up script of Python's or Dask's may print.
            Err(_) if !line.starts_with('{') => Ok(Told::Warning(line.trim_end().into())),
            Err(error) => Err(Error::System(format!(
                "cannot read the cluster's answer: {error}"
            ))),
        }
    }

    fn cause_of_death(&mut self) -> Error {
        let status = self.process.wait();
        let status = status.map_or_else(|error| error.to_string(), |status| status.to_string());
        let stderr = fs::read(self.scratch().join(STDERR)).unwrap_or_default();
        let stderr = String::from_utf8_lossy(&stderr);
        let last_words = stderr.lines().last().unwrap_or_default();
        needs_dask(&self.python, &format!("ended ({status}) {last_words}"))
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        // Waiting closes its input.
        let _ = self.process.wait();
    }
}

/// Also makes the file for the driver's standard error.
fn write_sources(scratch: &Path) -> io::Result<File> {
    for (name, source) in SOURCES {
        fs::write(scratch.join(name), source)?;
    }
    File::create(scratch.join(STDERR))
}

fn needs_dask(python: &OsString, fault: &str) -> Error {
    Error::System(format!(
        "`{}` {}\n--cluster needs a Python with Dask: pip install \"dask[distributed]\", \
         and name it in {PYTHON_VARIABLE} if it is not {DEFAULT_PYTHON}",
        python.display(),
        fault.trim_end()
    ))
}
