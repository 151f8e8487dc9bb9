//! The projects file: prompts, the skills that each should and should not bring, and scripts of tool calls.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use serde::Deserialize;
use timetrial::{Error, Result, files, harness};

use crate::plugin::short_name;
use crate::results::{ANY_OTHER, FORMAT_VERSION, Task, check_slug};

/// A prompt is one argument of a command, and Linux refuses one of more than 128 KB.
pub(crate) const MAX_PROMPT_BYTES: usize = 100_000;
/// A model often looks around before it loads a skill.
const TRIGGER_CALLS: u64 = 5;
/// In a check, it stands for the folder of the projects file.
const HERE: &str = "{projects}";
const BUNDLED: &str = "skills/projects.json";

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with a `projects` list")]
struct ProjectsFile {
    #[serde(default)]
    version: u32,
    projects: Vec<Project>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Project {
    pub slug: String,
    pub prompt: String,
    expected_skills: Option<Vec<String>>,
    #[serde(default)]
    pub forbidden_skills: Vec<String>,
    script: Option<Vec<Step>>,
    start: Option<PathBuf>,
    verify: Option<bool>,
    check: Option<Vec<String>>,
    #[serde(default)]
    trigger: bool,
    max_calls: Option<u64>,
}

/// What the scripted model does next. Paths of the app are relative to its folder, sources to the projects file.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "StepFields")]
pub(crate) enum Step {
    Write {
        path: PathBuf,
        content: String,
    },
    /// One Write for each file of a folder.
    Copy(PathBuf),
    Read(PathBuf),
    Edit {
        path: PathBuf,
        old: String,
        new: String,
    },
    Bash(String),
    Skill(String),
    Agent {
        prompt: String,
        script: Vec<Step>,
    },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a step, such as {\"bash\": \"ls\"}")]
struct StepFields {
    write: Option<PathBuf>,
    content: Option<String>,
    copy: Option<PathBuf>,
    read: Option<PathBuf>,
    edit: Option<PathBuf>,
    old: Option<String>,
    new: Option<String>,
    bash: Option<String>,
    skill: Option<String>,
    agent: Option<String>,
    script: Option<Vec<Step>>,
}

impl TryFrom<StepFields> for Step {
    type Error = String;

    fn try_from(fields: StepFields) -> std::result::Result<Self, String> {
        let stays_inside =
            |path: &Path| path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        if let Some(path) =
            [&fields.write, &fields.read, &fields.edit].into_iter().flatten().find(|path| !stays_inside(path))
        {
            return Err(format!("`{}` must be a relative path inside the app's folder", path.display()));
        }
        let steps = [
            fields.write.map(|path| Some(Self::Write { path, content: fields.content? })),
            fields.edit.map(|path| Some(Self::Edit { path, old: fields.old?, new: fields.new? })),
            fields.agent.map(|prompt| Some(Self::Agent { prompt, script: fields.script? })),
            fields.copy.map(Self::Copy).map(Some),
            fields.read.map(Self::Read).map(Some),
            fields.bash.map(Self::Bash).map(Some),
            fields.skill.map(Self::Skill).map(Some),
        ];
        let mut given = steps.into_iter().flatten();
        match (given.next(), given.next()) {
            (Some(Some(step)), None) => Ok(step),
            _ => {
                Err("a step is one of: write + content, edit + old + new, agent + script, copy, read, bash, skill"
                    .into())
            }
        }
    }
}

/// Reads a user's file, or else the bundled one, which needs no unpacking.
pub(crate) fn load(file: Option<&Path>) -> Result<Vec<Project>> {
    let bundled = || timetrial_suites::E2E.iter().find(|(name, _)| *name == BUNDLED).map_or(&[][..], |file| file.1);
    let json = file.map_or_else(|| Ok(String::from_utf8_lossy(bundled()).into_owned()), files::read_text)?;
    parse(&json).map_err(|problem| Error::content(file.unwrap_or(Path::new(BUNDLED)), problem))
}

fn parse(json: &str) -> std::result::Result<Vec<Project>, String> {
    let ProjectsFile { version, projects } = if json.trim_start().starts_with('[') {
        ProjectsFile { version: FORMAT_VERSION, projects: files::parse_json(json)? }
    } else {
        files::parse_json(json)?
    };
    if version > FORMAT_VERSION {
        return Err(format!("version {version} is newer than this program reads; upgrade it"));
    }
    if projects.is_empty() {
        return Err("it lists no project".to_owned());
    }
    let mut names = HashSet::new();
    for project in &projects {
        check_slug(&project.slug)?;
        project.validate().map_err(|problem| format!("project `{}`: {problem}", project.slug))?;
        if !names.insert(harness::trial_name(&[&project.slug]).to_lowercase()) {
            return Err(format!("the slug `{}` stands twice (`-` and `_`, and case, count as the same)", project.slug));
        }
    }
    Ok(projects)
}

impl Project {
    /// A project that only shows what the plugin gives the model.
    pub fn survey(prompt: &str, script: Vec<Step>) -> Self {
        Self {
            slug: "check".into(),
            prompt: prompt.into(),
            script: Some(script),
            verify: Some(false),
            ..Self::default()
        }
    }

    pub fn expected_skills(&self) -> &[String] {
        self.expected_skills.as_deref().unwrap_or_default()
    }

    /// A project that need not build anything may be a prompt alone.
    pub fn steps(&self) -> Option<&[Step]> {
        self.script.as_deref().or((self.trigger || self.verify == Some(false)).then_some(&[]))
    }

    /// `here` is the folder of the projects file.
    pub fn task(&self, here: &Path) -> Task {
        Task {
            start: self.start.as_ref().map(|folder| here.join(folder)),
            verify: if self.trigger { Some(false) } else { self.verify },
            check: self.check.iter().flatten().map(|word| word.replace(HERE, &here.to_string_lossy())).collect(),
            max_calls: self.trigger.then(|| self.max_calls.unwrap_or(TRIGGER_CALLS)),
        }
    }

    fn validate(&self) -> std::result::Result<(), String> {
        if self.slug.contains(['.', ' ']) {
            return Err("a slug has no dot or space".to_owned());
        }
        if self.prompt.trim().is_empty() || self.prompt.len() > MAX_PROMPT_BYTES {
            return Err(format!("the prompt must have 1 to {MAX_PROMPT_BYTES} bytes"));
        }
        if self.prompt.contains('\0') {
            return Err("the prompt holds a NUL character, which no command can be given".to_owned());
        }
        self.validate_task()?;
        if self.expected_skills.is_none() && self.forbidden_skills.is_empty() {
            return Err("it needs `expectedSkills`, `forbiddenSkills` or both".to_owned());
        }
        let expected = self.expected_skills();
        if expected.iter().any(|skill| skill == ANY_OTHER) {
            return Err(format!("`{ANY_OTHER}` stands only in `forbiddenSkills`"));
        }
        let is_expected =
            |skill: &&String| expected.iter().any(|other| other == *skill || short_name(other) == **skill);
        match self.forbidden_skills.iter().find(is_expected) {
            Some(skill) => Err(format!("`{skill}` is both expected and forbidden")),
            None => Ok(()),
        }
    }

    fn validate_task(&self) -> std::result::Result<(), &'static str> {
        if self.check.as_ref().is_some_and(|words| words.first().is_none_or(String::is_empty)) {
            Err(r#"`check` is a program and its arguments, as in ["npm", "test"]"#)
        } else if self.trigger && (self.verify == Some(true) || self.check.is_some()) {
            Err("a trigger case stops before the work is done, so it takes neither `verify` nor `check`")
        } else if self.trigger && self.expected_skills().is_empty() && self.forbidden_skills.is_empty() {
            Err("a trigger case needs a skill that should come, or one that should not")
        } else if !self.trigger && self.max_calls.is_some() {
            Err(r#"`maxCalls` needs `"trigger": true`"#)
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bundled_prompts_describe_a_product_and_name_no_technology() {
        let technology = "next nextjs js react vite node npm vercel typescript javascript html css api sdk ai llm gpt \
            claude openai model database sql postgres sqlite redis blob stripe clerk oauth auth resend smtp cron \
            middleware cms env webhook websocket serverless telemetry framework server rss";
        let projects = load(None).unwrap();
        assert_eq!(projects.len(), 9);
        let skills = projects.iter().flat_map(Project::expected_skills).map(String::as_str);
        let banned: HashSet<&str> = technology.split_whitespace().chain(skills).collect();
        for project in &projects {
            let prompt = project.prompt.to_lowercase();
            let named: Vec<_> =
                prompt.split(|sign: char| !sign.is_alphanumeric()).filter(|word| banned.contains(word)).collect();
            assert!(named.is_empty(), "{} names {named:?}", project.slug);
        }
    }

    #[test]
    fn a_faulty_file_is_refused_with_the_cause() {
        let with = |rest: &str| format!(r#"[{{"slug": "a", "prompt": "p", "expectedSkills": ["x:auth"]{rest}}}]"#);
        assert_eq!(parse(&with("")).unwrap()[0].expected_skills(), ["x:auth"]);
        for (json, cause) in [
            (with(r#", "forbiddenSkills": ["auth"]"#), "both expected and forbidden"),
            (with(r#", "expected": []"#), "unknown field `expected`"),
            (with(r#", "script": [{"write": "../x", "content": ""}]"#), "inside the app's folder"),
            (with(r#", "script": [{"edit": "x", "old": "a"}]"#), "[0].script[0]: a step is one of"),
            (with(r#", "script": [{"bash": "ls", "read": "x"}]"#), "a step is one of"),
            (with(r#"}, {"slug": "A", "prompt": "p", "expectedSkills": []"#), "stands twice"),
            (with("").replace("\"a\"", "\"../a\""), "must start with a letter"),
            (r#"{"version": 2, "projects": []}"#.to_owned(), "version 2 is newer"),
            (with("").replace("\"p\"", r#""p\u0000""#), "holds a NUL"),
            (with(r#", "check": []"#), "a program and its arguments"),
            (with(r#", "trigger": true, "check": ["true"]"#), "neither `verify` nor `check`"),
            (with(r#", "maxCalls": 2"#), "needs `\"trigger\": true`"),
            (with("").replace("x:auth", "*"), "only in `forbiddenSkills`"),
            ("[]".to_owned(), "lists no project"),
        ] {
            let error = parse(&json).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }
}
