//! Why there is no jar.

/// Why there is no jar. Each message says what to do.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The robot's name or looks are illegal, or the folder does not hold the program's source.
    #[error("{0}")]
    Usage(String),
    /// Cargo, its WebAssembly target or a JDK is not installed.
    #[error("{0}")]
    Missing(String),
    /// The bot cannot be built, translated or let into the sandbox, or it panics.
    #[error("{0}")]
    Build(String),
    /// A temporary file cannot be written or read.
    #[error("cannot use the temporary folder: {0}")]
    Io(#[from] std::io::Error),
}

impl Error {
    pub(super) fn panic(report: &str) -> Self {
        Self::Build(format!(
            "in the jar, {report}\nA jar has no clock, files, threads or environment, and its `usize` has 32 bits"
        ))
    }

    pub(super) fn cannot_run(tool: &str, cause: &std::io::Error) -> Self {
        Self::Missing(format!(
            "a jar is built with Rust's tools, but `{tool}` cannot be run: {cause}. Install them with rustup"
        ))
    }
}
