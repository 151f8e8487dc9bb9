//! What a run will do: which tests in which frameworks, and in which order.

use indexmap::IndexMap;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use timetrial::harness::trial_name;
use timetrial::text::suggest;

use crate::error::{Error, Result};
use crate::framework::Framework;
use crate::manifest::Manifest;
use crate::options::Subject;
use crate::results::BrowserUse;

/// The ids of the selected tests, by framework. None are listed where the tests are discovered.
pub type Selection = IndexMap<String, Vec<String>>;

/// One canonical test in one framework, or a whole framework whose tests are discovered.
#[derive(Debug, Clone)]
pub struct Trial {
    pub name: String,
    pub framework: String,
    pub test: Option<String>,
}

/// The frameworks that were named, else those that the manifest names and that run on the platform.
pub fn frameworks<'a>(manifest: &'a Manifest, subject: &Subject) -> Result<Vec<&'a str>> {
    let known = manifest.known_frameworks();
    let named: Vec<&str> = subject.frameworks.iter().map(|id| id.trim()).collect();
    if let Some(wrong) = named.iter().find(|id| !known.contains(id)) {
        return Err(Error::Usage(format!(
            "there is no framework `{wrong}`; {}",
            suggest(wrong, known.iter().copied())
        )));
    }
    if named.is_empty() {
        let runs_here = |id: &&str| Framework::find(manifest, id, subject.platform()).is_ok();
        return Ok(manifest.named_frameworks().into_iter().filter(runs_here).collect());
    }
    Ok(known.into_iter().filter(|id| named.contains(id)).collect())
}

/// Whether the harness has to start a browser for any of these frameworks.
pub fn browser_need<'a>(manifest: &Manifest, ids: impl IntoIterator<Item = &'a str>) -> BrowserUse {
    let launches_its_own = |id: &str| manifest.frameworks.get(id).is_some_and(|one| one.browser == BrowserUse::Own);
    if ids.into_iter().all(launches_its_own) { BrowserUse::Own } else { BrowserUse::Shared }
}

pub fn trials(manifest: &Manifest, subject: &Subject) -> Result<Vec<Trial>> {
    let trials_of = |framework: &str| {
        let trial = |test: Option<&String>| Trial {
            name: test.map_or_else(|| trial_name(&[framework]), |test| trial_name(&[framework, test])),
            framework: framework.to_owned(),
            test: test.cloned(),
        };
        if manifest.discovers() { vec![trial(None)] } else { manifest.tests.keys().map(Some).map(trial).collect() }
    };
    Ok(frameworks(manifest, subject)?.into_iter().flat_map(trials_of).collect())
}

pub fn selection<'a>(trials: impl IntoIterator<Item = &'a Trial>) -> Selection {
    let mut selection = Selection::new();
    for trial in trials {
        selection.entry(trial.framework.clone()).or_default().extend(trial.test.clone());
    }
    selection
}

/// The trials that match any of the filters, or all of them if there is none. To select nothing is an error.
pub fn filtered(manifest: &Manifest, subject: &Subject, filters: &[String]) -> Result<Selection> {
    let trials = trials(manifest, subject)?;
    let wanted = |trial: &&Trial| {
        filters.is_empty() || filters.iter().any(|filter| timetrial::harness::matches(&trial.name, filter))
    };
    let selection = selection(trials.iter().filter(wanted));
    match filters.first() {
        _ if !selection.is_empty() => Ok(selection),
        Some(filter) if !trials.is_empty() => {
            let words: indexmap::IndexSet<&str> = trials.iter().flat_map(|trial| trial.name.split("::")).collect();
            let what = if manifest.discovers() { "framework" } else { "test" };
            Err(Error::Failed(format!("no {what} matches `{filter}`; {}", suggest(filter, words))))
        }
        _ => Err(Error::Failed(format!("the manifest names no framework that runs on {}", subject.platform()))),
    }
}

/// The order of the frameworks in each round. One round keeps the given order; several are each shuffled, so that
/// a machine that warms up or wears down does not always do so at one framework's expense.
pub fn rounds(frameworks: &[String], count: u32, seed: u32) -> Vec<Vec<String>> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed.into());
    let mut rounds = vec![frameworks.to_vec(); count as usize];
    if count > 1 {
        rounds.iter_mut().for_each(|round| round.shuffle(&mut rng));
    }
    rounds
}

#[cfg(test)]
mod tests {
    use super::rounds;

    #[test]
    fn a_seed_fixes_the_order_and_everyone_goes_first_about_equally() {
        let frameworks = ["a", "b", "c"].map(String::from);
        assert_eq!(rounds(&frameworks, 1, 9), [frameworks.to_vec()]);
        assert_eq!(rounds(&frameworks, 5, 9), rounds(&frameworks, 5, 9));
        assert_ne!(rounds(&frameworks, 5, 9), rounds(&frameworks, 5, 10));
        let many = rounds(&frameworks, 900, 1);
        for id in &frameworks {
            assert!(many.iter().all(|round| round.contains(id)));
            assert!((240..360).contains(&many.iter().filter(|round| round[0] == *id).count()));
        }
    }
}
