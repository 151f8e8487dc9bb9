//! Timetrial's bundled suites as data, so that an installed program works in any folder.

/// Files as pairs of a path, relative to `suites/`, and the contents. File modes are not kept.
pub type Files = &'static [(&'static str, &'static [u8])];

/// The manifest, the example app and one suite per framework.
#[cfg(feature = "bench")]
pub static BENCH: Files = include!(concat!(env!("OUT_DIR"), "/bench.rs"));

/// The sample projects, their scripts and the example plugin.
#[cfg(feature = "e2e")]
pub static E2E: Files = include!(concat!(env!("OUT_DIR"), "/e2e.rs"));

/// The React and Solid galleries and their scripts.
#[cfg(feature = "ui")]
pub static UI: Files = include!(concat!(env!("OUT_DIR"), "/ui.rs"));
