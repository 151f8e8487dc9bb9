//! The Expo project that the app is built from.

use std::path::{Path, PathBuf};

use timetrial::files::{self, Lock};
use timetrial::process::{Cmd, capture};
use timetrial::project::Project;
use timetrial::tools::Node;

use crate::error::{Error, Result};
use crate::suites::{GENERATED, Suites};

/// What Expo writes beside the source. The same names further down may be source.
const OUTPUT: [&str; 3] = ["dist", "ios", "android"];

#[derive(Debug, Clone)]
pub struct Source {
    pub dir: PathBuf,
    pub bundle_id: Option<String>,
    pub scheme: Option<String>,
}

/// A folder with the source and its packages, in which a build may write.
#[derive(Debug)]
pub struct Workspace {
    pub dir: PathBuf,
    _lock: Option<Lock>,
}

impl Source {
    /// The manifest's project, else `app/` beside the manifest, else the example app.
    pub fn of(project: &Project, suites: &Suites) -> Result<Self> {
        let spec = &suites.manifest.app;
        let dir: PathBuf =
            suites.dir(project)?.join(spec.project.as_deref().unwrap_or(Path::new("app"))).components().collect();
        if dir.join("package.json").is_file() {
            Ok(Self { dir, bundle_id: spec.bundle_id.clone(), scheme: spec.scheme.clone() })
        } else if spec.project.is_none() {
            Self::of(project, &Suites::bundled()?)
        } else {
            Err(Error::Usage(format!("the manifest's app.project, {}, has no package.json", dir.display())))
        }
    }

    /// A hash of the source files. It starts no build tool.
    pub fn hash(&self) -> Result<String> {
        let mut hashes = Vec::new();
        for name in self.files()? {
            hashes
                .push((name.to_string_lossy().into_owned(), files::digest(&self.dir.join(&name), &GENERATED)?.sha256));
        }
        Ok(files::digest_entries(hashes.iter().map(|(name, hash)| (name.as_str(), hash.as_bytes()))))
    }

    fn files(&self) -> Result<Vec<PathBuf>> {
        let mut names = files::list(&self.dir, &[GENERATED.as_slice(), &["target"]].concat())?;
        names.retain(|name| !OUTPUT.iter().any(|output| name.starts_with(output)));
        Ok(names)
    }

    /// The commit that the source is checked out from, if git tracks it.
    pub fn commit(&self) -> Option<String> {
        let git = |args: &[&str]| capture(&Cmd::new("git").args(args).cwd(&self.dir)).ok()?.ok().ok();
        git(&["ls-files", "--error-unmatch", "package.json"])?;
        Some(git(&["rev-parse", "HEAD"])?.trim().to_owned())
    }

    /// A project with packages of its own is built where it is. Any other is copied next to packages that we install.
    pub fn workspace(&self, project: &Project, node: &Node) -> Result<Workspace> {
        if self.dir.join("node_modules").is_dir() {
            return Ok(Workspace { dir: self.dir.clone(), _lock: None });
        }
        let dir = project.tools().install(node, "app", &self.dir)?;
        let lock = Lock::acquire(&dir.with_added_extension("build.lock"))?;
        for entry in dir.read_dir().map_err(timetrial::Error::io("list", &dir))?.flatten() {
            if entry.file_name() != "node_modules" {
                files::remove(&entry.path())?;
            }
        }
        for name in self.files()? {
            files::copy_tree(&self.dir.join(&name), &dir.join(&name), &GENERATED)?;
        }
        Ok(Workspace { dir, _lock: Some(lock) })
    }
}
