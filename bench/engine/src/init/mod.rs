//! Writes a test package with a small suite, for a user to grow into their own.

pub mod scaffold;

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;
use timetrial::{files, terminal, text};

use self::scaffold::{Dependency, Scaffold};
use crate::error::{Error, Result};
use crate::manifest::recipe::{Recipe, Recipes};
use crate::suites::{self, bundled_file};

const PLAYWRIGHT: &str = "playwright";
const PLAYWRIGHT_TESTS: [(&str, &str); 2] = [
    ("tests/counter.spec.ts", include_str!("../../starter/suites/playwright/tests/counter.spec.ts")),
    ("tests/fixtures.ts", include_str!("../../starter/suites/playwright/tests/fixtures.ts")),
];
/// The files that Playwright's starter shares with the bundled suite.
const PLAYWRIGHT_BUNDLED: [&str; 3] = ["package.json", "package-lock.json", "playwright.config.ts"];

#[derive(Debug, Args)]
pub struct Init {
    /// The package's folder
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Write the suite in these frameworks, with discovered tests: playwright, wdio, cypress, puppeteer, vitest, jest,
    /// selenium, testcafe, nightwatch [default: Playwright, with canonical tests]
    #[arg(long = "framework", env = "BENCH_INIT_FRAMEWORK", value_name = "A,B", value_delimiter = ',')]
    frameworks: Vec<String>,
    #[command(flatten)]
    dependency: Dependency,
}

impl Init {
    pub fn run(&self) -> Result<()> {
        let (mut scaffold, (package, test)) = (Scaffold::default(), self.dependency.package("tests/suite.rs")?);
        scaffold.add("Cargo.toml", package);
        scaffold.add("tests/suite.rs", test);
        scaffold.add("suites/site/index.html", include_str!("../../starter/suites/site/index.html"));
        let manifest = if self.frameworks.is_empty() {
            add_playwright(&mut scaffold, &Path::new(suites::DIR).join(PLAYWRIGHT));
            files::parse_json(include_str!("../../starter/suites/manifest.json")).map_err(Error::Failed)?
        } else {
            self.add_frameworks(&mut scaffold)?
        };
        scaffold.add_manifest(manifest);
        scaffold.write(&self.dir, "name a new folder, as in `timetrial-bench init bench`")?;
        if !self.dir.join(".gitignore").exists() {
            files::write(&self.dir.join(".gitignore"), "/target\n/.bench\n")?;
        }
        let dir = text::shell_word(&self.dir.display().to_string());
        let go = if dir == "." { String::new() } else { format!("cd {dir} && ") };
        terminal::print(&format!(
            "Wrote the package `bench` and its suites/. Inside a workspace, add it to `members`. Then:\n  {go}cargo test\n\
             or, with no Rust:\n  {go}timetrial-bench run\n"
        ));
        Ok(())
    }

    /// Gives their manifest.
    fn add_frameworks(&self, scaffold: &mut Scaffold) -> Result<serde_json::Value> {
        let recipes = Recipes::load(&self.dir.join(suites::DIR)).map_err(Error::Usage)?;
        let mut manifest = json!({ "app": { "static": "site" }, "frameworks": {} });
        for name in self.frameworks.iter().map(|name| name.trim()) {
            let recipe = recipes.named(name).map_err(Error::Usage)?;
            let Some(mut framework) = recipe.starter.clone().filter(serde_json::Value::is_object) else {
                return Err(Error::Usage(format!("the recipe `{name}` has no `starter`")));
            };
            framework["recipe"] = json!(recipe.id);
            manifest["frameworks"][name] = framework;
            add_starter(scaffold, recipe, &Path::new(suites::DIR).join(name));
        }
        Ok(manifest)
    }
}

fn add_starter(scaffold: &mut Scaffold, recipe: &Recipe, folder: &Path) {
    if recipe.id == PLAYWRIGHT {
        add_playwright(scaffold, folder);
    }
    for (path, contents) in &recipe.files {
        if let Ok(name) = path.strip_prefix("starter") {
            scaffold.add(folder.join(name), contents);
        }
    }
}

fn add_playwright(scaffold: &mut Scaffold, folder: &Path) {
    for (name, contents) in PLAYWRIGHT_TESTS {
        scaffold.add(folder.join(name), contents);
    }
    for name in PLAYWRIGHT_BUNDLED {
        scaffold.add(folder.join(name), bundled_file(&format!("{PLAYWRIGHT}/{name}")));
    }
}
