//! Finds out which of a Claude Code plugin's skills reach the agent, whether what the agent builds runs, and what to
//! change in the plugin.
//!
//! There are two ways in, with the same options: [`test_main`] for a `cargo test` target, and [`main`] for the
//! `timetrial-e2e` program. Both put projects through four stages (runner, verify, analyze, report), which talk to
//! each other only through the files under `<base>/results/`.

mod analyze;
mod checkup;
mod claude;
mod cli;
mod compare;
mod copy;
mod import;
mod mend;
mod options;
mod pipeline;
mod plan;
mod plugin;
mod program;
mod projects;
mod report;
mod results;
mod runner;
mod secrets;
mod stage;
mod trials;
mod vercel;
mod verify;

pub use program::main;
pub use trials::test_main;
