//! Frameworks: the one interface through which each is checked, prepared, run and torn down.

mod argent;
mod context;
mod declared;
mod footprint;
mod mobile;
pub mod report_files;
mod setup;
pub mod sources;
mod tester_army;
mod web;

use std::path::PathBuf;
use std::time::Duration;

use timetrial::process::Cmd;

pub use context::{Context, RepPlan};
pub use footprint::footprint;
pub use mobile::attempt;
pub use setup::Setup;

use self::report_files::ReportFiles;
use crate::error::Result;
use crate::manifest::{Declared, Manifest, ResidueSpec};
use crate::parse::{self, Format, Report};
use crate::platform::Platform;
use crate::results::BrowserUse;

/// One framework on one platform: code of ours, or commands and a recipe.
pub enum Framework {
    BuiltIn(Box<dyn Adapter>),
    Declared(Box<Declared>),
}

/// The one timed command of a repetition.
pub struct Invocation {
    pub cmd: Cmd,
    pub evidence: Evidence,
}

/// What tells how the tests of a repetition went.
pub enum Evidence {
    /// The file of a built-in adapter, which reads it itself.
    Native(Native),
    Reports {
        files: ReportFiles,
        format: Option<Format>,
    },
    /// Nothing else: the command is one test.
    ExitCode,
}

impl Framework {
    /// The framework of this id for the platform, or why there is none.
    pub fn find(manifest: &Manifest, id: &str, platform: Platform) -> std::result::Result<Self, String> {
        match manifest.frameworks.get(id) {
            Some(declared) if declared.platforms.contains(&platform) => Ok(Self::Declared(Box::new(declared.clone()))),
            Some(_) => Err(format!("the manifest does not declare it for {platform}")),
            None => {
                let on_web = (platform == Platform::Web).then(|| web::framework(id)).flatten();
                on_web.unwrap_or_else(|| mobile::adapter(id, platform).map(Self::BuiltIn))
            }
        }
    }

    pub fn profile(&self) -> Profile {
        match self {
            Self::BuiltIn(adapter) => adapter.profile(),
            Self::Declared(declared) => declared.profile(),
        }
    }

    /// See [`Adapter::doctor`].
    pub fn doctor(&self, setup: &Setup) -> Result<String> {
        match self {
            Self::BuiltIn(adapter) => adapter.doctor(setup),
            Self::Declared(declared) => declared.doctor(setup),
        }
    }

    pub fn prepare(&self, context: &Context<'_>) -> Result<()> {
        match self {
            Self::BuiltIn(adapter) => adapter.prepare(context),
            Self::Declared(declared) => declared.run_phase(declared.prepare.as_ref(), context),
        }
    }

    pub fn invocation(&self, context: &Context<'_>, rep: &RepPlan<'_>) -> Result<Invocation> {
        match self {
            Self::BuiltIn(adapter) => {
                let native = adapter.run(context, rep)?;
                Ok(Invocation { cmd: native.cmd.clone(), evidence: Evidence::Native(native) })
            }
            Self::Declared(declared) => declared.invocation(context, rep),
        }
    }

    /// See [`Adapter::collect`].
    pub fn collect(&self, context: &Context<'_>, rep: &RepPlan<'_>, native: &Native) -> Result<Report> {
        match self {
            Self::BuiltIn(adapter) => adapter.collect(context, rep, native),
            Self::Declared(_) => Ok(parse::read(&native.report, Some(native.format))?),
        }
    }

    pub fn teardown(&self, context: &Context<'_>) -> Result<()> {
        match self {
            Self::BuiltIn(adapter) => adapter.teardown(context),
            Self::Declared(declared) => declared.run_phase(declared.teardown.as_ref(), context),
        }
    }
}

/// A built-in framework on one platform. Any method may answer with [`crate::error::Error::Unsupported`].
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
    /// It runs commands as they were declared, so its files hold no placeholders.
    pub declared: bool,
    /// Its folder holds more than its suite, such as the app.
    pub shares_folder: bool,
    pub browser: BrowserUse,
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
    /// There, with a new `HOME` and `TMPDIR`.
    InPlaceIsolated,
    /// In a copy made for the turn, with `node_modules` linked in. A built-in framework's `.yaml` and `.ad` files
    /// have their placeholders filled in.
    Copy,
    /// In such a copy, with a new `HOME` and `TMPDIR`: nothing is cached from before, and no daemon is shared.
    Isolated,
}
