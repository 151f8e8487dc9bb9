//! The files of a new test package, which are written all or not at all.

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::{Value, json};
use timetrial::files;

use crate::error::{Error, Result};
use crate::manifest::Manifest;

/// Where a new package gets Timetrial from.
#[derive(Debug, Args)]
pub struct Dependency {
    /// Depend on Timetrial in this git repository [default: the source that this program was built from]
    #[arg(long, env = "BENCH_INIT_GIT", value_name = "URL")]
    git: Option<String>,
}

impl Dependency {
    /// A `Cargo.toml` whose one test is at `test_path`, and that test.
    pub fn package(&self, test_path: &str) -> Result<(String, &'static str)> {
        let source = Path::new(env!("CARGO_MANIFEST_DIR"));
        // A JSON string is a TOML string too.
        let quoted = |text: &str| Value::from(text).to_string();
        let dependency = match &self.git {
            Some(url) => format!("{{ git = {} }}", quoted(url)),
            // cargo leaves this file in a package that came from a registry.
            None if source.join("Cargo.toml.orig").is_file() => quoted(env!("CARGO_PKG_VERSION")),
            None if source.is_dir() => format!("{{ path = {} }}", quoted(&source.display().to_string())),
            None => {
                return Err(Error::usage(
                    "the source of this program is gone; name Timetrial's repository with --git URL",
                ));
            }
        };
        let package = include_str!("../../starter/package.toml").replace("{test}", test_path);
        Ok((package.replace("\"{timetrial-bench}\"", &dependency), include_str!("../../starter/tests/suite.rs")))
    }
}

/// Files by their paths in the package.
#[derive(Debug, Default)]
pub struct Scaffold(Vec<(PathBuf, Vec<u8>)>);

impl Scaffold {
    pub fn add(&mut self, name: impl Into<PathBuf>, contents: impl AsRef<[u8]>) {
        self.0.push((name.into(), contents.as_ref().to_vec()));
    }

    /// Adds `suites/manifest.json`, and the schema by which editors check it.
    pub fn add_manifest(&mut self, manifest: Value) {
        let mut whole = json!({ "$schema": "manifest.schema.json" });
        for (key, value) in manifest.as_object().into_iter().flatten() {
            whole[key] = value.clone();
        }
        self.add("suites/manifest.json", format!("{whole:#}\n"));
        self.add("suites/manifest.schema.json", format!("{:#}\n", schemars::schema_for!(Manifest).as_value()));
    }

    /// Overwrites nothing. `advice` says what to do about a file that is in the way.
    pub fn write(&self, dir: &Path, advice: &str) -> Result<()> {
        if let Some(taken) = self.0.iter().map(|(name, _)| dir.join(name)).find(|path| path.symlink_metadata().is_ok())
        {
            return Err(Error::Failed(format!("{} exists, so nothing was written; {advice}", taken.display())));
        }
        Ok(self.0.iter().try_for_each(|(name, contents)| files::write(&dir.join(name), contents))?)
    }
}
