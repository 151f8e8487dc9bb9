//! Options made into a list of sessions. Planning only reads, so that listing trials writes nothing.

use std::path::{Path, PathBuf};

use timetrial::project::Project;
use timetrial::{Error, Result, files};

use crate::claude::cli::Shell;
use crate::claude::transcript::{self, Opening};
use crate::options::RunOptions;
use crate::projects::{self, Step};
use crate::results::{Base, Entry, Manifest, Mode, Results};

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
    /// It is `check`'s session, whose one project no file holds.
    pub is_survey: bool,
}

/// Where a session's tool calls come from.
pub(crate) enum Calls<'a> {
    /// A model chooses them.
    Chosen,
    Steps(&'a [Step]),
    Recorded(&'a Results, &'a Entry),
    /// The run is scripted, and the project has no script.
    Unscripted,
    /// The run is a replay, and the recording lacks the project.
    Unrecorded,
}

impl Plan {
    pub fn new(mut options: RunOptions, project: Project) -> Result<Self> {
        options.projects = options.projects.map(|file| project.resolve(file));
        let base = Base::new(options.base.base.as_deref(), &project);
        let projects = projects::load(options.projects.as_deref())?;
        let results = options.replay.as_deref().map(|name| base.find_recording(name, &project)).transpose()?;
        let recording = results.map(|results| Ok::<_, Error>((results.clone(), results.manifest()?))).transpose()?;
        let sessions = match &recording {
            None => projects.iter().flat_map(|project| repeats(project, &options)).collect(),
            Some((results, manifest)) => {
                // Expectations may have been corrected since the recording.
                let corrected = if options.projects.is_some() { &projects[..] } else { &[] };
                let is_new =
                    |project: &&projects::Project| manifest.projects.iter().all(|old| old.project() != project.slug);
                let unrecorded = corrected.iter().filter(is_new).flat_map(|project| repeats(project, &options));
                let recorded = manifest.projects.iter().map(|entry| replayed(entry, results, corrected, &options));
                recorded.chain(unrecorded).collect()
            }
        };
        let mut plan = Self { options, project, base, sessions, projects, recording, is_survey: false };
        if plan.options.quick {
            let first: Vec<String> = plan.slugs().into_iter().take(QUICK_PROJECTS).collect();
            plan.retain(|slug| first.iter().any(|kept| kept == slug));
        }
        Ok(plan)
    }

    pub fn survey(options: RunOptions, project: Project, only: projects::Project) -> Self {
        let (base, sessions) = (Base::new(options.base.base.as_deref(), &project), repeats(&only, &options).collect());
        Self { options, project, base, sessions, projects: vec![only], recording: None, is_survey: true }
    }

    pub fn shell(&self) -> Shell {
        match self.options.mode() {
            Mode::Replay => Shell::None,
            _ if self.is_survey => Shell::CallsOnly,
            _ => Shell::All,
        }
    }

    /// Where the expected skills were written down.
    pub fn expected_by(&self) -> Option<String> {
        match (&self.options.projects, &self.recording) {
            (Some(file), _) => Some(file.display().to_string()),
            (None, Some((_, manifest))) => manifest.expected_by.clone(),
            (None, None) => Some("the sample projects (name your own with --projects)".to_owned()),
        }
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
        if let Some((results, manifest)) = &self.recording {
            let recorded = manifest.projects.iter().find(|recorded| recorded.slug == entry.slug);
            return recorded.map_or(Calls::Unrecorded, |recorded| Calls::Recorded(results, recorded));
        }
        let steps =
            self.projects.iter().find(|project| project.slug == entry.project()).and_then(projects::Project::steps);
        if self.options.live { Calls::Chosen } else { steps.map_or(Calls::Unscripted, Calls::Steps) }
    }

    /// The plugin under test, then its rivals.
    pub fn plugin_dirs(&self) -> Result<Vec<PathBuf>> {
        if !self.options.plugin.is_empty() {
            return Ok(self.options.plugin.iter().map(|dir| self.project.resolve(dir)).collect());
        }
        let recorded = self.recording.as_ref().map(|(_, manifest)| manifest);
        // The example plugin is unpacked anew when it changes, and a replay is to see it as it is now.
        let is_own = |dir: &PathBuf| !dir.starts_with(self.project.state_dir().join("suites"));
        let own = recorded.and_then(|manifest| manifest.plugin_dir.clone().filter(is_own));
        let first = own.map_or_else(|| Ok::<_, Error>(self.bundled()?.join("plugin")), Ok)?;
        Ok(std::iter::once(first)
            .chain(recorded.into_iter().flat_map(|manifest| manifest.rival_dirs.clone()))
            .collect())
    }

    /// The folder that the `copy` steps of scripts start from.
    pub fn sources(&self) -> Result<PathBuf> {
        if self.is_survey {
            return Ok(PathBuf::new());
        }
        self.options.projects.as_deref().and_then(Path::parent).map_or_else(|| self.bundled(), |dir| Ok(dir.to_owned()))
    }

    fn bundled(&self) -> Result<PathBuf> {
        Ok(self.project.unpack(timetrial_suites::E2E)?.join("skills"))
    }
}

fn repeats(project: &projects::Project, options: &RunOptions) -> impl Iterator<Item = Entry> {
    let here = options.projects.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
    (1..=options.runs).map(move |run| Entry {
        slug: if run == 1 { project.slug.clone() } else { format!("{}.{run}", project.slug) },
        repeat_of: (run > 1).then(|| project.slug.clone()),
        prompt_hash: files::sha256(&project.prompt)[..12].to_owned(),
        prompt: Some(project.prompt.clone()),
        expected_skills: project.expected_skills().to_vec(),
        model: options.model.clone(),
        task: project.task(here),
        forbidden_skills: project.forbidden_skills.clone(),
        ..Entry::default()
    })
}

fn replayed(recorded: &Entry, results: &Results, corrected: &[projects::Project], options: &RunOptions) -> Entry {
    let mut entry = recorded.clone();
    entry.prompt = entry.prompt.or_else(|| Some(Opening::read(&transcript::find(results, recorded).ok()?)?.prompt));
    entry.model = options.model.clone().or(entry.model);
    // No command runs in a replay, so there is nothing to check.
    entry.task.check.clear();
    if let Some(project) = corrected.iter().find(|project| project.slug == recorded.project()) {
        entry.expected_skills = project.expected_skills().to_vec();
        entry.forbidden_skills.clone_from(&project.forbidden_skills);
    }
    entry
}
