//! `agent-device`.

use std::fs;
use std::path::Path;

use serde_json::json;

use super::flags::Flags;
use super::screen::{Session, between};
use super::{Answer, Refusal, State, daemon, fail, reject, variable, write};

const DAEMON: &str = "agent-device-daemon";
const TEST_FLAGS: &str = "--platform= --udid= --serial= --session= --json --verbose --test-ime --no-test-ime --maestro \
    --env= --fail-fast --timeout= --retries= --record-video --artifacts-dir= --reporter=";

/// Starts the daemon of the state folder, and builds the runner unless a build is there.
pub fn wake() -> Result<(), Refusal> {
    if variable("AGENT_DEVICE_DAEMON_BASE_URL").is_ok() {
        return fail(1, "it was aimed at a remote daemon");
    }
    daemon::start(DAEMON, &variable("AGENT_DEVICE_STATE_DIR")?);
    let runner = Path::new(&variable("AGENT_DEVICE_IOS_RUNNER_DERIVED_PATH")?).join("runner");
    if !runner.exists() {
        super::log("(agent-device builds its helpers)");
        write(runner, [0; 1000]);
    }
    Ok(())
}

pub fn run(args: &[&str]) -> Answer {
    match args {
        ["prepare", "ios-runner", rest @ ..] => {
            let flags = Flags::parse(rest, "--platform= --udid= --timeout=")?;
            if flags.need("--platform")? != "ios" || !State::device(flags.need("--udid")?, |device| Ok(device.is_ios))?
            {
                return reject(args);
            }
            wake()?;
        }
        ["daemon", "stop", rest @ ..] => {
            daemon::stop(DAEMON, Flags::parse(rest, "--clean --state-dir=")?.need("--state-dir")?)
        }
        ["test", rest @ ..] => test(&Flags::parse(rest, TEST_FLAGS)?)?,
        _ => return reject(args),
    }
    Ok(String::new())
}

fn test(flags: &Flags<'_>) -> Result<(), Refusal> {
    if flags.has("--platform") {
        return fail(1, "No replay tests matched for --platform: 8 without a platform declaration.");
    }
    let device = flags.get("--udid").map_or_else(|| flags.need("--serial"), Ok)?;
    if State::device(device, |device| Ok(device.is_ios))? != flags.has("--udid") {
        return reject(&["the other platform's flag for", device]);
    }
    wake()?;
    let session = Session { framework: "agent-device", device, app: "", scheme: "" };
    session.begin()?;
    let mut cases = String::new();
    for path in &flags.words {
        let (name, script) = (path.rsplit('/').next().unwrap(), fs::read_to_string(path).unwrap());
        let app = between(&script, "\nopen ", " ");
        let scheme = script.split_once("://").and_then(|(before, _)| before.rsplit(' ').next()).unwrap_or_default();
        let failure = Session { app, scheme, ..session }.play(name)?.map(|error| format!("<failure>{error}</failure>"));
        cases +=
            &format!(r#"<testcase name="{name}" file="{path}" time="1.5">{}</testcase>"#, failure.unwrap_or_default());

        let attempt = Path::new(flags.need("--artifacts-dir")?).join(format!("9c03/{name}/attempt-1"));
        let commands = (1..).zip(script.lines()).filter(|(_, line)| line.starts_with(char::is_alphabetic));
        let timing = |(line, text): (u32, &str)| {
            let command = text.split(' ').next();
            format!(
                "{}\n",
                json!({"type": "replay_action_stop", "line": line, "command": command, "ok": true, "durationMs": 50})
            )
        };
        write(attempt.join("replay-timing.ndjson"), commands.map(timing).collect::<String>());
        write(attempt.join("replay.ad"), &script);
    }
    for path in flags.all("--reporter").filter_map(|reporter| reporter.strip_prefix("junit:")) {
        write(
            path,
            format!(r#"<testsuites><testsuite name="agent-device replay suite">{cases}</testsuite></testsuites>"#),
        );
    }
    Ok(())
}
