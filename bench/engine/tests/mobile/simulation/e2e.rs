//! tester.army's `e2e`.

use std::path::Path;

use regex::Regex;
use serde_json::json;

use super::flags::Flags;
use super::screen::{Session, files_in, titles};
use super::{Answer, Handset, Refusal, State, adb, agent_device, fail, reject, variable, write};

const FLAGS: &str =
    "--config= --target= --grep= --grep-invert= --workers= --retries= --no-cache --reporter= --output= --trace=";

/// A UDID and `emulator-N` are ids. Anything else is a name, which for a phone is its model.
fn select(wanted: &str) -> Result<String, Refusal> {
    let selects = |(id, device): &(&String, &Handset)| match device.is_ios || id.starts_with("emulator-") {
        true => *id == wanted,
        false => adb::model(id).replace('_', " ") == wanted,
    };
    let found = State::with(|state| state.devices.iter().find(selects).map(|(id, _)| id.clone()));
    found.map_or_else(|| fail(1, format!("No device named {wanted}")), Ok)
}

pub fn run(args: &[&str]) -> Answer {
    let ["run", rest @ ..] = args else { return reject(args) };
    let flags = Flags::parse(rest, FLAGS)?;
    let output = Path::new(flags.get("--output").unwrap_or(".e2e"));
    if output.is_absolute() || !Path::new("e2e.config.ts").is_file() {
        return fail(2, "--output must be inside a project that has an e2e.config.ts");
    }
    agent_device::wake()?;
    let (device, app, scheme) = (variable("BENCH_UDID")?, variable("BENCH_BUNDLE_ID")?, variable("BENCH_SCHEME")?);
    let device = select(&device)?;
    let session = Session { framework: "tester-army", device: &device, app: &app, scheme: &scheme };
    session.begin()?;
    let (pattern, mut results) = (Regex::new(flags.get("--grep").unwrap_or_default()).unwrap(), Vec::new());
    let first_step = if State::has_quirk("no relaunch") { "locator.tap" } else { "app.open" };
    for title in files_in(".", ".e2e.ts").iter().flat_map(|spec| titles(spec)) {
        if !pattern.is_match(&title) {
            results.push(
                json!({"kind": "test", "titlePath": [title], "selected": false, "status": "skipped", "attempts": []}),
            );
            continue;
        }
        let error = session.play(&title)?.map(|message| json!({"message": message}));
        let steps = json!([{"kind": "app", "api": first_step, "label": "", "status": "passed", "durationMs": 1000}]);
        results.push(json!({
            "kind": "test", "titlePath": [title], "selected": true, "status": if error.is_some() { "failed" } else { "passed" },
            "attempts": [{"durationMs": 1800, "error": error, "steps": steps}],
        }));
    }
    let report = json!({"schemaVersion": "report-1", "run": {"results": results, "usage": {"modelTokens": 0}}});
    write(output.join("report.json"), report.to_string());
    Ok(String::new())
}
