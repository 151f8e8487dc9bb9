//! What git knows of the project. Nothing here writes to its repository.

use std::path::Path;
use std::time::Duration;

use timetrial::process::{Cmd, capture};

use crate::results::Revision;

/// git in `dir`. A hook's variables would point it at another index or repository.
pub fn command(dir: &Path) -> Cmd {
    let redirects = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY"];
    let git = Cmd::new("git").args(["--no-optional-locks", "-c", "core.fsmonitor=false"]).cwd(dir);
    git.retain_env(|name| !redirects.contains(&name)).timeout(Duration::from_secs(600))
}

/// What a git command prints, without the last newline.
pub fn ask(dir: &Path, args: &[&str]) -> timetrial::Result<String> {
    Ok(capture(&command(dir).args(args))?.ok()?.trim_end_matches('\n').to_owned())
}

/// `None` outside a repository, and before its first commit.
pub fn revision(dir: &Path) -> Option<Revision> {
    Some(Revision {
        commit: ask(dir, &["rev-parse", "--verify", "HEAD"]).ok()?,
        branch: ask(dir, &["symbolic-ref", "--short", "--quiet", "HEAD"]).ok(),
        dirty: !ask(dir, &["status", "--porcelain", "--untracked-files=no"]).ok()?.is_empty(),
    })
}
