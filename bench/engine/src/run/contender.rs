//! A framework that is installed and checked, and waits for its turn.

use std::path::Path;

use timetrial::project::Project;

use crate::error::{Error, Result};
use crate::framework::{self, Framework, Placement, Profile, Setup};
use crate::manifest::Manifest;
use crate::options::Subject;
use crate::platform::Platform;
use crate::results::{BrowserUse, Terms};

pub struct Contender {
    /// Its id in the results, which under `--against` may name a commit too.
    pub label: String,
    pub framework: Framework,
    pub profile: Profile,
    pub setup: Setup,
}

impl Contender {
    /// Without `install`, what is not installed yet is an error.
    pub fn enter(
        project: &Project,
        subject: &Subject,
        manifest: &Manifest,
        suites_dir: &Path,
        id: &str,
        install: bool,
    ) -> Result<Self> {
        let framework = Framework::find(manifest, id, subject.platform()).or_else(|reason| {
            framework::attempt(id, subject.platform()).map(Framework::BuiltIn).ok_or(Error::Unsupported(reason))
        })?;
        let profile = framework.profile();
        let setup = Setup::new(project, subject, id, &manifest.folder(suites_dir, id), &profile, install)?;
        Ok(Self { label: id.to_owned(), framework, profile, setup })
    }

    /// Its id in the manifest.
    pub fn id(&self) -> &str {
        &self.setup.id
    }

    /// Checks that it can run, and gives its version.
    pub fn doctor(&self) -> Result<String> {
        self.framework.doctor(&self.setup)
    }

    pub fn terms(&self) -> Terms {
        Terms {
            pinned_packages: self.profile.npm,
            isolated: matches!(self.profile.placement, Placement::Isolated | Placement::InPlaceIsolated),
            browser: (self.setup.platform == Platform::Web).then_some(self.profile.browser),
        }
    }

    /// Whether the harness has no device for it, and so none to measure.
    pub fn brings_its_device(&self) -> bool {
        self.terms().browser == Some(BrowserUse::Own)
    }
}
