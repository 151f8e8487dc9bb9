//! The folders that a framework works in for one turn.

use std::path::{Path, PathBuf};

use tempfile::TempDir;
use timetrial::files;

use super::Contender;
use crate::error::Result;
use crate::framework::{Context, Placement};
use crate::manifest::placeholders;
use crate::suites::GENERATED;

/// Deleted when it is dropped.
#[derive(Debug)]
pub struct Stage {
    pub suite: PathBuf,
    pub scratch: PathBuf,
    /// `HOME` and `TMPDIR`, for an isolated framework.
    pub isolation: Vec<(&'static str, PathBuf)>,
    /// It is a copy of a built-in framework's suite.
    has_flows: bool,
    _root: TempDir,
}

impl Stage {
    pub fn set(contender: &Contender) -> Result<Self> {
        // In the system's folder, since a socket's path has to be short.
        let root = tempfile::Builder::new().prefix("timetrial-").tempdir();
        let root = root.map_err(timetrial::Error::io("create a folder in", &std::env::temp_dir()))?;
        let folder = |name: &str| files::create_dir(&root.path().join(name)).map(|()| root.path().join(name));
        let (placement, setup) = (contender.profile.placement, &contender.setup);
        let is_copy = matches!(placement, Placement::Copy | Placement::Isolated);
        let suite = if is_copy { folder("suite")? } else { setup.source.clone() };
        if is_copy {
            files::copy_tree(&setup.source, &suite, &GENERATED)?;
            if let Some(modules) = &setup.modules {
                let link = suite.join("node_modules");
                std::os::unix::fs::symlink(modules, &link).map_err(timetrial::Error::io("create", &link))?;
            }
        }
        let isolation = match placement {
            Placement::Isolated | Placement::InPlaceIsolated => {
                vec![("HOME", folder("home")?), ("TMPDIR", folder("tmp")?)]
            }
            Placement::InPlace | Placement::Copy => Vec::new(),
        };
        let has_flows = is_copy && !contender.profile.declared;
        Ok(Self { suite, scratch: folder("scratch")?, isolation, has_flows, _root: root })
    }

    /// Fills in the placeholders of the copy's flows, whose languages have no variables.
    pub fn fill_flows(&self, context: &Context<'_>) -> Result<()> {
        let is_flow = |name: &Path| name.extension().is_some_and(|extension| extension == "yaml" || extension == "ad");
        if self.has_flows {
            for name in files::list(&self.suite, &GENERATED)?.iter().filter(|name| is_flow(name)) {
                let path = self.suite.join(name);
                let filled = placeholders::fill(&files::read_text(&path)?, &|name| context.value(name, None));
                // The copy may be a link to the user's own file.
                files::remove(&path)?;
                files::write(&path, filled)?;
            }
        }
        Ok(())
    }
}
