//! Frameworks: the one interface through which each is checked, prepared, run and torn down.

mod argent;
mod context;
mod declared;
mod footprint;
mod mobile;
pub mod placeholders;
mod setup;
mod tester_army;
mod web;

use std::path::PathBuf;
use std::time::Duration;

use timetrial::process::Cmd;

pub use context::{Context, RepPlan};
pub use footprint::footprint;
pub use mobile::attempt;
pub use setup::Setup;

use crate::error::Result;
use crate::manifest::{Manifest, ResidueSpec};
use crate::parse::{self, Format, Report};
use crate::platform::Platform;

/// In the order of their turns.
pub const BUILT_IN: [&str; 5] = ["warden", "argent", "agent-device", "tester-army", "playwright"];

/// One framework on one platform. Any method may answer with [`crate::error::Error::Unsupported`].
pub trait Adapter: Send + Sync {
    fn profile(&self) -> Profile;

    /// Checks that it can run, and gives its version. It has no device, and must change nothing.
    fn doctor(&self, setup: &Setup) -> Result<String>;

    /// Starts its daemons and drivers. Timed as a whole.
    fn prepare(&self, _context: &Context<'_>) -> Result<()> {
        Ok(())
    }

    /// The command for one native run of the selected tests. Only that command is timed.
    fn run(&self, context: &Context<'_>, rep: &RepPlan<'_>) -> Result<Native>;

    /// Reads what the command left, and brings its files into the repetition's folder. By now the report is known
    /// to be there and to be new.
    fn collect(&self, _context: &Context<'_>, _rep: &RepPlan<'_>, native: &Native) -> Result<Report> {
        Ok(parse::read(&native.report, Some(native.format))?)
    }

    /// Stops its daemons in its own way. Called on every way out; what still runs after it is residue, and is killed.
    fn teardown(&self, _context: &Context<'_>) -> Result<()> {
        Ok(())
    }
}

/// A framework's own run.
#[derive(Debug, Clone)]
pub struct Native {
    pub cmd: Cmd,
    /// The file that the command writes. One that is there beforehand is deleted.
    pub report: PathBuf,
    pub format: Format,
}

/// The fixed facts of an adapter.
#[derive(Debug, Clone, Default)]
pub struct Profile {
    pub placement: Placement,
    /// Whether `package.json` in its folder is installed for it, which needs Node.
    pub npm: bool,
    /// The part of its folder that holds this platform's tests; all of it if empty.
    pub tests_dir: &'static str,
    /// The npm package that is the tool itself.
    pub program: Option<String>,
    /// Whether it can take `--retries`.
    pub retries: bool,
    /// Its own limit for one repetition.
    pub timeout: Option<Duration>,
    pub residue: ResidueSpec,
    /// What the tool or its suite cannot do, for the report.
    pub caveats: Vec<String>,
}

/// Where a framework's commands run.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Placement {
    /// In its own folder, as it is.
    #[default]
    InPlace,
    /// In a copy made for the turn, with `node_modules` linked in and the placeholders of `.yaml` and `.ad` files
    /// filled in.
    Copy,
    /// In such a copy, with a new `HOME` and `TMPDIR`: nothing is cached from before, and no daemon is shared.
    Isolated,
}

/// The framework's adapter for the platform, or why it has none.
pub fn adapter(manifest: &Manifest, id: &str, platform: Platform) -> std::result::Result<Box<dyn Adapter>, String> {
    match manifest.frameworks.get(id) {
        Some(declared) if declared.platforms.contains(&platform) => Ok(Box::new(declared.clone())),
        Some(_) => Err(format!("the manifest does not declare it for {platform}")),
        None => match web::adapter(id) {
            Some(adapter) if platform == Platform::Web => Ok(adapter),
            _ => mobile::adapter(id, platform),
        },
    }
}
