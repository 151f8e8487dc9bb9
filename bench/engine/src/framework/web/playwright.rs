//! Playwright Test, attached by a fixture in its suite.

use crate::error::Result;
use crate::framework::{Adapter, Context, Native, Placement, Profile, RepPlan, Setup};
use crate::manifest::ResidueSpec;
use crate::parse::Format;

pub struct Playwright;

impl Adapter for Playwright {
    fn profile(&self) -> Profile {
        Profile {
            placement: Placement::Isolated,
            npm: true,
            retries: true,
            residue: ResidueSpec { processes: vec![r"node_modules/playwright".to_owned()], ..ResidueSpec::default() },
            caveats: vec!["Its report has steps only for `test.step` calls, not for single actions.".to_owned()],
            ..Profile::default()
        }
    }

    fn doctor(&self, setup: &Setup) -> Result<String> {
        setup.package_version("@playwright/test")
    }

    fn run(&self, context: &Context<'_>, rep: &RepPlan<'_>) -> Result<Native> {
        let report = rep.dir.join("report.json");
        // The pattern is matched against the file's name, a space and the title.
        let filter = (!rep.whole_suite).then(|| format!("--grep= {}$", rep.tests_regex()));
        let cmd = context
            .tool("playwright")
            .args(["test", "--workers=1", "--reporter=list,json", &format!("--retries={}", context.retries)])
            .arg("--output")
            .arg(rep.dir.join("test-results"))
            .args(filter)
            .env("PLAYWRIGHT_JSON_OUTPUT_FILE", &report)
            // With this set it also asks git about the commit, which would be timed.
            .retain_env(|name| name != "CI");
        Ok(Native { cmd, report, format: Format::Playwright })
    }
}
