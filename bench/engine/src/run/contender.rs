//! A framework that is installed and checked, and waits for its turn.

use std::path::Path;

use timetrial::project::Project;

use crate::error::{Error, Result};
use crate::framework::{self, Adapter, Profile, Setup};
use crate::manifest::Manifest;
use crate::options::Subject;

pub struct Contender {
    pub adapter: Box<dyn Adapter>,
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
        let adapter = framework::adapter(manifest, id, subject.platform())
            .or_else(|reason| framework::attempt(id, subject.platform()).ok_or(Error::Unsupported(reason)))?;
        let profile = adapter.profile();
        let setup = Setup::new(project, subject, &suites_dir.join(id), &profile, install)?;
        Ok(Self { adapter, profile, setup })
    }

    pub fn id(&self) -> &str {
        &self.setup.id
    }

    /// Checks that it can run, and gives its version.
    pub fn doctor(&self) -> Result<String> {
        self.adapter.doctor(&self.setup)
    }
}
