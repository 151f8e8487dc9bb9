//! Makes a repetition's tests from a framework's report: the manifest's, or all that it has. No failure may get lost.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use indexmap::IndexSet;
use timetrial::text;

use crate::manifest::Manifest;
use crate::parse::Reported;
use crate::results::{Identity, TestResult, TestStatus};

/// Longer errors are in the framework's own report.
const ERROR_LIMIT: usize = 4000;
const MOST_NAMED: usize = 20;

#[derive(Debug)]
pub struct Joined {
    /// One for each selected test, in the manifest's order.
    pub tests: Vec<TestResult>,
    /// How many of the manifest's other tests ran.
    pub unselected: usize,
}

pub fn join(
    manifest: &Manifest,
    framework: &str,
    selected: &[String],
    reported: &[Reported],
) -> Result<Joined, String> {
    let mut by_name: HashMap<&str, Vec<&Reported>> =
        manifest.tests.keys().map(|id| (manifest.native_name(framework, id), Vec::new())).collect();
    let named: HashSet<&str> = reported.iter().map(|test| test.name.as_str()).collect();
    // A test with no `native` entry for this framework may also be known by its title alone, without its groups.
    let by_title: HashMap<&str, &str> = (manifest.tests.iter())
        .filter(|(id, test)| !test.native.contains_key(framework) && !named.contains(id.as_str()))
        .flat_map(|(id, test)| [(test.title.as_str(), id.as_str()), (id.as_str(), id.as_str())])
        .collect();
    let mut unmapped = IndexSet::new();
    for test in reported {
        let name = match by_title.get(test.identity.title.as_str()) {
            Some(id) if !by_name.contains_key(test.name.as_str()) => id,
            _ => test.name.as_str(),
        };
        match by_name.get_mut(name) {
            Some(namesakes) => namesakes.push(test),
            None => drop(unmapped.insert(test.name.as_str())),
        }
    }
    if !unmapped.is_empty() {
        let lacking = selected.iter().map(|id| manifest.native_name(framework, id));
        return Err(breach(&unmapped, &Vec::from_iter(lacking.filter(|name| by_name[name].is_empty()))));
    }
    let result = |id: &String| {
        let name = manifest.native_name(framework, id);
        result(id, name, &by_name.remove(name).unwrap_or_default())
    };
    let tests = selected.iter().map(result).collect();
    let ran = |namesakes: &&Vec<&Reported>| namesakes.iter().any(|test| test.status != TestStatus::Skipped);
    Ok(Joined { tests, unselected: by_name.values().filter(ran).count() })
}

/// `lacking` are the names that the manifest expects and the report does not have.
fn breach(unmapped: &IndexSet<&str>, lacking: &[&str]) -> String {
    let described = unmapped.iter().take(MOST_NAMED).map(|name| match text::nearest(name, lacking.iter().copied()) {
        Some(meant) => format!("{name} (the manifest has `{meant}`)"),
        None => (*name).to_owned(),
    });
    let more = (unmapped.len() > MOST_NAMED).then(|| format!("and {} more", unmapped.len() - MOST_NAMED));
    let names = Vec::from_iter(described.chain(more)).join(", ");
    format!("parity breach: unmapped tests: {names}. List them in the manifest, or leave out its `tests`")
}

/// Every test of the report, with its file relative to `folder`. [`crate::results::Results`] gives them their ids.
pub fn discover(reported: &[Reported], folder: &Path) -> Joined {
    let mut seen: HashMap<Identity, u32> = HashMap::new();
    let discovered = |test: &Reported| {
        let identity = Identity { file: file_of(test, folder), ..test.identity.clone() };
        let count = *seen.entry(identity.clone()).and_modify(|count| *count += 1).or_insert(1);
        let identity = Identity { repeat: (count > 1).then_some(count), ..identity };
        TestResult { identity: Some(identity), ..result(&test.name, &test.name, &[test]) }
    };
    Joined { tests: reported.iter().map(discovered).collect(), unselected: 0 }
}

/// The test's file, relative to `folder` if it lies below it.
pub fn file_of(test: &Reported, folder: &Path) -> Option<String> {
    let file = Path::new(test.identity.file.as_deref()?);
    Some(file.strip_prefix(folder).unwrap_or(file).display().to_string())
}

fn result(id: &str, name: &str, namesakes: &[&Reported]) -> TestResult {
    let blank = |status, error: String| TestResult {
        id: id.to_owned(),
        native_name: name.to_owned(),
        identity: None,
        status,
        duration_ms: None,
        retried: false,
        steps: Vec::new(),
        untraced_ms: None,
        error: Some(text::truncate(&error, ERROR_LIMIT)).filter(|error| !error.is_empty()),
        artifacts: Vec::new(),
    };
    match namesakes {
        [] => blank(TestStatus::Missing, format!("the framework's report has no test named `{name}`")),
        [test] => TestResult {
            duration_ms: test.duration_ms,
            retried: test.retried,
            steps: test.steps.clone(),
            untraced_ms: test.untraced_ms,
            artifacts: test.artifacts.clone(),
            ..blank(test.status, test.error.clone().unwrap_or_default())
        },
        // Nobody can tell which of them is the canonical test.
        _ => {
            let outcome = |test: &&Reported| {
                let status = test.status.name();
                test.error.as_ref().map_or_else(|| status.to_owned(), |error| format!("{status} ({error})"))
            };
            let outcomes = namesakes.iter().map(outcome).collect::<Vec<_>>().join(", ");
            blank(TestStatus::Failed, format!("name clash: {} tests are named `{name}`: {outcomes}", namesakes.len()))
        }
    }
}
