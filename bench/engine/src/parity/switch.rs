//! Switches a fault on, by a `<meta>` tag in a copy of the app's page.

use std::cell::Cell;
use std::fs::File;
use std::path::Path;
use std::time::{Duration, SystemTime};

use tempfile::TempDir;
use timetrial::files;

use crate::error::Result;

pub struct Switch {
    /// The copy, which is what gets served.
    pub site: TempDir,
    /// The page, cut where the tag goes.
    halves: (String, String),
    modified: Cell<SystemTime>,
}

impl Switch {
    pub fn over(app: &Path) -> Result<Self> {
        let index = app.join("index.html");
        let page = files::read_text(&index)?;
        let head = page
            .to_ascii_lowercase()
            .find("<head>")
            .ok_or_else(|| timetrial::Error::content(&index, "it has no <head>, after which a fault is named"))?;
        let site = tempfile::tempdir().map_err(timetrial::Error::io("create a folder in", &std::env::temp_dir()))?;
        files::copy_tree(app, site.path(), &[])?;
        let (before, after) = page.split_at(head + "<head>".len());
        Ok(Self { site, halves: (before.to_owned(), after.to_owned()), modified: Cell::new(SystemTime::now()) })
    }

    pub fn set(&self, fault: Option<&str>) -> Result<()> {
        let index = self.site.path().join("index.html");
        let tag = maud::html! { @if let Some(id) = fault { meta name="timetrial-fault" content=(id); } };
        files::remove(&index)?;
        files::write(&index, format!("{}{}{}", self.halves.0, tag.into_string(), self.halves.1))?;
        // A browser keeps a page for a share of its age. One that is dated ever further ahead is always fetched anew.
        self.modified.set(self.modified.get() + Duration::from_secs(86_400));
        let dated = File::open(&index).and_then(|file| file.set_modified(self.modified.get()));
        Ok(dated.map_err(timetrial::Error::io("date", &index))?)
    }
}
