//! What the crate refuses.

use crate::FeatureSet;

/// Input that was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An embedding names a feature that the set lacks.
    #[error("the embedding was fitted with a feature `{0}`, which is not in the feature set")]
    UnknownFeature(String),
    /// A scale, width or doubt is negative, huge or not a number.
    #[error("the embedding's {0} is out of range")]
    Embedding(&'static str),
    /// A feature's name could not be a column of a dataset.
    #[error("`{0}` cannot name a feature: use ASCII letters, digits and `_`")]
    FeatureName(String),
    /// A feature has the name of another column.
    #[error("there is a feature or column `{0}` already")]
    NameTaken(String),
    /// There are more features than [`FeatureSet::MAX`].
    #[error("there can be at most {} features", FeatureSet::MAX)]
    TooManyFeatures,
    /// A sample cannot be fitted to.
    #[error("{0}")]
    Dataset(String),
    /// No duel has the shots that a fit needs.
    #[error(
        "no duel has {} shots of the side to be learned from; record more rounds",
        crate::fit::MIN_SHOTS
    )]
    TooFewShots,
    /// Embeddings or samples have another number of features than the fit.
    #[error("the fit has {0} features, not {1}")]
    FeatureCount(usize, usize),
}
