//! Everything that is made from a run's results: pages, tables and exports. Rendering is pure.

mod answer;
pub mod cells;
pub mod charts;
mod commits;
pub mod export;
mod facts;
pub mod hint;
pub mod html;
pub mod links;
mod markdown;
mod notes;
pub mod summary;
mod tables;
pub mod trackers;

use std::path::Path;

use timetrial::{files, text};

use self::links::Links;
use self::summary::Summary;
use crate::error::Result;
use crate::figures::{Figures, warnings};
use crate::results::Results;

pub use cells::verdict;

/// The files that [`write_all`] writes.
pub const FILE_NAMES: [&str; 5] = ["report.md", "report.html", summary::FILE_NAME, "junit.xml", "samples.csv"];

/// Writes the reports into the run's own folder.
pub fn write_all(dir: &Path, results: &Results) -> Result<()> {
    write_to(dir, results, dir)
}

/// Writes the reports into `dir`, with links to the logs in `run_dir`.
pub fn write_to(dir: &Path, results: &Results, run_dir: &Path) -> Result<()> {
    files::create_dir(dir)?;
    let (figures, links) = (Figures::of(results), Links::from(dir));
    let contents = [
        markdown::page(&figures),
        html::page(&figures, &|problem| links.to(&run_dir.join(problem.log()?))),
        Summary::of(&figures).to_json()?,
        export::junit(results),
        export::csv(results)?,
    ];
    Ok(FILE_NAMES.iter().zip(contents).try_for_each(|(name, contents)| files::write(&dir.join(name), contents))?)
}

/// The short table for the end of a run, with the answer, the warnings and the way to the rest. A lone framework has
/// nothing to be compared with, so its tests are listed.
pub fn terminal(results: &Results, dir: &Path) -> String {
    let figures = Figures::of(results);
    let mut lines = vec![String::new()];
    if let [entry] = &figures.entries[..] {
        lines.extend(entry.stats.as_ref().map(|stats| tables::tests_of(results, stats).terminal()));
    }
    lines.extend([tables::brief(&figures).terminal(), answer::sentence(&figures)]);
    let problems = notes::all_problems(&figures);
    lines.extend(problems.iter().map(|problem| text::truncate(&text::one_line(&problem.line()), 300)));
    let caveats = if figures.ranked().len() > 1 { notes::all_caveats(&figures) } else { Vec::new() };
    lines.extend(caveats.iter().map(|caveat| format!("note: {}", text::one_line(caveat))));
    lines.extend(warnings(&figures).iter().map(|warning| format!("warning: {}", text::one_line(warning))));
    lines.push(format!("report: {}", dir.join("report.html").display()));
    text::plain(&lines.join("\n"))
}
