//! Which files an app may read, and the URLs under which it sees them.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use timetrial::files;
use url::Url;

pub const ORIGIN: &str = "http://localhost";
/// As in Vite, a file outside the app's folder is served below this path.
const OUTSIDE: &str = "/@fs";

#[derive(Debug)]
pub struct Sandbox {
    app: PathBuf,
    /// Folders whose files may be read, and single files.
    roots: RefCell<Vec<PathBuf>>,
}

impl Sandbox {
    /// `app` is a canonical path.
    pub fn new(app: &Path) -> Self {
        let sandbox = Self { app: app.to_owned(), roots: RefCell::default() };
        sandbox.allow_project_of(app);
        sandbox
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
        let in_sight = |rest: &Path| rest.iter().all(|part| !part.as_encoded_bytes().starts_with(b"."));
        self.roots.borrow().iter().any(|root| path.strip_prefix(root).is_ok_and(in_sight))
    }

    /// The file that a URL names, if there is one and the app may read it.
    pub fn file_at(&self, url: &Url) -> Option<PathBuf> {
        if url.origin().ascii_serialization() != ORIGIN {
            return None;
        }
        let path = Url::parse(&format!("file://{}", url.path())).ok()?.to_file_path().ok()?;
        let candidates = match (path.strip_prefix(OUTSIDE), path.strip_prefix("/").ok()?) {
            (Ok(outside), _) => vec![Path::new("/").join(outside)],
            (_, inside) => vec![self.app.join("public").join(inside), self.app.join(inside)],
        };
        candidates.iter().filter_map(|path| path.canonicalize().ok()).find(|path| path.is_file() && self.allows(path))
    }

    pub fn url_of(&self, file: &Path) -> String {
        let (prefix, path) = file.strip_prefix(&self.app).map_or((OUTSIDE, file), |inside| ("", inside));
        let encoded = Url::from_file_path(Path::new("/").join(path));
        format!("{ORIGIN}{prefix}{}", encoded.as_ref().map_or("/", Url::path))
    }

    /// The contents of one of the app's files, or of a `data:` URL.
    pub fn read(&self, url: &Url) -> Option<Vec<u8>> {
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
