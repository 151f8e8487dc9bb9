//! Writes a test package with a small suite, for a user to grow into their own.

use std::path::{Path, PathBuf};

use clap::Args;
use timetrial::{files, terminal, text};

use crate::error::{Error, Result};
use crate::manifest::Manifest;
use crate::suites::bundled_file;

macro_rules! starter {
    ($($path:literal),*) => { [$(($path, include_bytes!(concat!("../starter/", $path)).as_slice())),*] };
}

const STARTER: [(&str, &[u8]); 5] = starter!(
    "tests/suite.rs",
    "suites/manifest.json",
    "suites/site/index.html",
    "suites/playwright/tests/counter.spec.ts",
    "suites/playwright/tests/fixtures.ts"
);

/// The files that the starter shares with the bundled suite, by their paths below `suites/`.
const BUNDLED: [&str; 3] =
    ["playwright/package.json", "playwright/package-lock.json", "playwright/playwright.config.ts"];

#[derive(Debug, Args)]
pub struct Init {
    /// The package's folder
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Depend on Timetrial in this git repository [default: the source that this program was built from]
    #[arg(long, env = "BENCH_INIT_GIT", value_name = "URL")]
    git: Option<String>,
}

impl Init {
    pub fn run(&self) -> Result<()> {
        let (package, schema) = (self.package()?, format!("{:#}\n", schemars::schema_for!(Manifest).as_value()));
        let own = [("Cargo.toml", package.as_bytes()), ("suites/manifest.schema.json", schema.as_bytes())];
        let own = own.into_iter().chain(STARTER).map(|(name, contents)| (self.dir.join(name), contents));
        let all: Vec<(PathBuf, &[u8])> =
            own.chain(BUNDLED.map(|name| (self.dir.join("suites").join(name), bundled_file(name)))).collect();
        if let Some((taken, _)) = all.iter().find(|(path, _)| path.exists()) {
            return Err(Error::Failed(format!(
                "{} exists, so nothing was written; name a new folder, as in `timetrial-bench init bench`",
                taken.display()
            )));
        }
        all.iter().try_for_each(|(path, contents)| files::write(path, contents))?;
        if !self.dir.join(".gitignore").exists() {
            files::write(&self.dir.join(".gitignore"), "/target\n/.bench\n")?;
        }
        let dir = text::shell_word(&self.dir.display().to_string());
        terminal::print(&format!(
            "Wrote the package `bench` and its suites/. Inside a workspace, add it to `members`. Then:\n  cd {dir} && cargo test\n"
        ));
        Ok(())
    }

    fn package(&self) -> Result<String> {
        let source = Path::new(env!("CARGO_MANIFEST_DIR"));
        // A JSON string is a TOML string too.
        let quoted = |text: &str| serde_json::Value::from(text).to_string();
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
        Ok(include_str!("../starter/package.toml").replace("\"{timetrial-bench}\"", &dependency))
    }
}
