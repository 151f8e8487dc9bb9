//! Another commit of the project, in a temporary folder. The user's repository is only read.

use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;
use timetrial::process::capture;
use timetrial::terminal::Progress;
use timetrial::text::suggest;
use timetrial::{files, interrupt};

use crate::error::{Error, Result};
use crate::git;

const LOCK_FILES: [&str; 5] = ["package-lock.json", "yarn.lock", "pnpm-lock.yaml", "bun.lock", "npm-shrinkwrap.json"];

/// Waits for its input to close, which happens when we end in any way, and then deletes the folder `$0`. A second try
/// is for what our dying children still wrote.
const JANITOR: &str = r#"trap '' HUP INT TERM; read -r _; rm -rf "$0" || { sleep 5; rm -rf "$0"; }"#;

/// Deleted when it is dropped, or when this process is killed.
#[derive(Debug)]
pub struct Checkout {
    /// As the user wrote it.
    pub reference: String,
    pub commit: String,
    /// The top of the user's working tree.
    pub original: PathBuf,
    /// How it may differ from a build of that commit.
    pub doubts: Vec<String>,
    dir: PathBuf,
    janitor: Child,
    _temp: TempDir,
}

impl Checkout {
    /// Checks out `reference` of the repository around `inside`.
    pub fn new(inside: &Path, reference: &str) -> Result<Self> {
        let original = git::ask(inside, &["rev-parse", "--show-toplevel"])
            .map_err(|error| Error::Usage(format!("--against needs a git repository: {error}")))?;
        let original = PathBuf::from(original);
        let commit = resolve(&original, reference)?;
        let temp = tempfile::Builder::new().prefix("timetrial-against-").tempdir();
        let temp = temp.map_err(timetrial::Error::io("create a folder in", &std::env::temp_dir()))?;
        let mut janitor = Command::new("sh");
        janitor.args(["-c", JANITOR]).arg(temp.path()).current_dir("/").process_group(0);
        let janitor = janitor.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        let mut checkout = Self {
            reference: reference.to_owned(),
            commit,
            dir: temp.path().join(original.file_name().unwrap_or("tree".as_ref())),
            original,
            doubts: Vec::new(),
            janitor: janitor.map_err(timetrial::Error::io("start", Path::new("sh")))?,
            _temp: temp,
        };
        let _progress = Progress::start(format!("checking out {reference}"));
        checkout.fill()?;
        checkout.copy_installed()?;
        Ok(checkout)
    }

    pub fn short_commit(&self) -> &str {
        &self.commit[..self.commit.len().min(7)]
    }

    /// Where a path of the working tree is in this checkout. `None` for one outside it.
    pub fn counterpart(&self, path: &Path) -> Option<PathBuf> {
        Some(self.dir.join(path.canonicalize().ok()?.strip_prefix(&self.original).ok()?).components().collect())
    }

    /// A repository of its own, for builds that ask git about the commit, which borrows the original's objects.
    fn fill(&mut self) -> Result<()> {
        let (original, git_dir) = (&self.original, self.dir.join(".git"));
        let theirs =
            |name: &str| git::ask(original, &["rev-parse", "--git-path", name]).map(|path| original.join(path));
        let hash = git::ask(original, &["rev-parse", "--show-object-format"])?;
        files::create_dir(&self.dir)?;
        git::ask(&self.dir, &["init", "--quiet", "--template=", &format!("--object-format={hash}")])?;
        files::write(&git_dir.join("objects/info/alternates"), format!("{}\n", theirs("objects")?.display()))?;
        if theirs("shallow")?.is_file() {
            files::copy_tree(&theirs("shallow")?, &git_dir.join("shallow"), &[])?;
        }
        files::write(&git_dir.join("HEAD"), format!("{}\n", self.commit))?;
        // The original reads the files, since it has the filters. The index and the tree are ours.
        let read = git::command(original).env("GIT_INDEX_FILE", git_dir.join("index")).env("GIT_WORK_TREE", &self.dir);
        let settings = ["core.splitIndex=false", "core.sparseCheckout=false", "core.hooksPath=/dev/null"];
        let read = read.args(settings.into_iter().flat_map(|setting| ["-c", setting]));
        capture(&read.args(["read-tree", "--reset", "-u", "--no-recurse-submodules", &self.commit]))?.ok()?;
        if self.dir.join(".gitmodules").is_file() {
            self.doubts.push("Its submodules are not checked out.".to_owned());
        }
        Ok(())
    }

    /// Copies what is needed to run and is in no commit: packages and `.env` files. A link in place of a copy would
    /// share caches, and would lead a workspace's packages back to the working tree.
    fn copy_installed(&mut self) -> Result<()> {
        let untracked = git::ask(&self.original, &["ls-files", "-z", "--others", "--directory"])?;
        for name in untracked.split('\0').map(|name| Path::new(name.trim_end_matches('/'))) {
            interrupt::check()?;
            let (from, to) = (self.original.join(name), self.dir.join(name));
            let is_packages = name.ends_with("node_modules");
            let is_env =
                name.file_name().is_some_and(|file| file.to_string_lossy().starts_with(".env")) && from.is_file();
            if (is_packages || is_env) && from.exists() && !to.exists() && to.parent().is_some_and(Path::is_dir) {
                files::copy_tree(&from, &to, &[])?;
                let differs = |lock: &&str| {
                    files::read(&from.with_file_name(lock)).ok() != files::read(&to.with_file_name(lock)).ok()
                };
                if let Some(lock) = LOCK_FILES.into_iter().find(differs).filter(|_| is_packages) {
                    self.doubts.push(format!(
                        "Its {} differs, yet it starts with the working tree's packages; install them in the app's build.",
                        name.with_file_name(lock).display()
                    ));
                }
            }
        }
        Ok(())
    }
}

impl Drop for Checkout {
    fn drop(&mut self) {
        // Waiting closes its input.
        let _ = self.janitor.wait();
    }
}

fn resolve(repository: &Path, reference: &str) -> Result<String> {
    let commit = format!("{reference}^{{commit}}");
    git::ask(repository, &["rev-parse", "--verify", "--quiet", "--end-of-options", &commit]).map_err(|_| {
        let names = git::ask(repository, &["for-each-ref", "--format=%(refname:short)"]).unwrap_or_default();
        let advice = suggest(reference, names.lines());
        Error::Usage(format!(
            "--against: there is no commit `{reference}`; {advice} (a shallow clone must fetch it first)"
        ))
    })
}
