//! `import`: writes the manifest for what `race` would do, and a package that runs it under `cargo test`.

mod commands;
mod detect;

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;
use timetrial::project::Project;
use timetrial::{terminal, text};

pub use commands::Commands;

use crate::error::{Error, Result};
use crate::init::scaffold::{Dependency, Scaffold};
use crate::manifest::FILE_NAME;
use crate::platform::Platform;
use crate::suites::{self, Suites};

#[derive(Debug, Args)]
pub struct Import {
    #[command(flatten)]
    commands: Commands,
    /// A folder of static files to serve, or with --url the server's files to hash; relative to the project
    #[arg(long, env = "BENCH_APP", value_name = "PATH")]
    app: Option<PathBuf>,
    #[command(flatten)]
    dependency: Dependency,
}

impl Import {
    pub fn run(mut self, project: &Project) -> Result<()> {
        let names_folder = |first: &String| project.resolve(first).is_dir() || !first.contains(['=', ' ']);
        let named = self.commands.commands.first().is_some_and(names_folder).then(|| self.commands.commands.remove(0));
        let dir = project.resolve(named.as_deref().unwrap_or("."));
        if !dir.is_dir() {
            return Err(Error::Usage(format!("there is no folder {}", dir.display())));
        }
        let mut manifest = self.commands.manifest(&dir, Path::new(".."), Platform::Web)?;
        if let Some(path) = &self.app {
            let key = if manifest["app"].get("url").is_some() { "hash" } else { "static" };
            manifest["app"][key] = json!(Path::new("..").join(path));
        }
        Suites::of_race(&manifest, &dir)?;

        let mut scaffold = Scaffold::default();
        scaffold.add_manifest(manifest);
        let has_package = dir.join("Cargo.toml").exists();
        let (package, test) = self.dependency.package("suites/suite.rs")?;
        if !has_package {
            scaffold.add("Cargo.toml", &package);
        }
        scaffold.add("suites/suite.rs", test);
        scaffold.write(&dir, "move it away, or edit it")?;

        let go =
            named.filter(|dir| dir != ".").map(|dir| format!("cd {} && ", text::shell_word(&dir))).unwrap_or_default();
        let written = format!("Wrote {}/{FILE_NAME}", suites::DIR);
        terminal::print(&if has_package {
            let tables = package.find("[[test]]").map_or(package.as_str(), |at| &package[at..]);
            format!("{written}. Cargo.toml is left as it is; for `cargo test --test suite`, add:\n\n{tables}")
        } else {
            format!("{written} and Cargo.toml. Now:\n  {go}cargo test\nor, with no Rust:\n  {go}timetrial-bench run\n")
        });
        Ok(())
    }
}
