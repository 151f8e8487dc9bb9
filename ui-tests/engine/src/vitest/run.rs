//! One run, from the configuration to the results.

use std::path::Path;
use std::time::Instant;

use timetrial::process::Scope;
use timetrial::{files, interrupt};

use super::args::Settings;
use super::pool::Pool;
use super::reference;
use super::report::{COVERAGE, terminal};
use super::results::{self, FileResult, Results};
use super::service::{Plan, Service, TestFile};
use crate::error::Result;

/// Which of the files that the configuration and the filters give are run.
pub type Wanted<'a> = &'a dyn Fn(&Path) -> bool;
/// Where the progress goes.
pub type Print<'a> = &'a (dyn Fn(&str) + Sync);

/// Runs in the project's Vitest what `--fallback` and `--verify` ask for.
fn consult_vitest(settings: &Settings, plan: &Plan, results: &mut Results, scratch: &Path, print: Print) -> Result<()> {
    let is_asked = |file: &&FileResult| settings.verify || (settings.fallback && file.needs_node.is_some());
    let as_test_file = |file: &FileResult| TestFile { path: file.path.clone(), project: file.project.clone() };
    let asked: Vec<TestFile> = results.files.iter().filter(is_asked).map(as_test_file).collect();
    if asked.is_empty() || interrupt::requested() {
        return Ok(());
    }
    print(&format!("\n Running {} in Vitest\n", timetrial::text::count(asked.len(), "file")));
    let theirs = reference::run(settings, &asked, scratch)?;
    for their in theirs.iter().filter(|_| settings.fallback) {
        let ours = results.files.iter_mut().find(|ours| ours.is(&as_test_file(their)) && ours.needs_node.is_some());
        if let Some(ours) = ours {
            *ours = FileResult { needs_node: ours.needs_node.take(), ..their.clone() };
            print(&terminal::file(ours, plan));
        }
    }
    results.verification = settings.verify.then(|| reference::compare(&plan.root, &results.files, &theirs));
    Ok(())
}

fn run_in(settings: &Settings, wanted: Wanted, print: Print, scope: &Scope, scratch: &Path) -> Result<Results> {
    let service = Service::start(settings, scope, scratch)?;
    let pool = Pool::new(settings, scope, scratch, &service.socket);
    pool.warm_up()?;
    let plan = service.plan()?;
    print(&terminal::heading(&plan));
    let chosen: Vec<(usize, &TestFile)> =
        plan.files.iter().enumerate().filter(|(_, file)| wanted(&file.path)).collect();
    let mut results = Results {
        version: results::VERSION,
        vitest_version: plan.version.clone(),
        root: plan.root.clone(),
        ignored_options: plan.ignored.clone(),
        ignore_unhandled: plan.ignore_unhandled,
        config_files: plan.config_files.clone(),
        ..Results::default()
    };
    if plan.files.is_empty() && !plan.pass_with_no_tests {
        let filters =
            if settings.filters.is_empty() { String::new() } else { format!(" for {}", settings.filters.join(", ")) };
        results.problems.push(format!("No test files found in {}{filters}", plan.root.display()));
    }
    service.set_up(&chosen.iter().map(|(index, _)| *index).collect::<Vec<_>>())?;
    let ran = pool.run(&chosen, &|file| print(&terminal::file(file, &plan)));
    // The teardown runs whatever became of the tests.
    results.problems.extend(service.finish().err().map(|error| error.to_string()));
    print(&service.output());
    results.files = ran?;
    if settings.coverage {
        results.coverage = files::read_text(&settings.out.join(COVERAGE).join("coverage.txt")).ok();
    }
    if let Err(error) = consult_vitest(settings, &plan, &mut results, scratch, print) {
        results.problems.push(error.to_string());
    }
    Ok(results)
}

pub fn run(settings: &Settings, wanted: Wanted, print: Print) -> Result<Results> {
    let (started, scope) = (Instant::now(), Scope::new());
    let scratch = tempfile::tempdir().map_err(timetrial::Error::io("create", &std::env::temp_dir()))?;
    let results = run_in(settings, wanted, print, &scope, scratch.path());
    scope.stop();
    Ok(Results { duration_ms: started.elapsed().as_secs_f64() * 1e3, ..results? })
}
