//! tester.army's `e2e` runner with its web engine.

use crate::error::Result;
use crate::framework::{Adapter, Context, Native, Placement, Profile, RepPlan, Setup, tester_army};
use crate::manifest::ResidueSpec;
use crate::parse::Report;

const TESTS_DIR: &str = "web";

pub struct TesterArmy;

impl Adapter for TesterArmy {
    fn profile(&self) -> Profile {
        Profile {
            placement: Placement::Isolated,
            npm: true,
            program: Some("e2e".to_owned()),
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
        tester_army::run(context.tool("e2e"), context, rep, TESTS_DIR)
    }

    fn collect(&self, _context: &Context<'_>, rep: &RepPlan<'_>, native: &Native) -> Result<Report> {
        tester_army::collect(rep, native)
    }
}
