//! Everything that is made from a run's results: pages, tables and exports. Rendering is pure.

mod answer;
mod charts;
pub mod export;
mod facts;
mod html;
mod markdown;
pub mod site;
pub mod summary;
mod tables;

use std::path::Path;

use timetrial::{files, text};

use self::summary::Summary;
use crate::error::Result;
use crate::figures::{Figures, warnings};
use crate::results::Results;

pub use answer::verdict;

/// The files that [`write_all`] writes.
pub const FILE_NAMES: [&str; 5] = ["report.md", "report.html", summary::FILE_NAME, "junit.xml", "samples.csv"];

pub fn write_all(dir: &Path, results: &Results) -> Result<()> {
    let figures = Figures::of(results);
    let contents = [
        markdown::page(&figures),
        html::page(&figures),
        Summary::of(&figures).to_json()?,
        export::junit(results),
        export::csv(results)?,
    ];
    Ok(FILE_NAMES.iter().zip(contents).try_for_each(|(name, contents)| files::write(&dir.join(name), contents))?)
}

/// The short table for the end of a run, with the answer, the warnings and the way to the rest.
pub fn terminal(results: &Results, dir: &Path) -> String {
    let figures = Figures::of(results);
    let mut lines = vec![String::new(), tables::brief(&figures).terminal(), answer::sentence(&figures)];
    lines.extend(facts::problems(results).iter().map(|problem| text::truncate(&text::one_line(problem), 300)));
    lines.extend(warnings(&figures).iter().map(|warning| format!("warning: {}", text::one_line(warning))));
    lines.push(format!("report: {}", dir.join("report.html").display()));
    text::plain(&lines.join("\n"))
}
