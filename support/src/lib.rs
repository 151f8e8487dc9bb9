//! What Timetrial's three jobs share: the test harness, process supervision, statistics and report pages.
//!
//! This crate serves `timetrial-bench`, `timetrial-e2e` and `timetrial-ui`, and changes with them. Depend on
//! those: their entry points are the stable interface.

pub mod browser;
pub mod cli;
mod error;
pub mod exit;
pub mod files;
pub mod harness;
pub mod host;
pub mod interrupt;
pub mod page;
pub mod process;
pub mod project;
mod runtime;
#[cfg(feature = "serve")]
pub mod serve;
pub mod stats;
pub mod terminal;
pub mod text;
pub mod tools;

pub use error::{Error, Result};
