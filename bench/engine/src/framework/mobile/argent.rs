//! Argent: YAML flows, run by a detached tool server.

use std::net::{Ipv4Addr, TcpListener};
use std::sync::LazyLock;

use timetrial::{files, text};

use super::{caveats, check_launches};
use crate::error::{Error, Result};
use crate::framework::{Adapter, Context, Native, Placement, Profile, RepPlan, Setup};
use crate::manifest::ResidueSpec;
use crate::platform::Platform;
use crate::reporter::{self, Format, Report, Reported};

const TESTS_DIR: &str = "mobile";
const NO_GRPC: &str = "not found among running emulators";

/// The server looks for a newer release at every start and has no switch for that. With this port, which never
/// answers, as its proxy, the request goes nowhere.
static DEAD_END: LazyLock<Option<TcpListener>> = LazyLock::new(|| TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).ok());

pub struct Argent(pub Platform);

impl Adapter for Argent {
    fn profile(&self) -> Profile {
        let everywhere = [
            "A flow's only conditional, `when`, takes about 1 s to decide that it does not hold, so every guarded \
             tap or link costs that second.",
            "It cannot read whether a control is checked; it asserts the state's label.",
            "Its `type` does not clear a field; the app selects a field's text when it gets the focus.",
            "Its device server starts at the first tap, so that cost is in the cold repetition.",
        ];
        let ios = ["It cannot see system sheets.", "It injects its own libraries into the app."];
        Profile {
            placement: Placement::Copy,
            npm: true,
            tests_dir: TESTS_DIR,
            residue: ResidueSpec {
                processes: vec![r"argent.*tool-server|simulator-server|ax-service".to_owned()],
                driver_apps: vec!["com.argent.*".to_owned()],
                paths: vec!["~/.argent".to_owned()],
            },
            caveats: caveats(self.0, &everywhere, &ios, &[]),
            ..Profile::default()
        }
    }

    fn doctor(&self, setup: &Setup) -> Result<String> {
        setup.package_version("@swmansion/argent")
    }

    fn prepare(&self, context: &Context<'_>) -> Result<()> {
        let proxy =
            DEAD_END.as_ref().and_then(|port| port.local_addr().ok()).map(|address| format!("http://{address}"));
        // Each installation has a server of its own, so `--force` replaces only one that a killed run left.
        let start = argent(context)
            .args(["server", "start", "--detach", "--force", "--port", "0"])
            .envs(proxy.iter().flat_map(|url| [("HTTPS_PROXY", url), ("https_proxy", url)]))
            .envs([
                ("NODE_USE_ENV_PROXY", "1"),
                ("NO_PROXY", "127.0.0.1,localhost"),
                ("no_proxy", "127.0.0.1,localhost"),
            ])
            // It prints its access token there, which must stay out of the logs.
            .stdout(context.scratch.join("server-start"));
        context.run_ok(&start)
    }

    fn run(&self, context: &Context<'_>, rep: &RepPlan<'_>) -> Result<Native> {
        // Argent has no filter: it runs the flows at the top of a folder, so it gets a folder with only ours.
        let (all, selected) = (context.suite.join(TESTS_DIR), context.suite.join("selected"));
        files::remove(&selected)?;
        for name in files::list(&all, &[])? {
            let is_flow =
                name.components().count() == 1 && name.extension().is_some_and(|extension| extension == "yaml");
            if !is_flow || rep.whole_suite || rep.tests.iter().any(|test| name.file_stem() == Some(test.as_ref())) {
                files::copy_tree(&all.join(&name), &selected.join(&name), &[])?;
            }
        }
        let report = rep.dir.join("argent-report.json");
        let cmd = argent(context).args([
            "flow",
            "run",
            "./selected",
            "--device",
            &context.address.device,
            "--platform",
            self.0.id(),
            "--json",
        ]);
        Ok(Native { cmd: cmd.stdout(&report), report, format: Format::Argent })
    }

    fn collect(&self, _context: &Context<'_>, _rep: &RepPlan<'_>, native: &Native) -> Result<Report> {
        let report = reporter::read(&native.report, Some(native.format))?;
        let refusal = |test: &Reported| test.error.clone().filter(|error| error.contains(NO_GRPC));
        match report.tests.iter().map(refusal).collect::<Option<Vec<_>>>().as_deref() {
            Some([error, ..]) => Err(Error::Unsupported(format!(
                "{}. It needs the emulator's gRPC port and token, which warden's emulators lack: start one with \
                 `emulator -avd NAME`, and name it with --udid",
                text::one_line(error)
            ))),
            _ => Ok(check_launches(report, |step| step.kind == "launch")),
        }
    }

    fn teardown(&self, context: &Context<'_>) -> Result<()> {
        context.run_ok(&argent(context).args(["server", "stop"]))
    }
}

/// Argent refuses to run flows while this variable names another server.
fn argent(context: &Context<'_>) -> timetrial::process::Cmd {
    context.tool("argent").retain_env(|name| name != "ARGENT_TOOLS_URL")
}
