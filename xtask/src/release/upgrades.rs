//! The listings of the last release that were broken on purpose. A release empties the list.

/// An edit that a user must make to a listing. The listing is compiled with it, which shows that it is enough.
pub(super) struct Upgrade {
    /// The page, such as `docs/tutorial.md`.
    pub page: &'static str,
    /// Words of the upgrade step, as they stand in CHANGELOG.md.
    pub step: &'static str,
    /// Each text to find on the page, and what takes its place.
    pub edits: &'static [(&'static str, &'static str)],
}

pub(super) const UPGRADES: &[Upgrade] = &[];
