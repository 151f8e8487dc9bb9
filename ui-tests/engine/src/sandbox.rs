//! Which files an app may read, and the URLs under which it sees them.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use timetrial::files;
use url::Url;

pub const ORIGIN: &str = "http://localhost";
/// As in Vite, a file outside the app's folder is served below this path.
const OUTSIDE: &str = "/@fs";
const MODULES: &str = "node_modules";
/// Where pnpm, Yarn, Bun and Deno keep the packages that they link into `node_modules`.
const STORES: [&str; 4] = [".pnpm", ".store", ".bun", ".deno"];

#[derive(Debug)]
pub struct Sandbox {
    app: PathBuf,
    /// The path of the app's URL, with a slash at each end.
    base: String,
    public: Option<PathBuf>,
    /// Folders whose files may be read, and single files.
    roots: RefCell<Vec<PathBuf>>,
    /// What `URL.createObjectURL` has named.
    blobs: RefCell<HashMap<String, Vec<u8>>>,
}

impl Sandbox {
    /// `app` is a canonical path.
    pub fn new(app: &Path) -> Self {
        Self::serving(app, "/".to_owned(), Some(app.join("public")))
    }

    /// With Vite's `base` and `publicDir`.
    pub fn serving(app: &Path, base: String, public: Option<PathBuf>) -> Self {
        let public = public.and_then(|dir| dir.canonicalize().ok());
        let sandbox = Self { app: app.to_owned(), base, public, roots: RefCell::default(), blobs: RefCell::default() };
        sandbox.allow_project_of(app);
        let installed = app.ancestors().filter_map(|dir| dir.join(MODULES).canonicalize().ok());
        installed.chain(sandbox.public.clone()).for_each(|dir| sandbox.allow(&dir));
        sandbox
    }

    pub fn base(&self) -> &str {
        &self.base
    }

    /// The path of a URL, as it would be with no base.
    pub fn without_base<'a>(&self, path: &'a str) -> &'a str {
        if path.starts_with(&self.base) { &path[self.base.len() - 1..] } else { path }
    }

    pub fn is_public(&self, file: &Path) -> bool {
        self.public.as_ref().is_some_and(|public| file.starts_with(public))
    }

    /// Allows a file with its package, or with all packages that are installed beside that.
    pub fn allow_around(&self, file: &Path) {
        if !self.allows(file) {
            match file.ancestors().find(|dir| dir.ends_with(MODULES)) {
                Some(installed) => self.allow(installed),
                None => self.allow_project_of(file.parent().unwrap_or(file)),
            }
            self.allow(file);
        }
    }

    pub fn app(&self) -> &Path {
        &self.app
    }

    /// Allows a folder, and the nearest one around it that has a `package.json`.
    pub fn allow_project_of(&self, dir: &Path) {
        self.allow(dir);
        if let Some(package) = dir.ancestors().find(|up| up.join("package.json").is_file()) {
            self.allow(package);
        }
    }

    pub fn allow(&self, path: &Path) {
        if !self.allows(path) {
            self.roots.borrow_mut().push(path.to_owned());
        }
    }

    /// Whether a canonical path may be read. Hidden files such as `.env` are no part of an app.
    pub fn allows(&self, path: &Path) -> bool {
        let is_hidden =
            |part: &OsStr| part.as_encoded_bytes().starts_with(b".") && !STORES.iter().any(|it| part == *it);
        let in_sight = |rest: &Path| !rest.iter().any(is_hidden);
        self.roots.borrow().iter().any(|root| path.strip_prefix(root).is_ok_and(in_sight))
    }

    /// The file that a URL names, if there is one and the app may read it.
    pub fn file_at(&self, url: &Url) -> Option<PathBuf> {
        if url.origin().ascii_serialization() != ORIGIN {
            return None;
        }
        let path = Url::parse(&format!("file://{}", self.without_base(url.path()))).ok()?.to_file_path().ok()?;
        let candidates = match (path.strip_prefix(OUTSIDE), path.strip_prefix("/").ok()?) {
            (Ok(outside), _) => vec![Path::new("/").join(outside)],
            (_, inside) => self.public.iter().chain([&self.app]).map(|dir| dir.join(inside)).collect(),
        };
        candidates.iter().filter_map(|path| path.canonicalize().ok()).find(|path| path.is_file() && self.allows(path))
    }

    pub fn url_of(&self, file: &Path) -> String {
        let (prefix, path) = file.strip_prefix(&self.app).map_or((OUTSIDE, file), |inside| ("", inside));
        let encoded = Url::from_file_path(Path::new("/").join(path));
        format!("{ORIGIN}{}{prefix}{}", self.base.trim_end_matches('/'), encoded.as_ref().map_or("/", Url::path))
    }

    /// Gives a `blob:` URL its contents, or revokes it.
    pub fn set_blob(&self, url: String, contents: Option<Vec<u8>>) {
        match contents {
            Some(contents) => self.blobs.borrow_mut().insert(url, contents),
            None => self.blobs.borrow_mut().remove(&url),
        };
    }

    /// The contents of one of the app's files, or of a `data:` or `blob:` URL.
    pub fn read(&self, url: &Url) -> Option<Vec<u8>> {
        if url.scheme() == "blob" {
            return self.blobs.borrow().get(url.as_str()).cloned();
        }
        if url.scheme() == "data" {
            return Some(data_url::DataUrl::process(url.as_str()).ok()?.decode_to_vec().ok()?.0);
        }
        files::read(&self.file_at(url)?).ok()
    }

    /// Like [`Self::read`]. A file that is there, but is no text, is an error.
    pub fn read_text(&self, url: &Url) -> timetrial::Result<Option<String>> {
        match self.file_at(url) {
            Some(file) => files::read_text(&file).map(Some),
            None => Ok(self.read(url).map(|bytes| String::from_utf8_lossy(&bytes).into_owned())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn urls_reach_the_apps_files_and_no_others() {
        let temp = tempfile::tempdir().unwrap();
        let top = temp.path().canonicalize().unwrap();
        for name in ["app/a b#.txt", "app/public/logo.svg", "app/.env", "other.txt"] {
            files::write(&top.join(name), name).unwrap();
        }
        std::os::unix::fs::symlink(top.join("other.txt"), top.join("app/link.txt")).unwrap();
        let sandbox = Sandbox::new(&top.join("app"));
        let read = |url: &str| sandbox.read_text(&Url::parse(ORIGIN).unwrap().join(url).unwrap()).unwrap();

        assert_eq!(read(&sandbox.url_of(&top.join("app/a b#.txt"))).unwrap(), "app/a b#.txt");
        assert_eq!(read("/logo.svg?v=1").unwrap(), "app/public/logo.svg");
        assert_eq!(read("data:,hello").unwrap(), "hello");
        let outside = sandbox.url_of(&top.join("other.txt"));
        let as_file = format!("file://{}/app/public/logo.svg", top.display());
        for url in ["/.env", "/link.txt", "/../other.txt", "/..%2Fother.txt", &outside, &as_file] {
            assert_eq!(read(url), None, "{url}");
        }
    }
}
