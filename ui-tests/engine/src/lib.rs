//! Runs React and Solid apps in a windowless QuickJS host with real layout, pixels and a virtual clock.
//!
//! To run a folder of apps and their scripts as `cargo test`, give a package one test target with `harness = false`:
//!
//! ```ignore
//! fn main() -> std::process::ExitCode {
//!     timetrial_ui::test_main()
//! }
//! ```

// With neither feature nothing starts a host, though all of it is compiled.
#![cfg_attr(not(any(feature = "automation", feature = "window")), allow(dead_code, unused_imports))]

#[cfg(feature = "automation")]
mod automation;
mod cli;
mod error;
mod host;
mod launch;
mod layout;
mod modules;
mod monitor;
mod page;
mod render;
#[cfg(feature = "automation")]
mod report;
mod sandbox;
#[cfg(feature = "automation")]
mod suite;
mod svg;
mod text;
#[cfg(feature = "automation")]
mod trials;
#[cfg(feature = "automation")]
mod views;
#[cfg(feature = "automation")]
mod vitest;
#[cfg(feature = "automation")]
mod watch;
#[cfg(feature = "window")]
mod window;

pub use cli::main;
#[cfg(feature = "automation")]
pub use trials::test_main;
