//! The recorder, and the page that it writes.

mod browser;
mod format;
mod limits;
mod page;
