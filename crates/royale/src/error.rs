//! What can go wrong.

/// Why a bot cannot play on, or cannot be packaged. No message holds the secret.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting is wrong: the server's address, a variable, a name or a folder.
    #[error("{0}")]
    Setup(String),
    /// No Tank Royale server answers at that address.
    #[error("{0}")]
    Unreachable(String),
    /// The server turned the bot away, most likely for its secret.
    #[error("{0}")]
    Refused(String),
    /// The connection ended, or went silent.
    #[error("{0}")]
    Lost(String),
    /// The server sent something that cannot be understood.
    #[error("{0}")]
    Protocol(String),
    /// A file cannot be written.
    #[error("{0}")]
    Io(String),
}
