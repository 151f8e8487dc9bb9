//! The arguments that say which app to show and at what size, for the command line and the window.

use std::path::{Path, PathBuf};

use timetrial::project::Project;

use crate::modules::{Loading, Mode};

#[derive(Debug, clap::Args)]
pub struct OpenArgs {
    /// A folder with index.html
    #[arg(default_value = ".")]
    pub app: PathBuf,
    #[command(flatten)]
    pub size: Size,
    /// NODE_ENV, which picks the builds of packages
    #[arg(long, env = "UI_MODE", value_enum, default_value_t)]
    pub mode: Mode,
    #[command(flatten)]
    pub loading: Loading,
}

#[derive(Debug, Clone, Copy, clap::Args)]
pub struct Size {
    /// In CSS pixels
    #[arg(long, env = "UI_WIDTH", default_value_t = 800, value_parser = clap::value_parser!(u32).range(1..=4096))]
    pub width: u32,
    /// In CSS pixels
    #[arg(long, env = "UI_HEIGHT", default_value_t = 600, value_parser = clap::value_parser!(u32).range(1..=4096))]
    pub height: u32,
}

/// An app's folder, as a canonical path.
pub fn app_folder(project: &Project, named: &Path) -> timetrial::Result<PathBuf> {
    let folder = project.resolve(named).canonicalize().ok().filter(|folder| folder.is_dir());
    folder.ok_or_else(|| timetrial::Error::content(named, "is not a folder. An app is a folder with an index.html"))
}
