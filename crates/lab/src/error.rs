//! What can go wrong.

use robosurf_api::{BattleError, EngineError};

/// Why a file was refused or a run stopped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file or a setting is wrong.
    #[error("{0}")]
    Input(String),
    /// A battle could not be played.
    #[error(transparent)]
    Engine(#[from] EngineError),
    /// A bot under test had a [fault](robosurf_api::Faults), so its scores decide nothing.
    #[error("{0}")]
    Fault(String),
    /// The system refused something, such as a write to the log.
    #[error("{0}")]
    System(String),
}

impl From<BattleError> for Error {
    fn from(error: BattleError) -> Self {
        Self::Input(error.to_string())
    }
}
