//! Writing results, with the figures that the file repeats for its readers.

use std::path::Path;

use timetrial::files;

use crate::error::Result;
use crate::figures::Figures;
use crate::results::Results;

/// Brings the derived figures up to date, and writes the file atomically.
pub fn save(results: &mut Results, path: &Path) -> Result<()> {
    results.name_discovered_tests();
    let figures = Figures::of(results);
    let stats: Vec<_> = figures.entries.iter().map(|entry| serde_json::to_value(entry.stats.as_ref()?).ok()).collect();
    for (framework, stats) in results.frameworks.iter_mut().zip(stats) {
        framework.stats = stats;
    }
    Ok(files::write_json(path, results)?)
}
