//! A run's reports: the terminal, `junit.xml`, `index.html` and `results.json`.

mod junit;
mod page;
pub mod terminal;

use std::path::Path;

use timetrial::{Error, Result, files};

use super::results::Results;

pub const PAGE: &str = "index.html";
/// The folder of the failures' pictures.
pub const PICTURES: &str = "pictures";
const JUNIT: &str = "junit.xml";
const RESULTS: &str = "results.json";

/// Refuses a folder whose `index.html` is something else, such as the app's. Removes what an earlier run left there,
/// which could be taken for the result of this one.
pub fn check_folder(out: &Path) -> Result<()> {
    let Ok(earlier) = files::read_json::<Results>(&out.join(RESULTS)) else {
        return match [PAGE, RESULTS].map(|name| out.join(name)).into_iter().find(|path| path.exists()) {
            Some(path) => Err(Error::content(&path, "is no report of this command. Give --out another folder")),
            None => files::create_dir(out),
        };
    };
    let pictures =
        earlier.files.iter().flat_map(|file| &file.tests).filter_map(|test| test.picture.as_ref()?.file_name());
    let reports = [PAGE, JUNIT, RESULTS].map(|name| out.join(name));
    pictures.map(|name| out.join(PICTURES).join(name)).chain(reports).try_for_each(|path| files::remove(&path))
}

pub fn write(out: &Path, results: &Results) -> Result<()> {
    files::write_json(&out.join(RESULTS), results)?;
    files::write(&out.join(JUNIT), junit::document(results))?;
    files::write(&out.join(PAGE), page::document(results, out))
}
