//! A run's reports: the terminal, `junit.xml`, `index.html` and `results.json`.

mod junit;
mod page;
pub mod terminal;

use std::path::Path;

use timetrial::Result;
use timetrial::files::{self, Output};

use super::results::Results;

pub const PAGE: &str = "index.html";
/// The folder of the failures' pictures, and of those that tests take.
pub const PICTURES: &str = "pictures";
pub const COVERAGE: &str = "coverage";
const JUNIT: &str = "junit.xml";
const RESULTS: &str = "results.json";

/// Removes what an earlier run left, which could be taken for the result of this one, and claims the names.
pub fn prepare(out: &Path, with_coverage: bool) -> Result<Output> {
    let names = [PAGE, JUNIT, RESULTS, PICTURES].into_iter().chain(with_coverage.then_some(COVERAGE));
    let output = Output::at(out);
    output.claim(names.clone())?;
    names.map(|name| out.join(name)).try_for_each(|path| files::remove(&path))?;
    Ok(output)
}

pub fn write(output: &Output, results: &Results) -> Result<()> {
    files::write_json(&output.dir().join(RESULTS), results)?;
    output.write(JUNIT, junit::document(results))?;
    output.write(PAGE, page::document(results, output.dir()))
}
