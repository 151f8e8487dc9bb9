//! Makes a run of a user's own sessions, which can then be reported on and replayed like any other.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use timetrial::terminal::Progress;
use timetrial::{Error, Result, files, interrupt, note, text};
use uuid::Uuid;

use crate::analyze::Analyzer;
use crate::claude::transcript::{self, Detail, Opening};
use crate::plugin::Plugin;
use crate::results::{self, Base, Entry, FORMAT_VERSION, Manifest, Mode, Results, Scorecard, Task, Touch};
use crate::results::{MANIFEST, PLUGIN, SCORECARD, TOUCHED};
use crate::vercel::Rules;
use crate::{options, secrets, stage};

/// A longer first prompt stays in the transcript alone, where a replay finds it.
const MAX_STORED_PROMPT_BYTES: usize = 4_000;
const MAX_FOLDER_CHARS: usize = 24;

/// Copies and scores the sessions in `paths`. `dirs` are the folders of the plugin and its rivals.
pub(crate) fn import(paths: &[PathBuf], plugin: &Plugin, dirs: &[PathBuf], base: &Base) -> Result<Results> {
    let sessions = find_sessions(paths)?;
    let run_id = Uuid::new_v4().to_string();
    let dir = base.enter(&run_id)?;
    let mut manifest = Manifest {
        version: FORMAT_VERSION,
        run_id,
        timestamp: results::now(),
        base_dir: dir.base.clone(),
        mode: Mode::Imported,
        plugin_dir: dirs.first().cloned(),
        rival_dirs: dirs.iter().skip(1).cloned().collect(),
        expected_by: Some("the imported sessions".to_owned()),
        replay_of: None,
        projects: sessions.iter().map(|(_, entry)| entry.clone()).collect(),
    };
    manifest.spare_own_words();
    plugin.spare_own_words();
    dir.results.write(PLUGIN, plugin)?;
    let _progress = Progress::start(format!("importing {}", text::count(sessions.len(), "session")));
    let importer = Importer {
        analyzer: Analyzer::new(Some(plugin), Mode::Imported),
        rules: plugin.skills.iter().map(|(name, skill)| (name, Rules::new(&skill.patterns))).collect(),
        results: &dir.results,
    };
    let imported = Mutex::new(Vec::new());
    let problems = stage::in_parallel(&sessions, options::default_jobs(), |(file, entry)| {
        importer.import(file, entry).map(|entry| imported.lock().expect("importing does not panic").push(entry)).err()
    });
    manifest.projects = imported.into_inner().expect("importing does not panic");
    manifest.projects.sort_by(|a, b| a.slug.cmp(&b.slug));
    if !manifest.projects.is_empty() {
        dir.results.write(MANIFEST, &manifest)?;
    }
    problems.iter().for_each(|problem| note!("skipped: {}", secrets::redact(&problem.to_string())));
    // A full disk is an error, where one unreadable session among many is not.
    match problems.into_iter().find(|problem| manifest.projects.is_empty() || matches!(problem, Error::Io { .. })) {
        Some(problem) => Err(problem),
        None if manifest.projects.is_empty() => Err(Error::Interrupted),
        None => {
            note!("imported {} into {}", text::count(manifest.projects.len(), "session"), dir.results.dir().display());
            Ok(dir.results.clone())
        }
    }
}

/// Each session's file, and its entry without expectations.
fn find_sessions(paths: &[PathBuf]) -> Result<Vec<(PathBuf, Entry)>> {
    let (mut sessions, mut promptless) = (Vec::new(), Vec::new());
    let (mut slugs, mut seen) = (HashSet::new(), HashSet::new());
    for path in paths {
        for file in transcript::find_all(path, Base::is_run)? {
            interrupt::check()?;
            if !seen.insert(file.canonicalize().map_err(Error::io("open", &file))?) {
                continue;
            }
            match Opening::read(&file) {
                Some(opening) => sessions.push((file.clone(), entry_for(&file, opening, &mut slugs))),
                None => promptless.push(file.display().to_string()),
            }
        }
    }
    if sessions.is_empty() {
        let named: Vec<String> = paths.iter().map(|path| path.display().to_string()).collect();
        return Err(Error::Missing {
            what: format!("there is no Claude Code session with a prompt in {}", text::listed(&named)),
            fix: "Sessions are the .jsonl files in the folders of ~/.claude/projects".to_owned(),
        });
    }
    if !promptless.is_empty() {
        note!("skipped {} with no prompt: {}", text::count(promptless.len(), "file"), text::listed(&promptless));
    }
    Ok(sessions)
}

/// The slug is the name of the session's folder and the start of its id.
fn entry_for(file: &Path, opening: Opening, slugs: &mut HashSet<String>) -> Entry {
    let plain = |name: Option<&std::ffi::OsStr>, most: usize| {
        let name = name.unwrap_or_default().to_string_lossy();
        let words = name.split(|sign: char| !sign.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(most).collect::<String>()
    };
    let cwd = opening.cwd.unwrap_or_default();
    let stem = format!("{}-{}", plain(cwd.file_name(), MAX_FOLDER_CHARS), plain(file.file_stem(), 8));
    let stem = Some(stem.trim_matches('-')).filter(|stem| !stem.is_empty()).unwrap_or("session");
    let slug = if slugs.contains(stem) { format!("{stem}_{}", slugs.len() + 1) } else { stem.to_owned() };
    slugs.insert(slug.clone());
    Entry {
        slug,
        cwd,
        prompt_hash: files::sha256(&opening.prompt)[..12].to_owned(),
        prompt: Some(opening.prompt).filter(|prompt| prompt.len() <= MAX_STORED_PROMPT_BYTES),
        // `cwd` is the user's own work, in which nothing may be installed or started.
        task: Task { verify: Some(false), ..Task::default() },
        ..Entry::default()
    }
}

struct Importer<'a> {
    analyzer: Analyzer<'a>,
    rules: BTreeMap<&'a String, Rules>,
    results: &'a Results,
}

impl Importer<'_> {
    /// Gives the entry with the skills that it used or needed as its expected ones.
    fn import(&self, file: &Path, entry: &Entry) -> Result<Entry> {
        let (kept, copy) = (self.results.of(entry), self.results.kept_transcript(entry));
        let read = transcript::keep(file, &copy).and_then(|()| self.analyzer.read(&copy, Detail::Touches));
        let mut session = match read {
            Ok(session) => session,
            Err(Error::Content { problem, .. }) => {
                return files::remove(kept.dir()).and(Err(Error::content(file, problem)));
            }
            Err(error) => return Err(error),
        };
        let (touches, model) = (std::mem::take(&mut session.touches), session.model.take());
        let mut card = self.analyzer.score(entry, session);
        card.judge(self.used_or_needed(&card, &touches), &[]);
        kept.write(TOUCHED, &touches)?;
        kept.write(SCORECARD, &card)?;
        Ok(Entry { expected_skills: card.expected_skills, session_id: card.session_id, model, ..entry.clone() })
    }

    /// A skill was needed if a prompt or a hook named it, the agent tried to load it, or its patterns fit a call.
    fn used_or_needed(&self, card: &Scorecard, touches: &[Touch]) -> Vec<String> {
        let added = &card.added;
        let dropped =
            card.trace_injections.iter().flat_map(|hook| hook.dropped_by_cap.iter().chain(&hook.dropped_by_budget));
        let named = added.named_skills.iter().chain(&added.asked_for_skills).chain(added.lost_skills.keys());
        let mut skills: BTreeSet<&String> =
            card.actual_skills.iter().chain(named).chain(dropped).chain(added.skill_errors.keys()).collect();
        for (skill, rules) in &self.rules {
            if !skills.contains(skill) && touches.iter().any(|touch| rules.fire_on(touch)) {
                skills.insert(skill);
            }
        }
        skills.into_iter().cloned().collect()
    }
}
