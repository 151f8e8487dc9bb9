//! What a reader must know about one framework: what went wrong, and what qualifies its time.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use timetrial::text::{count, listed, one_line, truncate};

use crate::figures::{Entry, Figures};
use crate::results::{FrameworkResult, Phase, Rep, Status};

pub struct Problem<'a> {
    result: &'a FrameworkResult,
    /// Without the framework's name.
    pub text: String,
    /// The repetition that it happened in. Without one it is the framework's as a whole.
    rep: Option<&'a Rep>,
}

impl Problem<'_> {
    pub fn line(&self) -> String {
        format!("{}{} {}", self.result.framework, if self.rep.is_some() { ":" } else { "" }, self.text)
    }

    /// Short enough for a tile. Long commands and paths give way, since the cause comes after them.
    pub fn gist(&self) -> String {
        let word = |word: &str| match word.rsplit_once('/') {
            Some((folder, file)) if word.starts_with('/') && folder.len() > 20 => format!("…/{file}"),
            _ => word.to_owned(),
        };
        let span = |(position, text): (usize, &str)| {
            let text = Vec::from_iter(text.split(' ').map(word)).join(" ");
            if position % 2 == 1 && self.rep.is_none() { truncate(&text, 32) } else { text }
        };
        truncate(&Vec::from_iter(one_line(&self.text).split('`').enumerate().map(span)).join("`"), 240)
    }

    /// Where its log would be, from the run's folder. A merged run has the logs in its workers' folders.
    pub fn log(&self) -> Option<PathBuf> {
        let (id, reps) = (&self.result.framework, self.result.finished());
        let artifacts = self.rep.or(reps.last()).map(|rep| Path::new(&rep.raw_artifact_dir));
        let phase = match (self.rep, self.result.phase) {
            (Some(_), _) => artifacts?.file_name()?.to_str()?.to_owned(),
            (None, Some(Phase::Run)) => format!("rep-{}", reps.len() + 1),
            (None, phase) => phase?.name().to_owned(),
        };
        let run = match artifacts {
            Some(artifacts) => artifacts.ancestors().nth(3)?.to_owned(),
            None if self.result.worker.is_some() => Path::new("workers").join(id),
            None => PathBuf::new(),
        };
        Some(run.join("logs").join(format!("{id}.{phase}.log")))
    }
}

/// Why it is unsupported or failed, the first error of each test that did not pass, and a command that failed.
pub fn problems<'a>(entry: &Entry<'a>) -> Vec<Problem<'a>> {
    let result = entry.result;
    let mut problems = Vec::from_iter(result.problem().map(|text| Problem { result, text, rep: None }));
    let mut failures = IndexMap::new();
    for rep in result.finished() {
        rep.failures().for_each(|test| _ = failures.entry(&test.id).or_insert((rep, test)));
    }
    problems.extend(failures.into_values().map(|(rep, test)| {
        let error = test.error.as_ref().map(|error| format!(": {error}")).unwrap_or_default();
        Problem {
            result,
            text: format!("{} {} in rep {}{error}", test.id, test.status.name(), rep.index),
            rep: Some(rep),
        }
    }));
    problems.extend(result.finished().iter().find_map(|rep| {
        let text =
            format!("its command failed in rep {}, although no test did: {}", rep.index, rep.command_failure.as_ref()?);
        Some(Problem { result, text, rep: Some(rep) })
    }));
    if problems.is_empty() && result.status == Status::Ok && entry.failing() {
        let rep = result.finished().iter().find(|rep| !rep.passed());
        problems.push(Problem { result, text: "every test was skipped".to_owned(), rep });
    }
    problems
}

pub fn all_problems<'a>(figures: &Figures<'a>) -> Vec<Problem<'a>> {
    figures.in_order().into_iter().flat_map(|(_, entry)| problems(entry)).collect()
}

/// What this run showed, and then what is known of the framework.
pub fn caveats(figures: &Figures<'_>, entry: &Entry<'_>) -> Vec<String> {
    let named = |ids: Vec<&str>| {
        let titles = Vec::from_iter(ids.iter().map(|id| format!("“{}”", figures.results.title(id))));
        (!ids.is_empty()).then(|| (count(ids.len(), "test"), listed(&titles)))
    };
    let own = figures.common.as_ref().map(|common| Vec::from_iter(entry.samples.ran().difference(common).copied()));
    let parallelism = entry.stats.as_ref().and_then(|stats| stats.parallelism);
    let seen = [
        own.and_then(named).map(|(tests, titles)| format!("It ran {tests} that not all of the others did: {titles}.")),
        named(entry.samples.skipped()).map(|(tests, titles)| format!("Its suite skipped {tests}: {titles}.")),
        parallelism.map(|at_once| format!("Its tests overlapped, {at_once:.1} at once on average.")),
        entry
            .result
            .launched_a_browser()
            .then(|| "Its time and its CPU include a browser that it launched.".to_owned()),
    ];
    seen.into_iter().flatten().chain(entry.result.caveats.iter().cloned()).collect()
}

pub fn all_caveats(figures: &Figures<'_>) -> Vec<String> {
    let of = |(_, entry): (usize, &Entry<'_>)| {
        Vec::from_iter(caveats(figures, entry).iter().map(|caveat| format!("{}: {caveat}", entry.id())))
    };
    figures.in_order().into_iter().flat_map(of).collect()
}
