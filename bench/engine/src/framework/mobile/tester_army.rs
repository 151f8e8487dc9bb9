//! tester.army's `e2e` runner with its mobile engine, which runs on agent-device.

use super::device_name::device_name;
use super::{caveats, check_launches, daemon};
use crate::error::Result;
use crate::framework::{Adapter, Context, Native, Placement, Profile, RepPlan, Setup, tester_army};
use crate::parse::Report;
use crate::platform::Platform;

const TESTS_DIR: &str = "mobile";

pub struct TesterArmy(pub Platform);

impl Adapter for TesterArmy {
    fn profile(&self) -> Profile {
        let everywhere = [
            "It has no prepare step, so the cold repetition includes starting agent-device and its drivers.",
            "It has no guarded tap or link; the suite's own loop stands in.",
        ];
        let mut residue = daemon::residue(r"node_modules/(e2e|@e2e-dev)/");
        residue.paths.push("~/.e2e".to_owned());
        Profile {
            placement: Placement::Copy,
            npm: true,
            program: Some("e2e".to_owned()),
            tests_dir: TESTS_DIR,
            retries: true,
            residue,
            caveats: caveats(self.0, &everywhere, &[daemon::IOS_CAVEAT], &[daemon::ANDROID_CAVEAT]),
            ..Profile::default()
        }
    }

    fn doctor(&self, setup: &Setup) -> Result<String> {
        Ok(format!("e2e {}, mobile {}", setup.package_version("e2e")?, setup.package_version("@e2e-dev/mobile")?))
    }

    fn run(&self, context: &Context<'_>, rep: &RepPlan<'_>) -> Result<Native> {
        let mut e2e = daemon::tool(context, "e2e");
        if self.0 == Platform::Android {
            // A suite hands BENCH_UDID to its engine.
            let serial = &context.address.device;
            e2e = e2e.env("BENCH_UDID", device_name(context.spawner, serial)?).env("BENCH_SERIAL", serial);
        }
        tester_army::run(e2e, context, rep, TESTS_DIR)
    }

    fn collect(&self, _context: &Context<'_>, rep: &RepPlan<'_>, native: &Native) -> Result<Report> {
        let report = tester_army::collect(rep, native)?;
        Ok(check_launches(report))
    }

    fn teardown(&self, context: &Context<'_>) -> Result<()> {
        daemon::stop(context, true)
    }
}
