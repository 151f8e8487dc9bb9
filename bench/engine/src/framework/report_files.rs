//! The files that a framework's command is expected to write: one path, or those that match a glob.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::Metadata;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobMatcher};
use walkdir::WalkDir;

use crate::error::{Error, Result};
use crate::manifest::placeholders::{Values, fill};

/// Folders that hold no report, and can be huge.
const NOT_SEARCHED: [&str; 2] = ["node_modules", ".git"];

#[derive(Debug, Clone)]
pub struct ReportFiles {
    /// The path as it was written, with its placeholders filled in.
    path: PathBuf,
    /// The folder in which the wildcards start, or else that of the file.
    pub base: PathBuf,
    glob: Option<Glob>,
}

#[derive(Debug, Clone)]
struct Glob {
    matcher: GlobMatcher,
    depth: usize,
}

/// What differs once a file has been written again.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stamp {
    inode: u64,
    bytes: u64,
    changed_seconds: i64,
    changed_nanos: i64,
}

impl From<Metadata> for Stamp {
    fn from(file: Metadata) -> Self {
        Self { inode: file.ino(), bytes: file.len(), changed_seconds: file.ctime(), changed_nanos: file.ctime_nsec() }
    }
}

pub type Listing = BTreeMap<PathBuf, Stamp>;

impl ReportFiles {
    pub fn one(path: PathBuf) -> Self {
        Self { base: path.parent().unwrap_or(&path).to_owned(), path, glob: None }
    }

    /// `pattern` starts in `dir`. The values of its placeholders are never wildcards.
    pub fn matching(dir: &Path, pattern: &str, values: Values<'_>) -> Result<Self> {
        let path = dir.join(fill(pattern, values));
        let is_wild = |part: &&str| fill(part, &|name| values(name).map(|_| Vec::new())).contains(['*', '?', '[', '{']);
        let parts = Vec::from_iter(pattern.split('/'));
        let Some(first) = parts.iter().position(is_wild) else { return Ok(Self::one(path)) };
        let escaped = |name: &str| Some(values(name)?.iter().map(|value| globset::escape(value)).collect());
        let wild = fill(&parts[first..].join("/"), &escaped);
        let glob = GlobBuilder::new(&wild).literal_separator(true).build();
        let glob = glob.map_err(|error| Error::Failed(format!("the report's path is no glob: {error}")))?;
        let depth = if wild.contains("**") { usize::MAX } else { wild.split('/').count() };
        let base = dir.join(fill(&parts[..first].iter().flat_map(|part| [*part, "/"]).collect::<String>(), values));
        Ok(Self { path, base, glob: Some(Glob { matcher: glob.compile_matcher(), depth }) })
    }

    pub fn is_glob(&self) -> bool {
        self.glob.is_some()
    }

    /// Those that are there now. A name that only looks like a glob counts too.
    pub fn list(&self) -> Listing {
        let matches = self.glob.iter().flat_map(|glob| {
            below(&self.base, glob.depth)
                .filter(|path| glob.matcher.is_match(path.strip_prefix(&self.base).unwrap_or(path)))
        });
        let stamped = |path: PathBuf| Some((path.clone(), path.metadata().ok().filter(Metadata::is_file)?.into()));
        matches.chain([self.path.clone()]).filter_map(stamped).collect()
    }
}

impl fmt::Display for ReportFiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.display().fmt(f)
    }
}

/// The files at most `depth` levels below a folder.
pub fn below(dir: &Path, depth: usize) -> impl Iterator<Item = PathBuf> + use<> {
    let searched =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || NOT_SEARCHED.iter().all(|name| entry.file_name() != *name);
    let entries = WalkDir::new(dir).max_depth(depth).sort_by_file_name().into_iter().filter_entry(searched).flatten();
    entries.filter(|entry| !entry.file_type().is_dir()).map(walkdir::DirEntry::into_path)
}
