//! Reading and writing results.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use timetrial::files;

use super::{Results, SCHEMA_VERSION};
use crate::error::{Error, Result};

pub const FILE_NAME: &str = "bench-results.json";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Versioned {
    schema_version: Option<u64>,
}

impl Results {
    /// The results file of a run, which is given as its folder or as that file.
    pub fn file(run: &Path) -> PathBuf {
        if run.is_dir() { run.join(FILE_NAME) } else { run.to_owned() }
    }

    /// The folder of a run, which is given as its folder or its results file.
    pub fn dir(run: &Path) -> PathBuf {
        Self::file(run).parent().map(Path::to_owned).unwrap_or_default()
    }

    pub fn read(run: &Path) -> Result<Self> {
        let path = Self::file(run);
        let json = files::read_text(&path).map_err(Error::usage)?;
        Self::parse(&json).map_err(|problem| Error::usage(timetrial::Error::content(&path, problem)))
    }

    fn parse(json: &str) -> std::result::Result<Self, String> {
        match files::parse_json::<Versioned>(json)?.schema_version {
            Some(version) if version == u64::from(SCHEMA_VERSION) => {}
            Some(version) => return Err(format!("it has schemaVersion {version}, and this program reads only 1")),
            None => return Err("it has no schemaVersion, so it holds no benchmark results".to_owned()),
        }
        let results: Self = files::parse_json(json)?;
        for (position, framework) in results.frameworks.iter().enumerate() {
            let id = &framework.framework;
            if results.frameworks[..position].iter().any(|earlier| earlier.framework == *id) {
                return Err(format!("frameworks[{position}]: `{id}` is there twice"));
            }
            if let Some(rep) = framework.finished().iter().find(|rep| rep.wall_ms < 0.0) {
                return Err(format!("frameworks[{position}]: repetition {} has a negative wallMs", rep.index));
            }
        }
        Ok(results)
    }
}
