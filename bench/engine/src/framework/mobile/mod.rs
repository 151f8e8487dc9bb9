//! The built-in frameworks on iOS and Android.

mod agent_device;
mod agent_device_web;
mod argent;
mod daemon;
mod device_name;
mod tester_army;
mod warden;

use super::Adapter;
use crate::parse::Report;
use crate::platform::Platform;
use crate::results::{StepKind, TestStatus};

/// The adapter of a built-in framework, or why it has none for the platform. Also asked for `web`, about the
/// frameworks that have no adapter there.
pub fn adapter(id: &str, platform: Platform) -> Result<Box<dyn Adapter>, String> {
    Ok(match (id, platform) {
        (_, Platform::Web) => return Err(format!("{id} does not run on web")),
        ("agent-device", _) => Box::new(agent_device::AgentDevice(platform)),
        ("argent", _) => Box::new(argent::Argent(platform)),
        ("tester-army", _) => Box::new(tester_army::TesterArmy(platform)),
        ("warden", _) => Box::new(warden::Warden(platform)),
        _ => return Err(format!("{id} does not drive native apps")),
    })
}

/// For a framework that has no adapter, but claims the platform: one that only finds out why it cannot run.
pub fn attempt(id: &str, platform: Platform) -> Option<Box<dyn Adapter>> {
    (id == agent_device::NAME && platform == Platform::Web).then(|| Box::new(agent_device_web::AgentDeviceOnWeb) as _)
}

fn caveats(platform: Platform, everywhere: &[&str], ios: &[&str], android: &[&str]) -> Vec<String> {
    let here = if platform == Platform::Ios { ios } else { android };
    everywhere.iter().chain(here).map(|caveat| (*caveat).to_owned()).collect()
}

/// Every test must launch the app afresh. One whose steps show no launch gets a warning in the report.
fn check_launches(mut report: Report) -> Report {
    let traced = report.tests.iter().filter(|test| test.status == TestStatus::Passed && !test.steps.is_empty());
    for test in traced.filter(|test| !test.steps.iter().any(|step| step.class() == StepKind::Launch)) {
        report.warnings.push(format!("the steps of `{}` show no fresh launch of the app", test.name));
    }
    report
}
