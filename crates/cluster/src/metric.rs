//! The kinds of distance.

/// How the differences along the axes add up to a distance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Metric {
    /// The sum of their sizes.
    #[default]
    Manhattan,
    /// The sum of their squares.
    SquaredEuclidean,
}
