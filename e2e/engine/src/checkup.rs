//! `check`: one free session that shows what the model is given of a plugin, with no projects file.

use serde_json::json;
use timetrial::project::Project;
use timetrial::terminal::print;
use timetrial::{Result, interrupt};

use crate::claude::plugin::Plugins;
use crate::cli::CheckOptions;
use crate::options::{BaseOption, RunOptions};
use crate::pipeline::Pipeline;
use crate::plan::Plan;
use crate::plugin::{Layout, Plugin};
use crate::projects::{self, Step};
use crate::{report, secrets};

/// Prints the findings. Gives those that are faults: a session, a hook or a `Skill` call that failed.
pub(crate) fn check(options: &CheckOptions, project: &Project) -> Result<Vec<String>> {
    let dirs: Vec<_> = options.plugin.iter().map(|dir| project.resolve(dir)).collect();
    let plugin = Plugins::read(&dirs)?.plugin;
    let scratch = secrets::private_dir()?;
    let base = options.base.clone().unwrap_or_else(|| scratch.path().to_owned());
    let run = RunOptions {
        model: options.model.clone(),
        claude: options.claude.clone(),
        ..RunOptions::scripted(BaseOption { base: Some(base) }, dirs, options.timeout)
    };
    let plan = Plan::survey(run, project.clone(), projects::Project::survey(&options.prompt, steps(&plugin)));
    let pipeline = Pipeline::start(plan, None)?;
    let failures = pipeline.measure(&pipeline.entries, 1, true)?;
    let report = pipeline.finish(None)?;
    interrupt::check()?;
    if !failures.is_empty() {
        return Ok(failures.into_iter().map(|failure| failure.problem).collect());
    }
    let shown = &report.shown;
    let text = if options.json {
        format!(
            "{:#}\n",
            json!({ "plugin": plugin.name, "skills": shown.skills, "hooks": shown.hooks, "findings": shown.findings, "faults": shown.faults })
        )
    } else {
        report::shown_summary(&report)
    };
    print(&secrets::redact(&text));
    Ok(shown.faults.clone())
}

/// A call of each tool that hooks usually watch, and of each skill that a model can load.
fn steps(plugin: &Plugin) -> Vec<Step> {
    let file = || "notes.txt".into();
    let tools = [
        Step::Write { path: file(), content: "one\n".to_owned() },
        Step::Read(file()),
        Step::Edit { path: file(), old: "one".to_owned(), new: "two".to_owned() },
        Step::Bash("true".to_owned()),
    ];
    let loadable = plugin.skills.values().filter(|skill| skill.rival.is_none() && !skill.user_only);
    let calls = loadable.filter_map(|skill| match skill.layout {
        Layout::Project => (!skill.conditional).then(|| skill.names[0].clone()),
        _ => Some(format!("{}:{}", plugin.name, skill.names[0])),
    });
    tools.into_iter().chain(calls.map(Step::Skill)).collect()
}
