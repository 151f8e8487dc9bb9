//! One version of the app and its suites: the working tree's, or with `--against` also another commit's.

use std::path::PathBuf;

use timetrial::note;
use timetrial::project::Project;

use super::Run;
use super::checkout::Checkout;
use super::plan::Selection;
use crate::app::{App, Search};
use crate::error::{Error, Result};
use crate::platform::Platform;
use crate::results::Against;
use crate::suites::Suites;

#[derive(Debug)]
pub struct Side {
    pub suites: Suites,
    pub suites_dir: PathBuf,
    pub app: App,
    /// By the frameworks' ids in the manifest.
    pub selection: Selection,
    /// `None` for the working tree.
    pub checkout: Option<Checkout>,
}

impl Side {
    /// The working tree and then, if there is one, the commit to race against. Both apps are built.
    pub fn all(run: &Run) -> Result<Vec<Self>> {
        let checkout = run.options.against.as_ref().map(|reference| check_out(run, reference)).transpose()?;
        let search = Search {
            project: &run.project,
            subject: &run.options.subject,
            suites: &run.suites,
            named: run.options.app.as_deref(),
            fresh: checkout.is_some(),
        };
        let own = Self {
            suites: run.suites.clone(),
            suites_dir: run.suites.dir(&run.project)?,
            app: App::build(&search, &run.project.state_dir().join("app/build.log"))?,
            selection: run.selection.clone(),
            checkout: None,
        };
        let other = checkout.map(|checkout| Self::at_commit(run, &search, checkout)).transpose()?;
        Ok(std::iter::once(own).chain(other).collect())
    }

    fn at_commit(run: &Run, own: &Search<'_>, mut checkout: Checkout) -> Result<Self> {
        let moved_suites = run.suites.elsewhere(|dir| checkout.counterpart(dir))?;
        let named = own.named.map(|path| run.project.resolve(path));
        let moved_app = named.as_ref().and_then(|path| checkout.counterpart(path));
        if moved_suites.is_none() && moved_app.is_none() {
            let repository = checkout.original.display();
            return Err(Error::Usage(format!("--against: neither the suites nor the app are in {repository}")));
        }
        let suites = moved_suites.unwrap_or_else(|| run.suites.clone());
        if suites.json.contains(&format!("{}/", checkout.original.display())) {
            checkout
                .doubts
                .push("A command names the working tree by its absolute path, and so uses its files.".to_owned());
        }
        for doubt in &checkout.doubts {
            note!("warning: {}: {doubt}", checkout.reference);
        }
        let project = checkout.counterpart(run.project.root()).map_or_else(|| run.project.clone(), Project::at);
        let named = moved_app.or(named);
        let search = Search { project: &project, suites: &suites, named: named.as_deref(), ..*own };
        let app =
            App::build(&search, &run.project.state_dir().join("app/build-against.log")).map_err(
                |error| match error {
                    error if error.is_interrupt() => error,
                    error => Error::Failed(format!("at {}: {error}", checkout.reference)),
                },
            )?;
        let selection = selection_in(run, &suites);
        Ok(Self { suites_dir: suites.dir(&run.project)?, suites, app, selection, checkout: Some(checkout) })
    }

    /// A framework's id in the results.
    pub fn label(&self, id: &str) -> String {
        self.checkout.as_ref().map_or_else(|| id.to_owned(), |checkout| format!("{id}@{}", checkout.short_commit()))
    }

    pub fn against(&self) -> Option<Against> {
        let checkout = self.checkout.as_ref()?;
        Some(Against {
            reference: checkout.reference.clone(),
            commit: checkout.commit.clone(),
            app: self.app.info(),
            counterparts: self.selection.keys().map(|id| (id.clone(), self.label(id))).collect(),
        })
    }
}

fn check_out(run: &Run, reference: &str) -> Result<Checkout> {
    let app = &run.suites.manifest.app;
    if run.options.subject.platform() != Platform::Web {
        return Err(Error::usage("--against works only on web, since a device holds one build of the app"));
    }
    if app.url.is_some() && app.command.is_none() {
        return Err(Error::usage(
            "--against must start each commit's server itself: add --serve, or app.command. With a URL alone, both \
             would be timed on the same app",
        ));
    }
    Checkout::new(run.project.root(), reference)
}

/// The run's selection, as far as another commit's manifest has it. A whole suite stays whole.
fn selection_in(run: &Run, suites: &Suites) -> Selection {
    let (theirs, known) = (&suites.manifest, suites.manifest.known_frameworks());
    let mut selection = Selection::new();
    for (id, tests) in &run.selection {
        let is_whole = tests.len() == run.suites.manifest.tests.len();
        let tests = Vec::from_iter(theirs.tests.keys().filter(|test| is_whole || tests.contains(test)).cloned());
        if known.contains(&id.as_str()) && (theirs.discovers() || !tests.is_empty()) {
            selection.insert(id.clone(), tests);
        } else {
            note!("warning: the other commit has nothing to compare {id} with");
        }
    }
    selection
}
