//! Gives discovered tests their ids, so that one test has one id in every framework.
//!
//! Tests match by title. Only where a framework repeats a title do its group, file and project come into the id.

use std::collections::{HashMap, HashSet};

use indexmap::{IndexMap, IndexSet};

use super::{FrameworkResult, Identity, Results};

/// A framework's position in the results, and one of its tests.
type Entry<'a> = (usize, &'a Identity);

/// What can tell two tests of one title apart, in the order in which it is tried.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Qualifier {
    Spelling,
    Group,
    /// For groups that differ only in punctuation or case.
    GroupSpelling,
    /// Without its folder and extensions, which differ between frameworks.
    FileStem,
    FilePath,
}

const QUALIFIERS: [Qualifier; 5] =
    [Qualifier::Spelling, Qualifier::Group, Qualifier::GroupSpelling, Qualifier::FileStem, Qualifier::FilePath];

impl Qualifier {
    fn key(self, test: &Identity) -> String {
        let file = test.file.as_deref().unwrap_or_default();
        match self {
            Self::Spelling => test.title.clone(),
            Self::Group => loosely(test.group.as_deref().unwrap_or_default()),
            Self::GroupSpelling => test.group.clone().unwrap_or_default(),
            Self::FileStem => loosely(file.rsplit('/').next().and_then(|name| name.split('.').next()).unwrap_or(file)),
            Self::FilePath => file.to_owned(),
        }
    }
}

/// Letters and digits alone, in lower case, since some reporters rewrite the rest.
fn loosely(title: &str) -> String {
    title.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl Results {
    /// Names every discovered test anew, since a later repetition or framework can bring a namesake.
    pub fn name_discovered_tests(&mut self) {
        let ids = ids(&self.frameworks);
        for (framework, ids) in self.frameworks.iter_mut().zip(ids) {
            for test in framework.finished_mut().iter_mut().flat_map(|rep| &mut rep.tests) {
                if let Some(id) = test.identity.as_ref().and_then(|identity| ids.get(identity)) {
                    test.id.clone_from(id);
                }
            }
        }
    }
}

/// For each framework, the ids of its tests.
fn ids(frameworks: &[FrameworkResult]) -> Vec<HashMap<Identity, String>> {
    let mut by_title: IndexMap<String, IndexSet<Entry<'_>>> = IndexMap::new();
    for (position, framework) in frameworks.iter().enumerate() {
        let tests = framework.finished().iter().flat_map(|rep| &rep.tests);
        for test in tests.filter_map(|test| test.identity.as_ref()) {
            let loose = Some(loosely(&test.title)).filter(|loose| !loose.is_empty());
            by_title.entry(loose.unwrap_or_else(|| test.title.clone())).or_default().insert((position, test));
        }
    }
    let (mut ids, mut taken) = (vec![HashMap::new(); frameworks.len()], HashSet::new());
    for namesakes in by_title.values() {
        let qualifiers = needed(namesakes);
        let mut alike: IndexMap<Vec<String>, Vec<Entry<'_>>> = IndexMap::new();
        for entry in namesakes {
            alike.entry(key(entry.1, &qualifiers)).or_default().push(*entry);
        }
        for entries in alike.values() {
            let (label, mut named) = (label(entries[0].1, &qualifiers), HashMap::new());
            for ((position, test), suffix) in entries.iter().zip(suffixes(entries)) {
                let id =
                    named.entry(suffix).or_insert_with_key(|suffix| unused(format!("{label}{suffix}"), &mut taken));
                ids[*position].insert((*test).clone(), id.clone());
            }
        }
    }
    ids
}

fn key(test: &Identity, qualifiers: &[Qualifier]) -> Vec<String> {
    qualifiers.iter().map(|qualifier| qualifier.key(test)).collect()
}

/// Those that tell some framework's tests further apart.
fn needed(namesakes: &IndexSet<Entry<'_>>) -> Vec<Qualifier> {
    let classes = |qualifiers: &[Qualifier]| {
        namesakes.iter().map(|(position, test)| (position, key(test, qualifiers))).collect::<HashSet<_>>().len()
    };
    let mut needed = Vec::new();
    for qualifier in QUALIFIERS {
        let more = [needed.as_slice(), &[qualifier]].concat();
        if classes(&more) > classes(&needed) {
            needed = more;
        }
    }
    needed
}

fn label(test: &Identity, qualifiers: &[Qualifier]) -> String {
    let file = test.file.as_deref().and_then(|file| match qualifiers.last()? {
        Qualifier::FilePath => Some(file),
        Qualifier::FileStem => file.rsplit('/').next(),
        Qualifier::Spelling | Qualifier::Group | Qualifier::GroupSpelling => None,
    });
    let by_group = qualifiers.iter().any(|qualifier| matches!(qualifier, Qualifier::Group | Qualifier::GroupSpelling));
    let group = test.group.as_deref().filter(|_| by_group);
    Vec::from_iter(file.into_iter().chain(group).chain([test.title.as_str()])).join(" › ")
}

/// The project, where a framework has several, and the number of a repeat. If another framework runs the test in only
/// one project, that is matched with the first of the several.
fn suffixes(entries: &[Entry<'_>]) -> Vec<String> {
    let mut projects: HashMap<usize, IndexSet<&Option<String>>> = HashMap::new();
    for (position, test) in entries {
        projects.entry(*position).or_default().insert(&test.project);
    }
    let some_have_one = projects.values().any(|projects| projects.len() == 1);
    let suffix = |(position, test): &Entry<'_>| {
        let is_plain = some_have_one && projects[position].first() == Some(&&test.project);
        let project = (!is_plain).then(|| format!(" [{}]", test.project.as_deref().unwrap_or_default()));
        project.into_iter().chain(test.repeat.map(|number| format!(" #{number}"))).collect()
    };
    entries.iter().map(suffix).collect()
}

/// A title can look like another test's id.
fn unused(wanted: String, taken: &mut HashSet<String>) -> String {
    let numbered = (2..).map(|number| format!("{wanted} ({number})"));
    let id = std::iter::once(wanted.clone()).chain(numbered).find(|id| !taken.contains(id)).unwrap_or_default();
    taken.insert(id.clone());
    id
}

#[cfg(test)]
mod tests;
