//! Options made into a list of sessions. Planning only reads, so that listing trials writes nothing.

use std::path::{Path, PathBuf};

use timetrial::project::Project;
use timetrial::{Error, Result, files};

use crate::options::RunOptions;
use crate::projects::{self, Step};
use crate::results::{Base, Entry, Manifest, Results};
use crate::runner::recorded_prompt;

const QUICK_PROJECTS: usize = 3;

#[derive(Clone)]
pub(crate) struct Plan {
    pub options: RunOptions,
    pub project: Project,
    pub base: Base,
    /// The sessions, still without a folder or an id.
    pub sessions: Vec<Entry>,
    projects: Vec<projects::Project>,
    recording: Option<(Results, Manifest)>,
}

/// Where a session's tool calls come from.
pub(crate) enum Calls<'a> {
    /// A model chooses them.
    Chosen,
    Steps(Option<&'a [Step]>),
    Recorded(&'a Results, &'a Entry),
}

impl Plan {
    pub fn new(mut options: RunOptions, project: Project) -> Result<Self> {
        options.projects = options.projects.map(|file| project.resolve(file));
        let base = Base::new(options.base.base.as_deref(), &project);
        let projects = projects::load(options.projects.as_deref())?;
        let results = options.replay.as_deref().map(|name| base.find_recording(name, &project)).transpose()?;
        let recording = results.map(|results| Ok::<_, Error>((results.clone(), results.manifest()?))).transpose()?;
        let sessions = match &recording {
            None => projects.iter().flat_map(|project| repeats(project, options.runs)).collect(),
            Some((results, manifest)) => {
                // Expectations may have been corrected since the recording.
                let corrected = if options.projects.is_some() { &projects[..] } else { &[] };
                manifest.projects.iter().map(|entry| replayed(entry, results, corrected)).collect()
            }
        };
        let mut plan = Self { options, project, base, sessions, projects, recording };
        if plan.options.quick {
            let first: Vec<String> = plan.slugs().into_iter().take(QUICK_PROJECTS).collect();
            plan.retain(|slug| first.iter().any(|kept| kept == slug));
        }
        Ok(plan)
    }

    /// Each project once, however often it runs.
    pub fn slugs(&self) -> Vec<String> {
        self.sessions.chunk_by(|a, b| a.project() == b.project()).map(|run| run[0].project().to_owned()).collect()
    }

    pub fn retain(&mut self, keep: impl Fn(&str) -> bool) {
        self.sessions.retain(|entry| keep(entry.project()));
    }

    pub fn replay_of(&self) -> Option<String> {
        self.recording.as_ref().map(|(_, manifest)| manifest.run_id.clone())
    }

    /// Tells the plan that the results at `from` have moved, in case they are the ones that it replays.
    pub fn follow_recording(&mut self, from: &Path, to: &Results) {
        if let Some((results, _)) = self.recording.as_mut().filter(|(results, _)| results.dir() == from) {
            results.clone_from(to);
        }
    }

    pub fn calls(&self, entry: &Entry) -> Calls<'_> {
        let recorded = self.recording.as_ref().and_then(|(results, manifest)| {
            Some(Calls::Recorded(results, manifest.projects.iter().find(|recorded| recorded.slug == entry.slug)?))
        });
        let script = || self.projects.iter().find(|project| project.slug == entry.project())?.script.as_deref();
        recorded.unwrap_or_else(|| if self.options.live { Calls::Chosen } else { Calls::Steps(script()) })
    }

    pub fn plugin_dir(&self) -> Result<PathBuf> {
        let named = self.options.plugin.as_ref().map(|dir| self.project.resolve(dir));
        // The example plugin is unpacked anew when it changes, and a replay is to see it as it is now.
        let is_own = |dir: &PathBuf| !dir.starts_with(self.project.state_dir().join("suites"));
        let recorded = || self.recording.as_ref()?.1.plugin_dir.clone().filter(is_own);
        named.or_else(recorded).map_or_else(|| Ok(self.bundled()?.join("plugin")), Ok)
    }

    /// The folder that the `copy` steps of scripts start from.
    pub fn sources(&self) -> Result<PathBuf> {
        self.options.projects.as_deref().and_then(Path::parent).map_or_else(|| self.bundled(), |dir| Ok(dir.to_owned()))
    }

    fn bundled(&self) -> Result<PathBuf> {
        Ok(self.project.unpack(timetrial_suites::E2E)?.join("skills"))
    }
}

fn repeats(project: &projects::Project, runs: usize) -> impl Iterator<Item = Entry> {
    (1..=runs).map(|run| Entry {
        slug: if run == 1 { project.slug.clone() } else { format!("{}.{run}", project.slug) },
        repeat_of: (run > 1).then(|| project.slug.clone()),
        prompt_hash: files::sha256(&project.prompt)[..12].to_owned(),
        prompt: Some(project.prompt.clone()),
        expected_skills: project.expected_skills.clone(),
        forbidden_skills: project.forbidden_skills.clone(),
        ..Entry::default()
    })
}

fn replayed(recorded: &Entry, results: &Results, corrected: &[projects::Project]) -> Entry {
    let mut entry = recorded.clone();
    entry.prompt = entry.prompt.or_else(|| recorded_prompt(&results.transcript(recorded).ok()?));
    if let Some(project) = corrected.iter().find(|project| project.slug == recorded.project()) {
        entry.expected_skills.clone_from(&project.expected_skills);
        entry.forbidden_skills.clone_from(&project.forbidden_skills);
    }
    entry
}
