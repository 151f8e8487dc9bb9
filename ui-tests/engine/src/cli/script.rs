//! The commands that run one script: `test` and `screenshot`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use timetrial::cli::Switch;
use timetrial::project::Project;
use timetrial::{Error, exit, files, interrupt, note, terminal, text};

use crate::automation::{self, Options, Request, Script};
use crate::launch::{Size, app_folder};

#[derive(Debug, Args)]
#[command(
    allow_missing_positional = true,
    after_help = "Example:\n  timetrial-ui test my-app tests/counter.test.ts --out results"
)]
pub struct TestArgs {
    /// A folder with index.html: a Vite app, or its built output
    #[arg(default_value = ".")]
    app: PathBuf,
    /// The script, NAME.ui.ts(x) or NAME.test.ts(x). It is looked for from the current folder, then from the app
    file: PathBuf,
    /// The folder for the pictures and the report
    #[arg(long, env = "UI_OUT", value_name = "DIR")]
    out: PathBuf,
    /// Run again whenever the app's files or the script change
    #[arg(long, env = "UI_WATCH", value_parser = Switch::Lenient)]
    watch: bool,
    #[command(flatten)]
    options: Options,
}

#[derive(Debug, Args)]
#[command(after_help = "Example:\n  timetrial-ui screenshot my-app --out page.png --scale 2 --wait 500")]
pub struct ScreenshotArgs {
    /// A folder with index.html: a Vite app, or its built output
    #[arg(default_value = ".")]
    app: PathBuf,
    /// The PNG to write
    #[arg(long, env = "UI_OUT", value_name = "FILE.png")]
    out: PathBuf,
    #[command(flatten)]
    size: Size,
    /// Device pixels for each CSS pixel, from 0.25 to 4
    #[arg(long, env = "UI_SCALE", default_value_t = 1.0)]
    scale: f64,
    /// Virtual time to let pass first
    #[arg(long, env = "UI_WAIT", value_name = "MS", default_value_t = 0)]
    wait: u32,
    #[command(flatten)]
    options: Options,
}

fn find_script(project: &Project, app: &Path, file: &Path) -> crate::error::Result<PathBuf> {
    let found = [project.resolve(file), app.join(file)].into_iter().find(|path| path.is_file());
    found.ok_or_else(|| crate::error::Error::NoScript { file: file.to_owned(), app: app.to_owned() })
}

impl TestArgs {
    fn request(&self) -> crate::error::Result<(Request, PathBuf)> {
        let project = Project::current()?;
        let app = app_folder(&project, &self.app)?;
        let file = find_script(&project, &app, &self.file)?;
        Ok((Request::new(&project, app, Script::File(file.clone()), project.resolve(&self.out), &self.options), file))
    }
}

fn watch(request: &Request, script: &Path) -> ExitCode {
    interrupt::install();
    let run = || match automation::spawn(request) {
        Ok((report, wall)) => {
            terminal::print(&files::read_text(&request.out.join(automation::LOG)).unwrap_or_default());
            note!("{} in {}", if report.ok { "passed" } else { "failed" }, text::millis(wall.as_secs_f64() * 1e3));
        }
        Err(error) => note!("error: {error}"),
    };
    match crate::watch::watch(&request.app, script, &request.out, run) {
        Ok(()) => exit::INTERRUPTED.into(),
        Err(error) => exit::with_error(error, exit::FAILED),
    }
}

pub fn test(args: &TestArgs) -> ExitCode {
    if automation::script_stem(&args.file).is_none() {
        let problem = format!(
            "{} is no script: its name must end in .test.ts or .test.tsx, or in .ui.ts or .ui.tsx",
            args.file.display()
        );
        return exit::with_error(problem, exit::USAGE);
    }
    match args.request() {
        Ok((request, file)) if args.watch => watch(&request, &file),
        Ok((request, _)) => {
            let outcome = automation::run_here(&request);
            let written = outcome.is_ok();
            let code = automation::conclude(outcome);
            if written {
                note!("report and pictures: {}", args.out.display());
            }
            code
        }
        Err(problem) => exit::with_error(problem, exit::FAILED),
    }
}

pub fn screenshot(args: &ScreenshotArgs) -> ExitCode {
    const NAME: &str = "screenshot.png";
    if args.out.extension().is_none_or(|extension| extension != "png") {
        return exit::with_error(format!("--out must name a .png file, not {}", args.out.display()), exit::USAGE);
    }
    if !(0.25..=4.0).contains(&args.scale) {
        return exit::with_error(format!("--scale must be from 0.25 to 4, not {}", args.scale), exit::USAGE);
    }
    let (Size { width, height }, scale, wait) = (args.size, args.scale, args.wait);
    let source = format!(
        "export default {{ viewport: {{ width: {width}, height: {height}, scale: {scale} }}, async run(ui) {{
            await ui.wait({wait});
            await ui.screenshot('{NAME}');
        }} }};"
    );
    let take = || {
        let (project, scratch) =
            (Project::current()?, tempfile::tempdir().map_err(Error::io("create", &std::env::temp_dir()))?);
        let app = app_folder(&project, &args.app)?;
        let report = automation::run_here(&Request::new(
            &project,
            app,
            Script::Source(source),
            scratch.path().into(),
            &args.options,
        ))?;
        if report.ok {
            files::write(&args.out, files::read(&scratch.path().join(NAME))?)?;
        }
        Ok(report)
    };
    automation::conclude(take())
}

/// The test API's types, as declarations of both of its module names.
pub fn print_types() -> ExitCode {
    let module = |name: &str, body: &str| format!("declare module \"{name}\" {{\n{body}}}\n\n");
    let declarations = module("@timetrial/test", include_str!("../../types/test.d.ts"))
        + &module("@argui/test", "export * from \"@timetrial/test\";\n")
        + &module("@timetrial/services", include_str!("../../types/services.d.ts"))
        + "declare var ApplicationServices: import(\"@timetrial/services\").ApplicationServices;\n";
    terminal::print(&declarations);
    ExitCode::SUCCESS
}
