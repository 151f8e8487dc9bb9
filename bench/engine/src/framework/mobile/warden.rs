//! warden: specs that `bun test` runs, with a resident helper on iOS.

use std::env;
use std::path::{Path, PathBuf};

use timetrial::files;
use timetrial::process::{Cmd, capture};

use super::caveats;
use crate::error::{Error, Result};
use crate::framework::{Adapter, Context, Native, Placement, Profile, RepPlan, Setup};
use crate::manifest::ResidueSpec;
use crate::parse::{self, Format, Report};
use crate::platform::Platform;
use crate::suites::GENERATED;
use crate::tools::warden::{self as cli, as_owner};

const PACKAGE: &str = "@delacour/warden-e2e";
const HELPER: &str = "warden-simd";
const HELPER_DIR: &str = "WARDEN_HELPER_DIR";
/// Between the file, the groups and the title in a test's name.
const SEPARATOR: &str = " › ";
const SPEC_TIMEOUT_MS: &str = "120000";
/// Longer, so that warden's own message comes first.
const BUN_TIMEOUT_MS: &str = "150000";

pub struct Warden(pub Platform);

/// The parts of warden, which the user installs.
struct Installation {
    version: String,
    /// The folder of [`PACKAGE`].
    package: PathBuf,
    bun: PathBuf,
    /// The folder of its iOS helper, unless the user has named that.
    helper_dir: Option<PathBuf>,
}

impl Installation {
    fn find(setup: &Setup) -> Result<Self> {
        let warden = find_cli()?;
        let build = warden.build()?;
        let program = warden.program().canonicalize().unwrap_or_default();
        let candidates: Vec<PathBuf> = match &setup.subject.warden_e2e {
            Some(named) => vec![setup.project.resolve(named)],
            None => {
                let installed = setup.source.ancestors().chain(program.ancestors());
                let installed = installed.map(|dir| dir.join("node_modules").join(PACKAGE));
                installed.chain(build.source_dir.as_ref().map(|checkout| checkout.join("packages/e2e"))).collect()
            }
        };
        let package = candidates.into_iter().find(|dir| dir.join("package.json").is_file()).ok_or_else(|| {
            let place =
                setup.subject.warden_e2e.as_ref().map(|dir| format!(" in {}", dir.display())).unwrap_or_default();
            let fix =
                format!("Run `npm install --global {PACKAGE}`, or name a checkout's packages/e2e with --warden-e2e");
            Error::missing(format!("{PACKAGE} was not found{place}"), fix)
        })?;
        let bun = which::which(variable("WARDEN_BUN").unwrap_or_else(|| "bun".into()))
            .map_err(|_| Error::missing("bun is not installed", "Get it from bun.sh, or set WARDEN_BUN to its path"))?;
        let helper_dir = helper_dir(&program, &build, &package);
        Ok(Self { version: build.version, package, bun, helper_dir })
    }
}

/// Without a resident helper the specs start one themselves, and `bun` does not lie beside it as `warden` does. A
/// folder without the helper must not be named: warden then looks nowhere else.
fn helper_dir(program: &Path, build: &cli::Build, package: &Path) -> Option<PathBuf> {
    if variable(HELPER_DIR).or(variable("WARDEN_SIMD")).is_some() {
        return None;
    }
    let built = |checkout: &PathBuf| ["driver-ios", "e2e"].map(|name| checkout.join("packages").join(name));
    let built = build.source_dir.iter().flat_map(built).chain([package.to_owned()]).map(|dir| dir.join("native/dist"));
    let fetched = home().map(|home| home.join("simd").join(&build.version));
    let architecture = if cfg!(target_arch = "aarch64") { "arm64" } else { "x64" };
    let from_npm = format!("node_modules/@delacour/warden-darwin-{architecture}/bin");
    let from_npm = program.ancestors().map(|dir| dir.join(&from_npm));
    let mut places = program.parent().map(Path::to_owned).into_iter().chain(built).chain(fetched).chain(from_npm);
    places.find(|dir| dir.join(HELPER).is_file())
}

fn home() -> Option<PathBuf> {
    variable("WARDEN_HOME").or_else(|| Some(env::home_dir()?.join(".warden")))
}

fn find_cli() -> Result<cli::Warden> {
    cli::Warden::find().ok_or_else(|| {
        Error::missing(
            "warden is not installed (there is no `warden` on PATH)",
            "Get it from github.com/delacournz/warden",
        )
    })
}

fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

impl Warden {
    /// `warden ui` serves only the holder of the device's lease, and `--udid` takes none.
    fn has_resident_helper(&self, context: &Context<'_>) -> bool {
        self.0 == Platform::Ios && context.setup.subject.udid.is_none()
    }

    fn ui(&self, context: &Context<'_>, verb: &str) -> Result<()> {
        if !self.has_resident_helper(context) {
            return Ok(());
        }
        let ui = as_owner(context.cmd(find_cli()?.program())).args([
            "ui",
            verb,
            "--udid",
            &context.address.device,
            "--json",
        ]);
        // The first snapshot of a cold simulator outlasts the usual 10 s.
        context.run_ok(&ui.env("WARDEN_SIMD_TIMEOUT", "60s"))
    }

    fn socket(&self, context: &Context<'_>) -> Option<PathBuf> {
        let socket = home()?.join("simd").join(format!("{}.sock", context.address.device));
        (self.has_resident_helper(context) && socket.exists()).then_some(socket)
    }
}

impl Adapter for Warden {
    fn profile(&self) -> Profile {
        let everywhere = [
            "Its traces have one step for a guarded tap or a fill, where other frameworks have several.",
            "Its traces have no step for a launch, so nothing checks that each test began with one.",
        ];
        let android = ["It sets the animation scales to 0 for its own turn; the others run with the device's own."];
        // No retries: warden gives every test a count of its own, which overrides `bun test --retry`.
        Profile {
            placement: Placement::Copy,
            residue: ResidueSpec {
                processes: vec![HELPER.to_owned()],
                driver_apps: Vec::new(),
                paths: vec![
                    variable("WARDEN_HOME").map_or("~/.warden".to_owned(), |home| home.display().to_string()) + "/simd",
                ],
            },
            caveats: caveats(self.0, &everywhere, &[], &android),
            ..Profile::default()
        }
    }

    fn doctor(&self, setup: &Setup) -> Result<String> {
        let Installation { version, bun, .. } = Installation::find(setup)?;
        Ok(format!("{version}, bun {}", capture(&Cmd::new(bun).arg("--version"))?.ok()?.trim()))
    }

    fn prepare(&self, context: &Context<'_>) -> Result<()> {
        self.ui(context, "snapshot")
    }

    fn run(&self, context: &Context<'_>, rep: &RepPlan<'_>) -> Result<Native> {
        let Installation { version, package, bun, helper_dir } = Installation::find(context.setup)?;
        let link = context.suite.join("node_modules").join(PACKAGE);
        files::remove(&link)?;
        link.parent().map_or(Ok(()), files::create_dir)?;
        std::os::unix::fs::symlink(package, &link).map_err(timetrial::Error::io("create", &link))?;

        // bun matches the pattern against the groups and the title, joined by spaces.
        let titles: Vec<String> =
            rep.tests.iter().map(|name| name.split(SEPARATOR).skip(1).collect::<Vec<_>>().join(" ")).collect();
        let pattern = format!("--test-name-pattern=^{}$", RepPlan { tests: &titles, ..*rep }.tests_regex());
        let out = rep.dir.join("warden-out");
        let cmd = as_owner(context.cmd(bun))
            .args(["test", "--preload", &format!("{PACKAGE}/preload"), "--timeout", BUN_TIMEOUT_MS])
            .args((!rep.whole_suite).then_some(pattern))
            .args(specs(context.suite, rep)?)
            .envs([("WARDEN_UDID", context.address.device.as_str()), ("WARDEN_PLATFORM", self.0.id())])
            .envs([("WARDEN_BUNDLE_ID", context.app.bundle_id.as_str()), ("WARDEN_VERSION", &version)])
            .envs([("WARDEN_LAUNCH_ARGS", "[]"), ("WARDEN_E2E_TIMEOUT", SPEC_TIMEOUT_MS)])
            .envs([("WARDEN_E2E_OUT", out.as_path()), ("WARDEN_E2E_SPECS_DIR", context.suite)])
            .envs(helper_dir.map(|dir| (HELPER_DIR, dir)))
            .retain_env(|name| name != "WARDEN_SIMD_SOCKET")
            .envs(self.socket(context).map(|socket| ("WARDEN_SIMD_SOCKET", socket)));
        Ok(Native { cmd, report: out.join("results.jsonl"), format: Format::Warden })
    }

    fn collect(&self, context: &Context<'_>, _rep: &RepPlan<'_>, native: &Native) -> Result<Report> {
        let mut report = parse::read(&native.report, Some(native.format))?;
        if self.0 == Platform::Ios && self.socket(context).is_none() {
            report
                .warnings
                .push("warden's helper was not resident, as it is under a lease, so its start was timed".to_owned());
        }
        Ok(report)
    }

    fn teardown(&self, context: &Context<'_>) -> Result<()> {
        self.ui(context, "close")
    }
}

/// The spec files to run. bun takes a name that does not start with `./` for a filter.
fn specs(suite: &Path, rep: &RepPlan<'_>) -> Result<Vec<PathBuf>> {
    let holds_a_test = |file: &str| rep.tests.iter().any(|name| name.split(SEPARATOR).next() == Some(file));
    let is_wanted = |path: &PathBuf| {
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        file.ends_with(".e2e.ts") && (rep.whole_suite || holds_a_test(&file))
    };
    let specs: Vec<_> =
        files::list(suite, &GENERATED)?.into_iter().filter(is_wanted).map(|path| Path::new(".").join(path)).collect();
    if specs.is_empty() {
        let example = format!("todos.e2e.ts{SEPARATOR}adds a todo");
        return Err(Error::Failed(format!("no spec file holds a selected test; native names look like `{example}`")));
    }
    Ok(specs)
}
