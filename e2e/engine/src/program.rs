//! The program's commands.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use timetrial::project::Project;
use timetrial::terminal::print;
use timetrial::text::{self, Table};
use timetrial::{Error, exit, files, harness, interrupt, note};

use crate::analyze::{self, Analyzer};
use crate::claude::plugin::Plugins;
use crate::cli::{Cli, Command, PluginOptions, Selection, VerifyOptions};
use crate::options::{BaseOption, Gates, default_jobs};
use crate::pipeline::Pipeline;
use crate::plan::Plan;
use crate::plugin::Plugin;
use crate::report::{self, Report};
use crate::results::{Base, Entry, Files, PLUGIN, REPORT, Results};
use crate::stage::{self, Failure};
use crate::verify::Verifier;
use crate::{checkup, compare, import, secrets};

/// Why a command ends early, and with which exit code.
struct Stop(u8, String);

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self(stage::failure_code(), error.to_string())
    }
}

fn usage(problem: impl ToString) -> Stop {
    Stop(exit::USAGE, problem.to_string())
}

type Ending = Result<(), Stop>;

/// Runs the `timetrial-e2e` program with this process's arguments.
pub fn main() -> ExitCode {
    let command = timetrial::cli::parse::<Cli>().command;
    // Only these start processes, or have work to save. The others end at once on a signal, which leaves nothing behind.
    if matches!(
        command,
        Command::Run { .. } | Command::Runner(_) | Command::Verify(_) | Command::Check(_) | Command::Import { .. }
    ) {
        interrupt::install();
    }
    match Project::current().map_err(Stop::from).and_then(|project| dispatch(command, &project)) {
        Ok(()) if interrupt::requested() => ExitCode::from(exit::INTERRUPTED),
        Ok(()) => exit::after_output(ExitCode::SUCCESS),
        Err(Stop(code, problem)) => exit::with_error(secrets::redact(&problem), code),
    }
}

fn dispatch(command: Command, project: &Project) -> Ending {
    let base = |option: &BaseOption| Base::new(option.base.as_deref(), project);
    match command {
        Command::Run { run: selection, every: None } => {
            let (report, failures) = run(plan(&selection, project)?)?;
            judge(&failures).and(gate(&report, selection.options.gates))
        }
        Command::Check(options) => fail_with(checkup::check(&options, project)?),
        Command::Import { paths, base: option, plugin: dirs } => {
            let [paths, dirs] =
                [paths, dirs].map(|all| all.iter().map(|path| project.resolve(path)).collect::<Vec<_>>());
            let results = import::import(&paths, &Plugins::read(&dirs)?.plugin, &dirs, &base(&option))?;
            print(&report::summary(&report::stage(&results, &option.as_argument())?, &results));
            Ok(())
        }
        Command::Run { run: selection, every: Some(interval) } => repeat(&selection, project, interval),
        Command::Runner(selection) => runner(plan(&selection, project)?),
        Command::Verify(options) => verify(&base(&options.base).latest()?, &options, project),
        Command::Analyze(options) => {
            let results = with_plugin(base(&options.base).latest()?, &options, project)?;
            let manifest = results.manifest()?;
            let _claim = results.claim(Files::ANALYZE)?;
            let plugin: Option<Plugin> = results.read(PLUGIN)?;
            plugin.iter().for_each(Plugin::spare_own_words);
            let analyzer = Analyzer::new(plugin.as_ref(), manifest.mode);
            judge(&stage::for_each("analyze", &results, &manifest.projects, 1, |entry| {
                analyzer.analyze(&results, entry)
            })?)
        }
        Command::Report { options, gates } => {
            let results = with_plugin(base(&options.base).latest()?, &options, project)?;
            let _claim = results.claim(Files::REPORT)?;
            let report = report::stage(&results, &options.base.as_argument())?;
            print(&report::summary(&report, &results));
            gate(&report, gates)
        }
        Command::Inspect { transcript, plugin } => {
            let summary = analyze::inspect(&transcript, read_plugin(&plugin, project)?.as_ref())?;
            print(&secrets::redact(&format!("{summary:#}\n")));
            Ok(())
        }
        Command::Compare { before, after, base: option, fail_on_regression } => {
            let read = |name: &str| {
                base(&option).find(name, project).and_then(|results| report::build(&results)).map_err(usage)
            };
            let comparison = compare::compare(&read(&before)?, &read(&after)?).map_err(usage)?;
            print(&comparison.text);
            if comparison.regressed && fail_on_regression {
                Err(Stop(exit::FAILED, "something regressed".into()))
            } else {
                Ok(())
            }
        }
        Command::List(option) => list(&base(&option)),
        Command::Clean { base: option, keep } => Ok(base(&option).clean(keep).map(|done| print(&(done + "\n")))?),
        Command::Init { dir } => init(&dir),
        Command::Completions { shell } => {
            timetrial::cli::print_completions::<Cli>(shell, "timetrial-e2e");
            Ok(())
        }
    }
}

fn judge(failures: &[Failure]) -> Ending {
    fail_with(failures.iter().map(Failure::to_string).collect())
}

fn gate(report: &Report, gates: Gates) -> Ending {
    fail_with(report::below_gates(report, gates))
}

fn fail_with(lines: Vec<String>) -> Ending {
    if lines.is_empty() { Ok(()) } else { Err(Stop(exit::FAILED, lines.join("\n"))) }
}

fn plan(selection: &Selection, project: &Project) -> Result<Plan, Stop> {
    selection.options.check().map_err(usage)?;
    let mut plan = Plan::new(selection.options.clone(), project.clone()).map_err(usage)?;
    let matches = |slug: &str, filter: &String| harness::matches(&harness::trial_name(&[slug]), filter);
    let slugs = plan.slugs();
    if let Some(filter) = selection.filters.iter().find(|filter| !slugs.iter().any(|slug| matches(slug, filter))) {
        return Err(no_such_project(filter, &slugs));
    }
    plan.retain(|slug| selection.filters.is_empty() || selection.filters.iter().any(|filter| matches(slug, filter)));
    Ok(plan)
}

fn no_such_project(name: &str, slugs: &[String]) -> Stop {
    Stop(
        exit::FAILED,
        format!("no project matches `{name}`; {}", text::suggest(name, slugs.iter().map(String::as_str))),
    )
}

fn run(plan: Plan) -> Result<(Report, Vec<Failure>), Stop> {
    let (jobs, keep_going) = (plan.options.jobs(), plan.options.keep_going);
    let pipeline = Pipeline::start(plan, None)?;
    let failures = pipeline.measure(&pipeline.entries, jobs, keep_going);
    let failures =
        failures.unwrap_or_else(|error| vec![Failure { stage: "pipeline", slug: None, problem: error.to_string() }]);
    let report = pipeline.finish(failures.first().filter(|_| !keep_going || interrupt::requested()))?;
    print(&report::summary(&report, pipeline.results()));
    Ok((report, failures))
}

/// A failed round does not end the loop. Each round plans afresh, and so sees edits of the plugin and the projects.
fn repeat(selection: &Selection, project: &Project, interval: Duration) -> Ending {
    plan(selection, project)?;
    let mut previous: Option<Report> = None;
    loop {
        let started = Instant::now();
        let round = plan(selection, project).and_then(run).and_then(|(report, failures)| {
            let comparison = previous.as_ref().and_then(|previous| compare::compare(previous, &report).ok());
            comparison.iter().for_each(|comparison| print(&format!("\n{}", comparison.text)));
            previous = Some(report);
            judge(&failures)
        });
        if let Err(Stop(_, problem)) = round {
            note!("error: {}", secrets::redact(&problem));
        }
        interrupt::check()?;
        let pause = interval.saturating_sub(started.elapsed());
        note!("next run in {}", humantime::format_duration(Duration::from_secs(pause.as_secs())));
        interrupt::sleep(pause)?;
    }
}

fn runner(plan: Plan) -> Ending {
    let jobs = plan.options.jobs();
    let pipeline = Pipeline::start(plan, None)?;
    let failures = pipeline.run_sessions(&pipeline.entries, jobs)?;
    if interrupt::requested() {
        pipeline.finish(failures.first())?;
    }
    judge(&failures)
}

fn verify(results: &Results, options: &VerifyOptions, project: &Project) -> Ending {
    let mut entries = results.manifest()?.projects;
    let slugs: Vec<String> = entries.iter().map(|entry| entry.slug.clone()).collect();
    if let Some(unknown) = options.slug.iter().find(|slug| !slugs.contains(slug)) {
        return Err(no_such_project(unknown, &slugs));
    }
    entries.retain(|entry| entry.task.has_proof() && (options.slug.is_empty() || options.slug.contains(&entry.slug)));
    let _claim = results.claim(Files::VERIFY)?;
    let jobs = if options.port.is_some() { 1 } else { options.jobs.unwrap_or_else(default_jobs) };
    let verifier = Verifier::new(project, options.timeout, options.port);
    judge(&stage::for_each("verify", results, &entries, jobs, |entry| verifier.verify(results, entry))?)
}

/// Stores the named plugin with a run that another runner made. Our own keep the plugin as it was when they ran.
fn with_plugin(results: Results, options: &PluginOptions, project: &Project) -> Result<Results, Stop> {
    let manifest = results.manifest()?;
    let dirs = if manifest.plugin_dir.is_none() { &options.plugin[..] } else { &[] };
    if let Some(mut plugin) = read_plugin(dirs, project)? {
        plugin.prefer_names(manifest.projects.iter().flat_map(Entry::skills));
        let _claim = results.claim(Files::PLUGIN)?;
        results.write(PLUGIN, &plugin)?;
    }
    Ok(results)
}

fn read_plugin(dirs: &[PathBuf], project: &Project) -> Result<Option<Plugin>, Stop> {
    let dirs: Vec<PathBuf> = dirs.iter().map(|dir| project.resolve(dir)).collect();
    let plugin = (!dirs.is_empty()).then(|| Plugins::read(&dirs)).transpose()?.map(|plugins| plugins.plugin);
    plugin.iter().for_each(Plugin::spare_own_words);
    Ok(plugin)
}

fn list(base: &Base) -> Ending {
    let mut table = Table::new(["Run", "Mode", "Sessions", "Verdict", "Id"]);
    for (name, results, manifest) in base.history() {
        let verdict =
            results.read::<Report>(REPORT).ok().flatten().map_or(text::ABSENT, |report| report.verdict.name());
        table.row([&name, manifest.mode.name(), &manifest.projects.len().to_string(), verdict, &manifest.run_id]);
    }
    print(&if table.is_empty() { "no runs yet\n".to_owned() } else { table.terminal() });
    Ok(())
}

fn init(dir: &Path) -> Ending {
    if std::fs::read_dir(dir).is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(Error::content(dir, "it is not empty; name a new folder").into());
    }
    for (name, contents) in timetrial_suites::E2E {
        files::write(&dir.join(name.trim_start_matches("skills/")), contents)?;
    }
    let [plugin, projects] =
        ["plugin", "projects.json"].map(|name| text::shell_word(&dir.join(name).to_string_lossy()));
    print(&format!("run it with: timetrial-e2e run --plugin {plugin} --projects {projects}\n"));
    Ok(())
}
