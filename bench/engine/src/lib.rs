//! Times one end-to-end suite in several frameworks, on one pinned app and device, with no LLM.
//!
//! To run the benchmark as `cargo test`, give a package one test target with `harness = false`:
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     timetrial_bench::test_main()
//! }
//! ```
//!
//! `timetrial-bench init` writes that package and a small suite.

mod app;
mod cli;
mod compare;
mod device;
mod doctor;
mod error;
mod figures;
mod framework;
mod git;
mod history;
mod import;
mod init;
mod manifest;
mod merge;
mod npm;
mod options;
mod parity;
mod parse;
mod platform;
mod report;
mod results;
mod run;
mod save;
mod shell;
mod site;
mod suites;
mod tools;
mod trials;

pub use cli::main;
pub use trials::test_main;
