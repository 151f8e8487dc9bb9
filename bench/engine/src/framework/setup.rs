//! What a framework has before there is a device: its folder, its packages and a Node.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use timetrial::files;
use timetrial::process::Cmd;
use timetrial::project::Project;
use timetrial::tools::Node;

use super::Profile;
use crate::error::{Error, Result};
use crate::options::Subject;
use crate::platform::Platform;

/// Variables through which a framework could reach a language model. No framework gets them.
const MODEL_VARIABLES: [&str; 10] = [
    "AI_GATEWAY_",
    "ANTHROPIC_",
    "AZURE_OPENAI_",
    "GEMINI_",
    "GOOGLE_GENERATIVE_AI_",
    "GROQ_",
    "MISTRAL_",
    "OPENAI_",
    "OPENROUTER_",
    "XAI_",
];

#[derive(Debug, Clone)]
pub struct Setup {
    pub id: String,
    pub platform: Platform,
    pub project: Project,
    pub subject: Subject,
    /// Its folder, which a built-in framework never writes to.
    pub source: PathBuf,
    /// Its `node_modules`, if its profile asks for npm.
    pub modules: Option<PathBuf>,
    pub node: Option<Node>,
    /// A browser that it may launch, if one is installed.
    pub browser: Option<PathBuf>,
}

impl Setup {
    /// Without `install`, what is not installed yet is an error.
    pub fn new(
        project: &Project,
        subject: &Subject,
        id: &str,
        source: &Path,
        profile: &Profile,
        install: bool,
    ) -> Result<Self> {
        let (id, platform) = (id.to_owned(), subject.platform());
        let needed = if profile.npm { source.join("package.json") } else { source.to_owned() };
        if !needed.exists() {
            return Err(Error::missing(
                format!("{} does not exist", needed.display()),
                format!("Put {id}'s suite there"),
            ));
        }
        let node = (profile.npm || subject.node_bin.is_some()).then(|| subject.node(project, install)).transpose()?;
        let packages = match &node {
            Some(node) if profile.npm && install => Some(project.tools().install(node, &id, source)?),
            _ if profile.npm => Some(project.tools().installed(&id, source)?.ok_or_else(|| {
                let fix = format!(
                    "`run` installs them, and so does `timetrial-bench doctor --platform {platform} --install`"
                );
                Error::missing("its packages are not installed", fix)
            })?),
            _ => None,
        };
        let modules = packages.map(|dir| dir.join("node_modules"));
        Ok(Self {
            id,
            platform,
            project: project.clone(),
            subject: subject.clone(),
            source: source.to_owned(),
            modules,
            node,
            browser: (platform == Platform::Web).then(|| timetrial::tools::chromium().ok()).flatten(),
        })
    }

    /// A command with its Node first on `PATH`, and no way to a language model.
    pub fn cmd(&self, program: impl AsRef<OsStr>) -> Cmd {
        let cmd = self.node.as_ref().map_or_else(|| Cmd::new(&program), |node| node.cmd(&program));
        cmd.retain_env(|name| !MODEL_VARIABLES.iter().any(|prefix| name.starts_with(prefix)))
    }

    /// The path of a program from its packages.
    pub fn bin(&self, name: &str) -> PathBuf {
        self.modules().join(".bin").join(name)
    }

    /// The installed version of one of its packages.
    pub fn package_version(&self, package: &str) -> Result<String> {
        #[derive(Deserialize)]
        struct Package {
            version: String,
        }
        let Some(dir) = self.package_dir(package) else {
            let fix = format!("Add it to {}", self.source.join("package.json").display());
            return Err(Error::missing(format!("the package {package} is not installed"), fix));
        };
        Ok(files::read_json::<Package>(&dir.join("package.json"))?.version)
    }

    /// The folder of one of its packages, if that is installed.
    pub fn package_dir(&self, package: &str) -> Option<PathBuf> {
        match &self.modules {
            Some(modules) => Some(modules.join(package)).filter(|dir| dir.join("package.json").is_file()),
            None => crate::npm::package_dir(&self.source, package),
        }
    }

    fn modules(&self) -> PathBuf {
        self.modules.clone().unwrap_or_else(|| self.source.join("node_modules"))
    }
}
