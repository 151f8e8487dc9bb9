//! agent-device's daemon, which tester.army runs on too. Each turn gets one of its own, with nothing built yet.

use timetrial::process::Cmd;

use crate::error::Result;
use crate::framework::Context;
use crate::manifest::ResidueSpec;

/// In the turn's copy of the suite.
const STATE_DIR: &str = ".agent-device-state";

pub(super) const IOS_CAVEAT: &str = "agent-device keeps its snapshot helper in ~/.agent-device/snapshot-source, and has \
    no setting for that, so only the first turn on a machine pays for building it.";
pub(super) const ANDROID_CAVEAT: &str = "On an emulator it types through a keyboard of its own, which shows no keys.";

pub(super) fn residue(processes: &str) -> ResidueSpec {
    ResidueSpec {
        processes: vec![r"agent-device.*daemon|AgentDeviceRunner".to_owned(), processes.to_owned()],
        driver_apps: vec!["com.callstack.agentdevice.*".to_owned()],
        paths: vec![STATE_DIR.to_owned(), "~/.agent-device".to_owned()],
    }
}

/// The user's own settings could aim it at another daemon, or another machine.
pub(super) fn is_inherited(variable: &str) -> bool {
    !variable.starts_with("AGENT_DEVICE_") || variable == "AGENT_DEVICE_NO_UPDATE_NOTIFIER"
}

/// A program of the framework, aimed at the turn's daemon.
pub(super) fn tool(context: &Context<'_>, name: &str) -> Cmd {
    let state = context.suite.join(STATE_DIR);
    context
        .tool(name)
        .retain_env(is_inherited)
        .env("AGENT_DEVICE_IOS_RUNNER_DERIVED_PATH", state.join("runner/derived"))
        .envs([("AGENT_DEVICE_STATE_DIR", &state), ("AGENT_DEVICE_HOME", &state)])
}

/// With `clean`, the XCTest runner's processes go too.
pub(super) fn stop(context: &Context<'_>, clean: bool) -> Result<()> {
    let stop = tool(context, "agent-device").args(["daemon", "stop", "--state-dir"]).arg(context.suite.join(STATE_DIR));
    context.run_ok(&stop.args(clean.then_some("--clean")))
}
