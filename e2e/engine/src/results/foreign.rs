//! Writing into a results folder that another runner made, and that may hold the user's own files.

use std::path::Path;

use serde_json::Value;
use timetrial::Result;
use timetrial::files::{self, Output};

use super::{Manifest, Mode, PLUGIN, REPORT, Results, SCORECARD, TOUCHED, VERIFY};

/// The files that one stage writes. The first is JSON, and tells by `field` that they are that stage's.
#[derive(Clone, Copy)]
pub(crate) struct Files {
    names: &'static [&'static str],
    field: &'static str,
    per_session: bool,
}

impl Files {
    pub const PLUGIN: Self = Self { names: &[PLUGIN], field: "/hooks/tools", per_session: false };
    pub const VERIFY: Self = Self { names: &[VERIFY, "dev-server.log"], field: "/devServer", per_session: true };
    pub const ANALYZE: Self = Self { names: &[SCORECARD, TOUCHED], field: "/matchScore", per_session: true };
    pub const REPORT: Self =
        Self { names: &[REPORT, "report.md", "report.html"], field: "/verdict", per_session: false };

    /// Its names in each folder that has a set of them.
    fn sets(self, manifest: &Manifest) -> Vec<Vec<String>> {
        let inside = |folder: &str| self.names.iter().map(|name| format!("{folder}{name}")).collect();
        if self.per_session {
            manifest.projects.iter().map(|entry| inside(&format!("{}/", entry.slug))).collect()
        } else {
            vec![inside("")]
        }
    }

    fn are_at(self, dir: &Path, set: &[String]) -> bool {
        files::read_json::<Value>(&dir.join(&set[0])).is_ok_and(|json| json.pointer(self.field).is_some())
    }
}

impl Results {
    /// Reserves a stage's files, or fails with the names of those that no stage wrote. Keep the result while writing.
    pub fn claim(&self, stage: Files) -> Result<Option<Output>> {
        let manifest = self.manifest()?;
        if manifest.mode != Mode::External {
            return Ok(None);
        }
        // A stage of the other runner writes the same contract, and ours stands in for it.
        let unknown = stage.sets(&manifest).into_iter().filter(|set| !stage.are_at(self.dir(), set));
        let output = Output::at(self.dir());
        output.claim(unknown.flatten())?;
        Ok(Some(output))
    }
}
