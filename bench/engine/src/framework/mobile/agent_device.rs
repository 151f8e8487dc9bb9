//! agent-device: `.ad` scripts, replayed by its daemon.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use timetrial::files;

use super::{caveats, check_launches, daemon};
use crate::error::{Error, Result};
use crate::framework::{Adapter, Context, Native, Placement, Profile, RepPlan, Setup};
use crate::parse::{self, Format, Report};
use crate::platform::Platform;

pub(super) const NAME: &str = "agent-device";

pub struct AgentDevice(pub Platform);

impl Adapter for AgentDevice {
    fn profile(&self) -> Profile {
        let everywhere = [
            "Its scripts have no conditions or loops, so no tap or link is guarded: a lost one fails the test.",
            "It cannot read whether a control is checked; every suite asserts the state's label instead.",
            "A failed step can add over 10 s of diagnostics to its test's duration.",
        ];
        Profile {
            placement: Placement::Copy,
            npm: true,
            program: Some(NAME.to_owned()),
            retries: true,
            residue: daemon::residue(r"node_modules/(\.bin/)?agent-device"),
            caveats: caveats(self.0, &everywhere, &[daemon::IOS_CAVEAT], &[daemon::ANDROID_CAVEAT]),
            ..Profile::default()
        }
    }

    fn doctor(&self, setup: &Setup) -> Result<String> {
        setup.package_version(NAME)
    }

    fn prepare(&self, context: &Context<'_>) -> Result<()> {
        if self.0 != Platform::Ios {
            return Ok(());
        }
        let prepare = daemon::tool(context, NAME)
            .args(["prepare", "ios-runner", "--platform", "ios", "--udid", &context.address.device])
            .args(["--timeout", &context.timeout.as_millis().to_string()]);
        context.run_ok(&prepare)?;
        // That daemon would keep the runner to itself.
        daemon::stop(context, false)
    }

    fn run(&self, context: &Context<'_>, rep: &RepPlan<'_>) -> Result<Native> {
        let report = rep.dir.join("junit.xml");
        let mut reporter = OsString::from("junit:");
        reporter.push(&report);
        // With `--platform` it would skip every script that does not declare one.
        let cmd = daemon::tool(context, NAME)
            .arg("test")
            .args(scripts(context.suite, |name| rep.whole_suite || rep.tests.iter().any(|test| test == name))?)
            .args([if self.0 == Platform::Ios { "--udid" } else { "--serial" }, &context.address.device])
            .args([
                "--session",
                "bench",
                "--retries",
                &context.retries.to_string(),
                "--reporter",
                "default",
                "--reporter",
            ])
            .arg(reporter)
            .arg("--artifacts-dir")
            .arg(rep.dir.join("artifacts"));
        Ok(Native { cmd, report, format: Format::AgentDevice })
    }

    fn collect(&self, _context: &Context<'_>, _rep: &RepPlan<'_>, native: &Native) -> Result<Report> {
        let report = parse::read(&native.report, Some(native.format))?;
        Ok(check_launches(report))
    }

    fn teardown(&self, context: &Context<'_>) -> Result<()> {
        daemon::stop(context, true)
    }
}

/// The scripts at the top of the suite whose names, less `.ad`, are wanted.
pub(super) fn scripts(suite: &Path, wanted: impl Fn(&str) -> bool) -> Result<Vec<PathBuf>> {
    let is_wanted = |file: &str| !file.contains('/') && file.strip_suffix(".ad").is_some_and(&wanted);
    let names = files::list(suite, &crate::suites::GENERATED)?.into_iter();
    let scripts: Vec<_> =
        names.filter(|name| name.to_str().is_some_and(is_wanted)).map(|name| Path::new(".").join(name)).collect();
    if scripts.is_empty() {
        return Err(Error::Failed("its suite has no .ad script for any of the selected tests".to_owned()));
    }
    Ok(scripts)
}
