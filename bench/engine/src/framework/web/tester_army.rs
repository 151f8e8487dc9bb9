//! tester.army's `e2e` runner with its web engine.

use timetrial::files;

use crate::error::Result;
use crate::framework::{Adapter, Context, Native, Placement, Profile, RepPlan, Setup};
use crate::manifest::ResidueSpec;
use crate::reporter::{self, Format, Report};

const TESTS_DIR: &str = "web";
/// It writes only inside its project.
const OUTPUT: &str = "out";

pub struct TesterArmy;

impl Adapter for TesterArmy {
    fn profile(&self) -> Profile {
        Profile {
            placement: Placement::Isolated,
            npm: true,
            tests_dir: TESTS_DIR,
            retries: true,
            residue: ResidueSpec {
                processes: vec![r"node_modules/(e2e|@e2e-dev)/".to_owned()],
                ..ResidueSpec::default()
            },
            caveats: vec!["The first test's duration includes connecting to the browser.".to_owned()],
            ..Profile::default()
        }
    }

    fn doctor(&self, setup: &Setup) -> Result<String> {
        Ok(format!("e2e {}, web {}", setup.package_version("e2e")?, setup.package_version("@e2e-dev/web")?))
    }

    fn run(&self, context: &Context<'_>, rep: &RepPlan<'_>) -> Result<Native> {
        let project = context.suite.join(TESTS_DIR);
        files::remove(&project.join(OUTPUT))?;
        let filter = (!rep.whole_suite).then(|| ["--grep".to_owned(), format!("^{}$", rep.tests_regex())]);
        let cmd = context
            .tool("e2e")
            .args(["run", "--retries", &context.retries.to_string(), "--workers", "1", "--no-cache", "--trace", "off"])
            .args(["--reporter", "list", "--output", OUTPUT])
            .args(filter.into_iter().flatten())
            .cwd(&project);
        Ok(Native { cmd, report: project.join(OUTPUT).join("report.json"), format: Format::TesterArmy })
    }

    fn collect(&self, context: &Context<'_>, rep: &RepPlan<'_>, native: &Native) -> Result<Report> {
        let output = context.suite.join(TESTS_DIR).join(OUTPUT);
        files::copy_tree(&output, rep.dir, &[])?;
        files::remove(&output)?;
        Ok(reporter::read(&rep.dir.join("report.json"), Some(native.format))?)
    }
}
