//! The recorder, and the page that it writes.

mod browser;
mod format;
mod limits;
mod logs;
mod page;
mod results;
mod shield;
mod staged;
mod teams;
